//! Walks down imagined proofs, labelling each step with a forecast that looks further ahead than
//! the effort network does. The network so learns from itself, upwards from the endgame table.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::sample::{HeldOut, Sample};
use crate::eval::SEED;
use crate::eval::features::Inputs;
use crate::rules::fast::{FastGame, Pits};
use crate::rules::{GameId, MAX_PITS, Position};
use crate::solver::effort::{Effort, EffortModel, Estimate};
use crate::solver::forecast::{Forecaster, Leaf};
use crate::solver::null_window::{NodeType, NullWindow};
use crate::tables::TableView;

/// A walk starts up to this many random moves into a game.
const OPENING_MOVES: u32 = 15;
/// The smallest and the largest table that are imagined.
const TABLE_BYTES: [u64; 2] = [4 << 20, 16 << 30];
/// The estimates behind each move's label. One past so many times the best price is cut short.
const LABEL_BUDGET: f32 = 8.0;
const CONTENDING: f32 = 2.5;
/// A move's share of the policy falls with this power of its price.
const POLICY_SHARPNESS: i32 = 5;
/// How often the prover follows the network's first choice, and else how often any plausible move.
const FIRST_CHOICE: f64 = 0.5;
const WANDERING: f64 = 0.3;
/// Past these odds a move is not plausible, a walk is likely to end, and a refuter's board is not
/// worth learning.
const DOUBTFUL: f32 = 1.0;
const FAILING: f32 = 3.0;
const HOPELESS: f32 = 5.0;
const GIVING_UP: f64 = 0.7;
/// A solver meets the refuter's moves in proportion to their nodes. A lower power adds variety.
const REPLY_POWER: f32 = 0.7;

pub(super) struct ProofWalk<'a, G> {
    pub game: &'a G,
    pub effort_model: EffortModel<'a>,
    /// Makes some of the odds exact. The table that is imagined has a size of its own.
    pub table: TableView<'a>,
    pub start: Position,
}

/// The samples so far.
#[derive(Default)]
struct Batch {
    samples: Vec<Sample>,
    held_out: HeldOut,
}

impl<G: FastGame> ProofWalk<'_, G> {
    /// Walks until there are `count` samples or a few more.
    pub(super) fn samples(&self, count: usize, rng: &mut impl Rng) -> (Vec<Sample>, HeldOut) {
        let (mut batch, layers) = (Batch::default(), self.imagined_layers());
        while batch.samples.len() < count {
            self.walk(rng.random_range(layers.clone()), &mut batch, rng);
        }
        (batch.samples, batch.held_out)
    }

    fn walk(&self, layers: u32, batch: &mut Batch, rng: &mut impl Rng) {
        let model = EffortModel { layers, ..self.effort_model };
        let mut forecaster = Forecaster::new(self.game, model, self.table.first(layers));
        let (mut board, mut window) = self.opening(rng);
        let mut node_type = NodeType::Cut;
        while !self.game.is_over(&board) && window.total >= layers {
            let pit = match node_type {
                NodeType::Cut => self.label(&mut forecaster, &board, window, batch, rng),
                NodeType::All => self.reply(&mut forecaster, &board, window, rng),
            };
            let Some(played) = pit
                .map(|pit| self.game.play(&board, pit))
                .filter(|played| !self.effort_model.row_bounds.bound(self.game, played, window).1)
            else {
                return;
            };
            (board, window, node_type) =
                (played.board, window.after(&played), node_type.after(&played));
        }
    }

    /// The tables that a solve may have, which never reach halfway to the start.
    fn imagined_layers(&self) -> RangeInclusive<u32> {
        let (game_id, most) = (GameId::of(&self.start), self.start.seeds_in_play() / 2);
        let within = |bytes| (0..most).take_while(|&it| game_id.table_bytes(it) <= bytes).count();
        let [least, most] = TABLE_BYTES.map(|bytes| within(bytes).max(1) as u32);
        least.min(most.div_ceil(2))..=most
    }

    /// A board from a random opening of an even or an uneven start, and a threshold that its mover just about reaches.
    fn opening(&self, rng: &mut impl Rng) -> (G::Board, NullWindow) {
        let rules = self.start.rules();
        let fewer = rng.random_range(0..=rules.seeds() / 2).min(rules.seeds() / 3);
        let start = Position::start(rules.with_seeds(rules.seeds() - fewer).unwrap_or(rules));
        let strays = if rng.random() { rng.random_range(0..start.seeds_in_play()) } else { 0 };
        let mut board =
            self.game.board(&(0..strays).fold(start, |it, _| it.with_seed_strayed(rng)));
        for _ in 0..rng.random_range(0..=OPENING_MOVES) {
            let next = G::moves(&board).choose(rng).map(|pit| self.game.play(&board, pit).board);
            board = next.filter(|next| !self.game.is_over(next)).unwrap_or(board);
        }
        let total: u32 = G::totals(&board).iter().sum();
        let margin = self.effort_model.evaluator.value(self.game, &board) as f32 / SEED as f32;
        let threshold = (margin + total as f32) / 2.0 + 0.5 - rng.random_range(0.0..2.0);
        (board, NullWindow { threshold: (threshold as u32).clamp(1, total), total })
    }

    /// Labels a prover's board and one of the refuter's after it, and picks the move to follow.
    fn label(
        &self,
        forecaster: &mut Forecaster<G>,
        board: &G::Board,
        window: NullWindow,
        batch: &mut Batch,
        rng: &mut impl Rng,
    ) -> Option<usize> {
        let (game, model) = (self.game, forecaster.model);
        let sample = |board, window, node_type, nodes, moves, share: &dyn Fn(usize) -> f32| {
            let mut inputs = Inputs::NONE;
            model.encode(game, board, window, node_type, &mut inputs);
            let spread = Some(Effort::spread_of(model.odds(game, board, window, node_type)));
            Sample { spread, ..Sample::new(inputs, Effort::value_of(nodes), moves, share) }
        };
        let Estimate { effort: before, policy } =
            model.estimate(game, board, window, NodeType::Cut);
        let (moves, mut efforts) = (G::moves(board), [Effort::default(); MAX_PITS]);
        let first_choice = moves.max_by_key(|&pit| policy[pit])?;
        let (mut leaves, mut ceiling) = ([Leaf::default(); MAX_PITS], f32::INFINITY);
        for pit in std::iter::once(first_choice).chain(moves.filter(|&pit| pit != first_choice)) {
            leaves[pit] = forecaster.leaf(&game.play(board, pit), window, NodeType::Cut);
            efforts[pit] = forecaster.forecast(&leaves[pit], LABEL_BUDGET, ceiling);
            ceiling = ceiling.min(CONTENDING * efforts[pit].price());
        }
        let price = |pit: usize| efforts[pit].price();
        let best = moves.min_by(|&a, &b| price(a).total_cmp(&price(b)))?;
        let Effort { nodes, odds } = efforts[best];
        let nodes = (1.0 + nodes) * (1.0 + odds.min(1.0));
        let share =
            |pit| (0..POLICY_SHARPNESS).fold(1.0, |share, _| share * price(best) / price(pit));
        batch.samples.push(sample(board, window, NodeType::Cut, nodes, moves, &share));
        let error = Effort::value_of(before.nodes / nodes);
        batch.held_out.record(error, price(first_choice) == price(best));

        let is_open = |&pit: &usize| efforts[pit].nodes >= 1.0 && efforts[pit].odds < HOPELESS;
        if let Some(pit) =
            moves.filter(|&pit| is_open(&pit) && !game.play(board, pit).again).choose(rng)
        {
            let played = game.play(board, pit);
            let nodes = if efforts[pit].price() < ceiling {
                efforts[pit].nodes
            } else {
                forecaster.forecast(&leaves[pit], LABEL_BUDGET / 2.0, f32::INFINITY).nodes
            };
            batch.samples.push(sample(
                &played.board,
                window.after(&played),
                NodeType::All,
                nodes,
                Pits::default(),
                &|_| 0.0,
            ));
        }

        if odds > FAILING && rng.random_bool(GIVING_UP) {
            None
        } else if rng.random_bool(FIRST_CHOICE) {
            Some(first_choice)
        } else {
            let plausible = moves.filter(|&pit| efforts[pit].odds < DOUBTFUL).choose(rng);
            plausible.filter(|_| rng.random_bool(WANDERING)).or(Some(best))
        }
    }

    fn reply(
        &self,
        forecaster: &mut Forecaster<G>,
        board: &G::Board,
        window: NullWindow,
        rng: &mut impl Rng,
    ) -> Option<usize> {
        let weighed: Vec<_> = G::moves(board)
            .map(|pit| {
                let Leaf { effort, .. } =
                    forecaster.leaf(&self.game.play(board, pit), window, NodeType::All);
                (pit, libm::powf(effort.nodes + 0.1, REPLY_POWER))
            })
            .collect();
        weighed.choose_weighted(rng, |&(_, weight)| weight).ok().map(|&(pit, _)| pit)
    }
}
