//! The numbers that tune the playing search. A change here should win an SPRT first.
//!
//! Depths are in sixteenths of a move. There is no history, aspiration window, extension for captures
//! or reduction by the policy, because none of them gained anything. Nor did spending the clock faster.

pub(super) struct Parameters {
    /// A node is not searched when its value is above the window, or below it, by this many
    /// sixteenths of its spread, and this many more for each move of depth left. A search more often
    /// finds a coup for the mover than a trap, so a low value is the more doubtful.
    pub doubt_ahead: i32,
    pub doubt_behind: i32,
    pub doubt_per_ply: i32,
    /// Added to the spread, in 32nds of a seed.
    pub added_spread: i32,
    /// The depth that a node loses for each spread between its value and the window.
    pub reduction_per_spread: i32,
    /// The depth that a move costs if it earns an extra turn. That gains nothing in Avalanche, nor
    /// without a network.
    pub extra_turn_depth: i32,
    /// The hash is only used with more depth left than this.
    pub hash_depth: i32,
    /// Threads keep out of one another's way from this depth up.
    pub shared_depth: i32,
    /// The stride between depths, in moves, grows when the last one multiplied the nodes by fewer
    /// sixteenths than the least, and shrinks when by more than the most.
    pub longest_stride: i32,
    pub least_growth: i32,
    pub most_growth: i32,
    /// A proof is tried after a depth in which so many lines ended exactly for sixteen that did
    /// not, and gets so many sixteenths of that depth's nodes.
    pub proof_exact_leaves: i32,
    pub proof_nodes: i32,
    /// The own moves that a clock must last for: this many, and one for so many seeds in play.
    pub least_moves_ahead: i32,
    pub seeds_per_move_ahead: i32,
    pub repeating_moves_ahead: i32,
    /// Percent of its share of the clock after which a search starts no new depth: when the best
    /// move has just changed, and when it has long stood.
    pub unsettled_time: i32,
    pub settled_time: i32,
}

pub(super) const TUNED: Parameters = Parameters {
    doubt_ahead: 8,
    doubt_behind: 20,
    doubt_per_ply: 5,
    added_spread: 10,
    reduction_per_spread: 9,
    extra_turn_depth: 3,
    hash_depth: 16,
    shared_depth: 64,
    longest_stride: 4,
    least_growth: 32,
    most_growth: 48,
    proof_exact_leaves: 40,
    proof_nodes: 10,
    least_moves_ahead: 2,
    seeds_per_move_ahead: 5,
    repeating_moves_ahead: 60,
    unsettled_time: 120,
    settled_time: 50,
};
