//! One solve on many machines: `sower distribute`, and its two steps, `split` and `merge`.

mod distribute;
mod results;
mod steps;
mod worker;

pub(super) use distribute::{DistributeArgs, run_distribute};
pub(super) use steps::{MergeArgs, SplitArgs, run_merge, run_split};
