//! Kalah's options on captures and on the end of a game, in forms that take no branch.

use super::MINE;
use crate::rules::{RuleOption, Rules};

#[derive(Clone, Copy)]
pub(super) struct HouseRules {
    /// A capture needs this many seeds in the facing pit.
    pub least_facing: u64,
    /// 1 if an empty row ends the game only on its owner's turn. It is joined to the other row.
    pub plays_on: u64,
    sweeps_to_empty: bool,
}

impl HouseRules {
    pub(super) fn of(rules: Rules) -> HouseRules {
        HouseRules {
            least_facing: match rules.is_on(RuleOption::NoCaptures) {
                true => u64::MAX,
                false => (!rules.is_on(RuleOption::EmptyCapture)).into(),
            },
            plays_on: rules.is_on(RuleOption::EndOnMoverEmpty).into(),
            sweeps_to_empty: rules.is_on(RuleOption::SweepToEmpty),
        }
    }

    /// What the mover gets of a finished board. One row is empty, so the other goes to either owner.
    #[inline(always)]
    pub(super) fn final_score(self, totals: [u32; 2]) -> u32 {
        totals[MINE + usize::from(self.sweeps_to_empty)]
    }
}
