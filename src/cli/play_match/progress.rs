//! What a running match shows on stderr: a progress bar on a terminal, and else a line a game.

use std::collections::HashSet;
use std::time::Instant;

use indicatif::{FormattedDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::input_file::say;
use crate::records::Record;
use crate::referee::forfeit::{forfeited_by, without_handshake};
use crate::referee::play::MatchEvent;
use crate::referee::report::Standings;

pub(super) struct MatchProgress {
    bar: ProgressBar,
    start: Instant,
    played: u64,
    due: u64,
    /// The entries whose last lines have been shown.
    quoted: HashSet<String>,
}

impl MatchProgress {
    /// `resumed` games were played by earlier runs, and `due` are left.
    pub(super) fn new(resumed: u64, due: u64) -> MatchProgress {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {prefix} left; {wide_msg}");
        let bar = ProgressBar::new(resumed + due)
            .with_style(style.expect("the template is valid"))
            .with_position(resumed)
            .with_finish(ProgressFinish::AndClear);
        MatchProgress { bar, start: Instant::now(), played: 0, due, quoted: HashSet::new() }
    }

    pub(super) fn show(&mut self, event: MatchEvent) {
        match event {
            MatchEvent::Finished(record, standings) => self.finished(record, standings),
            MatchEvent::OpeningsRepeat(count) => self.say(&format!(
                "warning: the openings repeat after {count}; if the engines repeat their games \
                 too, the interval will be too narrow"
            )),
            MatchEvent::Interrupted => {
                self.say("finishing the running games; Ctrl-C again stops now");
            }
            MatchEvent::Abandoned(record) => self.say(&format!(
                "not recorded, since the interrupt may have caused it: {}",
                record.headline()
            )),
        }
    }

    fn finished(&mut self, record: &Record, standings: &Standings) {
        self.played += 1;
        // The mean of all games so far: the bar's own estimate goes by the latest few, and
        // pairings differ too much in pace for that.
        let to_come = self.due.saturating_sub(self.played) as f64 / self.played as f64;
        let left = FormattedDuration(self.start.elapsed().mul_f64(to_come));
        self.bar.set_prefix(left.to_string());
        self.bar.set_message(standings.progress());
        self.bar.inc(1);
        if self.bar.is_hidden() {
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or(0));
            let (game, state) = (record.headline(), self.bar.message());
            say(&format!("{done}/{all} {game}; {state}; {left} left"));
        } else if record.fault.is_some() {
            self.say(&record.headline());
        }
        if let Some((fault, loser)) = record.fault.as_ref().zip(forfeited_by(record)) {
            let lines = without_handshake(&fault.last_lines);
            if !lines.is_empty() && self.quoted.insert(record.players[loser.index()].name.clone()) {
                lines.iter().for_each(|line| self.say(&format!("    {line}")));
            }
        }
    }

    fn say(&self, line: &str) {
        self.bar.suspend(|| say(line));
    }
}
