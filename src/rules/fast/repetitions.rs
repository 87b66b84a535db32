//! The boards of the game so far and of the line being searched, in a game that a repetition ends.

use super::FastGame;
use crate::rules::Game;

#[derive(Clone, Copy, Default)]
struct Visit {
    hash: u64,
    seeds: u32,
    /// The moves since a capture. Nothing before that can come again.
    quiet_moves: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Repetitions {
    visits: Vec<Visit>,
    /// The index of ply 0.
    root: usize,
    plays_on_while_empty: bool,
}

impl Repetitions {
    /// For a line that starts at `root`.
    pub(crate) fn new<G: FastGame>(game: &G, root: &Game) -> Repetitions {
        let plays_on_while_empty = root.position().rules().play_on_while_empty();
        let mut line = Repetitions { plays_on_while_empty, ..Repetitions::default() };
        for (earlier, _) in root.repeatable_part().turns() {
            line.enter::<G>(&game.board(earlier.position()), 0);
            line.root += 1;
        }
        line.enter::<G>(&game.board(root.position()), 0);
        line
    }

    /// Makes the board the line's last, at `ply`, and tells whether a repetition ends the game there.
    #[inline(always)]
    pub(crate) fn enter<G: FastGame>(&mut self, board: &G::Board, ply: usize) -> bool {
        if !G::ENDS_ON_REPETITION {
            return false;
        }
        self.visits.truncate(self.root + ply);
        let (hash, seeds) = (G::hash(board), G::totals(board).iter().sum());
        let previous = self.visits.last().filter(|previous| previous.seeds == seeds);
        let quiet_moves = previous.map_or(0, |previous| previous.quiet_moves + 1);
        let since_capture = &self.visits[self.visits.len() - quiet_moves as usize..];
        let repeats = since_capture.rchunks_exact(2).any(|same_mover| same_mover[0].hash == hash);
        self.visits.push(Visit { hash, seeds, quiet_moves });
        repeats && !(self.plays_on_while_empty && G::totals(board).contains(&0))
    }

    /// Whether the line's last board came by a capture, so that nothing before it can repeat.
    #[inline(always)]
    pub(crate) fn follows_capture(&self) -> bool {
        matches!(self.visits[..], [_, .., Visit { quiet_moves: 0, .. }])
    }
}
