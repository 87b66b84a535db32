//! What a position is worth: the margin that its mover can expect from the seeds still in play.

mod cpu;
pub(crate) mod effort;
pub(crate) mod features;
mod file;
mod general;
pub(crate) mod header;
mod library;
pub(crate) mod network;
mod question;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use cpu::{Cpu, Instructions, prefetch};
pub(crate) use library::Networks;
pub(crate) use question::Question;

use crate::rules::MAX_PITS;
use crate::rules::fast::Game;
use features::Inputs;
use network::Network;

/// One seed, in the units of a value. All 1,000 seeds of a board then fit 16 bits.
pub(crate) const SEED: i32 = 32;

/// A value in the protocol's hundredths of a seed.
pub(crate) fn centiseeds(value: i32) -> i32 {
    value * 100 / SEED
}

/// A board's value, with what a search needs to spend its effort well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Assessment {
    pub value: i32,
    /// How far off the value is likely to be.
    pub spread: i32,
    /// Log-odds that each pit is the best move, plus any constant, below 2^20 in size. Empty pits hold anything.
    pub policy: [i32; MAX_PITS],
}

impl Assessment {
    /// The policy's unit: odds of e to one.
    pub(crate) const LOGIT: i32 = 32;
}

/// A way of judging unfinished boards.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Evaluator<'a> {
    /// The stores alone: what is in play counts for nothing.
    Material,
    /// A few hand-set terms, for sizes that no network covers.
    General,
    Network(&'a Network, Cpu),
}

impl Evaluator<'_> {
    pub(crate) fn value<G: Game>(self, game: &G, board: &G::Board) -> i32 {
        let value = match self {
            Evaluator::Material => 0,
            Evaluator::General => general::value(game, board),
            Evaluator::Network(network, cpu) => {
                let mut inputs = Inputs::NONE;
                network.encoding.board(game, board, &mut inputs);
                network.value(cpu, inputs.as_slice())
            }
        };
        possible::<G>(board, value)
    }

    pub(crate) fn assess<G: Game>(self, game: &G, board: &G::Board) -> Assessment {
        let Evaluator::Network(network, cpu) = self else {
            return general::assess(game, board, self.value(game, board));
        };
        let mut inputs = Inputs::NONE;
        network.encoding.board(game, board, &mut inputs);
        let assessment = network.assess(cpu, inputs.as_slice());
        Assessment { value: possible::<G>(board, assessment.value), ..assessment }
    }
}

/// Nobody wins more seeds than are in play.
#[inline(always)]
fn possible<G: Game>(board: &G::Board, value: i32) -> i32 {
    let [mine, theirs] = G::totals(board);
    let stake = (mine + theirs) as i32 * SEED;
    value.min(stake).max(-stake)
}
