//! The numbers that tune the playing search. A change here should win an SPRT first.
//!
//! There are no reductions, extensions, history or aspiration windows, because none wins one: cutting
//! nodes by the network's value and spread already spends the effort where they would.

pub(super) struct Parameters {
    /// A node is not searched when its value is outside the window by this many sixteenths of
    /// its spread, and this many more for each move of depth left.
    pub doubt: i32,
    pub doubt_per_ply: i32,
    /// The hash is only used with more depth left than this.
    pub hash_depth: i32,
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
    doubt: 12,
    doubt_per_ply: 4,
    hash_depth: 1,
    proof_exact_leaves: 24,
    proof_nodes: 8,
    least_moves_ahead: 2,
    seeds_per_move_ahead: 5,
    kiothi_moves_ahead: 60,
    unsettled_time: 120,
    settled_time: 50,
};
