//! What a running match shows on stderr: one live line on a terminal, and else a line a game.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::referee::columns::printable;
use crate::referee::play::{MatchConfig, MatchEvent, Schedule};
use crate::referee::records::Record;
use crate::referee::report::{Standings, describe_rules};

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
/// Forfeits after this many are shown without the engine's last lines.
const FORFEITS_IN_FULL: u32 = 10;
const CLEAR_LINE: &str = "\r\x1b[K";
/// A line that wraps cannot be drawn over.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

pub(super) struct MatchProgress {
    live: bool,
    games: usize,
    /// The games that an earlier run played.
    resumed: u64,
    start: Instant,
    drawn: Option<Instant>,
    forfeits: u32,
}

/// A closed stderr is no reason to stop a match.
fn write(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

impl MatchProgress {
    /// Tells what is about to be played.
    pub(super) fn begin(
        config: &MatchConfig,
        games: usize,
        standings: &Standings,
        on_trust: &[Vec<&str>],
    ) -> MatchProgress {
        let capable = std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
        let progress = MatchProgress {
            live: io::stderr().is_terminal() && capable,
            games,
            resumed: standings.games(),
            start: Instant::now(),
            drawn: None,
            forfeits: 0,
        };
        let (rules, played) = (describe_rules(config.rules), progress.resumed);
        progress.say(&format!("{rules}; games: {games}, of which already played: {played}"));
        for (entrant, unlisted) in config.entrants.iter().zip(on_trust) {
            let options = entrant.options.iter().map(|(name, value)| format!(", {name}={value}"));
            let (name, options) = (&entrant.name, options.collect::<String>());
            progress.say(&format!("{name}: {} ({}{options})", entrant.command, entrant.limits));
            if !unlisted.is_empty() {
                let unlisted = unlisted.join(", ");
                progress.say(&format!(
                    "warning: {name} has no option for {unlisted}, and is taken to play these rules"
                ));
            }
        }
        let round = Schedule::new(&config.settings).games_a_round();
        if !config.settings.games.is_multiple_of(round) {
            progress.say(&format!(
                "warning: --games is no multiple of {round}, so the last opening is not played by \
                 all from both sides"
            ));
        }
        progress
    }

    pub(super) fn show(&mut self, event: MatchEvent) {
        match event {
            MatchEvent::Finished(record, standings) => self.finished(record, standings),
            MatchEvent::OpeningsRepeat(count) => self.say(&format!(
                "warning: the openings repeat after {count}; if the engines repeat their games \
                 too, the interval will be too narrow"
            )),
            MatchEvent::Interrupted => {
                self.say("finishing the running games; Ctrl-C again stops now")
            }
        }
    }

    pub(super) fn end(&self) {
        if self.live {
            write(CLEAR_LINE);
        }
    }

    fn finished(&mut self, record: &Record, standings: &Standings) {
        let count = format!("{}/{}", standings.games(), self.games);
        if !self.live {
            self.say(&format!("{count} {}; {}", record.headline(), standings.summary().progress()));
        } else if record.fault.is_some() {
            self.say(&record.headline());
        }
        if let Some(fault) = record.fault.as_ref().filter(|_| self.forfeits < FORFEITS_IN_FULL) {
            self.forfeits += 1;
            fault.last_lines.iter().for_each(|line| self.say(&format!("    {line}")));
        }
        let stale = self.drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW_INTERVAL);
        if self.live && (stale || record.fault.is_some()) {
            let (state, left) = (standings.summary().progress(), self.time_left(standings.games()));
            write(&format!("{CLEAR_LINE}{WRAP_OFF}{count} {state}, {left} left{WRAP_ON}"));
            self.drawn = Some(Instant::now());
        }
    }

    fn time_left(&self, played: u64) -> String {
        let pace = self.start.elapsed().as_secs_f64() / (played - self.resumed).max(1) as f64;
        let seconds = (pace * (self.games as u64).saturating_sub(played) as f64) as u64;
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    fn say(&self, line: &str) {
        write(&format!("{}{}\n", if self.live { CLEAR_LINE } else { "" }, printable(line)));
    }
}
