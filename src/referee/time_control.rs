//! A clock for a whole game, written as cutechess-cli and fastchess write it.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Context;

use crate::rules::excerpt;

/// The longest time that any flag takes: a week.
pub(crate) const MAX_MILLISECONDS: u64 = 7 * 24 * 60 * 60 * 1000;

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

const FORM: &str =
    "[MOVES/][MINUTES:]SECONDS[+INCREMENT] up to a week, such as 1+0.01, 40/60 or 1:30+0.5";

/// The default is no clock, written `inf`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TimeControl {
    /// The base time is added again after each so many of the player's moves.
    moves: Option<NonZeroU32>,
    base: Duration,
    increment: Duration,
}

/// What is left of a player's time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameClock {
    /// Negative after a move that overran the clock by less than the grace.
    pub remaining_ms: f64,
    pub increment_ms: f64,
    pub moves_to_go: Option<u32>,
}

impl TimeControl {
    pub(crate) fn starting_clock(self) -> Option<GameClock> {
        // With no base time, the first move has its increment in advance.
        let first = if self.base.is_zero() { self.increment } else { self.base };
        (!first.is_zero()).then(|| GameClock {
            remaining_ms: milliseconds(first),
            increment_ms: milliseconds(self.increment),
            moves_to_go: self.moves.map(u32::from),
        })
    }

    /// A negative balance stays on the clock, so that the grace cannot be spent again on every move.
    pub(crate) fn charge(self, clock: &mut GameClock, used_ms: f64) {
        clock.remaining_ms += clock.increment_ms - used_ms;
        clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
        if clock.moves_to_go == Some(0) {
            clock.remaining_ms += milliseconds(self.base);
            clock.moves_to_go = self.moves.map(u32::from);
        }
    }

    fn read(text: &str) -> Option<TimeControl> {
        let is_infinite = |text: &str| matches!(text.trim(), "inf" | "infinite");
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| *number >= 0.0);
        let seconds = |text: &str| number(text.trim().strip_suffix('s').unwrap_or(text));
        let time = |seconds: f64| {
            let time = (seconds * 1000.0).round();
            (time <= MAX_MILLISECONDS as f64).then(|| Duration::from_millis(time as u64))
        };
        if is_infinite(text) {
            return Some(TimeControl::default());
        }
        let (moves, text) = text.split_once('/').unwrap_or(("inf", text));
        let (text, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, text) = text.split_once(':').unwrap_or(("0", text));
        let moves = if is_infinite(moves) { 0 } else { moves.trim().parse().ok()? };
        let control = TimeControl {
            moves: NonZeroU32::new(moves),
            base: time(60.0 * number(minutes)? + seconds(text)?)?,
            increment: time(seconds(increment)?)?,
        };
        control.starting_clock().map(|_| control)
    }
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<TimeControl> {
        let control = TimeControl::read(&text.to_ascii_lowercase());
        control
            .with_context(|| format!("'{}' is not a time control, expected {FORM}", excerpt(text)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [base, increment] = [self.base, self.increment].map(|time| milliseconds(time) / 1000.0);
        match self.moves {
            _ if self.starting_clock().is_none() => f.write_str("inf"),
            Some(moves) => write!(f, "{moves}/{base}+{increment}"),
            None => write!(f, "{base}+{increment}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_other_referees_are_read() {
        for (text, meaning) in [
            ("60", "60+0"),
            ("40/60", "40/60+0"),
            ("1:30+0.5", "90+0.5"),
            ("40/2:30.5+2", "40/150.5+2"),
            ("0.5:0", "30+0"),
            ("10s+0.1s", "10+0.1"),
            ("inf/10+1", "10+1"),
            ("0/10", "10+0"),
            ("0+1", "0+1"),
            (" 1 + 0.01 ", "1+0.01"),
            ("Inf", "inf"),
            ("infinite", "inf"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), meaning);
        }
        for text in
            ["", "0", "0+0", "nan", "1+-1", "1e99", "40/", "-1/5", "1:2:3", "1:-5", "1+inf", "hg5"]
        {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_base_time_comes_again_after_each_period() {
        let control: TimeControl = "2/1+0.1".parse().unwrap();
        let mut clock = control.starting_clock().unwrap();
        let mut after_move = || {
            control.charge(&mut clock, 300.0);
            (clock.remaining_ms, clock.moves_to_go.unwrap())
        };
        assert_eq!(
            [after_move(), after_move(), after_move()],
            [(800.0, 1), (1600.0, 2), (1400.0, 1)]
        );
    }
}
