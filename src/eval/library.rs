//! The networks at hand, and which one suits a position.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::effort::EffortModel;
use super::evaluator::Evaluator;
use super::file::{NetworkFault, header_of};
use super::header::{NetworkHeader, Purpose};
use super::network::Network;
use super::score::{SEED, centiseeds};
use crate::platform::Cpu;
use crate::rules::Position;
use crate::rules::fast::Game;
use crate::rules::with_game;

pub(super) const EMBEDDED: [&[u8]; 9] = [
    include_bytes!("networks/kalah-6.nn"),
    include_bytes!("networks/kalah-6-empty-capture.nn"),
    include_bytes!("networks/kalah-6-effort.nn"),
    include_bytes!("networks/kalah-7.nn"),
    include_bytes!("networks/kalah-8.nn"),
    include_bytes!("networks/kalah-10.nn"),
    include_bytes!("networks/kalah-12.nn"),
    include_bytes!("networks/avalanche-6.nn"),
    include_bytes!("networks/kiothi.nn"),
];

/// The networks that a search may use: the embedded ones, and a user's own. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Networks {
    own: Option<Arc<Network>>,
}

/// A network file that was refused.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the network file '{}': {fault}", path.display())]
pub(crate) struct NetworkFileError {
    path: PathBuf,
    fault: NetworkFault,
}

impl Networks {
    /// The embedded networks, with the one in this file taking over for its game, width and purpose.
    pub(crate) fn with_file(path: &Path) -> Result<Networks, NetworkFileError> {
        let network =
            Network::read(path).map_err(|fault| NetworkFileError { path: path.into(), fault })?;
        Ok(Networks { own: Some(Arc::new(network)) })
    }

    /// The best evaluator for a position and all that can follow it.
    pub(crate) fn evaluator(&self, position: &Position) -> Evaluator<'_> {
        match self.find(NetworkHeader::of(position, Purpose::Play)) {
            Some(network) => Evaluator::Network(network, Cpu::best()),
            None => Evaluator::General,
        }
    }

    /// What foresees the size of proofs from this position on, if its game has an effort network.
    pub(crate) fn effort_model(&self, position: &Position) -> Option<EffortModel<'_>> {
        let network = self.find(NetworkHeader::of(position, Purpose::Effort))?;
        Some(EffortModel { evaluator: self.evaluator(position), network, cpu: Cpu::best() })
    }

    fn find(&self, wanted: NetworkHeader) -> Option<&Network> {
        self.own.as_deref().filter(|own| own.header.fits(wanted)).or_else(|| embedded(wanted))
    }

    /// The final store difference that the mover can expect, without a search, at 100 a seed.
    pub(crate) fn estimate(&self, position: &Position) -> i32 {
        let evaluator = self.evaluator(position);
        let to_come = with_game!(position, |game| evaluator.value(game, &game.board(position)));
        centiseeds(SEED * position.margin(position.mover()) + to_come)
    }
}

/// A network for the other capture rule still beats the general terms; one that never saw
/// nearly so many seeds does not.
fn embedded(wanted: NetworkHeader) -> Option<&'static Network> {
    static DECODED: [OnceLock<Network>; EMBEDDED.len()] =
        [const { OnceLock::new() }; EMBEDDED.len()];
    let subjects = EMBEDDED.iter().filter_map(|bytes| header_of(bytes).ok()).enumerate();
    let (index, _) = subjects
        .filter(|&(_, trained)| trained.fits(wanted) && 2 * wanted.seeds <= 3 * trained.seeds)
        .max_by_key(|(_, trained)| trained.game_id == wanted.game_id)?;
    let decode =
        || Network::from_bytes(EMBEDDED[index]).expect("a test reads every embedded network");
    Some(DECODED[index].get_or_init(decode))
}
