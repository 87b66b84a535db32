//! A solve's progress on stderr: a bar on a terminal, and else a line now and then.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, Sender};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::solver::{Activity, MoveBounds, Progress};

const TICK: Duration = Duration::from_millis(500);
/// A log gets a line for each new question, and otherwise one this often.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Shows progress until it is dropped. It has a thread of its own, since the solver's is busy
/// while it builds a table.
pub(crate) struct ProgressDisplay {
    latest: Arc<Mutex<Progress>>,
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl ProgressDisplay {
    pub(crate) fn start() -> ProgressDisplay {
        let latest = Arc::<Mutex<Progress>>::default();
        let shown = Arc::clone(&latest);
        let (alive, dropped) = crossbeam_channel::bounded(0);
        let watch = move || {
            let style = ProgressStyle::with_template("{bar:12} {elapsed_precise} {wide_msg}")
                .expect("the template is valid");
            let (mut bar, started, mut is_plan_told) = (None, Instant::now(), false);
            let (mut logged, mut logged_at) = (String::new(), started);
            while dropped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let bar = bar.get_or_insert_with(|| {
                    ProgressBar::new(100)
                        .with_style(style.clone())
                        .with_elapsed(started.elapsed())
                        .with_finish(ProgressFinish::AndClear)
                });
                let now = shown.lock().unwrap_or_else(PoisonError::into_inner).clone();
                if let Some((seeds, bytes)) = now.table_limit.filter(|_| !is_plan_told) {
                    let plan = format!(
                        "the table grows while that pays, to at most {seeds} seeds and {} MiB\n",
                        bytes >> 20
                    );
                    is_plan_told = bar.suspend(|| io::stderr().write_all(plan.as_bytes())).is_ok();
                }
                let percent = (100.0 * now.share_done) as u64;
                let (question, line) = describe(&now, percent);
                if !bar.is_hidden() {
                    bar.set_position(percent);
                    bar.set_message(line);
                } else if question != logged || logged_at.elapsed() >= LOG_INTERVAL {
                    let line = format!("{:.1} s  {line}\n", started.elapsed().as_secs_f64());
                    let _ = io::stderr().write_all(line.as_bytes());
                    (logged, logged_at) = (question, Instant::now());
                }
            }
        };
        // A solve can do without it.
        let thread = thread::Builder::new().stack_size(256 << 10).spawn(watch).ok();
        ProgressDisplay { latest, thread: thread.map(|thread| (alive, thread)) }
    }

    pub(crate) fn update(&self, now: &Progress) {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone_from(now);
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.thread.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}

/// What is being asked, alone and with all the rest.
fn describe(now: &Progress, percent: u64) -> (String, String) {
    let question = match now.activity {
        Activity::Guessing => return ("guessing".into(), "guessing the margin".into()),
        Activity::Testing(Some(choice), margin) => format!("does {choice} give at least {margin}?"),
        Activity::Testing(None, margin) => format!("is the margin at least {margin}?"),
        Activity::Following => "finding the perfect line:".into(),
        Activity::Certifying(side) => format!("writing {side}'s strategy:"),
    };
    let share = match now.building {
        Some(seeds) => format!("building the {seeds}-seed table"),
        None => format!("about {percent}% done"),
    };
    let mut line = format!("{question} {share}");
    if let Some([at_least, at_most]) = MoveBounds::of_best(&now.moves) {
        line += &format!("  margin from {at_least} to {at_most}");
    }
    let (nodes, mib) = (now.stats.nodes, now.bytes >> 20);
    let speed = nodes as f64 / now.stats.elapsed.as_secs_f64().max(0.001) / 1e6;
    (question, format!("{line}  {nodes} nodes, {speed:.1} million a second  {mib} MiB"))
}
