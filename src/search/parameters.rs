//! The numbers that tune the playing search. A change here should win an SPRT first.
//!
//! Depths are in sixteenths of a move. A build with the feature `tune` has an option for each.

type Field = fn(&mut Parameters) -> &mut i32;

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $plain:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Parameters {
            $($(#[$doc])* pub $name: i32,)*
        }

        /// For the levels below wise, whose strength must not move with tuning, for the solver's
        /// small searches, and for a game that has not been tuned.
        pub(crate) const PLAIN: Parameters = Parameters { $($name: $plain,)* };

        /// Those that options can set.
        pub(crate) const TUNABLE: &[(&str, Field)] = match cfg!(feature = "tune") {
            true => &[$((stringify!($name), |parameters| &mut parameters.$name),)*],
            false => &[],
        };
    };
}

parameters! {
    /// Futility margins, in sixteenths of the spread: for a value above the window, for one below
    /// it, and more for each move of depth left. A search more often finds a gain for the mover than
    /// a trap, so a low value needs the wider margin.
    reverse_futility: 8,
    futility: 20,
    reverse_futility_per_ply: 5,
    futility_per_ply: 5,
    /// Added to the spread, in 32nds of a seed.
    added_spread: 10,
    /// The depth that a node loses for each spread by which its value is above the window, or below.
    reduction_above: 9,
    reduction_below: 9,
    /// The depth that a later move loses for each factor of e by which the policy puts it behind the
    /// first, and more in sixteenths for each move of depth left. On the principal variation it
    /// loses so many sixteenths of that.
    late_move_reduction: 0,
    late_move_reduction_per_ply: 0,
    pv_reduction: 8,
    /// A move is not searched if that leaves it this far short of a depth of 0.
    late_move_pruning: 16,
    /// The depth that a move costs if it earns an extra turn.
    extra_turn_depth: 16,
    /// The first window at the root reaches this far to either side, in 32nds of a seed. 0 is none.
    aspiration: 0,
    /// The 64ths of a node's value that are its own evaluation, with no depth left. The share falls
    /// to nothing at this depth. Higher up it blunts a deep search, which short games do not show.
    blend: 0,
    blend_depth: 160,
    /// The most that the horizon moves out where the spread is above the usual, or in where below.
    quiescence: 0,
    /// The transposition table is only used with more depth left than this.
    tt_depth: 16,
    /// Threads keep out of one another's way from this depth up.
    shared_depth: 64,
    /// The step between depths, in moves, grows when the last one multiplied the nodes by fewer
    /// sixteenths than the least, and shrinks when by more than the most.
    longest_depth_step: 4,
    least_growth: 32,
    most_growth: 48,
    /// A proof is tried after a depth in which so many lines ended exactly for sixteen that did
    /// not, and gets so many sixteenths of that depth's nodes.
    proof_exact_leaves: 40,
    proof_nodes: 10,
    /// The own moves that a clock must last for: this many, and more for each 60 seeds in play.
    least_moves_ahead: 2,
    moves_ahead_by_seeds: 12,
    /// Percent of its share of the clock after which a search starts no new depth: when the best
    /// move has just changed, and when it has long stood.
    unsettled_time: 120,
    settled_time: 50,
}

/// The values that options have set, by their place in [`TUNABLE`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning(pub [Option<i32>; TUNABLE.len()]);

impl Tuning {
    pub(crate) const NONE: Tuning = Tuning([None; _]);

    pub(crate) fn applied_to(self, mut parameters: Parameters) -> Parameters {
        for ((_, field), value) in TUNABLE.iter().zip(self.0) {
            value.into_iter().for_each(|value| *field(&mut parameters) = value);
        }
        parameters
    }
}
