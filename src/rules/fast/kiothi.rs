//! Kiothi after the setup: the pits are the bytes of three words, and a lap is three additions.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::lap::Lap;
use super::{FastGame, MINE, Pits, Played, THEIRS, byte_sum, mix, occupied_bytes};
use crate::rules::{Definition, KIOTHI_LAP_LIMIT, KIOTHI_PITS, Position, Rules, Variant};

/// Each row's first eight pits, then a word with the last two of each row in either half.
/// Changing sides is then a swap and a rotation.
type Words = [u64; 3];
const TAILS: usize = 2;

/// Pits are numbered `row * ROW_PLACES + pit`, which is also their bit in the nki marks.
const ROW_PLACES: usize = 16;
const PLACES: usize = 2 * ROW_PLACES;

/// Past this many moves left, the count no longer changes a board's hash, so lines transpose.
const HASHED_MOVES_LEFT: u32 = 64;

/// A board's state has a bit for the mark of each of this many occupied pits.
const NUMBERED_MARKS: u32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    words: Words,
    nki: u32,
    moves_left: u32,
}

impl Board {
    /// A board with no nki, from the mover's pits and then the other's.
    pub(crate) fn unmarked(pits: &[u8], moves_left: u32) -> Board {
        Board { words: pack(|row, pit| pits[row * KIOTHI_PITS + pit].into()), nki: 0, moves_left }
    }
}

/// The word and the shift of a pit's byte.
#[inline(always)]
fn lane(row: usize, pit: usize) -> (usize, u32) {
    let tail = pit / 8;
    (select_unpredictable(tail == 0, row, TAILS), (32 * row * tail + 8 * (pit % 8)) as u32)
}

#[inline(always)]
fn byte(words: &Words, (word, shift): (usize, u32)) -> usize {
    let head = select_unpredictable(word == MINE, words[MINE], words[THEIRS]);
    usize::from(select_unpredictable(word == TAILS, words[TAILS], head).wrapping_shr(shift) as u8)
}

fn pack(seeds: impl Fn(usize, usize) -> u16) -> Words {
    let mut words = [0; 3];
    for (row, pit) in all_pits() {
        let (word, shift) = lane(row, pit);
        words[word] |= u64::from(seeds(row, pit)) << shift;
    }
    words
}

fn all_pits() -> impl Iterator<Item = (usize, usize)> {
    (0..2).flat_map(|row| (0..KIOTHI_PITS).map(move |pit| (row, pit)))
}

/// One lap, ready to add to the board.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Sowing {
    /// Wrapping differences: the lifted seeds are already taken off.
    add: Words,
    /// Every mark but the lifted pit's.
    marks_kept: u32,
    /// Where the last seed falls: its place, word and shift.
    last: [u8; 3],
    reached_opponent: bool,
}

/// By the seeds lifted, then the place: few seeds are common, and so share cache lines.
type Sowings = [[Sowing; PLACES]; 256];

static SOWINGS: LazyLock<Box<Sowings>> = LazyLock::new(|| {
    let mut table = Box::new([[Sowing::default(); PLACES]; 256]);
    for (seeds, sowings) in table.iter_mut().enumerate() {
        for (row, pit) in all_pits() {
            let lap = Lap::new(KIOTHI_PITS, false, (row, pit), seeds);
            let mut add = pack(|row, pit| lap.dropped[row][pit]);
            let ((word, shift), place) = (lane(row, pit), row * ROW_PLACES + pit);
            add[word] = add[word].wrapping_sub((seeds as u64) << shift);
            let (row, pit) = lap.last.expect("Kiothi sows into no store");
            let (word, shift) = lane(row, pit);
            sowings[place] = Sowing {
                add,
                marks_kept: !(1 << place),
                last: [(row * ROW_PLACES + pit) as u8, word as u8, shift as u8],
                reached_opponent: lap.dropped[THEIRS].iter().any(|&seeds| seeds > 0),
            };
        }
    }
    table
});

pub(crate) struct Kiothi {
    sowings: &'static Sowings,
    take_last_seed: bool,
    no_capture_limit: u32,
}

impl Kiothi {
    pub(crate) fn new(rules: Rules) -> Kiothi {
        Kiothi {
            sowings: &SOWINGS,
            take_last_seed: rules.take_last_seed(),
            no_capture_limit: rules.no_capture_limit(),
        }
    }

    /// Captures from the mover's pit `last`, and returns the board and the seeds taken.
    fn capture(&self, mut words: Words, nki: u32, last: usize) -> (Words, u32) {
        let mut take = |row, pit| {
            let (word, shift) = lane(row, pit);
            let seeds = words[word] >> shift & 0xff;
            words[word] -= seeds << shift;
            seeds as u32
        };
        let mut gain = if self.take_last_seed { take(MINE, last) } else { 0 };
        let facing = KIOTHI_PITS - 1 - last;
        let chain_end = if last == 0 { 0 } else { facing };
        for pit in (chain_end..facing + 1).rev() {
            let taken = if nki >> (ROW_PLACES + pit) & 1 == 1 { 0 } else { take(THEIRS, pit) };
            if taken == 0 {
                break;
            }
            gain += taken;
        }
        (words, gain)
    }
}

impl FastGame for Kiothi {
    type Board = Board;

    const DEFINITION: &Definition = Variant::Kiothi.definition();

    #[inline(always)]
    fn final_score(&self, board: &Self::Board) -> u32 {
        Self::totals(board)[MINE]
    }

    #[inline(always)]
    fn width(&self) -> usize {
        KIOTHI_PITS
    }

    fn board(&self, position: &Position) -> Board {
        let sides = [position.mover().index(), (!position.mover()).index()];
        let [mine, theirs] = sides.map(|side| u32::from(position.marks[side]));
        Board {
            words: pack(|row, pit| position.rows[sides[row]][pit]),
            nki: mine | theirs << ROW_PLACES,
            moves_left: self.no_capture_limit.saturating_sub(position.moves_since_capture()),
        }
    }

    #[inline(always)]
    fn seeds(board: &Board, row: usize, pit: usize) -> usize {
        byte(&board.words, lane(row, pit))
    }

    #[inline(always)]
    fn totals(board: &Board) -> [u32; 2] {
        let [mine, theirs, tails] = board.words;
        [byte_sum(mine + (tails & 0xffff)), byte_sum(theirs + (tails >> 32))]
    }

    #[inline(always)]
    fn is_over(&self, board: &Board) -> bool {
        (board.words[MINE] | board.words[TAILS] & 0xffff == 0) | (board.moves_left == 0)
    }

    #[inline(always)]
    fn moves(board: &Board) -> Pits {
        Pits(occupied_bytes(board.words[MINE]) | (occupied_bytes(board.words[TAILS]) & 0b11) << 8)
    }

    #[inline(always)]
    fn play(&self, board: &Board, pit: usize) -> Played<Board> {
        let Board { mut words, mut nki, .. } = *board;
        let (mut place, mut seeds) = (pit, Self::seeds(board, MINE, pit));
        let (mut crossed, mut gain) = (false, 0);
        for _ in 0..KIOTHI_LAP_LIMIT {
            let Sowing { add, marks_kept, last, reached_opponent } =
                &self.sowings[seeds][place % PLACES];
            words = [
                words[0].wrapping_add(add[0]),
                words[1].wrapping_add(add[1]),
                words[2].wrapping_add(add[2]),
            ];
            nki &= marks_kept;
            crossed |= reached_opponent;
            (place, seeds) = (last[0].into(), byte(&words, (last[1].into(), last[2].into())));
            if seeds == 1 {
                // One rarely taken branch, since none of its conditions can be predicted alone.
                let facing = (KIOTHI_PITS - 1).saturating_sub(place);
                let exposed = (byte(&words, lane(THEIRS, facing)) > 0)
                    & (nki >> (ROW_PLACES + facing) & 1 == 0);
                if crossed & (place < KIOTHI_PITS) & (exposed | self.take_last_seed) {
                    (words, gain) = self.capture(words, nki, place);
                }
                break;
            }
        }
        let board = Board {
            words: [words[THEIRS], words[MINE], words[TAILS].rotate_left(32)],
            nki: nki.rotate_left(ROW_PLACES as u32),
            moves_left: if gain > 0 { self.no_capture_limit } else { board.moves_left - 1 },
        };
        Played { board, gain, again: false }
    }

    #[inline(always)]
    fn hash(board: &Board) -> u64 {
        let [mine, theirs, tails] = board.words;
        let state = u64::from(board.nki) | u64::from(board.moves_left.min(HASHED_MOVES_LEFT)) << 32;
        mix(mix(mine, theirs), mix(tails, state))
    }

    #[inline(always)]
    fn marks(board: &Board, row: usize) -> u32 {
        board.nki >> (row * ROW_PLACES) & 0xffff
    }

    #[inline(always)]
    fn moves_left(board: &Board) -> u32 {
        board.moves_left
    }

    fn states(&self) -> u64 {
        (u64::from(self.no_capture_limit) + 1) << NUMBERED_MARKS
    }

    #[inline(always)]
    fn state(board: &Board) -> Option<u64> {
        let mut marks = 0;
        if board.nki != 0 {
            for row in [MINE, THEIRS] {
                for pit in (0..KIOTHI_PITS).filter(|&pit| Self::seeds(board, row, pit) > 0) {
                    marks = marks << 1 | u64::from(Self::marks(board, row) >> pit & 1);
                }
            }
        }
        (marks >> NUMBERED_MARKS == 0)
            .then(|| u64::from(board.moves_left) << NUMBERED_MARKS | marks)
    }
}
