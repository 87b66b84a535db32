//! A table's layers, and probing them.

use super::layout::{Matrix, is_by_moves_left};
use super::narrow::narrow;
use super::rank::{self, Ranker};
use crate::platform::ReadOnlyPages;
use crate::rules::GameId;
use crate::rules::fast::{FastGame, MINE, THEIRS};

/// The positions with one number of seeds in play.
struct Layer {
    bytes: ReadOnlyPages,
    matrices: Vec<Matrix>,
}

/// Layers from no seeds up, in memory or mapped from a file.
pub(crate) struct Table {
    game_id: GameId,
    layers: Vec<Layer>,
}

impl Table {
    pub(crate) fn empty(game_id: GameId) -> Table {
        Table { game_id, layers: Vec::new() }
    }

    pub(crate) fn game_id(&self) -> GameId {
        self.game_id
    }

    /// The table covers positions with fewer seeds in play than this.
    pub(crate) fn layers(&self) -> u32 {
        narrow(self.layers.len())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.layers.iter().map(|layer| layer.bytes.len() as u64).sum()
    }

    pub(crate) fn whole(&self) -> TableView<'_> {
        TableView { layers: &self.layers }
    }

    pub(super) fn layer(&self, seeds: u32) -> &[u8] {
        self.whole().layer(seeds)
    }

    pub(super) fn push(&mut self, bytes: ReadOnlyPages) {
        self.layers.push(Layer { bytes, matrices: self.game_id.matrices(self.layers()) });
    }
}

/// The layers that a search may read. The default has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct TableView<'a> {
    layers: &'a [Layer],
}

impl<'a> TableView<'a> {
    /// The view covers positions with fewer seeds in play than this.
    pub(crate) fn layers(self) -> u32 {
        narrow(self.layers.len())
    }

    /// The first `layers` layers, or all that there are.
    pub(crate) fn first(self, layers: u32) -> TableView<'a> {
        TableView { layers: &self.layers[..layers.min(self.layers()) as usize] }
    }

    /// Where the mover's score is written, for an unfinished board of the table's game, if that has
    /// exact values. Finding the place does not read it, so that a caller can prefetch.
    #[inline(always)]
    pub(crate) fn locate<G: FastGame>(self, game: &G, board: &G::Board) -> Option<&'a u8> {
        if G::ENDS_ON_REPETITION {
            return None;
        }
        let [mine, theirs] = G::totals(board);
        let layer = self.layers.get((mine + theirs) as usize)?;
        let width = game.width();
        let pit_of = |row| move |pit| G::seeds(board, row, pit);
        // No table has boards with marks.
        if G::HAS_MARKED_PITS && G::marks(board, MINE) | G::marks(board, THEIRS) != 0 {
            return None;
        }
        let (matrix, row, column) = if const { is_by_moves_left(G::DEFINITION) } {
            let ranker =
                Ranker::default().over(width, pit_of(MINE)).over(width - 1, pit_of(THEIRS));
            (0, G::moves_left(board) as usize - 1, narrow(ranker.rank()))
        } else {
            (mine as usize, rank::rank(width, pit_of(MINE)), rank::rank(width, pit_of(THEIRS)))
        };
        let Matrix { offset, stride } = layer.matrices[matrix];
        Some(&layer.bytes[offset + row * stride + column])
    }

    /// The mover's score, which is the seeds that they take of those in play, if the game is over or the table knows.
    #[inline(always)]
    pub(crate) fn score<G: FastGame>(self, game: &G, board: &G::Board) -> Option<u32> {
        if game.is_over(board) {
            return Some(game.final_score(board));
        }
        // A file that is being overwritten may hold any byte.
        self.locate(game, board).map(|&score| u32::from(score).min(G::totals(board).iter().sum()))
    }

    pub(super) fn layer(self, seeds: u32) -> &'a [u8] {
        &self.layers[seeds as usize].bytes
    }

    /// One row of the matrix whose mover has `mine` seeds and whose other player has `theirs`.
    #[inline(always)]
    pub(super) fn row(self, mine: u32, theirs: u32, rank: usize) -> &'a [u8] {
        let layer = &self.layers[(mine + theirs) as usize];
        let Matrix { offset, stride } = layer.matrices[mine as usize];
        &layer.bytes[offset + rank * stride..][..stride]
    }
}
