//! Games, and the positions that are taken from them.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::{Range, RangeInclusive};

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::workers::{WorkerEngine, Workers};
use crate::engine::Request;
use crate::protocol::Level;
use crate::records::Record;
use crate::rules::{Game, Move, Phase, Pit, Position, Rules};

/// Moves in a row that give no new position, after which self-play is taken to have no more.
const FRUITLESS_MOVES: usize = 100_000;
/// Kiothi's setups, which the levels take long over, and as many random moves in any game.
const RANDOM_OPENING_MOVES: usize = 4;
/// Only the level wise would search for longer.
const NODES_A_MOVE: u64 = 10_000;

pub(crate) struct SourceGame {
    pub(super) number: u64,
    pub(super) turns: Vec<(Position, Move)>,
    /// If it was played to the end.
    pub(super) end: Option<Position>,
}

impl SourceGame {
    pub(super) fn new(
        number: u64,
        turns: Vec<(Position, Move)>,
        played: Option<Game>,
    ) -> SourceGame {
        let end = played.map(|game| *game.position());
        // A row gives a FEN, so its labels must rest on nothing more.
        let turns = turns.into_iter().map(|(it, played)| (it.as_written(), played)).collect();
        SourceGame { number, turns, end: end.filter(Position::is_over) }
    }

    pub(crate) fn of_record(record: &Record) -> SourceGame {
        SourceGame::new(record.game.into(), record.turns().collect(), record.played_out())
    }
}

pub(crate) struct SelfPlayGames {
    pub rules: Rules,
    pub level: Level,
    /// The chance that a move is chosen at random.
    pub random_share: f64,
    pub seed: u64,
}

impl SelfPlayGames {
    pub(crate) fn games(&self, numbers: Range<u64>, workers: &Workers) -> Result<Vec<SourceGame>> {
        workers.map(numbers.collect(), |engine, number| {
            self.game_with(number, engine, |_| self.random_share)
        })
    }

    /// A game in which the chance of a random move depends on the position.
    pub(super) fn game_with(
        &self,
        number: u64,
        engine: &mut WorkerEngine,
        random_share: impl Fn(&Position) -> f64,
    ) -> Result<SourceGame> {
        let mut rng = game_rng(self.seed, number);
        let (mut game, mut turns) = (Game::start(self.rules), Vec::new());
        engine.searcher.clear();
        while let Some(mut chosen) = game.position().random_move(&mut rng) {
            if turns.len() >= RANDOM_OPENING_MOVES
                && !rng.random_bool(random_share(game.position()))
            {
                let request =
                    Request::new(game.clone()).with_level(self.level).with_nodes(NODES_A_MOVE);
                let found = engine.searcher.search(request.with_random_seed(rng.next_u64() | 1))?;
                chosen = found.best_move().unwrap_or(chosen);
            }
            turns.push((*game.position(), chosen));
            game.push(chosen);
        }
        Ok(SourceGame::new(number, turns, Some(game)))
    }
}

/// The random numbers of one game of self-play.
pub(super) fn game_rng(seed: u64, number: u64) -> Xoshiro256PlusPlus {
    // Mixed first, so that neighbouring seeds share no games.
    let mixed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(mixed ^ number)
}

/// A position of a game, with what came of it.
#[derive(Clone, Copy)]
pub(crate) struct GameSample {
    pub(super) game: u64,
    /// The moves before it.
    pub(super) ply: usize,
    pub(super) position: Position,
    pub(super) played: Move,
    /// The mover's, if the game was played to the end.
    pub(super) final_margin: Option<i32>,
}

/// Takes each wanted position the first time that it comes.
pub(crate) struct Sampler {
    seeds_in_play: RangeInclusive<u32>,
    wanted: usize,
    seen: HashSet<u64>,
    fruitless_moves: usize,
}

impl Sampler {
    pub(crate) fn new(seeds_in_play: RangeInclusive<u32>, wanted: usize) -> Sampler {
        Sampler { seeds_in_play, wanted, seen: HashSet::new(), fruitless_moves: 0 }
    }

    pub(crate) fn taken(&self) -> usize {
        self.seen.len()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.taken() >= self.wanted
    }

    pub(crate) fn has_run_dry(&self) -> bool {
        self.fruitless_moves > FRUITLESS_MOVES
    }

    pub(crate) fn take(&mut self, game: &SourceGame) -> Vec<GameSample> {
        let mut samples = Vec::new();
        for (ply, &(position, played)) in game.turns.iter().enumerate() {
            self.fruitless_moves += 1;
            // A setup has too many moves to list.
            if !self.is_full()
                && position.phase() != Phase::Setup
                && self.seeds_in_play.contains(&position.seeds_in_play())
                && self.seen.insert(movers_view(&position))
            {
                let final_margin = game.end.map(|end| end.margin(position.mover()));
                samples.push(GameSample { game: game.number, ply, position, played, final_margin });
                self.fruitless_moves = 0;
            }
        }
        samples
    }
}

pub(super) fn pits(position: &Position) -> impl Iterator<Item = Pit> + use<> {
    (1..=position.width() as u32).filter_map(Pit::new)
}

/// A hash that is the same for a position and for its mirror image, with the sides exchanged.
pub(super) fn movers_view(position: &Position) -> u64 {
    let sides = [position.mover(), !position.mover()].map(|side| {
        let marks: Vec<_> = pits(position).map(|pit| position.mark(side, pit).is_some()).collect();
        (position.row(side), position.store(side), marks)
    });
    let view = (sides, position.phase(), position.moves_since_capture());
    BuildHasherDefault::<DefaultHasher>::default().hash_one(view)
}
