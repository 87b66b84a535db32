//! Collecting puzzles from many games. Each game is searched alone and the results are taken in
//! order, so the number of threads changes nothing.

use std::collections::HashSet;

use anyhow::Result;

use super::finder::{Finder, PuzzleCriteria, endgame_table};
use super::puzzle::Puzzle;
use super::self_play::self_play_game;
use crate::data::sample::{SourceGame, movers_view};
use crate::data::workers::Workers;
use crate::engine::SharedTable;
use crate::rules::{GameId, Position, Rules};

/// Self-play is taken to have no more puzzles after so many moves in a row give no new one.
const FRUITLESS_MOVES: usize = 120_000;
/// A game counts as at least so many, so that very short ones end the search too.
const LEAST_MOVES_A_GAME: usize = 20;
/// With two moves the answer is simply the one that is not greedy, so self-play looks for more.
const LEAST_CHOICES: usize = 3;
/// Threads wait for each other once they have each had about so many games.
const GAMES_A_THREAD: usize = 16;
/// The endgame tables that are kept, for games under different rules.
const MAX_TABLES: usize = 4;

pub(crate) struct PuzzleCollector<'a> {
    criteria: PuzzleCriteria,
    workers: Workers,
    wanted: usize,
    /// Is given each puzzle as it is found.
    output: &'a mut dyn FnMut(&Puzzle) -> Result<()>,
    seen: HashSet<(Rules, u64)>,
    /// The latest is last.
    tables: Vec<(GameId, SharedTable)>,
    /// Given games of one kind that are not searched yet.
    waiting: Vec<SourceGame>,
    /// How many games have been searched.
    pub games: u64,
}

impl<'a> PuzzleCollector<'a> {
    pub(crate) fn new(
        criteria: PuzzleCriteria,
        wanted: usize,
        workers: Workers,
        output: &'a mut dyn FnMut(&Puzzle) -> Result<()>,
    ) -> Self {
        let (seen, tables, waiting) = Default::default();
        PuzzleCollector { criteria, workers, wanted, output, seen, tables, waiting, games: 0 }
    }

    pub(crate) fn found(&self) -> usize {
        self.seen.len()
    }

    fn is_full(&self) -> bool {
        self.found() >= self.wanted
    }

    /// Takes each game's longest puzzle, until there are enough or no more turn up.
    /// `progress` is told now and then how many games have been searched, and puzzles found.
    pub(crate) fn self_play(
        &mut self,
        rules: Rules,
        seed: u64,
        mut progress: impl FnMut(u64, usize),
    ) -> Result<()> {
        let start = Position::start(rules);
        let table = endgame_table(GameId::of(&start));
        let threads = self.workers.threads() as u64;
        let mut fruitless_moves = 0;
        loop {
            progress(self.games, self.found());
            // Few at first, in case few are needed.
            let count = (self.games / 4).clamp(threads, threads * GAMES_A_THREAD as u64);
            let numbers = (1..=count).map(|index| self.games + index).collect();
            let results = self.workers.map(numbers, |engine, number| {
                let game = self_play_game(rules, seed, number, engine)?;
                let mut finder = Finder { criteria: &self.criteria, table: &table, engine };
                let candidates = finder.candidates(&game, LEAST_CHOICES.min(start.width()))?;
                let longest = candidates.into_iter().max_by_key(|it| it.solution.len());
                Ok((game.turns.len(), longest.map_or(Ok(None), |it| finder.rate(number, it))?))
            })?;
            for (moves, puzzle) in results {
                self.games += 1;
                fruitless_moves += moves.max(LEAST_MOVES_A_GAME);
                if puzzle.map_or(Ok(false), |puzzle| self.add(&puzzle))? {
                    fruitless_moves = 0;
                }
                if self.is_full() || fruitless_moves >= FRUITLESS_MOVES {
                    return Ok(());
                }
            }
        }
    }

    /// Takes all the puzzles of a given game, now or at the latest in [`flush`](Self::flush).
    pub(crate) fn add_game(&mut self, game: SourceGame) -> Result<()> {
        let kind = |game: &SourceGame| game.turns.first().map(|(start, _)| GameId::of(start));
        let is_enough = self.waiting.len() >= self.workers.threads() * GAMES_A_THREAD;
        if is_enough || self.waiting.first().is_some_and(|first| kind(first) != kind(&game)) {
            self.flush()?;
        }
        self.waiting.push(game);
        Ok(())
    }

    /// Searches the games that are waiting.
    pub(crate) fn flush(&mut self) -> Result<()> {
        let games = std::mem::take(&mut self.waiting);
        self.games += games.len() as u64;
        let start = games.first().and_then(|game| game.turns.first());
        let Some((start, _)) = start.filter(|_| !self.is_full()) else { return Ok(()) };
        let table = self.take_table(GameId::of(start));
        let results = self.workers.map(games, |engine, game| {
            let mut finder = Finder { criteria: &self.criteria, table: &table.1, engine };
            let mut puzzles: Vec<Puzzle> = Vec::new();
            for candidate in finder.candidates(&game, 2)? {
                if !puzzles.last().is_some_and(|last| last.passes_through(&candidate.position)) {
                    puzzles.extend(finder.rate(game.number, candidate)?);
                }
            }
            Ok(puzzles)
        })?;
        self.tables.push(table);
        results.iter().flatten().try_for_each(|puzzle| self.add(puzzle).map(drop))
    }

    fn take_table(&mut self, game_id: GameId) -> (GameId, SharedTable) {
        if let Some(index) = self.tables.iter().position(|(id, _)| *id == game_id) {
            return self.tables.remove(index);
        } else if self.tables.len() == MAX_TABLES {
            self.tables.remove(0);
        }
        (game_id, endgame_table(game_id))
    }

    /// Passes the puzzle on, and returns true, if it is new and still wanted.
    fn add(&mut self, puzzle: &Puzzle) -> Result<bool> {
        let is_new =
            !self.is_full() && self.seen.insert((puzzle.rules, movers_view(&puzzle.position)));
        if is_new {
            (self.output)(puzzle)?;
        }
        Ok(is_new)
    }
}
