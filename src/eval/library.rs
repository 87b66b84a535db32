//! The networks at hand, and which one suits a position.

use std::path::Path;
use std::sync::Arc;

use super::built_in::BuiltIn;
use super::evaluator::Evaluator;
use super::header::{NetworkHeader, Purpose};
use super::network::Network;
use super::score::{SEED, centiseeds};
use crate::platform::Cpu;
use crate::rules::fast::FastGame;
use crate::rules::{GameId, Position, with_game};

/// The networks that a search may use: the built-in ones, and a user's own. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Networks {
    own: Option<Arc<Network>>,
}

impl Networks {
    /// The built-in networks, with the one in this file taking over for its game and purpose.
    pub(crate) fn with_file(path: &Path) -> Result<Networks, String> {
        let network = Network::read(path).map_err(|fault| {
            format!("cannot use the network file '{}': {fault}", path.display())
        })?;
        Ok(Networks { own: Some(Arc::new(network)) })
    }

    /// The best evaluator for a position and all that can follow it.
    pub(crate) fn evaluator(&self, position: &Position) -> Evaluator<'_> {
        match self.find(NetworkHeader::of(position, Purpose::Play)) {
            Some(network) => Evaluator::of(network, GameId::of(position), Cpu::best()),
            None => Evaluator::General,
        }
    }

    /// The network that forecasts the size of proofs from this position on, if its game has one.
    pub(crate) fn effort_network(&self, position: &Position) -> Option<&Network> {
        self.find(NetworkHeader::of(position, Purpose::Effort))
    }

    /// What the user's own network is for, if that is not this position's game.
    pub(crate) fn mismatch(&self, position: &Position) -> Option<NetworkHeader> {
        let own = self.own.as_ref()?.header;
        (!own.fits(NetworkHeader::of(position, own.purpose))).then_some(own)
    }

    fn find(&self, wanted: NetworkHeader) -> Option<&Network> {
        let own = self.own.as_deref().filter(|own| own.header.fits(wanted));
        own.or_else(|| BuiltIn::best_for(wanted)?.network())
    }

    /// The final store difference that the mover can expect, without a search, at 100 a seed.
    pub(crate) fn estimate(&self, position: &Position) -> i32 {
        let evaluator = self.evaluator(position);
        let to_come = with_game!(position, |game| evaluator.value(game, &game.board(position)));
        centiseeds(SEED * position.margin(position.mover()) + to_come)
    }
}
