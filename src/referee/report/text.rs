//! A summary as people read it.

use std::fmt::{self, Formatter};

use super::summary::{Pairing, Performance, PlayerSummary, SprtSummary, Summary};
use crate::referee::columns::{Columns, printable};
use crate::referee::records::Termination;
use crate::referee::stats::{Estimate, Hypothesis};
use crate::rules::{RuleOption, Rules};

/// Past this many players the cross-table has no column for each.
const WIDEST_CROSS_TABLE: usize = 64;

/// The rules that bear on the game, such as `kalah, 6 pits, 4 seeds, pie rule`.
pub(crate) fn describe_rules(rules: Rules) -> String {
    let variant = rules.variant();
    let has = |option| variant.has_option(option);
    let parts = [
        (true, variant.to_string()),
        (has(RuleOption::Pits), format!("{} pits, {} seeds", rules.pits(), rules.seeds())),
        (has(RuleOption::EmptyCapture) && rules.empty_capture(), "empty capture".into()),
        (has(RuleOption::PieRule) && rules.pie_rule(), "pie rule".into()),
        (has(RuleOption::TakeLastSeed) && rules.take_last_seed(), "take last seed".into()),
        (has(RuleOption::NoCaptureLimit), format!("no-capture limit {}", rules.no_capture_limit())),
    ];
    let parts: Vec<_> = parts.into_iter().filter_map(|(on, part)| on.then_some(part)).collect();
    parts.join(", ")
}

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

fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
}

fn tally(performance: &Performance) -> String {
    format!("+{} ={} -{}", performance.wins, performance.draws, performance.losses)
}

impl Summary {
    /// The state of a running match, in a few words.
    pub(crate) fn progress(&self) -> String {
        let mut text = match &self.pairings[..] {
            [Pairing { performance, .. }] if self.players.len() == 2 => {
                format!("{}, Elo {}", tally(performance), elo(performance.estimate))
            }
            _ => {
                let points = self.players.iter().map(|p| p.performance.points.to_string());
                format!("points {}", points.collect::<Vec<_>>().join(", "))
            }
        };
        if let Some(sprt) = &self.sprt {
            text += &format!(", LLR {:.2}", sprt.llr);
        }
        text
    }

    fn points_against(&self, player: &str, opponent: &str) -> String {
        let points = self.pairings.iter().find_map(|pairing| {
            let Performance { points, games, .. } = pairing.performance;
            let names = (pairing.player.as_str(), pairing.opponent.as_str());
            let reversed = (names == (opponent, player)).then_some(games as f64 - points);
            (names == (player, opponent)).then_some(points).or(reversed)
        });
        points.map_or("-".into(), |points| points.to_string())
    }

    fn cross_table(&self) -> Columns {
        let mut ranked: Vec<_> = self.players.iter().collect();
        let score = |player: &PlayerSummary| player.performance.score.unwrap_or(-1.0);
        ranked.sort_by(|a, b| score(b).total_cmp(&score(a)));
        let opponents = if ranked.len() <= WIDEST_CROSS_TABLE { &ranked[..] } else { &[] };
        let mut table = Columns::new(&[1, 5]);
        let titles = ["#", "player", "games", "points", "score", "Elo against the rest", "ms/move"];
        let numbers = (1..=opponents.len()).map(|rank| format!("v {rank}"));
        table.row(titles.map(String::from).into_iter().chain(numbers));
        for (rank, summary) in (1..).zip(&ranked) {
            let (name, performance) = (&summary.player.name, &summary.performance);
            let cells = [
                format!("{rank}"),
                name.clone(),
                performance.games.to_string(),
                performance.points.to_string(),
                percent(performance.score),
                elo(performance.estimate),
                summary.mean_move_ms.map_or("-".into(), |time| format!("{time:.2}")),
            ];
            let against = opponents.iter().map(|them| self.points_against(name, &them.player.name));
            table.row(cells.into_iter().chain(against));
        }
        table
    }

    fn write_endings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let results = &self.results;
        writeln!(f, "South won {}, drew {}, lost {}", results.p1win, results.draw, results.p2win)?;
        writeln!(f, "Terminations: {}", counts(&self.terminations))?;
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
}

fn counts<'a>(counts: impl IntoIterator<Item = (&'a Termination, &'a u64)>) -> String {
    let counts = counts.into_iter().map(|(kind, count)| format!("{kind} {count}"));
    counts.collect::<Vec<_>>().join(", ")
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
            Some(Hypothesis::H0) => writeln!(f, "H0 accepted after {pairs} pairs"),
            Some(Hypothesis::H1) => writeln!(f, "H1 accepted after {pairs} pairs"),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.games == 0 {
            return writeln!(f, "No finished games, so no result.");
        }
        let rules: Vec<_> = self.rules.iter().map(|&rules| describe_rules(rules)).collect();
        let plural = if self.games == 1 { "" } else { "s" };
        writeln!(f, "{} game{plural} of {}\n", self.games, rules.join("; "))?;
        self.pairings.iter().try_for_each(|pairing| pairing.fmt(f))?;
        self.sprt.iter().try_for_each(|sprt| sprt.fmt(f))?;
        writeln!(f, "\n{}", self.cross_table())?;
        self.write_endings(f)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{}", printable(note)))
    }
}
