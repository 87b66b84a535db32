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
use crate::solver::effort::{Effort, EffortModel, Forecaster};
use crate::solver::null_window::{NodeType, NullWindow};
use crate::tables::TableView;

/// A walk starts up to this many random moves into a game.
const OPENING_MOVES: u32 = 15;
/// The smallest and the largest table that are imagined.
const TABLE_BYTES: [u64; 2] = [16 << 20, 16 << 30];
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
        let table = self.table.first(layers);
        let known = |board: &G::Board, window: NullWindow, _| {
            table.locate(self.game, board).map(|&score| u32::from(score) >= window.threshold)
        };
        let mut forecaster =
            Forecaster { game: self.game, effort_model: self.effort_model, layers, known };
        let (mut board, mut window) = self.opening(rng);
        let mut node_type = NodeType::Cut;
        while !self.game.is_over(&board) && window.total >= layers {
            let pit = match node_type {
                NodeType::Cut => self.label(&mut forecaster, &board, window, batch, rng),
                NodeType::All => self.reply(&mut forecaster, &board, window, rng),
            };
            let Some(played) = pit
                .map(|pit| self.game.play(&board, pit))
                .filter(|played| played.gain < window.threshold)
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

    /// A board from a random opening, and a threshold that its mover just about reaches.
    fn opening(&self, rng: &mut impl Rng) -> (G::Board, NullWindow) {
        let rules = self.start.rules();
        let fewer = rng.random_range(0..=rules.seeds() / 2).min(rules.seeds() / 3);
        let start = Position::start(rules.with_seeds(rules.seeds() - fewer).unwrap_or(rules));
        let mut board = self.game.board(&start);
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
        forecaster: &mut Forecaster<G, impl FnMut(&G::Board, NullWindow, u32) -> Option<bool>>,
        board: &G::Board,
        window: NullWindow,
        batch: &mut Batch,
        rng: &mut impl Rng,
    ) -> Option<usize> {
        let (moves, mut efforts) = (G::moves(board), [Effort::default(); MAX_PITS]);
        for pit in moves {
            efforts[pit] = forecaster.after(
                &self.game.play(board, pit),
                window,
                NodeType::Cut,
                1,
                f32::INFINITY,
            );
        }
        let price = |pit: usize| efforts[pit].price();
        let best = moves.min_by(|&a, &b| price(a).total_cmp(&price(b)))?;
        let Effort { nodes, odds } = efforts[best];
        let mut inputs = Inputs::NONE;
        forecaster.encode(board, window, NodeType::Cut, &mut inputs);
        let value = Effort::value_of((1.0 + nodes) * (1.0 + odds.min(1.0)));
        let share =
            |pit| (0..POLICY_SHARPNESS).fold(1.0, |share, _| share * price(best) / price(pit));
        batch.samples.push(Sample::new(inputs, value, moves, share));

        let before = self.effort_model.network.assess(self.effort_model.cpu, inputs.as_slice());
        let first_choice = moves.max_by_key(|&pit| before.policy[pit])?;
        batch
            .held_out
            .record(before.value as f32 / SEED as f32 - value, price(first_choice) == price(best));

        let open = |&pit: &usize| efforts[pit].nodes >= 1.0 && efforts[pit].odds < HOPELESS;
        let handed_over =
            moves.filter(open).map(|pit| (self.game.play(board, pit), efforts[pit].nodes));
        if let Some((played, nodes)) = handed_over.filter(|(played, _)| !played.again).choose(rng) {
            forecaster.encode(&played.board, window.after(&played), NodeType::All, &mut inputs);
            batch.samples.push(Sample::new(
                inputs,
                Effort::value_of(nodes),
                Pits::default(),
                |_| 0.0,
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
        forecaster: &mut Forecaster<G, impl FnMut(&G::Board, NullWindow, u32) -> Option<bool>>,
        board: &G::Board,
        window: NullWindow,
        rng: &mut impl Rng,
    ) -> Option<usize> {
        let weighed: Vec<_> = G::moves(board)
            .map(|pit| {
                let effort = forecaster.after(
                    &self.game.play(board, pit),
                    window,
                    NodeType::All,
                    0,
                    f32::INFINITY,
                );
                (pit, libm::powf(effort.nodes + 0.1, REPLY_POWER))
            })
            .collect();
        weighed.choose_weighted(rng, |&(_, weight)| weight).ok().map(|&(pit, _)| pit)
    }
}
