//! Reading Oware's tables, which hold bounds, since a repetition can end the game anywhere.
//!
//! An entry has what each side can make sure of, from a board with no past. The side plays towards a
//! capture, the end of the game, or a *safe* position: one from which it can keep that many seeds on
//! its own row for as long as nothing is captured. Each move brings that closer, so nothing repeats
//! on the way, and a repetition among safe positions does no harm.

use super::lanes::{ENTRY_BYTES, NO_MAJORITY, lanes};
use super::narrow::narrow;
use super::rank::rank;
use super::table::TableView;
use crate::rules::fast::FastGame;
use crate::rules::{Game, MOST_QUIET_MOVES, OWARE_PITS, Position, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guarantee {
    /// Of those in play.
    pub seeds: u32,
    /// The most moves until the capture, the end or the safe position.
    pub moves: u32,
}

/// The mover's guarantee and the other's.
pub(super) fn entry([mine, theirs]: [Guarantee; 2]) -> [u8; ENTRY_BYTES] {
    [mine.seeds | theirs.seeds << 4, mine.moves, theirs.moves].map(narrow)
}

pub(super) fn board_rank<G: FastGame>(board: &G::Board) -> usize {
    rank(2 * OWARE_PITS, |pit| G::seeds(board, pit / OWARE_PITS, pit % OWARE_PITS))
}

impl TableView<'_> {
    /// The mover's and the other's, on a board of Oware with no past, if no majority ends the game.
    pub(crate) fn guarantees<G: FastGame>(self, board: &G::Board) -> Option<[Guarantee; 2]> {
        let seeds = G::totals(board).iter().sum();
        (seeds < self.layers()).then(|| self.in_lane(seeds, board_rank::<G>(board), NO_MAJORITY))
    }

    /// The least and the most that the mover takes of the seeds in play, in a game of Oware as it has been played.
    pub(crate) fn score_range(self, game: &Game) -> Option<[u32; 2]> {
        let position = game.position();
        let [mine, theirs] =
            [position.mover(), !position.mover()].map(|side| self.sure_of(game, side));
        let at_most = position.seeds_in_play() - theirs?;
        Some([mine?.min(at_most), at_most])
    }

    /// The side's guarantee, less what it loses if its way leads through a position of the past.
    fn sure_of(self, game: &Game, side: Side) -> Option<u32> {
        let own = self.of_side(game.position(), side)?;
        if own.moves == 0 {
            return Some(own.seeds);
        } else if game.position().moves_since_capture() + own.moves >= MOST_QUIET_MOVES {
            return Some(0);
        }
        let may_lie_ahead = |earlier: &&Position| {
            self.of_side(earlier, side).is_none_or(|other| {
                other.seeds > own.seeds || other.seeds == own.seeds && other.moves < own.moves
            })
        };
        let own_row = |earlier: &Position| earlier.row(side).iter().copied().map(u32::from).sum();
        Some(
            game.repeatable_positions()
                .filter(may_lie_ahead)
                .map(own_row)
                .fold(own.seeds, u32::min),
        )
    }

    fn of_side(self, position: &Position, side: Side) -> Option<Guarantee> {
        let seeds = Some(position.seeds_in_play()).filter(|&seeds| seeds < self.layers())?;
        let (sides, majority) =
            ([position.mover(), !position.mover()], position.rules().definition().winning_store?);
        let lane = match sides.map(|side| majority.saturating_sub(position.store(side))) {
            [mine, theirs] if mine.min(theirs) > seeds => NO_MAJORITY,
            [mine, theirs] if mine.min(theirs) > 0 && mine + theirs == seeds + 2 => mine as usize,
            _ => return None,
        };
        let pit = |pit: usize| position.row(sides[pit / OWARE_PITS])[pit % OWARE_PITS].into();
        let both = self.in_lane(seeds, rank(2 * OWARE_PITS, pit), lane);
        Some(both[usize::from(side != position.mover())])
    }

    pub(super) fn in_lane(self, seeds: u32, rank: usize, lane: usize) -> [Guarantee; 2] {
        let entries = self.layer(seeds).as_chunks::<ENTRY_BYTES>().0;
        let [both, my_moves, their_moves] = entries[rank * lanes(seeds) + lane].map(u32::from);
        // A file that is being overwritten may hold any byte.
        let mine = (both & 0xf).min(seeds);
        [
            Guarantee { seeds: mine, moves: my_moves },
            Guarantee { seeds: (both >> 4).min(seeds - mine), moves: their_moves },
        ]
    }
}
