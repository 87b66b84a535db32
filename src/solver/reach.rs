//! Whether a playing search has the time for a proof.

use std::time::Duration;

use super::growth::NODE_COST;
use crate::rules::Position;
use crate::search::{Request, TimeManager};

/// What a proof is given where no clock runs: in an endless search, or at the level `perfect`.
const UNTIMED: Duration = Duration::from_secs(20);

/// Roughly the nodes that it takes to prove so many of the best moves, from nothing, with building
/// the table counted in. `None` in a game that can repeat, whose size says little of that.
///
/// The formula is fitted to the starts of Kalah and Avalanche. Most positions are within a factor
/// of three of it.
pub(crate) fn expected_nodes(position: &Position, lines: usize) -> Option<f32> {
    let rules = position.rules();
    let per_seed = position.width() as f32 / if rules.no_captures() { 12.0 } else { 25.0 };
    let best_move = libm::exp2f(9.5 + per_seed * position.seeds_in_play() as f32);
    let others = lines.min(position.choices().count()).saturating_sub(1);
    (!rules.definition().can_repeat()).then_some(best_move * (1.0 + 0.3 * others as f32))
}

/// How a search shares its time with a proof.
#[derive(Clone, Copy)]
pub(super) struct ProofPlan {
    /// When a proof gives way to the playing search.
    pub deadline: Duration,
    /// Whether the exact value is expected by then.
    pub is_within_reach: bool,
    /// The request's time limit, which is longer if a proof is worth waiting for.
    pub movetime: Option<Duration>,
}

impl ProofPlan {
    /// `None` under a limit of depth or nodes, which asks for a small search that repeats.
    /// `is_promised` says that a lower bound is worth waiting for, however large the position.
    pub(super) fn of(request: &Request, is_promised: bool) -> Option<ProofPlan> {
        let limits = request.limits;
        let is_counted = limits.depth.is_some() || limits.nodes.is_some();
        if limits.solve || is_counted && !request.perfect {
            return None;
        }
        let nodes = expected_nodes(request.position(), request.lines)?;
        let fits = |time: Duration| {
            nodes * NODE_COST.as_secs_f32() <= time.as_secs_f32()
                && limits.nodes.is_none_or(|most| nodes <= most as f32)
        };
        let Some(time) = TimeManager::of(request).map(TimeManager::expected) else {
            let is_within_reach = fits(UNTIMED / 2);
            return Some(ProofPlan { deadline: UNTIMED, is_within_reach, movetime: None });
        };
        let extra = match (limits.clock, limits.movetime) {
            (Some(_), _) => Duration::ZERO,
            (None, None) if request.perfect => request.proof_time.max(UNTIMED),
            (None, _) => request.proof_time,
        };
        // Failing costs only a shorter search within the usual time, but a wait beyond it.
        let is_worth_waiting = !extra.is_zero() && (is_promised || fits(extra / 2));
        let extra = if is_worth_waiting { extra } else { Duration::ZERO };
        Some(ProofPlan {
            deadline: extra + time * if request.perfect { 7 } else { 6 } / 8,
            is_within_reach: fits(time + extra / 2),
            movetime: is_worth_waiting.then(|| time + extra).or(limits.movetime),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rules, Variant};
    use crate::search::{Clock, Level};

    const SECOND: Duration = Duration::from_secs(1);

    fn kalah(seeds: u32) -> Request {
        Request::new(Position::start(Rules::default().with_seeds(seeds).unwrap()))
    }

    #[test]
    fn a_limit_is_passed_only_by_proof_time_and_only_for_a_proof_within_reach() {
        let plan = |request: Request| ProofPlan::of(&request, false).unwrap();
        let patient = |request: Request| Request { proof_time: 5 * SECOND, ..request };
        for level in [Level::Wise, Level::Perfect] {
            let timed = |seeds| kalah(seeds).with_level(level).with_time(SECOND / 10);
            let usual = plan(timed(4));
            assert!(usual.deadline < SECOND / 10 && !usual.is_within_reach);
            assert_eq!(usual.movetime, Some(SECOND / 10));
            let longer = plan(patient(timed(4)));
            assert!(longer.is_within_reach && longer.movetime == Some(SECOND * 51 / 10));
            let hopeless = plan(patient(timed(6)));
            assert!(!hopeless.is_within_reach && hopeless.movetime == Some(SECOND / 10));
            let mut on_clock = patient(kalah(4).with_level(level));
            on_clock.limits.clock = Some(Clock { remaining_ms: 500, ..Clock::default() });
            assert!(plan(on_clock.clone()).deadline < SECOND / 2);
            assert_eq!(plan(on_clock).movetime, None);
        }
    }

    #[test]
    fn counted_searches_and_games_that_repeat_have_no_plan() {
        let oware = Request::new(Position::start(Rules::new(Variant::Oware)));
        for request in [kalah(3).with_depth(5), kalah(3).with_nodes(1 << 30), oware] {
            assert!(ProofPlan::of(&request, false).is_none());
        }
        let perfect = kalah(3).with_depth(5).with_level(Level::Perfect);
        assert!(ProofPlan::of(&perfect, false).is_some_and(|plan| plan.is_within_reach));
    }
}
