//! Kalah, Avalanche and Mangala, and what a certificate claims about them.

use std::array::from_fn;
use std::mem::take;

pub const MAX_PITS: usize = 16;

/// The seeds in play, at most 255: the mover's row and then the other, each from its pit 1.
pub type Board = [[u8; MAX_PITS]; 2];

/// That one player, the *prover*, can take `need` of the seeds on a board, whatever the other does.
#[derive(Clone, Copy)]
pub struct Claim {
    pub board: Board,
    /// Whether the prover is to move.
    pub to_move: bool,
    pub need: i32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Variant {
    #[default]
    Kalah,
    /// It has relays, and no captures.
    Avalanche,
    /// A move leaves a seed behind, even pits are captured too, and an empty row wins the other.
    Mangala,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rules {
    pub pits: usize,
    pub variant: Variant,
    /// Mangala's option. The others are Kalah's.
    pub sweep_to_mover: bool,
    pub empty_capture: bool,
    pub no_captures: bool,
    pub end_on_mover_empty: bool,
    pub sweep_to_empty: bool,
}

/// The result of a move.
#[derive(Clone, Copy)]
pub struct Played {
    /// Seen from whoever moves next.
    pub board: Board,
    /// The seeds that went to the mover's store.
    pub gain: i32,
    /// Whether the same player moves next.
    pub again: bool,
}

/// What sowing one pit does.
struct Lap {
    /// To be added to each pit, modulo 256.
    change: Board,
    gain: u8,
    /// The row and the pit of the last seed, unless it falls in the store.
    last: Option<(u8, u8)>,
}

pub struct Game {
    pub rules: Rules,
    /// By the row, the pit and its seeds.
    laps: [Vec<[Lap; 256]>; 2],
}

pub fn sum(row: &[u8; MAX_PITS]) -> i32 {
    row.iter().fold(0u8, |sum, &seeds| sum.wrapping_add(seeds)).into()
}

pub fn total(board: &Board) -> i32 {
    sum(&board[0]) + sum(&board[1])
}

/// The mover's pits that have seeds, from 0.
pub fn moves(board: &Board) -> impl Iterator<Item = usize> {
    let mut pits = (0..MAX_PITS).fold(0u16, |set, pit| set | u16::from(board[0][pit] > 0) << pit);
    std::iter::from_fn(move || {
        let lowest = (pits != 0).then_some(pits.trailing_zeros() as usize);
        pits &= pits.wrapping_sub(1);
        lowest
    })
}

/// Sows seed by seed, along the mover's row, into the mover's store, and along the other row.
fn sow(pits: usize, row: usize, pit: usize, seeds: u8) -> Lap {
    let mut lap = Lap { change: [[0; MAX_PITS]; 2], gain: 0, last: None };
    lap.change[row][pit] = seeds.wrapping_neg();
    let along = |row| (0..pits as u8).map(move |pit| Some((row, pit)));
    let circuit = along(0).chain([None]).chain(along(1)).cycle();
    for place in circuit.skip(row * (pits + 1) + pit + 1).take(seeds.into()) {
        let count = match place {
            Some((row, pit)) => &mut lap.change[usize::from(row)][usize::from(pit)],
            None => &mut lap.gain,
        };
        (*count, lap.last) = (count.wrapping_add(1), place);
    }
    lap
}

impl Game {
    pub fn new(rules: Rules) -> Game {
        let lifted = |seeds| seeds as u8 - u8::from(rules.variant == Variant::Mangala && seeds > 1);
        let laps_of = |row, pit| from_fn(|seeds| sow(rules.pits, row, pit, lifted(seeds)));
        Game { rules, laps: from_fn(|row| (0..rules.pits).map(|pit| laps_of(row, pit)).collect()) }
    }

    /// What the mover and the other player get, if the game is over.
    #[inline(always)]
    pub fn ending(&self, board: &Board) -> Option<[i32; 2]> {
        let is_empty = |row: usize| board[row] == [0; MAX_PITS];
        let to_empty = self.rules.sweep_to_empty | (self.rules.variant == Variant::Mangala);
        let takers = if to_empty { [1, 0] } else { [0, 1] };
        (is_empty(0) || is_empty(1) && !self.rules.end_on_mover_empty)
            .then(|| takers.map(|row| sum(&board[row])))
    }

    #[inline(always)]
    pub fn play(&self, board: &Board, mut pit: usize) -> Played {
        let (mut board, mut row, mut gain, rules) = (*board, 0, 0, &self.rules);
        loop {
            let lap = &self.laps[row][pit][usize::from(board[row][pit])];
            let sown = |row: usize| from_fn(|it| board[row][it].wrapping_add(lap.change[row][it]));
            board = [sown(0), sown(1)];
            gain += i32::from(lap.gain);
            let Some(last) = lap.last else { return Played { board, gain, again: true } };
            (row, pit) = (last.0.into(), last.1.into());
            if rules.variant != Variant::Avalanche || board[row][pit] == 1 {
                break;
            }
        }
        let facing = rules.pits - 1 - pit;
        let has_captures = (rules.variant != Variant::Avalanche) & !rules.no_captures;
        let may_capture = has_captures & ((board[1][facing] > 0) | rules.empty_capture);
        if may_capture & (row == 0) & (board[0][pit] == 1) {
            gain += 1 + i32::from(board[1][facing]);
            (board[0][pit], board[1][facing]) = (0, 0);
        }
        if rules.variant == Variant::Mangala {
            if row == 1 && board[1][pit].is_multiple_of(2) {
                gain += i32::from(take(&mut board[1][pit]));
            }
            if rules.sweep_to_mover && sum(&board[1]) == 0 {
                gain += sum(&take(&mut board[0]));
            }
        }
        Played { board: [board[1], board[0]], gain, again: false }
    }
}

impl Claim {
    /// What is left to show after a move.
    pub fn after(&self, played: Played) -> Claim {
        let need = if self.to_move { self.need - played.gain } else { self.need };
        Claim { board: played.board, to_move: self.to_move == played.again, need }
    }
}

impl Rules {
    /// The rows of a FEN, the mover's first.
    pub fn rows(&self, board: &Board) -> String {
        let row = |row: [u8; MAX_PITS]| row.map(|seeds| seeds.to_string())[..self.pits].join(",");
        board.map(row).join("/")
    }

    pub fn variant(&self) -> &'static str {
        match self.variant {
            Variant::Kalah => "kalah",
            Variant::Avalanche => "avalanche",
            Variant::Mangala => "mangala",
        }
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let plural = if self.pits == 1 { "" } else { "s" };
        write!(f, "{} on {} pit{plural}", self.variant(), self.pits)?;
        let options = [
            (self.empty_capture, "empty capture"),
            (self.no_captures, "no captures"),
            (self.end_on_mover_empty, "ending when the mover is empty"),
            (self.sweep_to_empty, "sweeping to the empty side"),
            (self.sweep_to_mover, "sweeping to the mover"),
        ];
        options.iter().filter(|(on, _)| *on).try_for_each(|(_, name)| write!(f, ", {name}"))
    }
}
