//! What is added up for one pairing, and for one player.

use std::collections::BTreeMap;

use serde::Serialize;

use super::matches::hash_of;
use crate::records::{Player, Record, Termination};
use crate::referee::stats::Pentanomial;

/// How many games of one South against one North are remembered, to notice repeats.
const REMEMBERED_GAMES: usize = 4;
/// What is kept of a forfeit's cause: lines, and characters of each.
const KEPT_LINES: usize = 16;
const KEPT_CHARACTERS: usize = 400;

/// One player's results against another, or against all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    /// Those of them that have no return game.
    pub singles: [u64; 3],
    pub pairs: Pentanomial,
    /// The games that were played to the end, and the seeds that they were won by.
    pub played_out: u64,
    pub margin: i64,
    /// Hashes of the first games as South.
    pub first_games: [u64; REMEMBERED_GAMES],
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct LeftOut {
    pub name: String,
    pub reason: String,
}

/// A player's first forfeit of one kind.
#[derive(Clone, Debug, Serialize)]
pub(super) struct FirstForfeit {
    pub game: u32,
    pub reason: String,
    pub last_lines: Vec<String>,
}

/// What is known of one player, apart from results.
#[derive(Debug, Default)]
pub(super) struct PlayerStats {
    pub player: Player,
    /// The name has been used with other options or limits too.
    pub varies: bool,
    pub forfeits: BTreeMap<Termination, u64>,
    pub first_forfeits: BTreeMap<Termination, FirstForfeit>,
    pub worst_over_ms: Option<f64>,
    pub timed_moves: u64,
    pub total_ms: f64,
}

impl Tally {
    /// Whether the game is one of those remembered, move for move.
    pub(super) fn has_seen(&mut self, record: &Record) -> bool {
        let game = hash_of((&record.fen, &record.moves));
        let place = self.first_games.iter_mut().find(|known| [0, game].contains(known));
        place.is_some_and(|place| std::mem::replace(place, game) == game)
    }
}

impl PlayerStats {
    pub(super) fn add_forfeit(&mut self, record: &Record) {
        let fault = record.fault.as_ref();
        *self.forfeits.entry(record.termination).or_default() += 1;
        let over_ms = fault.and_then(|fault| fault.over_ms);
        self.worst_over_ms = over_ms.into_iter().chain(self.worst_over_ms).reduce(f64::max);
        let cut = |text: &String| text.chars().take(KEPT_CHARACTERS).collect();
        let last_lines = fault.iter().flat_map(|fault| &fault.last_lines).take(KEPT_LINES);
        self.first_forfeits.entry(record.termination).or_insert_with(|| FirstForfeit {
            game: record.game,
            reason: fault.map(|fault| cut(&fault.reason)).unwrap_or_default(),
            last_lines: last_lines.map(cut).collect(),
        });
    }
}
