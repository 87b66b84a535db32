//! The games that a page can replay: all of them, or as fair a sample as fits.

use std::collections::{BTreeMap, HashSet};

use maud::{Markup, PreEscaped, html};

use crate::records::{Record, Termination};
use crate::referee::forfeit::forfeited_by;
use crate::referee::report::matches::hash_of;

/// Keeps the page quick to open.
const SIZE_LIMIT: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Replays {
    /// By priority, the best first, and then by arrival. Each has its game's number.
    kept: BTreeMap<(u64, u64), (u32, Markup)>,
    bytes: usize,
    offered: u64,
    /// The best priority that has been turned away.
    cutoff: Option<u64>,
    forfeits: HashSet<(String, Termination)>,
}

impl Replays {
    pub(crate) fn offer(&mut self, record: &Record) {
        self.offered += 1;
        // The faults link to each player's first forfeit of a kind.
        let loser = forfeited_by(record).map(|side| record.players[side.index()].name.clone());
        let is_linked = loser.is_some_and(|name| self.forfeits.insert((name, record.termination)));
        let priority = if is_linked { 0 } else { hash_of((record.game.div_ceil(2), &record.fen)) };
        if self.cutoff.is_some_and(|cutoff| priority >= cutoff) {
            return;
        }
        let game = option(record);
        if game.0.len() > SIZE_LIMIT {
            return;
        }
        self.bytes += game.0.len();
        self.kept.insert((priority, self.offered), (record.game, game));
        while self.bytes > SIZE_LIMIT
            && let Some(((priority, _), (_, dropped))) = self.kept.pop_last()
        {
            self.bytes -= dropped.0.len();
            self.cutoff = Some(priority);
        }
    }

    pub(super) fn section(&self) -> Markup {
        let mut games: Vec<_> = self.kept.iter().collect();
        games.sort_by_key(|((_, arrival), (number, _))| (*number, *arrival));
        html! {
            @if (games.len() as u64) < self.offered {
                p { "To keep this page small, it replays a sample: " (games.len()) " of the " (self.offered) " games." }
            }
            @if !games.is_empty() {
                section #replay {
                    .choice {
                        label { "Player " input #filter type="search"; }
                        label { "Game " select #game { @for (_, (_, game)) in games { (game) } } }
                    }
                    p #north {}
                    .scroll { #board {} }
                    p #south {}
                    .steps {
                        button #back { "Back" }
                        input #ply type="range" min="0" aria-label="Move";
                        button #forward { "Forward" }
                    }
                    p #status aria-live="polite" {}
                }
                script type="module" { (PreEscaped(include_str!("replay.js"))) }
            }
        }
    }
}

/// The page knows no rules, so it is given every position.
fn option(record: &Record) -> Markup {
    let end = record.played_out().map(|game| *game.position());
    let positions = record.turns().map(|(before, _)| before).chain(end);
    let fens: Vec<_> = positions.map(|position| position.to_string()).collect();
    let moves: Vec<_> = record.moves.iter().map(ToString::to_string).collect();
    let [south, north] = &record.players;
    html! {
        option data-game=(record.game) data-south=(south.name) data-north=(north.name)
            data-moves=(moves.join(" ")) data-fens=(fens.join("|")) { (record.headline()) }
    }
}
