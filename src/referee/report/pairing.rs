//! One player against another, as text.

use std::fmt::{self, Formatter};

use super::standings::Standings;
use super::summary::{Pairing, Performance, SprtSummary};

use crate::referee::columns::percent;
use crate::referee::stats::Estimate;
use crate::rules::printable;

/// A running match shows each player's points in a field up to this size.
const PLAYERS_IN_PROGRESS: usize = 12;

fn elo(estimate: Option<Estimate>) -> String {
    let Some(Estimate { elo, elo_low: low, elo_high: high, .. }) = estimate else {
        return "unknown".into();
    };
    let interval = match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{low:+.1} to {high:+.1}"),
        (true, false) => format!("above {low:+.1}"),
        (false, true) => format!("below {high:+.1}"),
        (false, false) => "any value".into(),
    };
    match elo {
        f64::INFINITY => format!("too high to measure (95%: {interval})"),
        f64::NEG_INFINITY => format!("too low to measure (95%: {interval})"),
        _ => format!("{elo:+.1} (95%: {interval})"),
    }
}

fn tally(performance: &Performance) -> String {
    format!("+{} ={} -{}", performance.wins, performance.draws, performance.losses)
}

impl Standings {
    /// The state of a running match, in a few words.
    pub(crate) fn progress(&self) -> String {
        let performance = |player| Performance::of(self.tallies_of(player));
        let mut text = match self.players.len() {
            2 => format!("{}, Elo {}", tally(&performance(0)), elo(performance(0).estimate)),
            players @ ..=PLAYERS_IN_PROGRESS => {
                let points = (0..players).map(|player| performance(player).points.to_string());
                format!("points {}", points.collect::<Vec<_>>().join(", "))
            }
            players => format!("{players} players"),
        };
        if let Some((test, pairs)) = self.test() {
            text += &format!(", LLR {:.2}", test.llr(&pairs));
        }
        text
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let performance = &self.performance;
        let Performance { points, games, score, estimate, .. } = *performance;
        writeln!(f, "{} against {}", printable(&self.player), printable(&self.opponent))?;
        writeln!(f, "  Score   {points} of {games} ({}): {}", percent(score), tally(performance))?;
        if let Some(margin) = performance.mean_margin {
            writeln!(f, "  Margin  {margin:+.2} seeds a game")?;
        }
        let pairs = performance.pentanomial.0;
        writeln!(f, "  Pairs   {pairs:?} with 0, 0.5, 1, 1.5 and 2 points")?;
        writeln!(f, "  Elo     {}", elo(estimate))?;
        estimate.map_or(Ok(()), |found| writeln!(f, "  LOS     {}", percent(Some(found.los))))
    }
}

impl fmt::Display for SprtSummary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (test, [lower, upper]) = (self.test, self.bounds);
        write!(f, "  SPRT    Elo {} against {}: ", test.elo0, test.elo1)?;
        write!(f, "LLR {:.2} ({lower:.2} to {upper:.2}), ", self.llr)?;
        let pairs = self.accepted_after_pairs.unwrap_or(0);
        match self.accepted {
            None => writeln!(f, "undecided"),
            Some(hypothesis) => writeln!(f, "{hypothesis:?} accepted after {pairs} pairs"),
        }
    }
}
