//! What a network sees: one input for each pit's count, and in Kiothi its mark and the moves left.

use super::Question;
use super::effort::Role;
use super::network::{Purpose, Subject};
use crate::rules::fast::{Game, MINE, THEIRS};
use crate::rules::{KIOTHI_PITS, MAX_PITS, Variant};

/// Counts told apart in a pit. Larger ones share the input of a count that lands in the same place.
const KALAH_COUNTS: usize = 48;
const KIOTHI_COUNTS: usize = 32;
const MOVES_LEFT_INPUTS: usize = 32;
/// An effort network also sees the seeds that the prover needs, how far that is from half of those
/// in play, and for each role how far the board is above the table.
const NEED_INPUTS: usize = 16;
const SHARE_INPUTS: usize = 32;
const GAP_INPUTS: usize = 24;

pub(crate) fn input_count(subject: Subject) -> usize {
    let pits = 2 * subject.width * KALAH_COUNTS;
    match (subject.variant, subject.purpose) {
        (Variant::Kiothi, _) => KIOTHI_PIT_INPUTS + MOVES_LEFT_INPUTS,
        (_, Purpose::Play) => pits,
        (_, Purpose::Effort) => pits + NEED_INPUTS + SHARE_INPUTS + 2 * GAP_INPUTS,
    }
}

const KIOTHI_PIT_INPUTS: usize = 2 * KIOTHI_PITS * 2 * KIOTHI_COUNTS;

/// The inputs that a board turns on.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    on: [u16; 2 * MAX_PITS + 3],
    count: u8,
}

impl Inputs {
    #[inline(always)]
    pub(crate) fn of<G: Game>(game: &G, board: &G::Board) -> Inputs {
        let width = game.width();
        let (counts, circuit) =
            if G::IS_KIOTHI { (KIOTHI_COUNTS, 2 * width) } else { (KALAH_COUNTS, 2 * width + 1) };
        let input = |row: usize, pit: usize| {
            let mut seeds = G::seeds(board, row, pit);
            if seeds >= counts {
                seeds = folded(seeds, counts, circuit);
            }
            let mut group = row * width + pit;
            if G::IS_KIOTHI {
                group = 2 * group + (G::nki(board, row) >> pit & 1) as usize;
            }
            (group * counts + seeds) as u16
        };
        let mut on = [0; 2 * MAX_PITS + 3];
        for pit in 0..width {
            (on[2 * pit], on[2 * pit + 1]) = (input(MINE, pit), input(THEIRS, pit));
        }
        if G::IS_KIOTHI {
            // The last moves one by one, the rest in sixteens.
            let left = G::moves_left(board) as usize;
            on[2 * width] =
                (KIOTHI_PIT_INPUTS + left.min(15 + left / 16).min(MOVES_LEFT_INPUTS - 1)) as u16;
        }
        Inputs { on, count: (2 * width + usize::from(G::IS_KIOTHI)) as u8 }
    }

    /// Adds to a Kalah or Avalanche board what is to be proven of it, over a table of `layers`.
    #[inline(always)]
    pub(crate) fn asking(mut self, question: Question, role: Role, layers: u32) -> Inputs {
        let need = match role {
            Role::Prover => question.need,
            Role::Refuter => question.total + 1 - question.need,
        } as usize;
        let share = (need + SHARE_INPUTS / 2).saturating_sub(question.total as usize / 2);
        let gap = question.total.saturating_sub(layers);
        // The first gaps one by one, the rest in twos.
        let gap = gap.min(8 + gap / 2) as usize;
        let pits = usize::from(self.count);
        let added = [
            need.min(NEED_INPUTS) - 1,
            NEED_INPUTS + share.min(SHARE_INPUTS - 1),
            NEED_INPUTS + SHARE_INPUTS + role as usize * GAP_INPUTS + gap.min(GAP_INPUTS - 1),
        ];
        for (slot, input) in self.on[pits..].iter_mut().zip(added) {
            *slot = (pits * KALAH_COUNTS + input) as u16;
        }
        self.count += 3;
        self
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.on[..self.count.into()]
    }
}

#[cold]
fn folded(seeds: usize, counts: usize, circuit: usize) -> usize {
    counts - circuit + (seeds - counts) % circuit
}

/// The leading inputs, those of the mover's first pit. Exactly one of them is on.
pub(crate) fn first_pit_inputs(variant: Variant) -> usize {
    if variant == Variant::Kiothi { 2 * KIOTHI_COUNTS } else { KALAH_COUNTS }
}
