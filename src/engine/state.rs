//! What commands change: the options, the position and what the searcher has learned.

use std::mem::replace;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::game::Game;
use super::options::{Effect, Options, Setting};
use crate::eval::Networks;
use crate::platform::address_space::room_for_threads;
use crate::protocol::command::{Go, MoveList};
use crate::protocol::{Dialect, OptionSpec};
use crate::rules::{Move, Phase, Position, Rules, excerpt};
use crate::search::{Clock, Limits, MAX_DEPTH, Request, Searcher};

/// Longer times are cut to this, some thirty years, so that no sum of them overflows.
const LONGEST_MS: i64 = 1_000_000_000_000;
const REFUSED: &str = "the last one was refused";

pub(super) struct State {
    pub options: Options,
    pub networks: Networks,
    starting_options: Options,
    /// Or why there is no position.
    game: Result<Game, String>,
    /// The worker holds the lock during a search, and nothing changes the state until it is over.
    searcher: &'static Mutex<Searcher>,
}

impl State {
    pub(super) fn new(rules: Rules, settings: &[Setting]) -> Result<State, String> {
        let mut state = State {
            options: Options::new(rules),
            networks: Networks::default(),
            starting_options: Options::new(rules),
            game: Ok(Game::start(rules)),
            searcher: Box::leak(Box::default()),
        };
        settings.iter().try_for_each(|setting| state.set(setting))?;
        state.starting_options = state.options.clone();
        Ok(state)
    }

    pub(super) fn shared_searcher(&self) -> &'static Mutex<Searcher> {
        self.searcher
    }

    fn searcher(&self) -> MutexGuard<'static, Searcher> {
        self.searcher.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn option_specs(&self, dialect: Dialect) -> impl Iterator<Item = OptionSpec> {
        self.starting_options.specs(dialect)
    }

    pub(super) fn position(&self) -> Result<Position, String> {
        self.game.as_ref().map(Game::position).map_err(|why| {
            format!("there is no position, because {why}; expected position or a new game first")
        })
    }

    /// Why the file in `TablePath` is of no use for this position, if it is not.
    pub(super) fn table_misfit(&self, position: &Position) -> Option<String> {
        let misfit = self.searcher().table_misfit(position)?;
        Some(format!("searching without TablePath: {misfit}"))
    }

    pub(super) fn new_game(&mut self) {
        self.game = Ok(Game::start(self.options.rules));
        self.searcher().clear();
    }

    /// Takes the position away, so that no answer can be about the previous one.
    pub(super) fn forget_position(&mut self) -> Result<Game, String> {
        replace(&mut self.game, Err(REFUSED.into()))
    }

    pub(super) fn set_position(
        &mut self,
        fen: Option<String>,
        moves: MoveList,
    ) -> Result<(), String> {
        self.game = Ok(Game::new(fen, moves, self.options.rules)?);
        Ok(())
    }

    pub(super) fn play_on(&mut self, moves: &MoveList) -> Result<(), String> {
        self.position()?;
        self.game = Ok(self.forget_position()?.play_on(moves)?);
        Ok(())
    }

    /// A setting that fails changes nothing.
    pub(super) fn set(&mut self, setting: &Setting) -> Result<(), String> {
        let mut wanted = self.options.clone();
        setting.write_to(&mut wanted);
        self.take_effect(setting.effect, &wanted)
            .map_err(|cause| format!("{} cannot be set: {cause}", setting.name))?;
        self.options = wanted;
        Ok(())
    }

    fn take_effect(
        &mut self,
        effect: Effect,
        wanted: &Options,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let mut searcher = self.searcher();
        match effect {
            Effect::NewRules if wanted.rules != self.options.rules => {
                searcher.clear();
                self.game = self.forget_position().and_then(|game| {
                    game.under(wanted.rules)
                        .map_err(|cause| format!("it does not fit the new rules ({cause})"))
                });
            }
            Effect::NewEvaluation if wanted.evaluation != self.options.evaluation => {
                searcher.clear();
            }
            Effect::MoreThreads if wanted.threads > room_for_threads() => {
                let room = room_for_threads();
                return Err(format!("the address space (ulimit -v) has room for {room}").into());
            }
            Effect::None | Effect::NewRules | Effect::NewEvaluation | Effect::MoreThreads => {}
            Effect::ResizeHash => searcher.set_hash(wanted.hash_mib)?,
            Effect::ClearHash => searcher.clear(),
            Effect::LoadNetwork => {
                let loaded = path(&wanted.eval_file).map(Networks::with_file).transpose()?;
                self.networks = loaded.unwrap_or_default();
                searcher.clear();
            }
            Effect::LimitTables => searcher.set_table_memory(wanted.table_mib),
            Effect::OpenTables => searcher.set_table_path(path(&wanted.table_path))?,
        }
        Ok(())
    }

    /// The search that `go` asks for, under the current options.
    pub(super) fn request(&self, go: &Go) -> Result<Request, String> {
        let position = self.position()?;
        Ok(Request {
            only: allowed_choices(&position, &go.search_moves)?,
            lines: self.options.multi_pv,
            level: self.options.level,
            evaluation: self.options.evaluation,
            networks: self.networks.clone(),
            random_seed: self.options.random_seed,
            threads: self.options.threads,
            move_overhead: Duration::from_millis(self.options.move_overhead_ms),
            ..Request::new(position, limits(go, &position))
        })
    }
}

fn path(option: &str) -> Option<&Path> {
    (!option.is_empty()).then(|| Path::new(option))
}

fn limits(go: &Go, position: &Position) -> Limits {
    let mover = position.mover().index();
    Limits {
        depth: go.depth.map(|depth| depth.min(MAX_DEPTH)),
        nodes: go.nodes,
        movetime: go.movetime.map(|ms| Duration::from_millis(ms.min(LONGEST_MS as u64))),
        clock: go.times[mover].map(|remaining| Clock {
            remaining_ms: remaining.clamp(-LONGEST_MS, LONGEST_MS),
            increment_ms: go.increments[mover].clamp(-LONGEST_MS, LONGEST_MS),
            moves_to_go: go.moves_to_go,
        }),
        solve: go.solve,
        infinite: go.infinite,
        ponder: go.ponder,
    }
}

/// The choices that `searchmoves` names, each once.
fn allowed_choices(position: &Position, named: &MoveList) -> Result<Vec<Move>, String> {
    let Some(bad) = named.iter().find(|&named| position.choices().all(|legal| legal != named))
    else {
        let is_named = |choice: &Move| named.iter().any(|named| named == *choice);
        return Ok(position.choices().filter(is_named).collect());
    };
    let cause = match position.check(bad) {
        Err(cause) if position.phase() != Phase::Setup => cause.to_string(),
        _ => "in the setup, expected only the number of a pit that holds seeds".into(),
    };
    Err(format!("'{}' in searchmoves is illegal: {cause}", excerpt(&bad.to_string())))
}
