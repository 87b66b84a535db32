//! How long an engine may think, and the `go` line that tells it.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::time::Duration;

use super::time_control::{GameClock, MAX_MILLISECONDS, TimeControl};
use crate::protocol::Dialect;
use crate::rules::{Side, excerpt};

/// How long a late move is waited for, to tell a loss on time from a stall.
pub(crate) const STALL_PAST_LIMIT: Duration = Duration::from_secs(5);
/// How long a move is waited for when only depth or nodes limit it.
pub(crate) const STALL_UNTIMED: Duration = Duration::from_secs(60);

/// An engine's limits. They combine; as text they are `NAME=VALUE` with commas between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct EngineLimits {
    pub movetime: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub clock: TimeControl,
}

impl EngineLimits {
    /// Whether an engine's move may depend on how fast the machine is.
    pub(crate) fn is_timed(&self) -> bool {
        self.movetime.is_some() || self.clock.starting_clock().is_some()
    }

    /// The `go` line. `clocks` are South's and North's with the side to move, if that has one.
    pub(crate) fn go_line(
        &self,
        dialect: Dialect,
        clocks: Option<([GameClock; 2], Side)>,
    ) -> String {
        let mut line = String::from("go");
        let mut add = |name: &str, value: Option<u64>| {
            if let Some(value) = value {
                let _ = write!(line, " {name} {value}");
            }
        };
        if let Some((both @ [south, north], mover)) = clocks {
            let names = match dialect {
                Dialect::Ugi => ["p1time", "p2time", "p1inc", "p2inc"],
                Dialect::Uci => ["wtime", "btime", "winc", "binc"],
            };
            // Many engines read a time as unsigned, and 0 as no limit.
            let times = [south, north].map(|clock| clock.remaining_ms.max(1.0));
            let values = [times[0], times[1], south.increment_ms, north.increment_ms];
            names.into_iter().zip(values).for_each(|(name, ms)| add(name, Some(ms as u64)));
            add("movestogo", both[mover.index()].moves_to_go.map(u64::from));
        }
        add("movetime", self.movetime.map(|time| time.as_millis() as u64));
        add("depth", self.depth.map(u64::from));
        add("nodes", self.nodes);
        line
    }
}

impl FromStr for EngineLimits {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<EngineLimits> {
        let mut limits = EngineLimits::default();
        let expected = "movetime=MS, depth=D, nodes=N or tc=SECONDS+INCREMENT";
        for limit in text.split(',') {
            let unknown =
                || anyhow::anyhow!("'{}' is not a limit, expected {expected}", excerpt(limit));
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
                "tc" => limits.clock = value.parse()?,
                _ => return Err(unknown()),
            }
        }
        Ok(limits)
    }
}

impl fmt::Display for EngineLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = [
            self.clock.starting_clock().map(|_| format!("tc={}", self.clock)),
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
        for text in ["tc=0.2+0.002", "movetime=5,depth=3,nodes=1000", "tc=40/60+0"] {
            assert_eq!(text.parse::<EngineLimits>().unwrap().to_string(), text);
        }
        for text in ["", "depth", "depth=0", "tc=0", "tc=nan", "tc=1+-1", "tc=1e99", "speed=3"] {
            assert!(text.parse::<EngineLimits>().is_err(), "{text}");
        }
    }

    #[test]
    fn clocks_are_spelled_in_the_engines_dialect_and_stay_positive() {
        let limits: EngineLimits = "tc=1+0.01,depth=4".parse().unwrap();
        let full = limits.clock.starting_clock().unwrap();
        let clocks = Some(([full, GameClock { remaining_ms: -3.0, ..full }], Side::South));
        let line = |dialect| limits.go_line(dialect, clocks);
        assert_eq!(line(Dialect::Ugi), "go p1time 1000 p2time 1 p1inc 10 p2inc 10 depth 4");
        assert_eq!(line(Dialect::Uci), "go wtime 1000 btime 1 winc 10 binc 10 depth 4");
    }
}
