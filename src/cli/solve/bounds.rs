//! A solve's progress.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::engine::PvLine;
use crate::protocol::Bound;

/// How often progress is shown on a terminal, and in a log.
const PROGRESS_INTERVALS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// The bounds so far, shown on stderr now and then.
pub(super) struct BoundsDisplay {
    bounds: [Option<i32>; 2],
    shown: Instant,
    interval: Duration,
}

impl BoundsDisplay {
    pub(super) fn new() -> BoundsDisplay {
        let interval = PROGRESS_INTERVALS[usize::from(!io::stderr().is_terminal())];
        BoundsDisplay { bounds: [None; 2], shown: Instant::now(), interval }
    }

    pub(super) fn show(&mut self, line: &PvLine) {
        let before = self.bounds;
        match line.bound {
            Bound::Lower => self.bounds[0] = Some(line.centiseeds / 100),
            Bound::Upper => self.bounds[1] = Some(line.centiseeds / 100),
            Bound::Estimate => {}
            Bound::Proven => return,
        }
        let news = self.bounds != before && line.elapsed >= PROGRESS_INTERVALS[0];
        if line.rank == 1 && (news || self.shown.elapsed() >= self.interval) {
            self.shown = Instant::now();
            let [least, most] =
                self.bounds.map(|bound| bound.map_or("?".into(), |margin| margin.to_string()));
            let (seconds, nodes, best) = (line.elapsed.as_secs_f64(), line.nodes, line.moves[0]);
            let _ = writeln!(
                io::stderr(),
                "{seconds:.1} s  {nodes} nodes  margin from {least} to {most}  best so far {best}"
            );
        }
    }
}
