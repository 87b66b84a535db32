//! The notation of Aualé and Aalina, which play only Oware. A board is South's pits, North's pits,
//! their stores and `S` or `N`, joined by hyphens. Moves are `A` to `F` for South's pits and `a` to
//! `f` for North's.

use super::context::Context;
use super::dialect::{Dialect, WrittenMove};
use super::error::{Attempt, Unreadable};
use crate::rules::{Move, OWARE_PITS, Pit, Position, Rules, Side, Variant, excerpt};

pub(super) const DIALECT: Dialect = Dialect {
    variant: Variant::Oware,
    option: None,
    recognises: |_, words, _| words.first().is_some_and(|word| written_moves(word).is_some()),
    read: written_moves,
};

pub(crate) fn rules() -> Rules {
    Rules::new(DIALECT.variant)
}

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    let is_noise = |word: &&str| ["", "position", "fen"].contains(&&*word.to_lowercase());
    let words = text.split(|mark: char| !mark.is_alphanumeric()).skip_while(is_noise);
    let fields: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let Some((numbers, [mover])) = fields.split_at_checked(2 * OWARE_PITS + 2) else {
        return Ok(None);
    };
    if text.matches('-').count() != numbers.len() || !["S", "N", "s", "n"].contains(mover) {
        return Ok(None);
    }
    let (pits, stores) = numbers.split_at(2 * OWARE_PITS);
    let rows: Vec<_> = pits.chunks(OWARE_PITS).map(|row| row.join(",")).collect();
    let fen = format!("{} {} {mover}", rows.join("/"), stores.join(" "));
    let game = context.naming(DIALECT.rules(context)).board(&fen)?;
    Ok(Some((game, "Aualé's notation for Oware".into())))
}

pub(crate) fn board(position: &Position) -> String {
    let pits = Side::BOTH.iter().flat_map(|&side| position.row(side)).map(|&seeds| seeds.into());
    let numbers = pits.chain(Side::BOTH.map(|side| position.store(side)));
    let mover = position.mover().letter().to_ascii_uppercase();
    numbers.map(|seeds: u32| format!("{seeds}-")).chain([mover.into()]).collect()
}

fn letter(side: Side, index: usize) -> char {
    char::from([b'A', b'a'][side.index()] + index as u8)
}

/// A line of play, of which the first move is `mover`'s.
pub(crate) fn letters(mover: Side, moves: impl IntoIterator<Item = Move>) -> String {
    let sides = [mover, !mover].into_iter().cycle();
    let pits = moves.into_iter().map_while(|played| played.pit());
    sides.zip(pits).map(|(side, pit)| letter(side, pit.index())).collect()
}

/// The reverse of [`letters`].
pub(crate) fn moves(mover: Side, letters: &str) -> Result<Vec<Move>, Unreadable> {
    let read = |(side, written): (Side, char)| {
        let index = (0..OWARE_PITS).find(|&index| letter(side, index) == written);
        index.map(|index| Move::Sow(Pit::from_index(index))).ok_or_else(|| {
            Unreadable::Other(format!(
                "'{}' is not a move of {side}'s, expected a letter from {} to {}",
                excerpt(&written.to_string()),
                letter(side, 0),
                letter(side, OWARE_PITS - 1)
            ))
        })
    };
    [mover, !mover].into_iter().cycle().zip(letters.chars()).map(read).collect()
}

fn written_moves(word: &str) -> Option<Vec<WrittenMove>> {
    let read = |written: char| {
        let side = if written.is_lowercase() { Side::North } else { Side::South };
        let index = (0..OWARE_PITS).find(|&index| letter(side, index) == written)?;
        Some(WrittenMove::of(side, Pit::from_index(index)))
    };
    word.chars().map(read).collect()
}

/// Whether a word is meant as this notation's moves.
pub(super) fn is_letters(word: &str, position: &Position) -> bool {
    position.rules().variant() == rules().variant()
        && word.chars().all(|letter| ('a'..='f').contains(&letter.to_ascii_lowercase()))
}
