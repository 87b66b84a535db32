//! One thread's walk through a strategy.
//!
//! A part holds only the prover's moves. Writer and checker walk the same tree in the same order,
//! so neither boards nor replies need be written. When a part has used up its budget of nodes, it
//! cites the boards that it has yet to visit, and each becomes a new part for any thread to take.

use super::citable::TurnMap;
use super::format::{PartWriter, REMEMBERED_MOVES};
use super::pool::{Claim, Pool};
use crate::rules::fast::{FastGame, MINE, Played, THEIRS};
use crate::search::SearchContext;
use crate::solver::error::{Halt, SearchError};
use crate::solver::job::Job;
use crate::solver::null_window::{NodeType, NullWindow};
use crate::solver::proof_search::ProofSearch;
use crate::solver::threads::MAX_PLY;

/// A part's budget is this share of the nodes so far, so that all threads soon have work, within these limits.
const BUDGET_SHARE: u64 = 16;
const BUDGETS: [u64; 2] = [1 << 14, 1 << 19];
/// A board nearer than this to the endgames is seldom worth a part, so those get a second budget.
const PART_GAP: u32 = 9;

/// Writes parts until the pool's strategy is whole.
pub(super) fn write<G: FastGame>(
    job: Job,
    mut solver: ProofSearch<G>,
    pool: &Pool<G>,
    endgame_seeds: u32,
) -> Result<(), Halt> {
    while !pool.is_done() {
        // This makes an idle thread check its limits.
        solver.search.counter.flush();
        solver.search.counter.tick()?;
        let Some(claim) = pool.take() else { continue };
        let budget = (job.control.nodes() / BUDGET_SHARE).clamp(BUDGETS[0], BUDGETS[1]);
        let (width, nodes) = (solver.search.context.game.width(), solver.search.counter.nodes);
        let mut walk = PartWalk {
            solver: &mut solver,
            pool,
            endgame_seeds,
            budget_ends: [nodes + budget, nodes + 2 * budget],
            shown: TurnMap::default(),
            moves: 0,
            writer: PartWriter::default(),
            deferred: Vec::new(),
        };
        walk.walk(&claim, 0)?;
        let Claim { turn, threshold, share, .. } = claim;
        let row = |row| (0..width).map(move |pit| G::seeds(&turn.board, row, pit));
        let (pits, mut part) = (row(MINE).chain(row(THEIRS)), Vec::new());
        walk.writer.finish(
            pits,
            turn.node_type == NodeType::Cut,
            threshold,
            endgame_seeds,
            &mut part,
        );
        pool.finish(&part, share, walk.deferred);
    }
    Ok(())
}

struct PartWalk<'a, 'b, G: FastGame> {
    solver: &'a mut ProofSearch<'b, G>,
    pool: &'a Pool<G>,
    endgame_seeds: u32,
    budget_ends: [u64; 2],
    /// The thresholds that the checker will remember within this part.
    shown: TurnMap<G, u32>,
    moves: u64,
    writer: PartWriter,
    deferred: Vec<Claim<G>>,
}

impl<G: FastGame> PartWalk<'_, '_, G> {
    fn walk(&mut self, claim: &Claim<G>, ply: usize) -> Result<(), Halt> {
        let &Claim { turn, threshold, total, .. } = claim;
        let (game, board) = (self.solver.search.context.game, &turn.board);
        if threshold == 0 || total <= self.endgame_seeds || game.is_over(board) {
            return Ok(());
        }
        if ply > 0 && self.is_proven_elsewhere(claim) {
            return Ok(());
        }
        self.solver.search.counter.tick()?;
        if ply == MAX_PLY {
            return Err(SearchError::TooDeep.into());
        }
        let (legal, moves_before) = (G::moves(board), self.moves);
        if turn.node_type == NodeType::Cut {
            let pit = self.choose(claim)?;
            self.writer.choose(legal.take_while(|&it| it < pit).count(), legal.len());
            self.moves += 1;
            self.walk(&claim.after(&game.play(board, pit), 1), ply + 1)?;
        } else {
            for pit in legal {
                self.walk(&claim.after(&game.play(board, pit), legal.len()), ply + 1)?;
            }
        }
        if self.moves - moves_before >= REMEMBERED_MOVES.into() {
            self.shown.insert(turn, threshold);
            self.pool.citable.insert(turn, threshold, self.moves - moves_before);
        }
        Ok(())
    }

    /// Decides where a claim is proven, and tells the checker unless it will remember.
    fn is_proven_elsewhere(&mut self, claim: &Claim<G>) -> bool {
        let &Claim { turn, threshold, total, share } = claim;
        let budget_end = self.budget_ends[usize::from(total < self.endgame_seeds + PART_GAP)];
        if self.shown.get(&turn).is_some_and(|&shown| shown >= threshold) {
            return true;
        }
        if self.pool.citable.contains(&turn, threshold) {
            self.writer.cite();
        } else if self.solver.search.counter.nodes >= budget_end {
            self.pool.citable.insert(turn, threshold, BUDGETS[0]);
            self.deferred.push(Claim { turn, threshold, total, share });
            self.writer.cite();
        } else {
            self.writer.play();
            return false;
        }
        true
    }

    /// The move with the shortest proof of those that are known to do, or else the solver's.
    fn choose(&mut self, claim: &Claim<G>) -> Result<usize, Halt> {
        let (game, board) = (self.solver.search.context.game, &claim.turn.board);
        let window = NullWindow { threshold: claim.threshold, total: claim.total };
        let priced = |pit| Some((self.price(claim, &game.play(board, pit), window)?, pit));
        if let Some((_, pit)) = G::moves(board).filter_map(priced).min() {
            return Ok(pit);
        }
        if window.threshold <= window.total {
            let found = self.solver.null_window(board, window.threshold)?;
            if found.fails_high(window) {
                return Ok(found.pit.into());
            }
        }
        Err(SearchError::Contradiction.into())
    }

    /// A rank for the work that a move leaves to the checker, if it is known to be good enough.
    fn price(
        &self,
        claim: &Claim<G>,
        played: &Played<G::Board>,
        window: NullWindow,
    ) -> Option<i32> {
        let SearchContext { game, table, .. } = self.solver.search.context;
        if played.gain >= window.threshold {
            return Some(i32::MIN);
        }
        let next = window.after(played);
        if let Some(score) = table.score(game, &played.board) {
            // The checker's search is the shorter for each seed to spare.
            let spare = window.score(played, score).checked_sub(window.threshold)?;
            return Some(-1 - 2 * spare as i32 - played.gain as i32);
        }
        let proof = self.solver.recall(played, window.total)?;
        if window.score(played, proof.bound(next.threshold)?) < window.threshold {
            return None;
        }
        let left = claim.after(played, 1);
        Some(if self.pool.citable.contains(&left.turn, left.threshold) {
            0
        } else {
            proof.work.into()
        })
    }
}
