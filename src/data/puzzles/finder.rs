//! Searching one game for puzzles.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;

use super::difficulty::difficulty;
use super::puzzle::{Margins, Puzzle, greedy_moves, solution};
use crate::data::sample::SourceGame;
use crate::data::workers::WorkerEngine;
use crate::engine::{Request, SharedTable};
use crate::protocol::ELO;
use crate::rules::{Game, GameId, Move, Phase, Position};

/// The usual budget for one position's proofs.
const PROOF_NODES: u64 = 100_000;
/// Where positions can repeat, a proof that does not come quickly seldom comes at all.
const REPEATING_PROOF_NODES: u64 = 5_000;
/// After so many, a game's earlier and harder positions are not tried.
const FAILED_PROOFS: u32 = 2;
/// For the estimate that spares the solver most positions.
const ESTIMATE_NODES: u64 = 1_000;
/// How far that estimate may be on the wrong side of a draw, at 100 a seed.
const ESTIMATE_SLACK: i32 = 150;
const TABLE_WORK: Duration = Duration::from_millis(100);
const TABLE_MIB: usize = 64;
/// On a narrow board the work would buy many more layers than any proof needs.
const MAX_TABLE_SEEDS: u32 = 16;

/// Which puzzles are wanted, and what a proof may cost.
pub(crate) struct PuzzleCriteria {
    pub difficulty: RangeInclusive<u32>,
    pub max_seeds: u32,
    /// For the proofs of all the moves of one position, if not the usual.
    pub nodes: Option<u64>,
}

/// A puzzle that has yet to be rated.
pub(super) struct Candidate {
    ply: usize,
    pub position: Position,
    pub solution: Vec<Move>,
    margins: Margins,
}

pub(super) struct Finder<'a> {
    pub criteria: &'a PuzzleCriteria,
    pub table: &'a SharedTable,
    pub engine: &'a mut WorkerEngine,
}

/// Its size decides which proofs fit their budget, so it depends on the kind of game alone.
pub(super) fn endgame_table(game_id: GameId) -> SharedTable {
    SharedTable::build(game_id, MAX_TABLE_SEEDS, TABLE_WORK, TABLE_MIB, 1)
}

impl Finder<'_> {
    /// The game's puzzles with at least `least_choices` moves, in its order. It works back from
    /// the end, where proofs are cheap and serve the positions before them.
    pub(super) fn candidates(
        &mut self,
        game: &SourceGame,
        least_choices: usize,
    ) -> Result<Vec<Candidate>> {
        let (mut found, mut failures, mut is_cleared) = (Vec::new(), 0, false);
        for (ply, &(position, _)) in game.turns.iter().enumerate().rev() {
            if failures == FAILED_PROOFS || position.seeds_in_play() > self.criteria.max_seeds {
                break;
            }
            if position.choices().count() < least_choices || !self.is_promising(position)? {
                continue;
            }
            if !std::mem::replace(&mut is_cleared, true) {
                self.engine.solver.clear();
            }
            let Some(margins) = self.prove(&Game::new(position)) else {
                failures += 1;
                continue;
            };
            if let Some(answer) = margins.only_move()
                && !greedy_moves(&position).contains(&answer)
            {
                let solution = solution(position, answer, |reached| self.prove(reached));
                found.push(Candidate { ply, position, solution, margins });
            }
        }
        found.reverse();
        Ok(found)
    }

    /// `None` if the puzzle's difficulty is not wanted.
    pub(super) fn rate(&mut self, game: u64, candidate: Candidate) -> Result<Option<Puzzle>> {
        let Candidate { ply, position, solution, margins } = candidate;
        let difficulty = difficulty(&mut self.engine.searcher, position, &solution)?;
        let is_wanted = self.criteria.difficulty.contains(&difficulty);
        Ok(is_wanted.then(|| Puzzle::new(position, margins, solution, difficulty, (game, ply))))
    }

    /// Whether a position is worth a proof.
    fn is_promising(&mut self, position: Position) -> Result<bool> {
        let [least, most] = position.possible_margins();
        if position.phase() != Phase::Play || least.signum() == most.signum() {
            return Ok(false);
        }
        let greedy = greedy_moves(&position);
        if position.choices().all(|played| greedy.contains(&played)) {
            return Ok(false);
        } else if position.rules().definition().has_repeating_endings() {
            // These endings are long races, which a short search misjudges.
            return Ok(true);
        }
        // Just below full strength, a search keeps nothing from one position to the next.
        let request = Request::new(position).with_elo(ELO.end() - 1).with_random_seed(1);
        let found =
            self.engine.searcher.search(request.with_lines(2).with_nodes(ESTIMATE_NODES))?;
        Ok(matches!(&found.lines[..], [best, second]
            if !greedy.contains(&best.moves[0])
                && best.centiseeds > -ESTIMATE_SLACK
                && second.centiseeds < ESTIMATE_SLACK))
    }

    fn prove(&mut self, game: &Game) -> Option<Margins> {
        let can_repeat = game.position().rules().definition().has_repeating_endings();
        let usual = if can_repeat { REPEATING_PROOF_NODES } else { PROOF_NODES };
        let nodes = self.criteria.nodes.unwrap_or(usual);
        self.engine.solver.solve(self.table, game.clone(), nodes).map(Margins::new)
    }
}
