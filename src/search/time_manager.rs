//! How much of the clock a move gets.

use std::time::Duration;

use super::games::GameTuning;
use super::request::Request;

/// With no limit given, a search ends this soon, which leaves room to answer within a second.
const DEFAULT_TIME: Duration = Duration::from_millis(950);
/// A move may run over its share by this factor, to finish a depth.
const OVERRUN: u32 = 3;

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeManager {
    /// The move's share of a clock, if it is on one.
    pub share: Option<Duration>,
    /// The search is cut off here.
    pub limit: Duration,
    /// Percent of the share after which no depth starts, for an unsettled best move and a settled one.
    last_start: [i32; 2],
}

impl TimeManager {
    pub(crate) fn of(request: &Request) -> Option<TimeManager> {
        let (limits, tuned) =
            (request.limits, GameTuning::of(request.position().rules().variant()).parameters);
        let tuned = request.tuning.applied_to(tuned);
        let last_start = [tuned.unsettled_time, tuned.settled_time];
        let fixed = |limit| TimeManager { share: None, limit, last_start };
        let on_clock = limits.clock.map(|clock| {
            let millis = |ms: i64| Duration::from_millis(ms.clamp(0, i32::MAX.into()) as u64);
            let usable = millis(clock.remaining_ms).saturating_sub(request.move_overhead);
            let by_seeds =
                request.position().seeds_in_play() as i32 * tuned.moves_ahead_by_seeds / 60;
            let ahead = (tuned.least_moves_ahead + by_seeds).max(1) as u32;
            let ahead = clock.moves_to_go.map_or(ahead, |moves| moves.clamp(1, ahead));
            // The increment comes after the move, so it never raises the limit past the clock.
            // It is only spent in full from a clock that can stand a few delays.
            let share = usable / ahead + (millis(clock.increment_ms) * 3 / 4).min(usable / 32);
            let most = usable * 2 / (2 + ahead.min(6));
            TimeManager { share: Some(share), limit: (share * OVERRUN).min(most), last_start }
        });
        match (on_clock, limits.movetime) {
            _ if limits.infinite => None,
            (Some(clock), Some(movetime)) => {
                Some(TimeManager { limit: clock.limit.min(movetime), ..clock })
            }
            (None, None) if limits.depth.is_none() && limits.nodes.is_none() && !limits.solve => {
                Some(fixed(DEFAULT_TIME))
            }
            (clock, movetime) => clock.or(movetime.map(fixed)),
        }
    }

    /// The time that the move will probably take.
    pub(crate) fn expected(self) -> Duration {
        self.share.map_or(self.limit, |share| share.min(self.limit))
    }

    /// Whether to start another depth, the best move having stood for `settled` depths.
    pub(super) fn permits_depth(self, elapsed: Duration, settled: u32) -> bool {
        const FULLY_SETTLED: i32 = 8;
        let [unsettled_time, settled_time] = self.last_start;
        let fall = (unsettled_time - settled_time) * FULLY_SETTLED.min(settled as i32);
        let percent = (unsettled_time - fall / FULLY_SETTLED) as u32;
        self.share.is_none_or(|share| elapsed < share * percent / 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Position, Rules};
    use crate::search::request::Clock;

    #[test]
    fn a_move_never_spends_more_than_is_on_the_clock() {
        for remaining_ms in [i64::MIN, -50, 0, 5, 100, 60_000, i64::MAX] {
            for (increment_ms, moves_to_go) in
                [(0, None), (3000, None), (-7, Some(0)), (i64::MAX, Some(1))]
            {
                let clock = Some(Clock { remaining_ms, increment_ms, moves_to_go });
                let mut request = Request::new(Position::start(Rules::default()));
                request.limits.clock = clock;
                request.move_overhead = Duration::from_millis(10);
                let limit = TimeManager::of(&request).unwrap().limit.as_millis() as i64;
                assert!(limit <= remaining_ms.saturating_sub(10).max(0), "{clock:?}");
                assert_eq!(limit > 0, remaining_ms > 10, "{clock:?}");
            }
        }
    }
}
