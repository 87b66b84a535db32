//! Aualé's moves and boards: `A` to `F` for South's pits, `a` to `f` for North's, and a FEN of
//! fourteen numbers and a side, joined by hyphens.

use crate::rules::{
    FenError, Game, IllegalMove, Move, OWARE_PITS, Pit, Position, Rules, Side, excerpt,
};

#[derive(Debug, thiserror::Error)]
pub(super) enum NotationError {
    #[error("'{0}' is not a position, expected startpos or fen, and then any moves")]
    Position(String),
    #[error("'{0}' is not a board, expected 14 numbers and S or N, joined by hyphens")]
    Board(String),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("'{0}' is not a move of {1}'s, expected a letter from {first} to {last}", first = letter(*.1, 0), last = letter(*.1, OWARE_PITS - 1))]
    Letter(String, Side),
    #[error("move {0} is illegal: {1}")]
    Illegal(char, IllegalMove),
}

pub(super) fn rules() -> Rules {
    Rules::new("oware".parse().expect("it is a variant"))
}

fn letter(side: Side, index: usize) -> char {
    char::from([b'A', b'a'][side.index()] + index as u8)
}

/// A line of play, of which the first move is `mover`'s.
pub(super) fn letters(mover: Side, moves: impl IntoIterator<Item = Move>) -> String {
    let sides = [mover, !mover].into_iter().cycle();
    let pits = moves.into_iter().map_while(|played| played.pit());
    sides.zip(pits).map(|(side, pit)| letter(side, pit.index())).collect()
}

/// The reverse of [`letters`].
pub(super) fn moves(mover: Side, letters: &str) -> Result<Vec<Move>, NotationError> {
    let read = |(side, written): (Side, char)| {
        let index = (0..OWARE_PITS).find(|&index| letter(side, index) == written);
        let index = index.ok_or_else(|| NotationError::Letter(excerpt(&written.to_string()), side));
        index.map(|index| Move::Sow(Pit::from_index(index)))
    };
    [mover, !mover].into_iter().cycle().zip(letters.chars()).map(read).collect()
}

pub(super) fn board(position: &Position) -> String {
    let pits = Side::BOTH.iter().flat_map(|&side| position.row(side)).map(|&seeds| seeds.into());
    let numbers = pits.chain(Side::BOTH.map(|side| position.store(side)));
    let mover = position.mover().letter().to_ascii_uppercase();
    numbers.map(|seeds: u32| format!("{seeds}-")).chain([mover.into()]).collect()
}

fn read_board(text: &str) -> Result<Position, NotationError> {
    let fields: Vec<_> = text.split('-').collect();
    let is_number = |field: &&str| field.parse::<u8>().is_ok();
    match fields.split_at_checked(2 * OWARE_PITS) {
        Some((pits, [south, north, mover])) if pits.iter().chain([south, north]).all(is_number) => {
            let [first, second] =
                [&pits[..OWARE_PITS], &pits[OWARE_PITS..]].map(|row| row.join(","));
            Ok(Position::from_fen(&format!("{first}/{second} {south} {north} {mover}"), rules())?)
        }
        _ => Err(NotationError::Board(excerpt(text))),
    }
}

/// The game that the words after `position` give.
pub(super) fn read_position(words: &[&str]) -> Result<Game, NotationError> {
    let malformed = || NotationError::Position(excerpt(&words.join(" ")));
    let (start, rest) = match words {
        ["startpos", rest @ ..] => (Position::start(rules()), rest),
        ["fen", board, rest @ ..] => (read_board(board)?, rest),
        _ => return Err(malformed()),
    };
    let written = match rest {
        [] => String::new(),
        ["moves", written @ ..] => written.concat(),
        _ => return Err(malformed()),
    };
    let (moves, mut reached) = (moves(start.mover(), &written)?, Game::new(start));
    for (&played, letter) in moves.iter().zip(written.chars()) {
        reached.play(played).map_err(|cause| NotationError::Illegal(letter, cause))?;
    }
    Ok(reached)
}
