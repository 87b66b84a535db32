//! A better figure for a proof's effort than one estimate gives: a selective look ahead, which goes
//! deepest where the proof is largest. It also shows up most moves that would fail.

use super::effort::{Effort, EffortModel, Estimate};
use super::forecast_cache::Forecast;
use super::memory::HashTables;
use super::null_window::{NodeType, NullWindow};
use crate::platform::prefetch;
use crate::rules::MAX_PITS;
use crate::rules::fast::{FastGame, Pits, Played};
use crate::search::{Aborted, NodeCounter};
use crate::tables::TableView;

/// What a look-up in the table or the hash costs, in nodes.
const LOOK_UP: f32 = 0.25;
/// A node's moves are looked at from this budget up.
const LEAST_BUDGET: f32 = 3.0;
/// From this budget, threads go through a node's moves in different orders, and so share the work.
const SHARED_BUDGET: f32 = 500.0;
/// An earlier forecast will do if it had this share of the budget.
const REUSED_SHARE: f32 = 0.5;
/// A cut-node's moves are likely if the policy puts them at most this far below the first. The others
/// are looked at only if those leave worse odds than `RISKY_ODDS`.
const LIKELY: i32 = 64;
const RISKY_ODDS: f32 = 1.0;
/// The share of a cut-node's budget that a move gets while it has rivals.
const CONTESTED_SHARE: f32 = 0.6;
/// An estimate this many times the ceiling is believed, and is given `UNSEEN_ODDS`.
const PAST_CEILING: f32 = 1.2;
const UNSEEN_ODDS: f32 = 1.5;
/// Below these odds the effort network is believed, and the evaluation is not asked.
const SLIGHT_ODDS: f32 = 0.003;
/// An all-node's moves tend to refute together, so the lesser of two odds counts for only this much.
const LESSER_ODDS: f32 = 0.3;

pub(crate) struct Forecaster<'a, 'c, G> {
    game: &'a G,
    pub model: EffortModel<'a>,
    /// It may have fewer layers than the model imagines.
    table: TableView<'a>,
    solve: Option<Solve<'a, 'c>>,
    /// Once this is set, forecasts are worthless.
    aborted: Result<(), Aborted>,
}

/// What a forecast has within a solve, and lacks in training.
pub(super) struct Solve<'a, 'c> {
    pub hash: &'a HashTables,
    pub counter: &'a mut NodeCounter<'c>,
    pub thread: usize,
}

/// The node after a move, before any look ahead.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leaf<B> {
    pub effort: Effort,
    /// `None` if it needs no search.
    node: Option<(B, NullWindow, NodeType)>,
    likely: Pits,
}

impl<'a, 'c, G: FastGame> Forecaster<'a, 'c, G> {
    pub(crate) fn new(game: &'a G, model: EffortModel<'a>, table: TableView<'a>) -> Self {
        Forecaster { game, model, table, solve: None, aborted: Ok(()) }
    }

    /// One forecast within a solve, whose nodes and limits it shares.
    pub(super) fn within(
        mut self,
        solve: Solve<'a, 'c>,
        forecast: impl FnOnce(&mut Self) -> Effort,
    ) -> Result<Effort, Aborted> {
        self.solve = Some(solve);
        let effort = forecast(&mut self);
        self.aborted.map(|()| effort)
    }

    /// Where a move leads from a node of this type.
    #[inline(always)]
    pub(crate) fn leaf(
        &mut self,
        played: &Played<G::Board>,
        window: NullWindow,
        node_type: NodeType,
    ) -> Leaf<G::Board> {
        let (game, board) = (self.game, &played.board);
        let settled = |effort| Leaf { effort, ..Leaf::default() };
        if let (score, true) = self.model.row_bounds.bound(game, played, window) {
            return settled(Effort::certain(0.0, node_type, score >= window.threshold));
        }
        let (window, node_type) = (window.after(played), node_type.after(played));
        if window.total < self.model.layers {
            return settled(match self.table.score(game, board) {
                Some(score) => Effort::certain(LOOK_UP, node_type, score >= window.threshold),
                None => {
                    Effort { nodes: LOOK_UP, odds: self.model.odds(game, board, window, node_type) }
                }
            });
        }
        if let Some(solve) = &mut self.solve {
            self.aborted = self.aborted.and_then(|()| solve.counter.tick());
        }
        let Estimate { effort, policy } = self.model.estimate(game, board, window, node_type);
        let (moves, mut likely) = (G::moves(board), Pits::default());
        let first = moves.map(|pit| policy[pit]).fold(i32::MIN + LIKELY, i32::max);
        moves.for_each(|pit| likely.insert_if(pit, policy[pit] >= first - LIKELY));
        Leaf { effort, node: Some((*board, window, node_type)), likely }
    }

    /// The effort below a leaf, by about `budget` further estimates. A forecast whose price is past
    /// the `ceiling` is only rough, as in alpha-beta.
    pub(crate) fn forecast(&mut self, leaf: &Leaf<G::Board>, budget: f32, ceiling: f32) -> Effort {
        let Leaf { effort, node: Some((ref board, window, node_type)), .. } = *leaf else {
            return leaf.effort;
        };
        if effort.nodes > PAST_CEILING * ceiling || self.aborted.is_err() {
            return Effort { odds: UNSEEN_ODDS, ..effort };
        } else if budget < LEAST_BUDGET && effort.odds < SLIGHT_ODDS {
            return effort;
        } else if budget < LEAST_BUDGET {
            return Effort { odds: self.model.odds(self.game, board, window, node_type), ..effort };
        }
        let look_ahead = |this: &mut Self| {
            let below = match node_type {
                NodeType::Cut => this.of_cut_node(board, window, leaf.likely, budget, ceiling),
                NodeType::All => this.of_all_node(board, window, budget, ceiling),
            };
            Effort { nodes: 1.0 + below.nodes, ..below }
        };
        let Some(&Solve { hash: HashTables { proofs, forecasts, .. }, .. }) = self.solve.as_ref()
        else {
            return look_ahead(self);
        };
        let question = u64::from(2 * window.threshold + node_type as u32);
        let hash = G::hash(board) ^ question.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        prefetch(forecasts.bucket(hash));
        let proof = proofs.key(self.game, board, window.total).and_then(|key| proofs.probe(key));
        if let Some(score) = proof.and_then(|proof| proof.bound(window.threshold)) {
            return Effort::certain(LOOK_UP, node_type, score >= window.threshold);
        }
        if let Some(earlier) = forecasts.probe(hash)
            && earlier.budget >= REUSED_SHARE * budget
            && (!earlier.is_rough || earlier.effort.price() > ceiling)
        {
            return earlier.effort;
        }
        let effort = look_ahead(self);
        if self.aborted.is_ok() {
            forecasts.store(hash, Forecast { budget, effort, is_rough: effort.price() > ceiling });
        }
        effort
    }

    /// The effort of a search that may fail high or low, whichever is the more likely.
    pub(super) fn either_way(
        &mut self,
        board: &G::Board,
        window: NullWindow,
        budget: f32,
    ) -> Effort {
        let arrival = Played { board: *board, gain: 0, again: true };
        let [high, low] = [NodeType::Cut, NodeType::All].map(|node_type| {
            let leaf = self.leaf(&arrival, window, node_type);
            self.forecast(&leaf, budget, f32::INFINITY)
        });
        high.cheaper(low)
    }

    fn of_cut_node(
        &mut self,
        board: &G::Board,
        window: NullWindow,
        likely: Pits,
        budget: f32,
        ceiling: f32,
    ) -> Effort {
        let best = self.cheapest(board, window, likely, budget, ceiling);
        if best.odds <= RISKY_ODDS || best.nodes >= ceiling {
            return best;
        }
        let mut others = G::moves(board);
        likely.for_each(|pit| others.remove(pit));
        best.cheaper(self.cheapest(board, window, others, budget / 2.0, ceiling.min(best.price())))
    }

    fn cheapest(
        &mut self,
        board: &G::Board,
        window: NullWindow,
        mut moves: Pits,
        budget: f32,
        ceiling: f32,
    ) -> Effort {
        let mut leaves = [Leaf::default(); MAX_PITS];
        for pit in moves {
            leaves[pit] = self.leaf(&self.game.play(board, pit), window, NodeType::Cut);
        }
        let mut best = Effort { nodes: f32::INFINITY, odds: 0.0 };
        let mut budget = budget - moves.len() as f32;
        while let Some(pit) = moves.min_by_key(|&pit| leaves[pit].effort.nodes.to_bits()) {
            moves.remove(pit);
            budget *= if moves.is_empty() { 1.0 } else { CONTESTED_SHARE };
            best = best.cheaper(self.forecast(&leaves[pit], budget, ceiling.min(best.price())));
        }
        best
    }

    /// Each move gets a share of the budget in proportion to its estimate.
    fn of_all_node(
        &mut self,
        board: &G::Board,
        window: NullWindow,
        budget: f32,
        ceiling: f32,
    ) -> Effort {
        let (moves, mut leaves) = (G::moves(board), [Leaf::default(); MAX_PITS]);
        let mut sum = Effort::default();
        for (leaf, pit) in leaves.iter_mut().zip(moves) {
            *leaf = self.leaf(&self.game.play(board, pit), window, NodeType::All);
            sum.nodes += leaf.effort.nodes;
        }
        let leaves = &mut leaves[..moves.len()];
        if let Some(Solve { thread, .. }) = self.solve.as_ref().filter(|_| budget >= SHARED_BUDGET)
        {
            let turn = usize::from(G::hash(board).to_le_bytes()[0]) * thread / 16;
            leaves.rotate_left(turn % moves.len());
        }
        let per_node = (budget - moves.len() as f32) / sum.nodes;
        for leaf in &*leaves {
            let others = sum.nodes - leaf.effort.nodes;
            let Effort { nodes, odds } =
                self.forecast(leaf, per_node * leaf.effort.nodes, ceiling - others / 2.0);
            let odds = sum.odds.max(odds) + LESSER_ODDS * sum.odds.min(odds);
            sum = Effort { nodes: others.max(0.0) + nodes, odds };
            if sum.price() > PAST_CEILING * ceiling {
                break;
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::eval::Networks;
    use crate::platform::Cpu;
    use crate::rules::fast::Narrow;
    use crate::rules::{Rules, samples};
    use crate::solver::row_bound::RowBounds;

    #[test]
    fn a_forecast_that_reaches_the_end_knows_whether_the_proof_succeeds() {
        let (mut rng, mut known) = (Xoshiro256PlusPlus::seed_from_u64(8), Default::default());
        let networks = Networks::default();
        for _ in 0..200 {
            let position = samples::scattered(Rules::default(), 6, 5, &mut rng);
            if position.is_over() {
                continue;
            }
            let game = &Narrow::<false>::new(&position);
            let model = EffortModel {
                evaluator: networks.evaluator(&position),
                network: networks.effort_network(&position).unwrap(),
                cpu: Cpu::best(),
                row_bounds: RowBounds::none(),
                layers: 0,
            };
            let to_come =
                samples::minimax(&position, &mut known) - position.margin(position.mover());
            let window = NullWindow { threshold: rng.random_range(1..=5), total: 5 };
            let arrival = Played { board: game.board(&position), gain: 0, again: true };
            let mut forecaster = Forecaster::new(game, model, TableView::default());
            for node_type in [NodeType::Cut, NodeType::All] {
                let succeeds = (to_come > window.break_even()) == (node_type == NodeType::Cut);
                let leaf = forecaster.leaf(&arrival, window, node_type);
                let effort = forecaster.forecast(&leaf, f32::INFINITY, f32::INFINITY);
                assert_eq!(effort.odds == 0.0, succeeds, "{position}: {node_type:?}");
            }
        }
    }
}
