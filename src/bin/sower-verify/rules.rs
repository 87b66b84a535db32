//! Kalah and Avalanche, seed by seed.

pub const MAX_PITS: usize = 16;

/// The seeds in play: the mover's row and then the other, each from its pit 1.
pub type Board = [[u8; MAX_PITS]; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Kalah,
    KalahEmptyCapture,
    Avalanche,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub variant: Variant,
    pub pits: usize,
}

/// The result of a move.
#[derive(Clone, Copy, Default)]
pub struct Played {
    /// Seen from whoever moves next.
    pub board: Board,
    /// The seeds that went to the mover's store.
    pub gain: i32,
    /// Whether the same player moves next.
    pub again: bool,
}

pub fn sum(row: &[u8; MAX_PITS]) -> i32 {
    row.iter().map(|&seeds| i32::from(seeds)).sum()
}

/// The game ends when either row is empty, and each player then takes their own row.
pub fn is_over(board: &Board) -> bool {
    board.contains(&[0; MAX_PITS])
}

impl Rules {
    /// The mover's pits that have seeds, from 0.
    pub fn moves(self, board: &Board) -> impl Iterator<Item = usize> {
        (0..self.pits).filter(|&pit| board[0][pit] > 0)
    }

    pub fn play(self, board: &Board, mut pit: usize) -> Played {
        let (mut board, mut row, mut gain) = (*board, 0, 0);
        let mut hand = std::mem::take(&mut board[row][pit]);
        while hand > 0 {
            hand -= 1;
            pit += 1;
            // The mover's store follows the mover's row. The other store is passed over.
            if row == 0 && pit == self.pits {
                gain += 1;
                if hand == 0 {
                    return Played { board, gain, again: true };
                }
                continue;
            }
            if pit >= self.pits {
                (row, pit) = (1 - row, 0);
            }
            board[row][pit] += 1;
            if hand == 0 && self.variant == Variant::Avalanche && board[row][pit] > 1 {
                hand = std::mem::take(&mut board[row][pit]);
            }
        }
        let facing = self.pits - 1 - pit;
        let may_capture = match self.variant {
            Variant::Kalah => board[1][facing] > 0,
            Variant::KalahEmptyCapture => true,
            Variant::Avalanche => false,
        };
        if may_capture && row == 0 && board[0][pit] == 1 {
            gain += 1 + i32::from(board[1][facing]);
            (board[0][pit], board[1][facing]) = (0, 0);
        }
        Played { board: [board[1], board[0]], gain, again: false }
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.variant {
            Variant::Kalah => write!(f, "kalah on {} pits", self.pits),
            Variant::KalahEmptyCapture => write!(f, "kalah on {} pits, empty capture", self.pits),
            Variant::Avalanche => write!(f, "avalanche on {} pits", self.pits),
        }
    }
}
