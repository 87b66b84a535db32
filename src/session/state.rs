//! What commands change: the options, the position and what the searcher has learned.

use std::error::Error;
use std::mem::replace;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::action::ActionQueue;
use super::given_position::GivenPosition;
use super::options::{Effect, Options};
use crate::engine::{Request, Searcher, StopToken};
use crate::eval::Networks;
use crate::platform::address_space::room_for_threads;
use crate::protocol::command::{Go, MoveList};
use crate::rules::{Game, GameId, Move, Phase, Position, Rules, excerpt};
use crate::search::{Clock, Limits, MAX_DEPTH};

/// Longer times are cut to this, some thirty years, so that no sum of them overflows.
const LONGEST_MS: i64 = 1_000_000_000_000;
const REFUSED: &str = "the last one was refused";

pub(super) struct SessionState {
    pub options: Options,
    pub networks: Networks,
    /// The defaults that the handshake lists.
    pub starting_options: Options,
    /// Or why there is no position.
    given: Result<GivenPosition, String>,
    /// A task holds the lock during a search, and nothing changes the state until it is over.
    pub searcher: Arc<Mutex<Searcher>>,
}

impl SessionState {
    pub(super) fn new(rules: Rules) -> SessionState {
        SessionState {
            options: Options::new(rules),
            networks: Networks::default(),
            starting_options: Options::new(rules),
            given: Ok(GivenPosition::start(rules)),
            searcher: Arc::default(),
        }
    }

    fn searcher(&self) -> MutexGuard<'_, Searcher> {
        self.searcher.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn game(&self) -> Result<Game, String> {
        self.given.as_ref().map(GivenPosition::game).map_err(|why| {
            format!("there is no position, because {why}; expected position or a new game first")
        })
    }

    /// Reports the files in `TablePath`, `BookFile` and `EvalFile` that are of no use for this position.
    pub(super) fn report_mismatches(
        &self,
        position: &Position,
        line: usize,
        output: &mut ActionQueue,
    ) {
        if let Some(mismatch) = self.searcher().table_mismatch(position) {
            output.error(line, &format!("searching without TablePath: {mismatch}"));
        }
        if let Some(mismatch) = self.searcher().book_mismatch(position) {
            output.error(line, &format!("searching without BookFile: {mismatch}"));
        }
        let Some(found) = self.networks.mismatch(position) else { return };
        let (file, wanted) = (&self.options.eval_file, GameId::of(position));
        let cause =
            format!("searching without EvalFile: '{file}' is for {found}, expected {wanted}");
        let board = |game: GameId| (game.variant(), game.width());
        // A file for another board may be meant for another search, so that is no error.
        match board(found.game_id) == board(wanted) {
            true => output.error(line, &cause),
            false => output.note(Some(cause)),
        }
    }

    pub(super) fn new_game(&mut self) {
        self.given = Ok(GivenPosition::start(self.options.rules));
        self.searcher().clear();
    }

    /// Takes the position away, so that no answer can be about the previous one.
    pub(super) fn forget_position(&mut self) -> Result<GivenPosition, String> {
        replace(&mut self.given, Err(REFUSED.into()))
    }

    /// Returns a note on how the position was read, if its form is unusual.
    pub(super) fn set_position(
        &mut self,
        start: Option<String>,
        moves: MoveList,
    ) -> Result<Option<String>, String> {
        let (given, note) = GivenPosition::new(start, moves, self.options.rules)?;
        self.given = Ok(given);
        Ok(note)
    }

    pub(super) fn play_on(&mut self, moves: &MoveList) -> Result<(), String> {
        self.game()?;
        self.given = Ok(self.forget_position()?.play_on(moves)?);
        Ok(())
    }

    /// A setting that fails changes nothing.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let mut wanted = self.options.clone();
        let (name, effect) = wanted.set(name, value)?;
        self.take_effect(effect, &wanted)
            .map_err(|cause| format!("{name} cannot be set: {cause}"))?;
        self.options = wanted;
        Ok(())
    }

    fn take_effect(&mut self, effect: Effect, wanted: &Options) -> Result<(), Box<dyn Error>> {
        match effect {
            Effect::NewRules if wanted.rules != self.options.rules => {
                self.searcher().clear();
                let mismatch = |cause| format!("it does not fit the new rules ({cause})");
                let given = self.forget_position();
                self.given = given.and_then(|given| given.under(wanted.rules).map_err(mismatch));
            }
            Effect::NewEvaluation if wanted.evaluation != self.options.evaluation => {
                self.searcher().clear();
            }
            Effect::MoreThreads if wanted.threads > room_for_threads() => {
                let room = room_for_threads();
                return Err(format!("the address space (ulimit -v) has room for {room}").into());
            }
            Effect::None | Effect::NewRules | Effect::NewEvaluation | Effect::MoreThreads => {}
            Effect::ResizeHash => self.searcher().set_hash(wanted.hash_mib)?,
            Effect::ClearHash => self.searcher().clear(),
            Effect::LoadNetwork => {
                let loaded = path(&wanted.eval_file).map(Networks::with_file).transpose()?;
                self.networks = loaded.unwrap_or_default();
                self.searcher().clear();
            }
            Effect::LimitTables => self.searcher().set_table_memory(wanted.table_mib),
            Effect::OpenTables => self.searcher().set_table_path(path(&wanted.table_path))?,
            Effect::SwitchBooks => self.searcher().set_own_book(wanted.own_book),
            Effect::OpenBook => self.searcher().set_book_file(path(&wanted.book_file))?,
        }
        Ok(())
    }

    /// The search that `go` asks for, under the current options.
    pub(super) fn request(&self, go: &Go, stop: &StopToken) -> Result<Request, String> {
        let game = self.game()?;
        let position = *game.position();
        let Options { multi_pv, level, random_seed, threads, evaluation, .. } = self.options;
        let request = Request::new(game).with_stop(stop).with_lines(multi_pv).with_threads(threads);
        let request = match self.options.limit_strength {
            true => request.with_elo(self.options.elo),
            false => request.with_level(level),
        };
        Ok(Request {
            tuning: self.options.tuning,
            limits: limits(go, &position),
            search_moves: allowed_choices(&position, &go.search_moves)?,
            evaluation,
            networks: self.networks.clone(),
            proof_time: Duration::from_millis(self.options.proof_time_ms),
            move_overhead: Duration::from_millis(self.options.move_overhead_ms),
            ..request.with_random_seed(random_seed)
        })
    }
}

fn path(option: &str) -> Option<&Path> {
    (!option.is_empty()).then(|| Path::new(option))
}

fn limits(go: &Go, position: &Position) -> Limits {
    let mover = position.mover().index();
    let mate_depth = go.mate.map(|moves| moves.saturating_mul(2));
    Limits {
        depth: go.depth.into_iter().chain(mate_depth).min().map(|depth| depth.min(MAX_DEPTH)),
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
