//! The caps that hold wherever the page runs.

use std::time::Duration;

/// The moves of one game.
pub(crate) const MOVES: usize = 10_000;
/// The games of one file.
pub(crate) const GAMES: usize = 20_000;
/// The depth of a drawn game tree.
pub(crate) const TREE_DEPTH: u32 = 5;
/// The depth to which positions are counted.
pub(crate) const COUNT_DEPTH: u32 = 12;

/// The time for one search, when no other is waiting.
pub(crate) const THINKING_TIME: Duration = Duration::from_secs(1);
/// How many times that a proof may take on top. Only a slow machine uses much of it.
pub(crate) const PROOF_TIME_FACTOR: u32 = 10;
/// The hash table of an engine that plays or advises, in MiB.
pub(crate) const HASH_MIB: u32 = 16;
/// The endgame table that an engine may build for a proof, in MiB.
pub(crate) const TABLE_MIB: u32 = 96;
