//! Boards for searching: seen from the mover, without stores, and sown by lane arithmetic.
//!
//! What is left to win depends only on the pits, so a board leaves the stores out and a move
//! reports its gain. Boards know ordinary play alone: the pie rule and Kiothi's setup are the
//! business of a search's root.

mod house_rules;
mod kiothi;
mod lap;
mod mangala;
mod narrow;
mod oware;
mod perft;
mod repetitions;
#[cfg(test)]
mod tests;
mod togyzkumalak;
mod wide;

pub(crate) use kiothi::{Board as KiothiBoard, Kiothi};
pub(crate) use mangala::Mangala;
pub(crate) use narrow::Narrow;
pub(crate) use oware::Oware;
pub(crate) use perft::perft;
pub(crate) use repetitions::Repetitions;
pub(crate) use togyzkumalak::Togyzkumalak;
pub(crate) use wide::Wide;

use super::Position;
use super::definition::{Definition, Mark};

/// The index of the mover's row, and of the other player's.
pub(crate) const MINE: usize = 0;
pub(crate) const THEIRS: usize = 1;

/// The result of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Played<B> {
    /// Seen from whoever moves next, and not swept.
    pub board: B,
    /// Seeds that went to the mover's store.
    pub gain: u32,
    /// Whether the same player moves next.
    pub again: bool,
}

/// A set of the mover's pits, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pits(u32);

impl Pits {
    /// A bit for each pit.
    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(crate) fn insert_if(&mut self, pit: usize, condition: bool) {
        self.0 |= u32::from(condition) << pit;
    }

    /// The pits so many places further on.
    pub(crate) fn shifted(self, places: usize) -> Pits {
        Pits(self.0 << places)
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, pit: usize) {
        self.0 &= !(1 << pit);
    }
}

impl Iterator for Pits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let pit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        pit
    }
}

/// One game at one size. Everything generic over it is compiled for that game.
pub(crate) trait FastGame: Sync {
    type Board: Copy + Default + Eq + Send + Sync + std::fmt::Debug;

    const DEFINITION: &Definition;
    const HAS_NO_CAPTURE_LIMIT: bool = Self::DEFINITION.has_no_capture_limit;
    const ENDS_ON_REPETITION: bool = Self::DEFINITION.ends_on_repetition;
    const CAN_REPEAT: bool = Self::DEFINITION.can_repeat();
    const HAS_EXTRA_TURNS: bool = Self::DEFINITION.has_extra_turns;
    const HAS_SETUP: bool = Self::DEFINITION.has_setup;
    const HAS_MARKED_PITS: bool = Self::DEFINITION.mark.is_some();

    fn width(&self) -> usize;

    /// The position's pits, seen from its mover.
    fn board(&self, position: &Position) -> Self::Board;

    fn seeds(board: &Self::Board, row: usize, pit: usize) -> usize;

    /// The seeds on each row.
    fn totals(board: &Self::Board) -> [u32; 2];

    fn is_over(&self, board: &Self::Board) -> bool;

    /// The seeds that go to the mover if the game ends here.
    fn final_score(&self, board: &Self::Board) -> u32;

    /// The pits that the mover may sow.
    fn moves(board: &Self::Board) -> Pits;

    /// A bit for each pit of a row that holds seeds.
    #[inline(always)]
    fn occupied(&self, board: &Self::Board, row: usize) -> u32 {
        (0..self.width()).map(|pit| u32::from(Self::seeds(board, row, pit) > 0) << pit).sum()
    }

    fn play(&self, board: &Self::Board, pit: usize) -> Played<Self::Board>;

    /// A well-mixed key that can collide: good for guesses, never for proofs.
    fn hash(board: &Self::Board) -> u64;

    /// The board with no majority to end its game, for learning what its pits alone are worth.
    fn without_majority(board: Self::Board) -> Self::Board {
        board
    }

    // The defaults below compile only for a game that has nothing to say.

    /// A bit for each marked pit of a row.
    fn marks(_board: &Self::Board, _row: usize) -> u32 {
        const { assert!(!Self::HAS_MARKED_PITS) };
        0
    }

    /// The seeds in play that are the mover's already: they lie in a tuzdyk until the next move.
    #[inline(always)]
    fn owed(_board: &Self::Board) -> u32 {
        const { assert!(!matches!(Self::DEFINITION.mark, Some(Mark::Tuzdyk))) };
        0
    }

    /// The moves that may yet be played without a capture.
    fn moves_left(_board: &Self::Board) -> u32 {
        const { assert!(!Self::HAS_NO_CAPTURE_LIMIT) };
        0
    }

    /// How many values [`state`](Self::state) can have.
    fn states(&self) -> u64 {
        const { assert!(!Self::HAS_MARKED_PITS && !Self::HAS_NO_CAPTURE_LIMIT) };
        1
    }

    /// A number for all that a board holds besides its seeds, or `None` if it has too many to number.
    fn state(_board: &Self::Board) -> Option<u64> {
        const { assert!(!Self::HAS_MARKED_PITS && !Self::HAS_NO_CAPTURE_LIMIT) };
        Some(0)
    }
}

/// Whether each row fits the byte lanes of one word, wherever its seeds may go.
pub(crate) fn fits_narrow(position: &Position) -> bool {
    position.width() <= narrow::LANES && position.seeds_in_play() <= u8::MAX.into()
}

/// Mixes two words into one by folding their full product.
#[inline(always)]
fn mix(first: u64, second: u64) -> u64 {
    let product =
        u128::from(first ^ 0x9e37_79b9_7f4a_7c15) * u128::from(second ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

/// A row's first eight pits as the bytes of a word.
fn pack_bytes(row: &[u16]) -> u64 {
    row.iter().take(narrow::LANES).rev().fold(0, |word, &seeds| word << 8 | u64::from(seeds))
}

/// A bit for each non-zero byte of a word.
#[inline(always)]
fn occupied_bytes(word: u64) -> u32 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let high_bits = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
    (high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}

/// The sum of a word's bytes, which must be below 256.
#[inline(always)]
fn byte_sum(word: u64) -> u32 {
    (word.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
}
