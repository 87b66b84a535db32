//! Which depths iterative deepening visits.
//!
//! In Kalah one more move costs only a quarter more nodes, so a search of every depth would spend
//! most of its time going over old ground. Depths are skipped until each about doubles the work.

use super::parameters::Parameters;

pub(super) struct DepthSchedule {
    parameters: Parameters,
    length: u32,
    depth: u32,
    /// Those searched before the latest depth.
    nodes: u64,
}

impl DepthSchedule {
    pub(super) fn new(parameters: Parameters) -> DepthSchedule {
        DepthSchedule { parameters, length: 1, depth: 0, nodes: 0 }
    }

    /// The depth to search after `nodes` in all so far.
    pub(super) fn next_depth(&mut self, nodes: u64) -> u32 {
        let before = std::mem::replace(&mut self.nodes, nodes);
        if nodes * 16 < before * self.parameters.least_growth as u64 {
            self.length = (self.length + 1).min(self.parameters.longest_depth_step.max(1) as u32);
        } else if nodes * 16 > before * self.parameters.most_growth as u64 {
            self.length = (self.length - 1).max(1);
        }
        self.depth += self.length;
        self.depth
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::parameters::PLAIN;

    /// The first depths visited where a search of depth `d` costs `growth` to the power `d`.
    fn depths(growth: f64, longest_depth_step: i32) -> [u32; 9] {
        let parameters = Parameters { longest_depth_step, ..PLAIN };
        let (mut schedule, mut nodes) = (DepthSchedule::new(parameters), 0);
        std::array::from_fn(|_| {
            let depth = schedule.next_depth(nodes);
            nodes += (100.0 * growth.powi(depth as i32)) as u64;
            depth
        })
    }

    #[test]
    fn only_cheap_depths_are_skipped() {
        let every = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        assert_eq!(depths(3.0, 4), every);
        assert_eq!(depths(1.1, 1), every);
        assert_eq!(depths(1.1, 4), [1, 2, 3, 5, 8, 12, 16, 20, 24]);
    }
}
