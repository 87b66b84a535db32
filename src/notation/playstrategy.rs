//! PlayStrategy's notation for Oware. Pits are squares, as South sees them: `a1` to `f1` are South's
//! pits 1 to 6, and `f2` to `a2` North's. A move is its first pit and its last, as in `f1c2`.
//!
//! A FEN, such as `1S,5/5,1S 23 23 S 50`, has North's row first, both rows from `a` to `f`, then the
//! stores, the side to move and the move number. `S` marks seeds, and a bare number counts empty pits.

use super::auale;
use super::context::Context;
use super::dialect::{Dialect, WrittenMove};
use super::error::{Attempt, refuse};
use crate::rules::{OWARE_PITS, OWARE_SEEDS, Pit, Place, RuleOption, Side};

pub(super) const DIALECT: Dialect = Dialect {
    variant: auale::DIALECT.variant,
    option: Some(RuleOption::PlayOnWhileEmpty),
    recognises: |_, words, _| words.first().is_some_and(|word| read_move(word).is_some()),
    read: |word| read_move(word).map(|written| vec![written]),
};

fn read_move(word: &str) -> Option<WrittenMove> {
    let (first, last) = word.as_bytes().split_at_checked(2)?;
    let ((side, pit), (last_side, last_pit)) = (square(first)?, square(last)?);
    Some(WrittenMove { last: Some(Place::Pit(last_side, last_pit)), ..WrittenMove::of(side, pit) })
}

fn square(name: &[u8]) -> Option<(Side, Pit)> {
    let (side, index) = match (name.first()?.to_ascii_lowercase(), &name[1..]) {
        (file @ b'a'..=b'f', b"1") => (Side::South, file - b'a'),
        (file @ b'a'..=b'f', b"2") => (Side::North, b'f' - file),
        _ => return None,
    };
    Some((side, Pit::from_index(index.into())))
}

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    // Its links have underscores for spaces.
    let text = text.to_lowercase();
    let is_noise = |word: &&str| ["", "position", "fen", "fen:"].contains(word);
    let fields: Vec<_> =
        text.split([' ', '\t', '\n', '_', '"']).filter(|it| !is_noise(it)).collect();
    let Some((top, bottom)) = fields.first().and_then(|rows| rows.split_once('/')) else {
        return Ok(None);
    };
    let (Some(mut north), Some(mut south), true) = (row(top), row(bottom), fields[0].contains('s'))
    else {
        return Ok(None);
    };
    if south.len() != OWARE_PITS || north.len() != OWARE_PITS {
        refuse!("a FEN of PlayStrategy's has {OWARE_PITS} pits in each row");
    }
    let ([_, one, other, mover] | [_, one, other, mover, _]) = fields[..] else {
        refuse!("a FEN of PlayStrategy's has its rows, two stores, S or N, and a move number");
    };
    // When a game is over, its stores also count the seeds that its rows still show.
    let store = |text: &str| text.parse::<u16>().map_or(0, usize::from);
    if store(one) + store(other) == OWARE_SEEDS {
        south.iter_mut().chain(&mut north).for_each(|seeds| *seeds = "0");
    }
    north.reverse();
    let fen = format!("{}/{} {one} {other} {mover}", south.join(","), north.join(","));
    let game = context.naming(DIALECT.rules(context)).board(&fen)?;
    Ok(Some((game, "PlayStrategy's FEN for Oware".into())))
}

fn row(text: &str) -> Option<Vec<&str>> {
    let mut pits = Vec::new();
    for cell in text.split(',') {
        let seeds = cell.strip_suffix('s');
        let number = seeds.unwrap_or(cell).parse::<u8>().ok()?;
        let count = if seeds.is_some() { 1 } else { usize::from(number).min(OWARE_PITS + 1) };
        pits.extend(std::iter::repeat_n(seeds.unwrap_or("0"), count));
    }
    Some(pits)
}
