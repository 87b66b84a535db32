//! Counting nodes and deciding when a search must end.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::time::Allowance;
use super::{Control, Request};

/// The most nodes between two looks at the clock. It halves while they take longer than
/// `CHECK_PERIOD`, as they do when each touches a fresh page.
const CHECK_INTERVAL: u64 = 256;
const CHECK_PERIOD: Duration = Duration::from_micros(500);

/// A search was cut short, and its result means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Halted;

/// The limits and the totals of one search, shared by its threads.
pub(super) struct Watch<'a> {
    control: &'a Control,
    started: Instant,
    pondering: bool,
    allowance: Option<Allowance>,
    node_limit: u64,
    nodes: AtomicU64,
    table_hits: AtomicU64,
}

impl<'a> Watch<'a> {
    pub(super) fn new(request: &Request, control: &'a Control) -> Watch<'a> {
        Watch {
            control,
            started: Instant::now(),
            pondering: request.limits.ponder,
            allowance: Allowance::of(request),
            node_limit: request.limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn table_hits(&self) -> u64 {
        self.table_hits.load(Relaxed)
    }

    pub(super) fn allowance(&self) -> Option<Allowance> {
        self.allowance
    }

    /// The allowance and how much of it has gone. `None` if no clock is running.
    pub(super) fn on_clock(&self) -> Option<(Allowance, Duration)> {
        let from = if self.pondering {
            self.control.ponder_hit_at()?.max(self.started)
        } else {
            self.started
        };
        Some((self.allowance?, from.elapsed()))
    }

    pub(super) fn is_expired(&self) -> bool {
        self.control.is_stopped()
            || self.nodes() >= self.node_limit
            || self.on_clock().is_some_and(|(allowance, spent)| spent >= allowance.limit)
    }
}

/// One thread's count of its work.
pub(super) struct Meter<'a> {
    watch: &'a Watch<'a>,
    /// Set when another thread has finished the job.
    dismissed: &'a AtomicBool,
    pub nodes: u64,
    /// Not yet added to the watch.
    pub table_hits: u64,
    counted: u64,
    next_check: u64,
    budget_end: u64,
    interval: u64,
    checked: Instant,
}

impl<'a> Meter<'a> {
    pub(super) fn new(watch: &'a Watch<'a>, dismissed: &'a AtomicBool) -> Meter<'a> {
        Meter {
            watch,
            dismissed,
            nodes: 0,
            table_hits: 0,
            counted: 0,
            next_check: 0,
            budget_end: u64::MAX,
            interval: 1,
            checked: watch.started,
        }
    }

    /// Counts a node.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<(), Halted> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Halts after this many more nodes, whatever the watch says.
    pub(super) fn set_budget(&mut self, nodes: u64) {
        self.budget_end = self.nodes.saturating_add(nodes);
        self.next_check = self.nodes;
    }

    /// Brings the watch's totals up to date.
    pub(super) fn flush(&mut self) {
        self.watch.nodes.fetch_add(self.nodes - self.counted, Relaxed);
        self.watch.table_hits.fetch_add(std::mem::take(&mut self.table_hits), Relaxed);
        self.counted = self.nodes;
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halted> {
        self.flush();
        if self.nodes >= self.budget_end || self.dismissed.load(Relaxed) || self.watch.is_expired()
        {
            return Err(Halted);
        }
        let took = std::mem::replace(&mut self.checked, Instant::now()).elapsed();
        self.interval = if took > CHECK_PERIOD { self.interval / 2 } else { self.interval + 1 }
            .clamp(1, CHECK_INTERVAL);
        let to_limit = self.watch.node_limit.saturating_sub(self.watch.nodes());
        self.next_check = (self.nodes + to_limit.min(self.interval)).min(self.budget_end);
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
