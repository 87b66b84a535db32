//! Kalah and Avalanche up to 8 pits and 255 seeds: a row is the bytes of one word.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::house_rules::HouseRules;
use super::lap::Lap;
use super::{FastGame, MINE, Pits, Played, THEIRS, byte_sum, mix, occupied_bytes, pack_bytes};
use crate::rules::{Definition, Position, Variant};

pub(super) const LANES: usize = 8;

/// `Sowing::last_row` of a lap that ends in the store.
const STORE: u8 = 2;

/// One lap, ready to add to the rows.
#[derive(Clone, Copy, Default)]
struct Sowing {
    /// Wrapping differences: the lifted seeds are already taken off.
    add: [u64; 2],
    stored: u8,
    last_row: u8,
    last_pit: u8,
}

/// Indexed by `row * LANES + pit`, then by the seeds lifted.
type Sowings = [[Sowing; 256]; 2 * LANES];

/// Avalanche if `RELAY`, else Kalah. A `WIDTH` other than 0 fixes the size when compiling.
pub(crate) struct Narrow<const RELAY: bool, const WIDTH: usize = 0> {
    sowings: &'static Sowings,
    width: usize,
    house_rules: HouseRules,
}

impl<const RELAY: bool, const WIDTH: usize> Narrow<RELAY, WIDTH> {
    pub(crate) fn new(position: &Position) -> Self {
        let width = position.width();
        Narrow { sowings: sowings(width), width, house_rules: HouseRules::of(position.rules()) }
    }

    #[inline(always)]
    fn lap(&self, rows: &mut [u64; 2], row: usize, pit: usize) -> &Sowing {
        let lifted = select_unpredictable(row == MINE, rows[MINE], rows[THEIRS]) >> (8 * pit);
        let sowing = &self.sowings[(row * LANES + pit) % (2 * LANES)][usize::from(lifted as u8)];
        rows[MINE] = rows[MINE].wrapping_add(sowing.add[MINE]);
        rows[THEIRS] = rows[THEIRS].wrapping_add(sowing.add[THEIRS]);
        sowing
    }

    /// Makes Kalah's capture if there is one, without a branch, and returns the seeds taken.
    #[inline(always)]
    fn capture(&self, rows: &mut [u64; 2], sowing: &Sowing) -> u32 {
        let own_shift = 8 * u32::from(sowing.last_pit);
        let facing_shift = 8 * (self.width() as u32 - 1) - own_shift;
        let facing = rows[THEIRS] >> facing_shift & 0xff;
        let captures = (usize::from(sowing.last_row) == MINE)
            & (rows[MINE] >> own_shift & 0xff == 1)
            & (facing >= self.house_rules.least_facing);
        let own = u64::from(captures);
        let facing = facing & own.wrapping_neg();
        rows[MINE] -= own << own_shift;
        rows[THEIRS] -= facing << facing_shift;
        (own + facing) as u32
    }
}

impl<const RELAY: bool, const WIDTH: usize> FastGame for Narrow<RELAY, WIDTH> {
    type Board = [u64; 2];

    const DEFINITION: &Definition =
        if RELAY { Variant::Avalanche.definition() } else { Variant::Kalah.definition() };

    #[inline(always)]
    fn width(&self) -> usize {
        if WIDTH == 0 { self.width } else { WIDTH }
    }

    fn board(&self, position: &Position) -> [u64; 2] {
        [position.mover(), !position.mover()].map(|side| pack_bytes(position.row(side)))
    }

    #[inline(always)]
    fn seeds(board: &[u64; 2], row: usize, pit: usize) -> usize {
        (board[row] >> (8 * pit) & 0xff) as usize
    }

    #[inline(always)]
    fn totals(board: &[u64; 2]) -> [u32; 2] {
        [byte_sum(board[MINE]), byte_sum(board[THEIRS])]
    }

    #[inline(always)]
    fn is_over(&self, board: &[u64; 2]) -> bool {
        (board[MINE] == 0) | (board[THEIRS] | self.house_rules.plays_on == 0)
    }

    #[inline(always)]
    fn final_score(&self, board: &[u64; 2]) -> u32 {
        self.house_rules.final_score(Self::totals(board))
    }

    #[inline(always)]
    fn moves(board: &[u64; 2]) -> Pits {
        Pits(occupied_bytes(board[MINE]))
    }

    #[inline(always)]
    fn occupied(&self, board: &[u64; 2], row: usize) -> u32 {
        occupied_bytes(board[row])
    }

    #[inline(always)]
    fn play(&self, board: &[u64; 2], pit: usize) -> Played<[u64; 2]> {
        let mut rows = *board;
        let mut sowing = self.lap(&mut rows, MINE, pit);
        let mut gain = u32::from(sowing.stored);
        if RELAY {
            while sowing.last_row != STORE {
                let (row, pit) = (sowing.last_row.into(), sowing.last_pit.into());
                if Self::seeds(&rows, row, pit) == 1 {
                    break;
                }
                sowing = self.lap(&mut rows, row, pit);
                gain += u32::from(sowing.stored);
            }
        } else {
            gain += self.capture(&mut rows, sowing);
        }
        let again = sowing.last_row == STORE;
        let [mine, theirs] = rows;
        let board =
            [select_unpredictable(again, mine, theirs), select_unpredictable(again, theirs, mine)];
        Played { board, gain, again }
    }

    #[inline(always)]
    fn hash(board: &[u64; 2]) -> u64 {
        mix(mix(board[MINE], board[THEIRS]), 0)
    }
}

fn sowings(width: usize) -> &'static Sowings {
    static BY_WIDTH: [OnceLock<Box<Sowings>>; LANES] = [const { OnceLock::new() }; LANES];
    BY_WIDTH[width - 1].get_or_init(|| {
        let mut table = Box::new([[Sowing::default(); 256]; 2 * LANES]);
        for (row, pit) in (0..2).flat_map(|row| (0..width).map(move |pit| (row, pit))) {
            for (seeds, sowing) in table[row * LANES + pit].iter_mut().enumerate() {
                let lap = Lap::new(width, true, (row, pit), seeds);
                let mut add = lap.dropped.map(|dropped| pack_bytes(&dropped));
                add[row] = add[row].wrapping_sub((seeds as u64) << (8 * pit));
                let (last_row, last_pit) = lap.last.map_or((STORE, 0), |(r, p)| (r as u8, p as u8));
                *sowing = Sowing { add, stored: lap.stored as u8, last_row, last_pit };
            }
        }
        table
    })
}
