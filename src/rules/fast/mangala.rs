//! Mangala: a row is the bytes of one word.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::lap::Lap;
use super::{FastGame, MINE, Pits, Played, THEIRS, byte_sum, mix, occupied_bytes, pack_bytes};
use crate::rules::{Definition, MANGALA_PITS, MANGALA_SEEDS, Position, Rules, Variant};

/// One lap, ready to add to the rows.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Sowing {
    /// Wrapping differences: the lifted seeds are already taken off.
    add: [u64; 2],
    /// The shifts to the byte of the last seed if it is the mover's, and to the byte of the other row
    /// that may be captured. Where there is none they lead to a byte that is always 0.
    shifts: [u8; 2],
    ends_across: bool,
    stored: u8,
    again: bool,
}

const NOWHERE: u8 = 56;

/// By the seeds in the pit, then the pit: few seeds are common, and so share cache lines.
type Sowings = [[Sowing; 8]; (MANGALA_SEEDS + 1).next_power_of_two()];

static SOWINGS: LazyLock<Box<Sowings>> = LazyLock::new(|| {
    let mut table: Box<Sowings> = Box::new([[Sowing::default(); _]; _]);
    for (seeds, sowings) in table.iter_mut().enumerate() {
        for (pit, sowing) in sowings[..MANGALA_PITS].iter_mut().enumerate() {
            let sown = Mangala::DEFINITION.seeds_carried(seeds);
            let lap = Lap::new(MANGALA_PITS, true, (MINE, pit), sown);
            let mut add = lap.dropped.map(|dropped| pack_bytes(&dropped));
            add[MINE] = add[MINE].wrapping_sub((sown as u64) << (8 * pit));
            let shift = |pit: usize| 8 * pit as u8;
            *sowing = Sowing {
                add,
                shifts: match lap.last {
                    Some((MINE, last)) => [shift(last), shift(MANGALA_PITS - 1 - last)],
                    Some((_, last)) => [NOWHERE, shift(last)],
                    None => [NOWHERE; 2],
                },
                ends_across: matches!(lap.last, Some((THEIRS, _))),
                stored: lap.stored as u8,
                again: lap.last.is_none(),
            };
        }
    }
    table
});

pub(crate) struct Mangala {
    sowings: &'static Sowings,
    sweeps_to_mover: bool,
}

impl Mangala {
    pub(crate) fn new(rules: Rules) -> Mangala {
        Mangala { sowings: &SOWINGS, sweeps_to_mover: rules.sweep_to_mover() }
    }
}

impl FastGame for Mangala {
    type Board = [u64; 2];

    const DEFINITION: &Definition = Variant::Mangala.definition();

    #[inline(always)]
    fn width(&self) -> usize {
        MANGALA_PITS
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
        (board[MINE] == 0) | (board[THEIRS] == 0)
    }

    #[inline(always)]
    fn final_score(&self, board: &[u64; 2]) -> u32 {
        byte_sum(board[THEIRS])
    }

    #[inline(always)]
    fn moves(board: &[u64; 2]) -> Pits {
        Pits(occupied_bytes(board[MINE]))
    }

    #[inline(always)]
    fn play(&self, board: &[u64; 2], pit: usize) -> Played<[u64; 2]> {
        let sowings = &self.sowings[Self::seeds(board, MINE, pit) % self.sowings.len()];
        let Sowing { add, shifts, ends_across, stored, again } = sowings[pit % sowings.len()];
        let (mut mine, mut theirs) =
            (board[MINE].wrapping_add(add[MINE]), board[THEIRS] + add[THEIRS]);
        let exposed = theirs >> shifts[THEIRS] & 0xff;
        let takes_facing = (mine >> shifts[MINE] & 0xff == 1) & (exposed > 0);
        let takes = takes_facing | (ends_across & (exposed & 1 == 0));
        let (own, taken) = (u64::from(takes_facing), select_unpredictable(takes, exposed, 0));
        mine -= own << shifts[MINE];
        theirs -= taken << shifts[THEIRS];
        let mut gain = u32::from(stored) + (own + taken) as u32;
        // A finished board does not show who moved last, so these seeds cannot wait for its score.
        if self.sweeps_to_mover && theirs == 0 {
            gain += byte_sum(std::mem::take(&mut mine));
        }
        let board =
            [select_unpredictable(again, mine, theirs), select_unpredictable(again, theirs, mine)];
        Played { board, gain, again }
    }

    #[inline(always)]
    fn hash(board: &[u64; 2]) -> u64 {
        mix(mix(board[MINE], board[THEIRS]), 0)
    }
}
