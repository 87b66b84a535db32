//! Static evaluation, by whichever means a search was given.

use super::features::Inputs;
use super::general;
use super::network::Network;
use super::score::{Assessment, SEED};
use crate::platform::Cpu;
use crate::rules::fast::Game;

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
