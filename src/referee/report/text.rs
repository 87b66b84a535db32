//! A summary as people read it in a terminal.

use std::fmt::{self, Formatter};

use super::summary::Summary;
use super::words::{RANKING_TITLES, counts};
use crate::referee::columns::Columns;
use crate::rules::printable;

/// Past this many players there is no cross-table.
const WIDEST_CROSS_TABLE: usize = 64;

impl Summary {
    fn ranking_table(&self) -> Columns {
        let mut table = Columns::new(&[1]);
        table.row(RANKING_TITLES);
        self.ranked_players()
            .for_each(|(ranked, player)| table.row(self.ranking_row(ranked, player)));
        table
    }

    fn cross_table(&self) -> Columns {
        let mut table = Columns::new(&[1]);
        let opponents = (1..=self.ranking.len()).map(|row| format!("v {row}"));
        table.row(["".into(), "points of".into()].into_iter().chain(opponents));
        for (row, ranked) in (1..).zip(&self.ranking) {
            let points = self.ranking.iter().map(|opponent| {
                let met = self.points_against(ranked.player, opponent.player);
                met.map_or("-".into(), |(points, _)| points.to_string())
            });
            table.row([format!("{row}"), ranked.name.clone()].into_iter().chain(points));
        }
        table
    }

    fn write_forfeits(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for summary in self.players.iter().filter(|summary| !summary.forfeits.is_empty()) {
            let name = printable(&summary.player.name);
            write!(f, "Forfeits of {name}: {}", counts(&summary.forfeits))?;
            match summary.worst_over_ms {
                Some(over) => writeln!(f, " (at worst {over:.1} ms over)")?,
                None => writeln!(f)?,
            }
        }
        self.first_forfeits.iter().try_for_each(|forfeit| writeln!(f, "  {forfeit}"))?;
        let forfeits: u64 = self.players.iter().flat_map(|player| player.forfeits.values()).sum();
        match forfeits - self.first_forfeits.len() as u64 {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more, in the records"),
        }
    }

    fn write_left_out(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.left_out.iter().try_for_each(|entry| {
            writeln!(f, "Left out: {}: {}", printable(&entry.name), printable(&entry.reason))
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        if self.games == 0 {
            return self.write_left_out(f);
        }
        writeln!(f, "\n{}{}", self.ranking_table(), printable(&self.scale()))?;
        self.write_left_out(f)?;
        writeln!(f)?;
        // Those of a gauntlet or of a few players. More would push the ranking out of sight.
        if self.pairings.len() <= self.players.len().clamp(6, WIDEST_CROSS_TABLE) {
            self.pairings.iter().try_for_each(|pairing| pairing.fmt(f))?;
            self.sprt.iter().try_for_each(|sprt| sprt.fmt(f))?;
            writeln!(f)?;
        }
        if (3..=WIDEST_CROSS_TABLE).contains(&self.players.len()) {
            writeln!(f, "{}", self.cross_table())?;
        }
        self.about_games().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        self.write_forfeits(f)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{}", printable(note)))
    }
}
