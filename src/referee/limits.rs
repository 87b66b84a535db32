//! How long an engine may think, and the `go` line that tells it.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::time::Duration;

use crate::protocol::Dialect;
use crate::rules::excerpt;

/// The longest time that any flag takes: a week.
pub(crate) const MAX_MILLISECONDS: u64 = 7 * 24 * 60 * 60 * 1000;
/// How long a late move is waited for, to tell a loss on time from a stall.
pub(crate) const STALL_PAST_LIMIT: Duration = Duration::from_secs(5);

/// Why a limit was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LimitError {
    #[error("'{0}' is not a time control, expected SECONDS or SECONDS+INCREMENT, such as 1+0.01")]
    TimeControl(String),
    #[error("'{0}' is not a limit, expected movetime=MS, depth=D, nodes=N or tc=SECONDS+INCREMENT")]
    Unknown(String),
}

/// A clock for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = LimitError;

    fn from_str(text: &str) -> Result<TimeControl, LimitError> {
        let time = |seconds: &str| {
            let milliseconds = (seconds.trim().parse::<f64>().ok()? * 1000.0).round();
            let in_range = (0.0..=MAX_MILLISECONDS as f64).contains(&milliseconds);
            in_range.then(|| Duration::from_millis(milliseconds as u64))
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (time(base), time(increment)) {
            (Some(base), Some(increment)) if !base.is_zero() => Ok(TimeControl { base, increment }),
            _ => Err(LimitError::TimeControl(excerpt(text))),
        }
    }
}

/// An engine's limits. They combine; as text they are `NAME=VALUE` with commas between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct EngineLimits {
    pub movetime: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub clock: Option<TimeControl>,
}

/// What is left of a player's time. It is below zero while they are living on the grace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameClock {
    pub remaining_ms: f64,
    pub increment_ms: f64,
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

impl EngineLimits {
    pub(crate) fn starting_clock(&self) -> Option<GameClock> {
        self.clock.map(|control| GameClock {
            remaining_ms: milliseconds(control.base),
            increment_ms: milliseconds(control.increment),
        })
    }

    /// The `go` line. `clocks` are South's and North's, if the mover has one.
    pub(crate) fn go_line(&self, dialect: Dialect, clocks: Option<[GameClock; 2]>) -> String {
        let mut line = String::from("go");
        let mut add = |name: &str, value: Option<u64>| {
            if let Some(value) = value {
                let _ = write!(line, " {name} {value}");
            }
        };
        if let Some([south, north]) = clocks {
            let names = match dialect {
                Dialect::Ugi => ["p1time", "p2time", "p1inc", "p2inc"],
                Dialect::Uci => ["wtime", "btime", "winc", "binc"],
            };
            // Many engines read a time as unsigned, and 0 as no limit.
            let times = [south, north].map(|clock| clock.remaining_ms.max(1.0));
            let values = [times[0], times[1], south.increment_ms, north.increment_ms];
            names.into_iter().zip(values).for_each(|(name, ms)| add(name, Some(ms as u64)));
        }
        add("movetime", self.movetime.map(|time| time.as_millis() as u64));
        add("depth", self.depth.map(u64::from));
        add("nodes", self.nodes);
        line
    }
}

impl FromStr for EngineLimits {
    type Err = LimitError;

    fn from_str(text: &str) -> Result<EngineLimits, LimitError> {
        let mut limits = EngineLimits::default();
        for limit in text.split(',') {
            let unknown = || LimitError::Unknown(excerpt(limit));
            let (name, value) = limit.split_once('=').ok_or_else(unknown)?;
            let number = |most| {
                value.trim().parse().ok().filter(|n| (1..=most).contains(n)).ok_or_else(unknown)
            };
            match name.trim().to_ascii_lowercase().as_str() {
                "movetime" => {
                    limits.movetime = Some(Duration::from_millis(number(MAX_MILLISECONDS)?));
                }
                "depth" => limits.depth = Some(number(u32::MAX.into())? as u32),
                "nodes" => limits.nodes = Some(number(u64::MAX)?),
                "tc" => limits.clock = Some(value.parse()?),
                _ => return Err(unknown()),
            }
        }
        Ok(limits)
    }
}

impl fmt::Display for EngineLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time| milliseconds(time) / 1000.0;
        let given = [
            self.clock.map(|tc| format!("tc={}+{}", seconds(tc.base), seconds(tc.increment))),
            self.movetime.map(|time| format!("movetime={}", time.as_millis())),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        f.pad(&given.into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_read_back_as_they_are_written() {
        for text in ["tc=0.2+0.002", "movetime=5,depth=3,nodes=1000", "tc=60+0"] {
            assert_eq!(text.parse::<EngineLimits>().unwrap().to_string(), text);
        }
        for text in ["", "depth", "depth=0", "tc=0+1", "tc=nan", "tc=1+-1", "tc=1e99", "speed=3"] {
            assert!(text.parse::<EngineLimits>().is_err(), "{text}");
        }
    }

    #[test]
    fn clocks_are_spelled_in_the_engines_dialect_and_stay_positive() {
        let limits: EngineLimits = "tc=1+0.01,depth=4".parse().unwrap();
        let full = limits.starting_clock().unwrap();
        let clocks = Some([full, GameClock { remaining_ms: -3.0, ..full }]);
        let line = |dialect| limits.go_line(dialect, clocks);
        assert_eq!(line(Dialect::Ugi), "go p1time 1000 p2time 1 p1inc 10 p2inc 10 depth 4");
        assert_eq!(line(Dialect::Uci), "go wtime 1000 btime 1 winc 10 binc 10 depth 4");
    }
}
