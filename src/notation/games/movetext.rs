//! Splits a game's main line into the words that hold its moves, and its result.

use super::super::tags::outcome;
use crate::rules::Outcome;

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"];

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    /// Without annotations such as `+3` and `!?`.
    pub text: &'a str,
    /// A hyphen joins it to the word before, in a text that also has other separators.
    pub is_joined: bool,
    /// The last turn number before it.
    pub turn: Option<u32>,
}

/// How the text says that the game ended.
#[derive(Clone, Copy)]
pub(super) enum Ending<'a> {
    Result(Option<Outcome>),
    /// With the word before `resigns`, if that is a name.
    Resignation(Option<&'a str>),
}

pub(super) struct Movetext<'a> {
    pub words: Vec<Word<'a>>,
    pub ending: Option<Ending<'a>>,
    /// Numbers follow the ending, so they may be moves that were left out.
    pub goes_on: bool,
}

impl<'a> Movetext<'a> {
    pub(super) fn of(text: &'a str, has_tags: bool) -> Movetext<'a> {
        let chunks = chunks(text);
        let end = chunks.iter().position(|chunk| is_ending(chunk)).unwrap_or(chunks.len());
        let (mut moves, after) = chunks.split_at(end);
        let ending = after.first().map(|&word| match moves.split_last() {
            _ if !is_resignation(word) => Ending::Result(outcome(word)),
            Some((name, earlier)) if is_name(name) => {
                moves = earlier;
                Ending::Resignation(Some(name))
            }
            _ => Ending::Resignation(None),
        });
        let is_move = |chunk: &&str| !is_ending(chunk) && chunk.contains(char::is_numeric);
        // In `3. 6. 2.` the full stops only part the moves, since no turn would have any.
        let is_stopped = |chunk: &&str| turn_number(chunk).is_some_and(|(_, rest)| rest.is_empty());
        let has_no_turns =
            moves.len() > 1 && moves[..2].iter().all(is_stopped) && !moves[1].ends_with("..");
        let bare = Vec::from_iter(moves.iter().map(|chunk| chunk.trim_end_matches('.')));
        let words = match has_no_turns {
            true => words(&bare, false),
            false => words(moves, has_tags || is_numbered(text)),
        };
        Movetext { words, ending, goes_on: after.iter().any(is_move) }
    }

    /// Drops a final score such as `25-20`, which looks like two joined moves. `is_score` judges it.
    pub(super) fn drop_score(&mut self, is_score: impl Fn([u32; 2]) -> bool) {
        if let [.., one, other] = self.words[..]
            && (!one.is_joined && other.is_joined)
            && let (Ok(south), Ok(north)) = (one.text.parse(), other.text.parse())
            && is_score([south, north])
        {
            self.words.truncate(self.words.len() - 2);
        }
    }
}

/// Whether the text begins with the number of a turn.
pub(super) fn is_numbered(text: &str) -> bool {
    turn_number(text.trim_start()).is_some()
}

/// Whether the text has a result or a resignation, after which no move belongs to the game.
pub(super) fn has_ending(text: &str) -> bool {
    chunks(text).into_iter().any(is_ending)
}

/// Splits `12.` or `12...` from whatever follows it.
pub(super) fn turn_number(chunk: &str) -> Option<(u32, &str)> {
    let (number, rest) = chunk.split_once('.')?;
    Some((number.parse().ok()?, rest.trim_start_matches('.')))
}

fn chunks(text: &str) -> Vec<&str> {
    let pieces = text.split(|mark: char| mark.is_whitespace() || ";\"[]>".contains(mark));
    // The commas of a Kiothi setup are part of the move.
    let chunks = pieces.flat_map(|piece| {
        let most = if piece.contains(':') { 1 } else { usize::MAX };
        piece.trim_matches(',').splitn(most, ',')
    });
    let is_filler = |chunk: &str| {
        chunk.chars().all(|mark| ".-!?+".contains(mark))
            || chunk.starts_with('$')
            || ["moves", "moves:"].iter().any(|it| it.eq_ignore_ascii_case(chunk))
    };
    chunks.filter(|chunk| !is_filler(chunk)).collect()
}

fn words<'a>(chunks: &[&'a str], is_numbered: bool) -> Vec<Word<'a>> {
    let (mut words, mut turn) = (Vec::new(), None::<u32>);
    let is_alone = chunks.len() == 1;
    for (index, &(mut chunk)) in chunks.iter().enumerate() {
        let is_last = index + 1 == chunks.len();
        // A full stop after the last move ends a sentence, unless a further turn can begin there.
        let has_moved = words.last().is_some_and(|last: &Word| last.turn == turn);
        let is_next = |number: u32| {
            turn.is_none_or(|turn| has_moved && matches!(number.checked_sub(turn), Some(0 | 1)))
        };
        match turn_number(chunk).filter(|_| is_numbered) {
            Some((number, rest)) if !is_last || !rest.is_empty() || is_next(number) => {
                (turn, chunk) = (Some(number), rest);
            }
            _ if is_last => chunk = chunk.trim_end_matches('.'),
            _ => {}
        }
        // The board's links have a plus between moves.
        let has_pluses = is_alone && chunk.starts_with(char::is_numeric);
        let parts = chunk.split(|mark| mark == '-' || (has_pluses && mark == '+'));
        for (place, part) in parts.filter(|part| !part.is_empty()).enumerate() {
            words.push(Word { text: unannotated(part), is_joined: place > 0 && !is_alone, turn });
        }
    }
    words
}

/// Only a letter takes a count of captured seeds, since `3+2` might be two moves.
fn unannotated(word: &str) -> &str {
    let word = word.trim_start_matches('.').trim_end_matches(['!', '?', '+']);
    match word.rsplit_once('+') {
        Some((played, seeds)) if word.starts_with(char::is_alphabetic) => {
            if seeds.parse::<u32>().is_ok() { played.trim_end_matches(['!', '?']) } else { word }
        }
        _ => word,
    }
}

fn is_ending(chunk: &str) -> bool {
    RESULTS.contains(&chunk) || is_resignation(chunk)
}

fn is_resignation(chunk: &str) -> bool {
    chunk.get(.."resign".len()).is_some_and(|start| start.eq_ignore_ascii_case("resign"))
}

fn is_name(chunk: &str) -> bool {
    chunk.chars().all(char::is_alphabetic)
        && !chunk.eq_ignore_ascii_case("swap")
        && chunk.contains(|letter: char| !letter.is_ascii_hexdigit())
}
