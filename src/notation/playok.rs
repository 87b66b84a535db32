//! PlayOK's notation for Togyzkumalak. A move is its pit and the pit of its last seed, on either row.
//! A capture adds the mover's store afterwards, as in `76(10)`, or an `X` if it makes a tuzdyk.

use std::fmt;

use super::dialect::{Dialect, WrittenMove};
use super::tags::Tags;
use crate::rules::{Move, Pit, Place, Position, Rules, Step, Variant};

pub(super) const DIALECT: Dialect = Dialect {
    variant: Variant::Togyzkumalak,
    option: None,
    recognises,
    read: |word| {
        Some(vec![WrittenMove {
            correction: |word, position| Some(PlayOkMove::read(word)?.fault(position)?.to_string()),
            ..WrittenMove::bare(Move::Sow(PlayOkMove::read(word)?.pit))
        }])
    },
};

/// Other games' moves may be two digits too, so something must speak for this game.
fn recognises(tags: &Tags, words: &[&str], assumed: Option<Variant>) -> bool {
    let moves = || words.iter().filter_map(|word| PlayOkMove::read(word));
    let start = Position::start(Rules::new(DIALECT.variant));
    let is_opening = |first: PlayOkMove| first.fault(&start).is_none();
    let is_first_written_so = words.first().is_some_and(|word| PlayOkMove::read(word).is_some());
    let is_marked = tags.get("site").is_some_and(|site| site.eq_ignore_ascii_case("playok"))
        || moves().any(|it| it.capture.is_some());
    is_first_written_so
        && match assumed == Some(DIALECT.variant) {
            // With North's pits numbered on from South's, half of the moves have one digit.
            true => is_marked || words.iter().all(|word| word.len() > 1),
            false => is_marked && moves().next().is_some_and(is_opening),
        }
}

/// A move as the players of its game write it: PlayOK's way in Togyzkumalak, and otherwise Sower's.
pub(crate) fn players_notation(position: &Position, played: Move) -> String {
    PlayOkMove::of(position, played).map_or(played.to_string(), |it| it.to_string())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PlayOkMove {
    pit: Pit,
    last: Pit,
    capture: Option<Capture>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Capture {
    /// With the mover's store afterwards, but before any sweep.
    Total(u32),
    Tuzdyk,
}

impl PlayOkMove {
    /// `None` in another game, or for an illegal move.
    pub(crate) fn of(position: &Position, played: Move) -> Option<PlayOkMove> {
        (position.rules().variant() == DIALECT.variant).then_some(())?;
        let (pit, own_store) = (played.pit()?, Place::Store(position.mover()));
        let (mut last, mut store) = (pit, position.store(position.mover()));
        let (mut captures, mut makes_tuzdyk) = (false, false);
        for step in position.trace(played).ok()?.steps {
            match step {
                Step::Sow { into } => {
                    if let Some(&Place::Pit(_, pit)) = into.last() {
                        last = pit;
                    }
                }
                Step::Capture { seeds, .. } => (store, captures) = (store + seeds, true),
                Step::Collect { seeds, into, .. } if into == own_store => store += seeds,
                Step::Tuzdyk { .. } => makes_tuzdyk = true,
                _ => {}
            }
        }
        let capture = if makes_tuzdyk { Capture::Tuzdyk } else { Capture::Total(store) };
        Some(PlayOkMove { pit, last, capture: captures.then_some(capture) })
    }

    /// The legal move that a word names, or how it should be written if the word is false of it.
    #[cfg(feature = "cli")]
    pub(crate) fn typed(position: &Position, word: &str) -> Option<Result<Move, PlayOkMove>> {
        let written = PlayOkMove::read(word)?;
        let played = Move::Sow(written.pit);
        PlayOkMove::of(position, played).map(|_| written.fault(position).map_or(Ok(played), Err))
    }

    fn read(word: &str) -> Option<PlayOkMove> {
        let mut marks = word.chars();
        let mut digit = || Pit::new(marks.next()?.to_digit(10)?);
        let (pit, last) = (digit()?, digit()?);
        let capture = match marks.as_str() {
            "" => None,
            // A Kazakh keyboard has the Cyrillic letter.
            "X" | "x" | "Х" | "х" => Some(Capture::Tuzdyk),
            total => {
                Some(Capture::Total(total.strip_prefix('(')?.strip_suffix(')')?.parse().ok()?))
            }
        };
        Some(PlayOkMove { pit, last, capture })
    }

    /// How the move should be written, if that contradicts this. A capture may be left unsaid.
    fn fault(self, position: &Position) -> Option<PlayOkMove> {
        let truth = PlayOkMove::of(position, Move::Sow(self.pit))?;
        (PlayOkMove { capture: self.capture.or(truth.capture), ..self } != truth).then_some(truth)
    }
}

impl fmt::Display for PlayOkMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.pit, self.last)?;
        match self.capture {
            Some(Capture::Total(store)) => write!(f, "({store})"),
            Some(Capture::Tuzdyk) => f.write_str("X"),
            None => Ok(()),
        }
    }
}
