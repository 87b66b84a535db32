//! How much work a proof will be, so that the solver can try its cheapest move first.
//!
//! The prover needs one good move at each turn, and must answer all of the refuter's. An effort
//! network estimates the nodes that this takes, and the evaluation the odds that it fails.

#![expect(clippy::cast_possible_truncation, reason = "an estimate only orders moves")]

use super::null_window::{NodeType, NullWindow};
use super::row_bound::RowBounds;
use crate::eval::features::Inputs;
use crate::eval::network::Network;
use crate::eval::{Assessment, Evaluator, SEED};
use crate::platform::Cpu;
use crate::rules::MAX_PITS;
use crate::rules::fast::FastGame;

/// An effort network's value is this many seeds for each factor of e in the nodes.
const SEEDS_PER_LOG: f32 = 2.0;
/// Its spread is a rough copy of the evaluation's log-odds of failing, plus this.
const EVEN_ODDS: f32 = 8.0;
/// The odds against a proof that is known to fail.
const LOST: f32 = 1000.0;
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
    pub(super) fn certain(nodes: f32, node_type: NodeType, fails_high: bool) -> Effort {
        Effort { nodes, odds: if fails_high == (node_type == NodeType::Cut) { 0.0 } else { LOST } }
    }

    /// Moves are best tried from the lowest price up.
    pub(crate) fn price(self) -> f32 {
        (self.nodes + 0.5) * (1.0 + FAILURE_COST * self.odds)
    }

    pub(super) fn cheaper(self, other: Effort) -> Effort {
        if other.price() < self.price() { other } else { self }
    }

    /// The value that an effort network should give for so many nodes.
    pub(crate) fn value_of(nodes: f32) -> f32 {
        SEEDS_PER_LOG * libm::logf(nodes)
    }

    /// The spread that it should give for these odds.
    pub(crate) fn spread_of(odds: f32) -> f32 {
        (EVEN_ODDS + libm::logf(odds)).clamp(0.0, 1.5 * EVEN_ODDS)
    }
}

/// What an effort network makes of a node.
pub(crate) struct Estimate {
    pub effort: Effort,
    /// Log-odds that each of a prover's moves is the one to try first.
    pub policy: [i32; MAX_PITS],
}

/// The two networks, for a solver with these bounds and a table of so many `layers`.
#[derive(Clone, Copy)]
pub(crate) struct EffortModel<'a> {
    pub evaluator: Evaluator<'a>,
    pub network: &'a Network,
    pub cpu: Cpu,
    pub row_bounds: &'a RowBounds,
    pub layers: u32,
}

impl EffortModel<'_> {
    /// Makes `inputs` those of a board, and of what is to be proven of it.
    #[inline(always)]
    pub(crate) fn encode<G: FastGame>(
        &self,
        game: &G,
        board: &G::Board,
        NullWindow { threshold, total }: NullWindow,
        node_type: NodeType,
        inputs: &mut Inputs,
    ) {
        let (encoding, is_cut) = (&self.network.encoding, node_type == NodeType::Cut);
        let need = if is_cut { threshold } else { total + 1 - threshold };
        let sure = self.row_bounds.at_least(game, board, is_cut);
        encoding.board(game, board, inputs);
        encoding.proof([need, sure, total, total.saturating_sub(self.layers)], is_cut, inputs);
    }

    #[inline(always)]
    pub(crate) fn estimate<G: FastGame>(
        &self,
        game: &G,
        board: &G::Board,
        window: NullWindow,
        node_type: NodeType,
    ) -> Estimate {
        let mut inputs = Inputs::NONE;
        self.encode(game, board, window, node_type, &mut inputs);
        let Assessment { value, spread, policy } = self.network.assess(self.cpu, inputs.as_slice());
        let nodes = exp((value as f32 / (SEEDS_PER_LOG * SEED as f32)).clamp(0.0, 60.0));
        let odds = exp((spread as f32 / SEED as f32 - EVEN_ODDS).min(7.0));
        Estimate { effort: Effort { nodes, odds }, policy }
    }

    /// The odds against the prover, by the evaluation.
    #[inline(always)]
    pub(crate) fn odds<G: FastGame>(
        &self,
        game: &G,
        board: &G::Board,
        window: NullWindow,
        node_type: NodeType,
    ) -> f32 {
        let assessment = self.evaluator.assess(game, board);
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
    use super::*;

    #[test]
    fn the_quick_exponential_is_close() {
        for x in (-8000..=8000).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((exp(x) / libm::expf(x) - 1.0).abs() < 0.003, "{x}");
        }
    }
}
