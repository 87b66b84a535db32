//! A record in the style of chess's Portable Game Notation.

use std::fmt;

use super::record::{Record, Termination};
use super::tagged::{self, points};
use crate::notation::PlayOkMove;
use crate::rules::{Side, printable};

pub(super) const EVENT: &str = "sower match";

/// South is White. A move number covers a turn of each side, with all its extra moves.
/// Togyzkumalak's moves are as PlayOK writes them.
pub(crate) struct Pgn {
    record: Record,
    /// How many of its first moves are the opening's.
    book_moves: usize,
}

impl Pgn {
    pub(crate) fn of(played: &Record) -> Pgn {
        let record = played.with_history();
        Pgn { book_moves: record.moves.len() - played.moves.len(), record }
    }

    /// One of the standard's values. The `Ending` tag has the exact cause.
    fn termination(&self) -> &'static str {
        match self.record.termination {
            Termination::Normal | Termination::Resignation | Termination::Agreement => "normal",
            Termination::IllegalMove => "rules infraction",
            Termination::Time => "time forfeit",
            Termination::Crash | Termination::Stall => "abandoned",
            Termination::Unfinished => "unterminated",
        }
    }

    fn tags(&self) -> [(&'static str, String); 15] {
        let record = &self.record;
        [
            ("Event", EVENT.into()),
            ("Site", "?".into()),
            ("Date", "????.??.??".into()),
            ("Round", record.game.to_string()),
            ("White", record.players[0].name.clone()),
            ("Black", record.players[1].name.clone()),
            ("Result", points(record.result).into()),
            ("Variant", record.rules.variant().to_string()),
            ("Rules", record.rules.to_string()),
            ("SetUp", "1".into()),
            ("FEN", record.fen.clone()),
            ("PlyCount", record.moves.len().to_string()),
            ("Stores", format!("{}-{}", record.stores[0], record.stores[1])),
            ("Termination", self.termination().into()),
            ("Ending", record.ending()),
        ]
    }

    /// The move text, in pieces that a line may break between.
    fn pieces(&self) -> Vec<String> {
        let (record, mut pieces) = (&self.record, Vec::new());
        let (mut number, mut previous) = (0, None);
        for (index, (position, played)) in record.turns().enumerate() {
            let mover = position.mover();
            number += u32::from(previous.is_none_or(|last| last != mover && mover == Side::South));
            let playok = PlayOkMove::of(&position, played);
            let played = playok.map_or(played.to_string(), |it| it.to_string());
            let is_unnumbered =
                previous == Some(mover) || (playok.is_some() && previous == Some(Side::South));
            previous = Some(mover);
            pieces.push(match (is_unnumbered, mover) {
                (true, _) => played,
                (false, Side::South) => format!("{number}. {played}"),
                (false, Side::North) => format!("{number}... {played}"),
            });
            let score = record.scores.get(index).copied().flatten();
            let score = score.map(|score| format!("{:+.2}", f64::from(score) / 100.0));
            let time = index.checked_sub(self.book_moves).map_or(Some("book".into()), |index| {
                record.times_ms.get(index).map(|time| format!("{:.3}s", time / 1000.0))
            });
            let remarks: Vec<_> = score.into_iter().chain(time).collect();
            if !remarks.is_empty() {
                pieces.push(format!("{{{}}}", remarks.join(" ")));
            }
        }
        if let Some(fault) = &record.fault {
            let remark = format!("{{{}}}", printable(&fault.reason).replace(['{', '}', '%'], " "));
            pieces.extend(remark.split_whitespace().map(String::from));
        }
        pieces.push(points(record.result).into());
        pieces
    }
}

impl fmt::Display for Pgn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        tagged::write(f, &self.tags(), &self.pieces())?;
        writeln!(f)
    }
}
