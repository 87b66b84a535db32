//! What a network sees. `docs/formats.md` numbers the inputs.

use super::captures::for_each_capture;
use super::header::{NetworkHeader, Purpose};
use crate::rules::fast::{FastGame, MINE, THEIRS};
use crate::rules::{GameId, MAX_PITS, Mark};

/// Counts told apart in a pit, which are at least a circuit of the board. Larger ones share the
/// input of a count that lands in the same place.
const NKI_COUNTS: usize = 32;
const FEW_COUNTS: usize = 2 * MAX_PITS + 1;
const MANY_COUNTS: usize = 48;
/// Where a pit can be a tuzdyk, the last of its inputs are for that, by the seeds that lie in it.
const TUZDYK_COUNTS: usize = 56;
const OWED_INPUTS: usize = 4;
/// A game of more seeds than this needs `MANY_COUNTS`.
const FEW_SEEDS: u32 = 72;
/// At any size, a pit of a circuit or more tells so many circuits, and one of four kinds of landing.
const CIRCUITS: usize = 3;
const LANDINGS: usize = 4;
const GAIN_SIZES: usize = 12;
const MOVES_LEFT_INPUTS: usize = 32;
/// At any size, an input tells the width, and one the rules.
const SWITCH_INPUTS: usize = 16;
/// An effort network also sees the seeds that the prover needs, how far that is from half of those
/// in play, by whose turn it is how far the board is above the table, and how many of the seeds
/// needed are not yet sure.
const NEED_INPUTS: usize = 16;
const SHARE_INPUTS: usize = 32;
const GAP_INPUTS: usize = 24;
pub(super) const UNSURE_INPUTS: usize = 12;

/// The inputs that a board turns on. It is filled in place, because a copy stalls the processor.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    on: [u16; 4 * MAX_PITS + 7],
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
        self.push_if(input, true);
    }

    #[inline(always)]
    fn push_if(&mut self, input: usize, condition: bool) {
        self.on[usize::from(self.count)] = input as u16;
        self.count += u8::from(condition);
    }
}

/// How one network's inputs are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    counts: usize,
    circuit: usize,
    any_size: bool,
    sees_captures: bool,
    /// Whether it sees what each of the mover's pits would gain, which counts tell badly of a relay.
    pub(super) sees_outcomes: bool,
    /// The rules of the game in hand, for a network of any size.
    switches: u8,
    /// Where each group of inputs begins, after those of the pits' counts.
    threats_start: usize,
    outcomes_start: usize,
    rules_start: usize,
    proof_start: usize,
    end: usize,
}

impl Encoding {
    /// That of a new network.
    pub(crate) fn of(header: NetworkHeader) -> Encoding {
        Encoding::new(header, true)
    }

    /// The first version of the format has no outcomes.
    pub(super) fn new(header: NetworkHeader, has_outcomes: bool) -> Encoding {
        let NetworkHeader { game_id, any_size, .. } = header;
        let (game, width) =
            (game_id.definition(), if any_size { MAX_PITS } else { game_id.width() });
        let counts = match header.seeds {
            _ if any_size => FEW_COUNTS + CIRCUITS * LANDINGS,
            _ if game.mark == Some(Mark::Nki) => NKI_COUNTS,
            _ if game.mark == Some(Mark::Tuzdyk) => TUZDYK_COUNTS,
            ..=FEW_SEEDS => FEW_COUNTS,
            _ => MANY_COUNTS,
        };
        let sees_captures = game.has_facing_captures;
        let sees_outcomes = has_outcomes && !sees_captures;
        let threats_start = 2 * width * counts * (1 + usize::from(game.mark == Some(Mark::Nki)));
        let outcomes_start = threats_start
            + usize::from(sees_captures) * 2 * width * GAIN_SIZES
            + usize::from(game.has_no_capture_limit) * MOVES_LEFT_INPUTS;
        let outcomes = width * GAIN_SIZES * (1 + usize::from(game.has_extra_turns));
        let rules_start = outcomes_start + usize::from(sees_outcomes) * outcomes;
        let proof_start = rules_start + usize::from(any_size) * (MAX_PITS + SWITCH_INPUTS);
        let proof = match header.purpose {
            Purpose::Play => 0,
            Purpose::Effort => NEED_INPUTS + SHARE_INPUTS + 2 * GAP_INPUTS + UNSURE_INPUTS,
        };
        Encoding {
            counts,
            circuit: 2 * width + usize::from(game.has_extra_turns) - usize::from(game.skips_origin),
            any_size,
            sees_captures,
            sees_outcomes,
            switches: 0,
            threats_start,
            outcomes_start,
            rules_start,
            proof_start,
            end: proof_start + proof,
        }
    }

    /// The same numbering, for the boards of one game.
    pub(crate) fn for_game(self, game_id: GameId) -> Encoding {
        let sees_captures = self.sees_captures && !game_id.rules().no_captures();
        Encoding { switches: game_id.switches(), sees_captures, ..self }
    }

    pub(crate) fn input_count(&self) -> usize {
        self.end
    }

    /// What is added to a pit's index among the inputs and in the policy. At any size, a row ends
    /// where the widest does.
    #[inline(always)]
    pub(crate) fn first_pit(&self, width: usize) -> usize {
        if self.any_size { MAX_PITS - width } else { 0 }
    }

    /// Makes `inputs` those of a board.
    #[inline(always)]
    pub(crate) fn board<G: FastGame>(&self, game: &G, board: &G::Board, inputs: &mut Inputs) {
        let (width, first) = (game.width(), self.first_pit(game.width()));
        if self.any_size && G::HAS_EXTRA_TURNS {
            self.counts_at_any_size::<G>(width, board, inputs);
        } else {
            self.counts::<G>(width, board, inputs);
        }
        if G::HAS_NO_CAPTURE_LIMIT {
            // The last moves one by one, the rest in sixteens.
            let left = G::moves_left(board) as usize;
            inputs.push(self.threats_start + left.min(15 + left / 16).min(MOVES_LEFT_INPUTS - 1));
        } else if self.sees_captures {
            for_each_capture(game, board, |pit, seeds| {
                let pit = pit + first + if pit >= width { first } else { 0 };
                inputs.push(self.threats_start + pit * GAIN_SIZES + gain_size(seeds) - 1);
            });
        }
        if self.sees_outcomes {
            for pit in G::moves(board) {
                let played = game.play(board, pit);
                let kinds = 1 + usize::from(G::HAS_EXTRA_TURNS);
                let group = (first + pit) * kinds + usize::from(played.again);
                let input = group * GAIN_SIZES + gain_size(played.gain as usize);
                inputs.push_if(self.outcomes_start + input - 1, played.gain > 0);
            }
        }
    }

    #[inline(always)]
    fn counts<G: FastGame>(&self, width: usize, board: &G::Board, inputs: &mut Inputs) {
        let input = |row: usize, pit: usize| {
            let has_tuzdyks = G::DEFINITION.mark == Some(Mark::Tuzdyk);
            let counts = self.counts - if has_tuzdyks { OWED_INPUTS } else { 0 };
            let mut seeds = G::seeds(board, row, pit);
            if seeds >= counts {
                seeds = folded(seeds, counts, self.circuit);
            }
            let (mut group, marked) =
                (row * width + pit, (G::marks(board, row) >> pit & 1) as usize);
            match G::DEFINITION.mark {
                Some(Mark::Nki) => group = 2 * group + marked,
                Some(Mark::Tuzdyk) if marked == 1 => seeds = counts + seeds.min(OWED_INPUTS - 1),
                _ => {}
            }
            (group * self.counts + seeds) as u16
        };
        inputs.count = 2 * width as u8;
        for pit in 0..width {
            (inputs.on[2 * pit], inputs.on[2 * pit + 1]) = (input(MINE, pit), input(THEIRS, pit));
        }
    }

    /// Each count is told as one that would land alike on the widest board.
    #[inline(never)]
    fn counts_at_any_size<G: FastGame>(&self, width: usize, board: &G::Board, inputs: &mut Inputs) {
        let (circuit, first) = (2 * width + 1, MAX_PITS - width);
        inputs.count = 0;
        for (row, pit) in (0..width).flat_map(|pit| [(MINE, pit), (THEIRS, pit)]) {
            let (seeds, to_store) = (G::seeds(board, row, pit), width - pit);
            let count = if seeds < circuit {
                seeds + if seeds > to_store + width { 2 * first } else { 0 }
            } else {
                let ends = [to_store - 1, to_store, to_store + width];
                let landing = ends.iter().filter(|&&end| seeds % circuit > end).count();
                FEW_COUNTS + ((seeds / circuit).min(CIRCUITS) - 1) * LANDINGS + landing
            };
            inputs.push((row * MAX_PITS + first + pit) * self.counts + count);
        }
        inputs.push(self.rules_start + width - 1);
        inputs.push(self.rules_start + MAX_PITS + usize::from(self.switches));
    }

    /// Adds an effort network's further inputs to those of a [board](Self::board): the prover needs
    /// `need` of the `total` seeds in play, which are `gap` above the endgame table, and is `sure` of some.
    #[inline(always)]
    pub(crate) fn proof(
        &self,
        [need, sure, total, gap]: [u32; 4],
        prover_moves: bool,
        inputs: &mut Inputs,
    ) {
        let (need, unsure) = (need as usize, need.saturating_sub(sure) as usize);
        let share = (need + SHARE_INPUTS / 2).saturating_sub(total as usize / 2);
        // The first gaps one by one, the rest in twos.
        let gap = gap.min(8 + gap / 2) as usize;
        for input in [
            need.min(NEED_INPUTS) - 1,
            NEED_INPUTS + share.min(SHARE_INPUTS - 1),
            NEED_INPUTS
                + SHARE_INPUTS
                + usize::from(!prover_moves) * GAP_INPUTS
                + gap.min(GAP_INPUTS - 1),
            NEED_INPUTS + SHARE_INPUTS + 2 * GAP_INPUTS + unsure.clamp(1, UNSURE_INPUTS) - 1,
        ] {
            inputs.push(self.proof_start + input);
        }
    }
}

/// The first sizes one by one, the rest in twos.
#[inline(always)]
fn gain_size(seeds: usize) -> usize {
    seeds.min(4 + seeds / 2).min(GAIN_SIZES)
}

#[cold]
fn folded(seeds: usize, counts: usize, circuit: usize) -> usize {
    counts - circuit + (seeds - counts) % circuit
}
