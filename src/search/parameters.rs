//! The numbers that tune the playing search. A change here should win an SPRT first.

/// One move of depth. Depths are finer than moves so that a move can cost part of one.
pub(super) const PLY: i32 = 16;

pub(super) struct Parameters {
    /// The depth that a move earning an extra turn costs.
    pub again_cost: i32,
    /// The depth that a capture costs.
    pub capture_cost: i32,
    /// A node is not searched when its value is outside the window by this many sixteenths of
    /// its spread, and this many more for each move of depth left.
    pub doubt: i32,
    pub doubt_per_ply: i32,
    /// A later move loses this much depth, and this much more for each factor of e by which the
    /// policy finds it less likely than the first.
    pub late_reduction: i32,
    pub reduction_per_logit: i32,
    /// The reduction is scaled by `(depth + this) / (2 * this)`, up to twice.
    pub reduction_depth: i32,
    /// The history of cut-offs counts in the policy for this many 256ths.
    pub history_weight: i32,
    /// The hash is only used with more depth left than this.
    pub hash_depth: i32,
    /// Half the first aspiration window, in 32nds of a seed.
    pub aspiration: i32,
    /// A proof is tried after a depth in which so many lines ended exactly for sixteen that did
    /// not, and gets so many sixteenths of that depth's nodes.
    pub proof_exact_leaves: i32,
    pub proof_nodes: i32,
    /// The own moves that a clock must last for: this many, and one for so many seeds in play.
    pub least_moves_ahead: i32,
    pub seeds_per_move_ahead: i32,
    pub kiothi_moves_ahead: i32,
    /// Percent of its share of the clock after which a search starts no new depth: when the best
    /// move has just changed, and when it has long stood.
    pub unsettled_time: i32,
    pub settled_time: i32,
}

pub(super) const TUNED: Parameters = Parameters {
    again_cost: 16,
    capture_cost: 16,
    doubt: 12,
    doubt_per_ply: 4,
    late_reduction: 4,
    reduction_per_logit: 8,
    reduction_depth: 96,
    history_weight: 0,
    hash_depth: 16,
    aspiration: 16,
    proof_exact_leaves: 24,
    proof_nodes: 8,
    least_moves_ahead: 2,
    seeds_per_move_ahead: 5,
    kiothi_moves_ahead: 60,
    unsettled_time: 120,
    settled_time: 50,
};
