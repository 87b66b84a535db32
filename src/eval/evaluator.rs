//! Static evaluation, by whichever means a search was given.

use super::features::{Encoding, Inputs};
use super::general;
use super::network::Network;
use super::score::{Assessment, SEED};
use crate::platform::Cpu;
use crate::rules::GameId;
use crate::rules::fast::FastGame;

/// The static evaluation that a search is asked to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Evaluation {
    #[default]
    Network,
    /// The store difference alone.
    Material,
}

/// A way of judging unfinished boards.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Evaluator<'a> {
    /// The stores alone: what is in play counts for nothing.
    Material,
    /// A few hand-set terms, for a game that has no network yet.
    General,
    /// A network, made ready for one game and one processor.
    Network { network: &'a Network, encoding: Encoding, cpu: Cpu },
}

impl<'a> Evaluator<'a> {
    pub(crate) fn of(network: &'a Network, game_id: GameId, cpu: Cpu) -> Evaluator<'a> {
        Evaluator::Network { network, encoding: network.encoding.for_game(game_id), cpu }
    }

    pub(crate) fn network(&self) -> Option<&'a Network> {
        if let Evaluator::Network { network, .. } = *self { Some(network) } else { None }
    }

    pub(crate) fn value<G: FastGame>(&self, game: &G, board: &G::Board) -> i32 {
        let value = match self {
            Evaluator::Material => G::owed(board) as i32 * SEED,
            Evaluator::General => general::value(game, board),
            Evaluator::Network { network, encoding, cpu } => {
                let mut inputs = Inputs::NONE;
                encoding.board(game, board, &mut inputs);
                network.value(*cpu, inputs.as_slice())
            }
        };
        possible::<G>(board, value)
    }

    pub(crate) fn assess<G: FastGame>(&self, game: &G, board: &G::Board) -> Assessment {
        let Evaluator::Network { network, encoding, cpu } = self else {
            return general::assess(game, board, self.value(game, board));
        };
        let mut inputs = Inputs::NONE;
        encoding.board(game, board, &mut inputs);
        let mut assessment = network.assess(*cpu, inputs.as_slice());
        if let first @ 1.. = encoding.first_pit(game.width()) {
            assessment.policy.copy_within(first.., 0);
        }
        Assessment { value: possible::<G>(board, assessment.value), ..assessment }
    }
}

/// Nobody wins more seeds than are in play.
#[inline(always)]
fn possible<G: FastGame>(board: &G::Board, value: i32) -> i32 {
    let [mine, theirs] = G::totals(board);
    let stake = (mine + theirs) as i32 * SEED;
    value.min(stake).max(-stake)
}
