//! The networks that come with Sower.

use std::sync::OnceLock;

use super::file::header_of;
use super::header::NetworkHeader;
use super::network::Network;
use crate::rules::Position;

pub(crate) struct BuiltIn {
    /// Its file in `networks/`.
    pub name: &'static str,
    /// The whole file, or only its header where the rest is fetched when it is first needed.
    pub(super) bytes: &'static [u8],
    decoded: OnceLock<Network>,
}

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        [$({
            const FILE: &[u8] = include_bytes!(concat!("networks/", $name));
            const HEADER: [u8; super::file::HEADER_BYTES] = *FILE.first_chunk().unwrap();
            const BYTES: &[u8] = if cfg!(js_worker) { &HEADER } else { FILE };
            BuiltIn { name: $name, bytes: BYTES, decoded: OnceLock::new() }
        }),*]
    };
}

pub(super) static BUILT_IN: [BuiltIn; 20] = built_in![
    "kalah-5-effort.nn",
    "kalah-6.nn",
    "kalah-6-empty-capture.nn",
    "kalah-6-effort.nn",
    "kalah-7.nn",
    "kalah-7-effort.nn",
    "kalah-8.nn",
    "kalah-8-effort.nn",
    "kalah-9-effort.nn",
    "kalah-10.nn",
    "kalah-10-effort.nn",
    "kalah-12.nn",
    "kalah-any.nn",
    "avalanche-6.nn",
    "avalanche-any.nn",
    "kiothi.nn",
    "oware.nn",
    "togyzkumalak.nn",
    "mangala.nn",
    "mangala-effort.nn",
];

impl BuiltIn {
    /// One for the very rules, or else for this width and nearly these rules, or else for any size.
    /// That beats one which never saw nearly so many seeds.
    pub(super) fn best_for(wanted: NetworkHeader) -> Option<&'static BuiltIn> {
        let usual_end = Position::start(wanted.game_id.rules().with_end_on_mover_empty(false));
        let near = NetworkHeader::of(&usual_end, wanted.purpose);
        let headers = BUILT_IN.iter().filter_map(|it| Some((it, header_of(it.bytes).ok()?)));
        let (best, _) = headers
            .filter(|&(_, trained)| trained.fits(near) && 2 * wanted.seeds <= 3 * trained.seeds)
            .max_by_key(|(_, trained)| (!trained.any_size, trained.game_id == near.game_id))?;
        Some(best)
    }

    /// `None` until it has been fetched.
    pub(super) fn network(&self) -> Option<&Network> {
        // A test reads every one of them.
        let decode = || Network::from_bytes(self.bytes).expect(self.name);
        if cfg!(js_worker) { self.decoded.get() } else { Some(self.decoded.get_or_init(decode)) }
    }
}

#[cfg(js_worker)]
impl BuiltIn {
    /// The name of this position's network, if it has one that has yet to be fetched.
    pub(crate) fn missing(
        position: &Position,
        purpose: super::header::Purpose,
    ) -> Option<&'static str> {
        let wanted = BuiltIn::best_for(NetworkHeader::of(position, purpose))?;
        wanted.network().is_none().then_some(wanted.name)
    }

    /// Takes the file that was fetched for this name.
    pub(crate) fn provide(name: &str, bytes: &[u8]) -> Result<(), super::file::NetworkFault> {
        let network = Network::from_bytes(bytes)?;
        let wanted = BUILT_IN.iter().find(|it| it.name == name && bytes.starts_with(it.bytes));
        wanted.ok_or(super::file::NetworkFault::Game)?.decoded.get_or_init(|| network);
        Ok(())
    }
}
