//! Analyses and reviews as tables.

use std::fmt::{self, Formatter};

use super::analyst::{Analysis, ScoredMove};
use super::review::Review;
use crate::notation::players_notation;
use crate::referee::columns::Columns;
use crate::rules::{Side, printable};

/// The moves of a line that a table shows.
const SHOWN_MOVES: usize = 12;

fn seeds(centiseeds: i64) -> f64 {
    centiseeds as f64 / 100.0
}

/// A name with its side, unless the side is all the name that it has.
pub(crate) fn player_title(name: &str, side: Side) -> String {
    if name == side.to_string() { name.into() } else { format!("{} ({side})", printable(name)) }
}

impl ScoredMove {
    /// The score in seeds, for a person.
    pub(crate) fn value(&self) -> String {
        let seeds = seeds(self.centiseeds.into());
        if self.proven { format!("{seeds:+} proven") } else { format!("{seeds:+.2}") }
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(outcome) = self.position.outcome() {
            return writeln!(f, "{}: the game is over ({outcome})", self.position);
        }
        writeln!(f, "{}: {} to move", self.position, self.position.mover())?;
        let mut table = Columns::new(&[0, 3]);
        table.row(["move", "seeds", "depth", "line"]);
        for line in &self.moves {
            let depth = line.depth.map_or("-".into(), |depth| depth.to_string());
            let pv: Vec<_> = line.pv.iter().take(SHOWN_MOVES).map(ToString::to_string).collect();
            table.row([line.played.to_string(), line.value(), depth, pv.join(" ")]);
        }
        table.fmt(f)
    }
}

impl Review {
    /// Every move with its score, and then each side's mistakes in sum.
    pub(crate) fn table(&self) -> String {
        let mut table = Columns::new(&[1, 2, 4]);
        table.row(["#", "side", "move", "seeds", "mistake"]);
        for reviewed in &self.moves {
            let (best, cost) = (&reviewed.choices[0], seeds(reviewed.verdict.cost.into()));
            let written = |line: &ScoredMove| players_notation(&reviewed.fen, line.played);
            let remark = |grade| {
                format!("{grade}, cost {cost:.2}: {} gives {}", written(best), best.value())
            };
            table.row([
                reviewed.number.to_string(),
                reviewed.side.to_string(),
                written(&reviewed.line),
                reviewed.line.value(),
                reviewed.verdict.grade.map(remark).unwrap_or_default(),
            ]);
        }
        let mut text = table.to_string();
        for (side, name) in Side::BOTH.into_iter().zip(&self.players) {
            let mistakes =
                self.moves.iter().filter(|it| it.side == side && it.verdict.grade.is_some());
            let cost =
                seeds(mistakes.clone().map(|reviewed| i64::from(reviewed.verdict.cost)).sum());
            let (name, count) = (player_title(name, side), mistakes.count());
            text += &format!("Mistakes of {name}: {count}, costing {cost:.2} seeds\n");
        }
        text
    }
}
