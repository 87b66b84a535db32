//! Counting nodes and deciding when a search must end.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::request::Request;
use super::stop::StopToken;
use super::time_manager::TimeManager;
use crate::platform::{Instant, yield_point};

/// The most nodes between two looks at the clock. It halves while they take longer than
/// `CHECK_PERIOD`, as they do when each touches a fresh page.
const CHECK_INTERVAL: u64 = 256;
const CHECK_PERIOD: Duration = Duration::from_micros(500);
/// A timed search spends at most this fraction of its time on the endgame table.
const BUILD_SHARE: u32 = 3;

/// Why a search was cut short. Its result means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aborted {
    /// The request was stopped, or reached one of its limits.
    Limit,
    /// This thread has spent the nodes that it was [given](NodeCounter::set_budget).
    Budget,
    /// Another thread has finished the job.
    Cancelled,
}

/// What one search's threads share: its clock, its totals, and whether it must end.
pub(crate) struct SearchControl<'a> {
    stop: &'a StopToken,
    started: Instant,
    pondering: bool,
    time_manager: Option<TimeManager>,
    node_limit: u64,
    nodes: AtomicU64,
    table_hits: AtomicU64,
    /// Set while what the search is finding is known to be worthless.
    pub abandoned: AtomicBool,
}

impl<'a> SearchControl<'a> {
    pub(crate) fn new(request: &'a Request) -> SearchControl<'a> {
        SearchControl {
            stop: &request.stop,
            started: Instant::now(),
            pondering: request.limits.ponder,
            time_manager: TimeManager::of(request),
            node_limit: request.limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
            abandoned: AtomicBool::new(false),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn table_hits(&self) -> u64 {
        self.table_hits.load(Relaxed)
    }

    /// What is left of the share of its time that a search may spend on building a table.
    pub(crate) fn time_for_tables(&self) -> Duration {
        let share = self.time_manager.map_or(Duration::MAX, |time| time.expected() / BUILD_SHARE);
        share.saturating_sub(self.elapsed())
    }

    /// The time manager, and how much of its time has gone. `None` if no clock is running.
    pub(super) fn on_clock(&self) -> Option<(TimeManager, Duration)> {
        let from = if self.pondering {
            self.stop.ponder_hit_at()?.max(self.started)
        } else {
            self.started
        };
        Some((self.time_manager?, from.elapsed()))
    }

    pub(crate) fn is_expired(&self) -> bool {
        yield_point();
        self.stop.is_stopped()
            || self.abandoned.load(Relaxed)
            || self.nodes() >= self.node_limit
            || self.on_clock().is_some_and(|(time_manager, spent)| spent >= time_manager.limit)
    }
}

/// One thread's count of its work.
pub(crate) struct NodeCounter<'a> {
    control: &'a SearchControl<'a>,
    /// Set when another thread has finished the job.
    cancelled: &'a AtomicBool,
    pub nodes: u64,
    /// Not yet added to the shared totals.
    pub table_hits: u64,
    counted: u64,
    next_check: u64,
    budget_end: u64,
    /// The time since the search began at which this thread's budget ends too.
    pub deadline: Duration,
    interval: u64,
    checked: Instant,
}

impl<'a> NodeCounter<'a> {
    pub(crate) fn new(
        control: &'a SearchControl<'a>,
        cancelled: &'a AtomicBool,
    ) -> NodeCounter<'a> {
        NodeCounter {
            control,
            cancelled,
            nodes: 0,
            table_hits: 0,
            counted: 0,
            next_check: 0,
            budget_end: u64::MAX,
            deadline: Duration::MAX,
            interval: 1,
            checked: control.started,
        }
    }

    /// Counts a node.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Halts after this many more nodes, whatever the limits say.
    pub(crate) fn set_budget(&mut self, nodes: u64) {
        self.budget_end = self.nodes.saturating_add(nodes);
        self.next_check = self.nodes;
    }

    /// Brings the shared totals up to date. The next node checks the limits, since another counter
    /// may have spent some of them meanwhile.
    pub(crate) fn flush(&mut self) {
        self.control.nodes.fetch_add(self.nodes - self.counted, Relaxed);
        self.control.table_hits.fetch_add(std::mem::take(&mut self.table_hits), Relaxed);
        (self.counted, self.next_check) = (self.nodes, self.nodes);
    }

    #[cold]
    fn check(&mut self) -> Result<(), Aborted> {
        self.flush();
        if self.cancelled.load(Relaxed) {
            return Err(Aborted::Cancelled);
        } else if self.control.is_expired() {
            return Err(Aborted::Limit);
        } else if self.nodes >= self.budget_end
            || self.deadline < Duration::MAX && self.control.elapsed() >= self.deadline
        {
            return Err(Aborted::Budget);
        }
        let took = std::mem::replace(&mut self.checked, Instant::now()).elapsed();
        self.interval = if took > CHECK_PERIOD { self.interval / 2 } else { self.interval + 1 }
            .clamp(1, CHECK_INTERVAL);
        let to_limit = self.control.node_limit.saturating_sub(self.control.nodes());
        self.next_check = (self.nodes + to_limit.min(self.interval)).min(self.budget_end);
        Ok(())
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
