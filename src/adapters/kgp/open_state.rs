//! One open `state`: what to tell the server about it, and when.
//!
//! The reference server sends a state a moment before it is ready for replies to it. It refuses or
//! drops one that comes too soon, and then plays a random move. So the first move waits, the last
//! is sent again with `yield`, and both are repeated until `stop` shows that they arrived.

use std::time::{Duration, Instant};

use super::message::Id;
use crate::rules::{Move, Position};

/// The wait before the first move, and between moves.
const PAUSE: Duration = Duration::from_millis(20);
/// The wait for `stop` after `yield`, and how many times it is said.
const YIELD_PAUSE: Duration = Duration::from_millis(250);
const YIELDS: u32 = 4;

pub(super) struct OpenState {
    pub id: Id,
    pub position: Position,
    /// When the search should be over.
    deadline: Instant,
    time: Duration,
    /// The search has ended, or none is needed.
    pub is_decided: bool,
    pub best: Move,
    /// The move that the server is believed to hold.
    pub sent: Option<Move>,
    yields: u32,
    quiet_until: Instant,
}

impl OpenState {
    pub fn new(id: Id, position: Position, fallback_move: Move, time: Duration) -> OpenState {
        let now = Instant::now();
        OpenState {
            id,
            position,
            deadline: now + time,
            time,
            is_decided: position.choices().count() == 1,
            best: fallback_move,
            sent: None,
            yields: 0,
            quiet_until: now + PAUSE,
        }
    }

    /// Never zero, even if an engine that ignores `stop` has spent this time on another state.
    pub fn time_left(&self, now: Instant) -> Duration {
        self.deadline.saturating_duration_since(now).max(self.time / 20)
    }

    /// When there will be something to send.
    pub fn due(&self) -> Option<Instant> {
        (self.is_decided || self.sent != Some(self.best)).then_some(self.quiet_until)
    }

    /// The lines to send now.
    pub fn take_lines(&mut self, now: Instant) -> Vec<String> {
        if self.due().is_none_or(|due| due > now) {
            return Vec::new();
        }
        let mut lines = vec![format!("{}move {}", self.id, self.best)];
        (self.sent, self.quiet_until) = (Some(self.best), now + PAUSE);
        if self.is_decided {
            lines.push(format!("{}yield", self.id));
            (self.yields, self.quiet_until) = (self.yields + 1, now + YIELD_PAUSE);
        }
        lines
    }

    /// Whether all has been said. With no id, a repeat could be taken for the next state's move.
    pub fn is_done(&self) -> bool {
        self.yields >= if self.id.0.is_some() { YIELDS } else { 1 }
    }
}
