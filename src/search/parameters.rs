//! The numbers that tune the playing search. A change here should win an SPRT first.
//!
//! Depths are in sixteenths of a move.

pub(crate) struct Parameters {
    /// Futility margins, in sixteenths of the spread: for a value above the window, for one below
    /// it, and more for each move of depth left. A search more often finds a coup for the mover than
    /// a trap, so a low value needs the wider margin.
    pub reverse_futility: i32,
    pub futility: i32,
    pub futility_per_ply: i32,
    /// Added to the spread, in 32nds of a seed.
    pub added_spread: i32,
    /// The depth that a node loses for each spread between its value and the window.
    pub reduction_per_spread: i32,
    /// The depth that a move costs if it earns an extra turn. It applies only with a network, in a
    /// game without relays.
    pub extra_turn_depth: i32,
    /// The transposition table is only used with more depth left than this.
    pub tt_depth: i32,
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
    /// Where positions repeat, the seeds say little, and it is a fixed number.
    pub least_moves_ahead: i32,
    pub seeds_per_move_ahead: i32,
    pub repeating_moves_ahead: i32,
    /// Percent of its share of the clock after which a search starts no new depth: when the best
    /// move has just changed, and when it has long stood.
    pub unsettled_time: i32,
    pub settled_time: i32,
}

pub(crate) const TUNED: Parameters = Parameters {
    reverse_futility: 8,
    futility: 20,
    futility_per_ply: 5,
    added_spread: 10,
    reduction_per_spread: 9,
    extra_turn_depth: 3,
    tt_depth: 16,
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
