//! Plays a game's words, and finds the numbering that makes sense of them.

use std::cmp::Reverse;

use super::super::dialect::WrittenMove;
use super::super::error::{Unreadable, refuse, shortened};
use super::movetext::Word;
use super::numbering::Numbering;
use crate::rules::{Game, Place, Step, excerpt};

/// A wrong last pit is a slip of the pen if so many later moves, and all of them, agree with the board.
const CONFIRMING_MOVES: usize = 10;

/// How far a game's words could be played.
pub(super) struct Replay {
    pub game: Game,
    pub words_read: usize,
    /// The moves that are written after the end of the game.
    pub surplus: usize,
    /// A move whose last pit is written wrongly: its number, and its name for a message.
    pub slip: Option<(usize, String)>,
    /// What stopped it short.
    pub fault: Option<Fault>,
}

pub(super) enum Fault {
    NotAMove(String),
    Illegal(String),
}

impl Replay {
    pub(super) fn of(
        start: &Game,
        words: &[Word],
        read: &dyn Fn(&str) -> Option<Vec<WrittenMove>>,
    ) -> Replay {
        let mut replay =
            Replay { game: start.clone(), words_read: 0, surplus: 0, slip: None, fault: None };
        for word in words {
            let was_over = replay.game.position().is_over();
            if let Err(fault) = replay.play(word, read(word.text)) {
                return Replay { fault: Some(fault), ..replay };
            }
            replay.words_read += usize::from(!was_over);
        }
        let is_unconfirmed =
            |slip: &&(usize, String)| slip.0 + CONFIRMING_MOVES > replay.game.length();
        replay.fault = replay.slip.as_ref().filter(is_unconfirmed).map(wrong_last_pit);
        replay
    }

    /// The one numbering that reads the most of the words, and its replay.
    pub(super) fn of_numbers(
        start: &Game,
        words: &[Word],
    ) -> Result<(Numbering, Replay), Unreadable> {
        let width = start.position().width() as u32;
        let replay = |it: Numbering| (it, Replay::of(start, words, &|word| it.read(word, width)));
        let usual = replay(Numbering::Usual);
        if usual.1.fault.is_none() {
            return Ok(usual);
        }
        let is_deliberate = goes_past_the_row(start, words);
        let others = Numbering::others(width).map(replay);
        let mut all = vec![usual];
        all.extend(others.filter(|(_, other)| is_deliberate || other.fault.is_none()));
        all.sort_by_key(|(_, it)| (Reverse(it.words_read), it.fault.is_some()));
        if let [(one, first), (other, second), ..] = &all[..]
            && (second.fault.is_none() && second.words_read == first.words_read)
        {
            let meaning = |how: &Numbering, replay: &Replay| {
                format!("{}, write '{}'", how.name(), shortened(&replay.game))
            };
            return Err(Unreadable::Ambiguous(meaning(one, first), meaning(other, second)));
        }
        Ok(all.swap_remove(0))
    }

    fn play(&mut self, word: &Word, moves: Option<Vec<WrittenMove>>) -> Result<(), Fault> {
        let named = |game: &Game| {
            let turn = word.turn.map(|turn| format!(" (in turn {turn})")).unwrap_or_default();
            format!("move {}, {}{turn},", game.length() + 1, excerpt(word.text))
        };
        if moves.is_none() && !self.game.position().is_over() {
            return Err(Fault::NotAMove(format!("{} is not a move", named(&self.game))));
        }
        for mut written in moves.unwrap_or_default() {
            written.continues_turn |= word.is_joined;
            if self.game.position().is_over() {
                self.surplus += 1;
            } else if let Err(cause) = check(&self.game, written, word.text) {
                return Err(Fault::Illegal(format!("{} is illegal: {cause}", named(&self.game))));
            } else {
                if written.last.is_some_and(|place| last_place(&self.game, written) != Some(place))
                {
                    let slip = (self.game.length() + 1, named(&self.game));
                    self.slip.replace(slip).map_or(Ok(()), |first| Err(wrong_last_pit(&first)))?;
                }
                self.game.push(written.played);
            }
        }
        Ok(())
    }
}

/// Whether the words show another numbering. A single number that is too large may well be a slip.
pub(super) fn goes_past_the_row(start: &Game, words: &[Word]) -> bool {
    let width = start.position().width();
    let is_large = |word: &&Word| word.text.parse().is_ok_and(|number: usize| number > width);
    words.iter().filter(is_large).nth(1).is_some()
}

fn check(game: &Game, written: WrittenMove, word: &str) -> Result<(), Unreadable> {
    let (position, mover) = (game.position(), game.position().mover());
    let previous = game.last_turn().map(|(before, _)| before.position().mover());
    if written.side == Some(!mover) {
        refuse!("it is {}'s, but {mover} is to move", !mover);
    } else if written.continues_turn && previous != Some(mover) {
        refuse!("it is joined to {}'s turn, but {mover} is to move", !mover);
    } else if let Err(cause) = position.check(written.played) {
        refuse!("{cause}");
    } else if let Some(truth) = (written.correction)(word, position) {
        refuse!("on the board that move is {truth}");
    }
    Ok(())
}

fn last_place(game: &Game, written: WrittenMove) -> Option<Place> {
    let sown = |step: Step| if let Step::Sow { mut into } = step { into.pop() } else { None };
    game.trace(written.played).ok()?.steps.into_iter().rev().find_map(sown)
}

fn wrong_last_pit((_, name): &(usize, String)) -> Fault {
    Fault::Illegal(format!("{name} is illegal: its last seed falls in another pit"))
}
