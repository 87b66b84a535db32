//! The ways to write a move of any game as a number.

use super::super::dialect::WrittenMove;
use crate::rules::{Move, Pit, Side};

#[derive(Clone, Copy)]
pub(super) enum Numbering {
    /// Each side's pits count from 1.
    Usual,
    /// South's pits count from 1, and North's from this number.
    NorthFrom(u32),
    /// As usual, with a turn's moves run together: `36` for 3 and 6.
    Digits,
}

impl Numbering {
    /// Those beside the usual one that a board of this width allows. North's pits follow South's,
    /// with or without a number for the store between them.
    pub(super) fn others(width: u32) -> impl Iterator<Item = Numbering> {
        let onwards = [width + 1, width + 2].map(Numbering::NorthFrom);
        onwards.into_iter().chain((width < 10).then_some(Numbering::Digits))
    }

    pub(super) fn name(self) -> String {
        match self {
            Numbering::Usual => "each side's pits numbered from 1".into(),
            Numbering::NorthFrom(first) => format!("North's pits numbered from {first}"),
            Numbering::Digits => "each turn's moves run together".into(),
        }
    }

    /// The moves of one word, on a board of this width.
    pub(super) fn read(self, word: &str, width: u32) -> Option<Vec<WrittenMove>> {
        // What looked like a total after a capture was a variation.
        let word = word.split_once('(').map_or(word, |(played, _)| played);
        match (self, word.parse::<u32>()) {
            (Numbering::NorthFrom(first), Ok(number)) => {
                let (side, number) = match number.checked_sub(first) {
                    Some(index) => (Side::North, index.checked_add(1)?),
                    None => (Side::South, number),
                };
                Some(vec![WrittenMove::of(side, Pit::new(number).filter(|_| number <= width)?)])
            }
            (Numbering::Digits, _) if word.starts_with(char::is_numeric) => {
                let digit = |(place, digit): (usize, char)| {
                    let bare = WrittenMove::bare(Move::Sow(Pit::new(digit.to_digit(10)?)?));
                    Some(WrittenMove { continues_turn: place > 0, ..bare })
                };
                word.chars().enumerate().map(digit).collect()
            }
            _ => word.parse().ok().map(WrittenMove::bare).or(with_side(word)).map(|it| vec![it]),
        }
    }
}

/// A pit as a trace names it: `s3` or `n3`.
fn with_side(word: &str) -> Option<WrittenMove> {
    let (letter, number) = word.split_at_checked(1)?;
    let side = Side::BOTH.into_iter().find(|it| letter.to_lowercase().starts_with(it.letter()))?;
    Some(WrittenMove::of(side, Pit::new(number.parse().ok()?)?))
}
