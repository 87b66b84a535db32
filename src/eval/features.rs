//! What a network sees: each pit's count, in Kalah the captures on offer, and in Kiothi the nki
//! marks and the moves left.

use super::header::{NetworkHeader, Purpose};
use super::question::{Question, Role};
use crate::rules::MAX_PITS;
use crate::rules::fast::{Game, MINE, THEIRS};

/// Counts told apart in a pit, which are at least a circuit of the board. Larger ones share the
/// input of a count that lands in the same place.
const MARKED_COUNTS: usize = 32;
const FEW_COUNTS: usize = 2 * MAX_PITS + 1;
const MANY_COUNTS: usize = 48;
/// A game of more seeds than this needs `MANY_COUNTS`.
const FEW_SEEDS: u32 = 72;
const CAPTURE_SIZES: usize = 12;
const MOVES_LEFT_INPUTS: usize = 32;
/// An effort network also sees the seeds that the prover needs, how far that is from half of those
/// in play, and for each role how far the board is above the table.
const NEED_INPUTS: usize = 16;
const SHARE_INPUTS: usize = 32;
const GAP_INPUTS: usize = 24;

/// The inputs that a board turns on. It is filled in place, because a copy stalls the processor.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    on: [u16; 4 * MAX_PITS + 3],
    count: u8,
}

impl Inputs {
    pub(crate) const NONE: Inputs = Inputs { on: [0; _], count: 0 };

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.on[..self.count.into()]
    }

    #[inline(always)]
    fn push(&mut self, input: usize) {
        self.on[usize::from(self.count)] = input as u16;
        self.count += 1;
    }
}

/// How one network's inputs are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    counts: usize,
    sees_captures: bool,
    /// Where the inputs of the pits' counts end, then those of the whole board, then all.
    pits_end: usize,
    board_end: usize,
    end: usize,
}

impl Encoding {
    pub(crate) fn of(header: NetworkHeader) -> Encoding {
        let (game, pits) = (header.game_id.definition(), 2 * header.game_id.width());
        let counts = match header.seeds {
            _ if game.has_setup => MARKED_COUNTS,
            ..=FEW_SEEDS => FEW_COUNTS,
            _ => MANY_COUNTS,
        };
        let pits_end = pits * counts * (1 + usize::from(game.has_setup));
        let sees_captures = game.has_facing_captures;
        let board_end = pits_end
            + usize::from(sees_captures) * pits * CAPTURE_SIZES
            + usize::from(game.can_repeat) * MOVES_LEFT_INPUTS;
        let question = match header.purpose {
            Purpose::Play => 0,
            Purpose::Effort => NEED_INPUTS + SHARE_INPUTS + 2 * GAP_INPUTS,
        };
        Encoding { counts, sees_captures, pits_end, board_end, end: board_end + question }
    }

    pub(crate) fn input_count(&self) -> usize {
        self.end
    }

    /// Makes `inputs` those of a board.
    #[inline(always)]
    pub(crate) fn board<G: Game>(&self, game: &G, board: &G::Board, inputs: &mut Inputs) {
        let width = game.width();
        let circuit = 2 * width + usize::from(G::HAS_EXTRA_TURNS);
        let input = |row: usize, pit: usize| {
            let mut seeds = G::seeds(board, row, pit);
            if seeds >= self.counts {
                seeds = folded(seeds, self.counts, circuit);
            }
            let mut group = row * width + pit;
            if G::HAS_SETUP {
                group = 2 * group + (G::nki(board, row) >> pit & 1) as usize;
            }
            (group * self.counts + seeds) as u16
        };
        inputs.count = 2 * width as u8;
        for pit in 0..width {
            (inputs.on[2 * pit], inputs.on[2 * pit + 1]) = (input(MINE, pit), input(THEIRS, pit));
        }
        if G::CAN_REPEAT {
            // The last moves one by one, the rest in sixteens.
            let left = G::moves_left(board) as usize;
            inputs.push(self.pits_end + left.min(15 + left / 16).min(MOVES_LEFT_INPUTS - 1));
        } else if self.sees_captures {
            for_each_capture(game, board, |pit, seeds| {
                // The first sizes one by one, the rest in twos.
                let size = seeds.min(4 + seeds / 2).min(CAPTURE_SIZES);
                inputs.push(self.pits_end + pit * CAPTURE_SIZES + size - 1);
            });
        }
    }

    /// Makes `inputs` those of a Kalah or Avalanche board, and of what is to be proven of it over a
    /// table of `layers`.
    #[inline(always)]
    pub(crate) fn question<G: Game>(
        &self,
        game: &G,
        board: &G::Board,
        question: Question,
        role: Role,
        layers: u32,
        inputs: &mut Inputs,
    ) {
        self.board(game, board, inputs);
        let need = match role {
            Role::Prover => question.need,
            Role::Refuter => question.total + 1 - question.need,
        } as usize;
        let share = (need + SHARE_INPUTS / 2).saturating_sub(question.total as usize / 2);
        let gap = question.total.saturating_sub(layers);
        // The first gaps one by one, the rest in twos.
        let gap = gap.min(8 + gap / 2) as usize;
        for input in [
            need.min(NEED_INPUTS) - 1,
            NEED_INPUTS + share.min(SHARE_INPUTS - 1),
            NEED_INPUTS + SHARE_INPUTS + role as usize * GAP_INPUTS + gap.min(GAP_INPUTS - 1),
        ] {
            inputs.push(self.board_end + input);
        }
    }
}

#[cold]
fn folded(seeds: usize, counts: usize, circuit: usize) -> usize {
    counts - circuit + (seeds - counts) % circuit
}

/// Tells of each Kalah pit that would capture from the facing row if it were sown now, and of how
/// many seeds. The mover's pits are numbered first.
#[inline(always)]
pub(super) fn for_each_capture<G: Game>(
    game: &G,
    board: &G::Board,
    mut tell: impl FnMut(usize, usize),
) {
    let width = game.width();
    let circuit = 2 * width + 1;
    let mut capturing = 0u32;
    for row in [MINE, THEIRS] {
        // A bit for each place along a sowing at which its last seed would capture. One that has
        // been round the board has put a seed in every facing pit.
        let mut traps = 0u64;
        for pit in 0..width {
            let empty = u64::from(G::seeds(board, row, pit) == 0);
            let faces_seeds = u64::from(G::seeds(board, 1 - row, width - 1 - pit) > 0);
            traps |= (empty & faces_seeds | empty << circuit) << pit;
        }
        for pit in 0..width {
            let counts = traps >> pit & ((1 << circuit) - 2) | 1 << circuit;
            let captures = counts >> G::seeds(board, row, pit).min(63) & 1;
            capturing |= (captures as u32) << (row * width + pit);
        }
    }
    while capturing != 0 {
        let number = capturing.trailing_zeros() as usize;
        capturing &= capturing - 1;
        let row = usize::from(number >= width);
        let end = number - row * width + G::seeds(board, row, number - row * width);
        let laps = usize::from(end >= circuit);
        tell(number, G::seeds(board, 1 - row, width - 1 - (end - laps * circuit)) + laps);
    }
}
