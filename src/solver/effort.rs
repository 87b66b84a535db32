//! How much work a proof will be, so that the solver can try its cheapest move first.
//!
//! The prover needs one good move at each turn, and must answer all of the refuter's. An effort
//! network foresees the nodes that this takes, and the evaluation the odds that it fails.

#![expect(clippy::cast_possible_truncation, reason = "a forecast only orders moves")]

use super::null_window::{NodeType, NullWindow};
use crate::eval::features::Inputs;
use crate::eval::network::Network;
use crate::eval::{Evaluation, Evaluator, SEED};
use crate::platform::Cpu;
use crate::rules::MAX_PITS;
use crate::rules::fast::{FastGame, Played};
use crate::search::Request;

/// An effort network's value is this many seeds for each factor of e in the nodes.
const SEEDS_PER_LOG: f32 = 2.0;
/// What a look-up in the table or the hash costs, in nodes.
const LOOK_UP: f32 = 0.25;
/// The odds against a proof that is known to fail.
const LOST: f32 = 1000.0;
/// The odds given to a move that is too dear to be worth evaluating.
const UNSEEN_ODDS: f32 = 1.5;
/// How the log-odds of failing fall with each spread by which the value is ahead.
const ODDS_PER_SPREAD: f32 = 1.4;
/// A failed try costs this many times a proof.
const FAILURE_COST: f32 = 3.0;

/// What it takes to show that the prover succeeds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub nodes: f32,
    /// The odds that the prover does not.
    pub odds: f32,
}

impl Effort {
    fn certain(nodes: f32, node_type: NodeType, fails_high: bool) -> Effort {
        Effort { nodes, odds: if fails_high == (node_type == NodeType::Cut) { 0.0 } else { LOST } }
    }

    /// Moves are best tried from the lowest price up.
    pub(crate) fn price(self) -> f32 {
        (self.nodes + 0.5) * (1.0 + FAILURE_COST * self.odds)
    }

    /// The value that an effort network should give for so many nodes.
    pub(crate) fn value_of(nodes: f32) -> f32 {
        SEEDS_PER_LOG * libm::logf(nodes)
    }
}

/// The two networks behind a forecast.
#[derive(Clone, Copy)]
pub(crate) struct EffortModel<'a> {
    pub evaluator: Evaluator<'a>,
    pub network: &'a Network,
    pub cpu: Cpu,
}

impl<'a> EffortModel<'a> {
    /// `None` if the request's game has no effort network, or it is to use no networks.
    pub(super) fn of(request: &'a Request) -> Option<EffortModel<'a>> {
        let (networks, position) = (&request.networks, request.position());
        (request.evaluation == Evaluation::Network).then_some(())?;
        let network = networks.effort_network(position)?;
        Some(EffortModel { evaluator: networks.evaluator(position), network, cpu: Cpu::best() })
    }

    /// Makes `inputs` those of a board, and of what is to be proven of it over a table of `layers`.
    #[inline(always)]
    fn encode<G: FastGame>(
        &self,
        game: &G,
        board: &G::Board,
        NullWindow { threshold, total }: NullWindow,
        node_type: NodeType,
        layers: u32,
        inputs: &mut Inputs,
    ) {
        let (encoding, is_cut) = (&self.network.encoding, node_type == NodeType::Cut);
        let need = if is_cut { threshold } else { total + 1 - threshold };
        encoding.board(game, board, inputs);
        encoding.proof([need, total, total.saturating_sub(layers)], is_cut, inputs);
    }

    /// Log-odds that each of the prover's moves is the one to try first, over a table of `layers`.
    #[inline(always)]
    pub(crate) fn policy<G: FastGame>(
        &self,
        game: &G,
        board: &G::Board,
        window: NullWindow,
        layers: u32,
    ) -> [i32; MAX_PITS] {
        let mut inputs = Inputs::NONE;
        self.encode(game, board, window, NodeType::Cut, layers, &mut inputs);
        self.network.assess(self.cpu, inputs.as_slice()).policy
    }
}

/// Forecasts for a solver whose table has `layers`, and which knows whether a node fails high where `known` says.
/// That is also told how many moves the forecast would yet look ahead.
pub(crate) struct Forecaster<'a, G, K> {
    pub game: &'a G,
    pub effort_model: EffortModel<'a>,
    pub layers: u32,
    pub known: K,
}

impl<G: FastGame, K: FnMut(&G::Board, NullWindow, u32) -> Option<bool>> Forecaster<'_, G, K> {
    #[inline(always)]
    pub(crate) fn encode(
        &self,
        board: &G::Board,
        window: NullWindow,
        node_type: NodeType,
        inputs: &mut Inputs,
    ) {
        self.effort_model.encode(self.game, board, window, node_type, self.layers, inputs);
    }

    /// The effort left after a move from a node of this type, looking `depth` further moves ahead. One whose price
    /// is past the `ceiling` is only rough, as in alpha-beta.
    pub(crate) fn after(
        &mut self,
        played: &Played<G::Board>,
        window: NullWindow,
        node_type: NodeType,
        depth: u32,
        ceiling: f32,
    ) -> Effort {
        let board = &played.board;
        if self.game.is_over(board) {
            let score = window.score(played, self.game.final_score(board));
            return Effort::certain(0.0, node_type, score >= window.threshold);
        }
        if played.gain >= window.threshold {
            return Effort::certain(0.0, node_type, true);
        }
        let (window, node_type) = (window.after(played), node_type.after(played));
        if let Some(fails_high) = (self.known)(board, window, depth) {
            return Effort::certain(LOOK_UP, node_type, fails_high);
        }
        if window.total < self.layers {
            return Effort { nodes: LOOK_UP, odds: self.odds(board, window, node_type) };
        }
        if depth == 0 {
            let mut inputs = Inputs::NONE;
            self.encode(board, window, node_type, &mut inputs);
            let value = self.effort_model.network.value(self.effort_model.cpu, inputs.as_slice());
            let nodes = exp((value as f32 / (SEEDS_PER_LOG * SEED as f32)).clamp(0.0, 60.0));
            let odds =
                if nodes > ceiling { UNSEEN_ODDS } else { self.odds(board, window, node_type) };
            return Effort { nodes, odds };
        }
        let mut below = match node_type {
            NodeType::Cut => Effort { nodes: f32::INFINITY, odds: 0.0 },
            NodeType::All => Effort::default(),
        };
        for pit in G::moves(board) {
            let played = self.game.play(board, pit);
            if node_type == NodeType::Cut {
                let effort =
                    self.after(&played, window, node_type, depth - 1, ceiling.min(below.price()));
                if effort.price() < below.price() {
                    below = effort;
                }
            } else {
                let effort =
                    self.after(&played, window, node_type, depth - 1, ceiling - below.nodes);
                below =
                    Effort { nodes: below.nodes + effort.nodes, odds: below.odds + effort.odds };
                if below.price() > ceiling {
                    break;
                }
            }
        }
        Effort { nodes: 1.0 + below.nodes, ..below }
    }

    /// The odds against the prover, by the evaluation.
    #[inline(always)]
    fn odds(&self, board: &G::Board, window: NullWindow, node_type: NodeType) -> f32 {
        let assessment = self.effort_model.evaluator.assess(self.game, board);
        let lead = assessment.value - window.break_even() * SEED;
        let against = if node_type == NodeType::Cut { -lead } else { lead };
        let spreads = against as f32 / assessment.spread.max(SEED / 4) as f32;
        exp((ODDS_PER_SPREAD * spreads).clamp(-20.0, 7.0))
    }
}

/// Within 0.3%, for `x` from -80 to 80. The exact function would take a tenth of a forecast's time.
#[inline(always)]
fn exp(x: f32) -> f32 {
    const ONE: i32 = 1 << (f32::MANTISSA_DIGITS - 1);
    let power = (x * (std::f32::consts::LOG2_E * ONE as f32)) as i32;
    let fraction = (power & (ONE - 1)) as f32 / ONE as f32;
    let mantissa = 1.0 + fraction * (0.6601 + 0.3399 * fraction);
    f32::from_bits(mantissa.to_bits().wrapping_add_signed(power & -ONE))
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::fast::Narrow;
    use crate::rules::{Rules, samples};

    #[test]
    fn the_quick_exponential_is_close() {
        for x in (-8000..=8000).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((exp(x) / libm::expf(x) - 1.0).abs() < 0.003, "{x}");
        }
    }

    #[test]
    fn a_forecast_that_reaches_the_end_knows_whether_the_proof_succeeds() {
        let (mut rng, mut known) = (Xoshiro256PlusPlus::seed_from_u64(8), Default::default());
        for _ in 0..200 {
            let position = samples::scattered(Rules::default(), 6, 5, &mut rng);
            if position.is_over() {
                continue;
            }
            let (game, request) = (&Narrow::<false>::new(&position), Request::new(position));
            let effort_model = EffortModel::of(&request).unwrap();
            let to_come =
                samples::minimax(&position, &mut known) - position.margin(position.mover());
            let window = NullWindow { threshold: rng.random_range(1..=5), total: 5 };
            let arrival = Played { board: game.board(&position), gain: 0, again: true };
            let mut forecaster =
                Forecaster { game, effort_model, layers: 0, known: |_: &_, _, _| None };
            for node_type in [NodeType::Cut, NodeType::All] {
                let succeeds = (to_come > window.break_even()) == (node_type == NodeType::Cut);
                let effort = forecaster.after(&arrival, window, node_type, 100, f32::INFINITY);
                assert_eq!(effort.odds == 0.0, succeeds, "{position}: {node_type:?}");
            }
        }
    }
}
