//! Kiothi after the setup: the board is one vector of byte lanes, and a lap is one addition.

use std::mem::take;
use std::sync::LazyLock;

use super::lap::Lap;
use super::{Game, MINE, Pits, Played, THEIRS, byte_sum, mix, occupied_bytes};
use crate::rules::{KIOTHI_LAP_LIMIT, KIOTHI_PITS, Position, Rules};

/// Lanes from the start of one row to the next, so that changing sides swaps two halves.
const ROW_LANES: usize = 16;
const LANES: usize = 2 * ROW_LANES;

/// Past this many moves left, the count no longer changes a board's hash, so lines transpose.
const HASHED_MOVES_LEFT: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    lanes: [u8; LANES],
    /// A bit for each nki lane.
    nki: u32,
    moves_left: u32,
}

impl Board {
    /// A board with no nki.
    pub(crate) fn unmarked(pits: &[u8], moves_left: u32) -> Board {
        let mut lanes = [0; LANES];
        for (row, pits) in lanes.chunks_mut(ROW_LANES).zip(pits.chunks(KIOTHI_PITS)) {
            row[..KIOTHI_PITS].copy_from_slice(pits);
        }
        Board { lanes, nki: 0, moves_left }
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.lanes.as_chunks().0[index])
    }
}

/// Each lap by its first lane and the seeds lifted.
struct Sowings {
    /// Wrapping differences: the lifted seeds are already taken off.
    add: Box<[[[u8; LANES]; 256]; LANES]>,
    /// The last lane, and whether a seed fell on the other row.
    end: Box<[[(u8, bool); 256]; LANES]>,
}

static SOWINGS: LazyLock<Sowings> = LazyLock::new(|| {
    let mut add = Box::new([[[0; LANES]; 256]; LANES]);
    let mut end = Box::new([[(0, false); 256]; LANES]);
    for (row, pit) in (0..2).flat_map(|row| (0..KIOTHI_PITS).map(move |pit| (row, pit))) {
        let lane = row * ROW_LANES + pit;
        for seeds in 0..256 {
            let lap = Lap::new(KIOTHI_PITS, false, (row, pit), seeds);
            let change = &mut add[lane][seeds];
            *change = std::array::from_fn(|lane| lap.dropped.as_flattened()[lane] as u8);
            change[lane] = change[lane].wrapping_sub(seeds as u8);
            let last = lap.last.map_or(0, |(row, pit)| row * ROW_LANES + pit);
            end[lane][seeds] = (last as u8, lap.dropped[THEIRS].iter().any(|&seeds| seeds > 0));
        }
    }
    Sowings { add, end }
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

    /// Captures from the mover's pit `last`, and returns the seeds taken.
    #[inline(always)]
    fn capture(&self, lanes: &mut [u8; LANES], nki: u32, last: usize) -> u32 {
        let mut gain = if self.take_last_seed { take(&mut lanes[last]).into() } else { 0 };
        let facing = ROW_LANES + KIOTHI_PITS - 1 - last;
        let chain_end = if last == 0 { ROW_LANES } else { facing };
        for lane in (chain_end..facing + 1).rev() {
            if lanes[lane] == 0 || nki >> lane & 1 == 1 {
                break;
            }
            gain += u32::from(take(&mut lanes[lane]));
        }
        gain
    }
}

impl Game for Kiothi {
    type Board = Board;

    const IS_KIOTHI: bool = true;

    #[inline(always)]
    fn width(&self) -> usize {
        KIOTHI_PITS
    }

    fn board(&self, position: &Position) -> Board {
        let sides = [position.mover().index(), (!position.mover()).index()];
        let rows = sides.map(|side| position.rows[side]);
        Board {
            lanes: std::array::from_fn(|lane| rows.as_flattened()[lane] as u8),
            nki: u32::from(position.nki[sides[MINE]])
                | u32::from(position.nki[sides[THEIRS]]) << ROW_LANES,
            moves_left: self.no_capture_limit.saturating_sub(position.moves_since_capture()),
        }
    }

    #[inline(always)]
    fn seeds(board: &Board, row: usize, pit: usize) -> usize {
        board.lanes[row * ROW_LANES + pit].into()
    }

    #[inline(always)]
    fn totals(board: &Board) -> [u32; 2] {
        [byte_sum(board.word(0) + board.word(1)), byte_sum(board.word(2) + board.word(3))]
    }

    #[inline(always)]
    fn is_over(board: &Board) -> bool {
        (board.word(0) | board.word(1) == 0) | (board.moves_left == 0)
    }

    #[inline(always)]
    fn moves(board: &Board) -> Pits {
        Pits(occupied_bytes(board.word(0)) | occupied_bytes(board.word(1)) << 8)
    }

    #[inline(always)]
    fn play(&self, board: &Board, pit: usize) -> Played<Board> {
        let Board { mut lanes, mut nki, .. } = *board;
        let (mut lane, mut crossed, mut gain) = (pit % LANES, false, 0);
        for _ in 0..KIOTHI_LAP_LIMIT {
            let seeds = usize::from(lanes[lane]);
            for (count, change) in lanes.iter_mut().zip(&self.sowings.add[lane][seeds]) {
                *count = count.wrapping_add(*change);
            }
            nki &= !(1 << lane);
            let (last, reached_opponent) = self.sowings.end[lane][seeds];
            lane = usize::from(last) % LANES;
            crossed |= reached_opponent;
            if lanes[lane] == 1 {
                if crossed && lane < KIOTHI_PITS {
                    gain = self.capture(&mut lanes, nki, lane);
                }
                break;
            }
        }
        let board = Board {
            lanes: std::array::from_fn(|lane| lanes[lane ^ ROW_LANES]),
            nki: nki.rotate_left(ROW_LANES as u32),
            moves_left: if gain > 0 { self.no_capture_limit } else { board.moves_left - 1 },
        };
        Played { board, gain, again: false }
    }

    #[inline(always)]
    fn hash(board: &Board) -> u64 {
        let last_pits = board.word(1) | board.word(3) << 16;
        let state = u64::from(board.nki) | u64::from(board.moves_left.min(HASHED_MOVES_LEFT)) << 32;
        mix(mix(board.word(0), board.word(2)), mix(last_pits, state))
    }

    #[inline(always)]
    fn nki(board: &Board, row: usize) -> u32 {
        board.nki >> (row * ROW_LANES) & 0xffff
    }

    #[inline(always)]
    fn moves_left(board: &Board) -> u32 {
        board.moves_left
    }
}
