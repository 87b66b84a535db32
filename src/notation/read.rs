//! The reader: the usual notation first, and then whatever else has one meaning.

use super::bare::moves_or_board;
use super::error::Unreadable;
use super::tokens::{Token, tokens, without_filler};
use super::{Game, PositionError, board, drawing, moves};
use crate::rules::{Position, Rules, excerpt};

/// What a person's text was taken to mean.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub game: Game,
    /// How the text was read, unless it was in the usual notation and could mean nothing else.
    pub note: Option<String>,
}

/// Reads the usual notation alone: a FEN, a list of moves from the start, or both as in a
/// `position` command, whose keywords are all optional.
pub(crate) fn parse(text: &str, rules: Rules) -> Result<Game, PositionError> {
    usual(text, rules).map_err(|cause| PositionError { cause, rules })
}

/// Reads what a person typed or pasted. `docs/rules.md` lists the forms.
pub(crate) fn read(text: &str, rules: Rules) -> Result<Reading, PositionError> {
    let reading = match usual(text, rules) {
        Ok(game) => Ok(Reading { note: other_meaning(text, rules), game }),
        Err(cause) if text.len() > super::LONGEST_TEXT => Err(cause),
        Err(cause) => {
            let inner = fen_of_json(text).or_else(|| drawing::unframed(text));
            let reading = unusual(inner.as_deref().unwrap_or(text), rules);
            reading.map_err(|other| match (&cause, &other) {
                (Unreadable::Fen(_), Unreadable::Other(_)) if is_spelt_as_fen(text) => cause,
                _ => other,
            })
        }
    };
    reading.map_err(|cause| PositionError { cause, rules })
}

/// Reads a line of a list. One that is blank, a comment or a row of empty cells is `None`.
pub(crate) fn read_line(line: &str, rules: Rules) -> Option<Result<Reading, PositionError>> {
    if let Some(error) = spreadsheet_error(line) {
        let cause = Unreadable::Other(format!("a cell holds the spreadsheet's error #{error}"));
        return Some(Err(PositionError { cause, rules }));
    }
    let text = without_comment(line)?;
    if text.chars().all(|mark| mark.is_whitespace() || ",;\"".contains(mark)) {
        return None;
    }
    if is_heading(text, rules) {
        return Some(Err(PositionError { cause: heading(text), rules }));
    }
    let reading = read(text, rules);
    let alone = reading.as_ref().map(|reading| &reading.game).map_err(|error| &error.cause);
    let refusal = drawing::refuse_part(text, alone, rules);
    Some(refusal.map_or(reading, |cause| Err(PositionError { cause, rules })))
}

/// A line of a list of positions without its `#` comment, or `None` if nothing else is on it.
pub(crate) fn without_comment(line: &str) -> Option<&str> {
    line.split('#').next().map(str::trim).filter(|text| !text.is_empty())
}

fn usual(text: &str, rules: Rules) -> Result<Game, Unreadable> {
    let mut words = text.split_whitespace().peekable();
    let mut skip = |keyword| words.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some();
    skip("position");
    let named_fen = skip("fen");
    let from_start = skip("startpos") || !(named_fen || text.contains('/'));
    let is_moves = |word: &&str| word.eq_ignore_ascii_case("moves");
    let mut game = if from_start {
        Game::start(rules)
    } else {
        let fen: Vec<_> = words.by_ref().take_while(|word| !is_moves(word)).collect();
        Game::new(Position::from_fen(&fen.join(" "), rules)?)
    };
    words
        .filter(|word| !is_moves(word))
        .try_for_each(|word| super::play(&mut game, word.parse()?))?;
    Ok(game)
}

/// Whether the FEN's own parser is the better judge of what is wrong with it.
fn is_spelt_as_fen(text: &str) -> bool {
    if text.starts_with("fen ") && !text.contains(char::is_numeric) {
        return true;
    }
    let board = text.trim_start_matches("position ").trim_start_matches("fen ");
    let mut words = board.split(' ');
    let is_row = |row: &str| row.split(',').all(|pit| pit.chars().all(char::is_alphanumeric));
    words.next().and_then(|rows| rows.split_once('/')).is_some_and(|(a, b)| is_row(a) && is_row(b))
        && words.all(|word| word.len() == 1 || word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The usual notation keeps its meaning, even where the writer may have had another in mind.
fn other_meaning(text: &str, rules: Rules) -> Option<String> {
    const LONGEST_BOARD: usize = 256;
    if text.trim().is_empty() {
        return Some("read as the start, since it is empty".into());
    }
    if text.len() > LONGEST_BOARD || text.contains(char::is_alphabetic) {
        return None;
    }
    let Err(Unreadable::Ambiguous(meanings)) = unusual(text, rules) else { return None };
    Some(format!("read as {}; for {}", meanings[0].description, meanings[1]))
}

/// The position in a line of Sower's own JSON, unless a list of moves may go on from it.
fn fen_of_json(text: &str) -> Option<String> {
    let object: serde_json::Value = serde_json::from_str(text.trim_start_matches("fen ")).ok()?;
    let first_move = &object["moves"][0];
    let fen = object["fen"].as_str().filter(|_| first_move.is_null() || first_move.is_object())?;
    (!object["moves"].is_string()).then(|| format!("fen {fen}"))
}

/// It would pass for a comment, and the cells before it for the whole line.
fn spreadsheet_error(line: &str) -> Option<&'static str> {
    let (_, comment) = line.split_once('#')?;
    let errors = ["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    errors.into_iter().find(|error| comment.starts_with(error))
}

/// Keywords alone, or the numbers of a table's columns, which would pass for a position.
fn is_heading(line: &str, rules: Rules) -> bool {
    let is_keyword =
        |word: &str| ["position", "moves"].iter().any(|known| word.eq_ignore_ascii_case(known));
    let cells = || line.split([',', ';', '\t', ' ', '"']).filter(|cell| !cell.is_empty());
    let counts_from = |first: u32| cells().zip(first..).all(|(cell, n)| cell.parse() == Ok(n));
    line.split_whitespace().all(is_keyword)
        || (cells().count() >= 2 * Position::start(rules).width().max(2)
            && (counts_from(0) || counts_from(1)))
}

fn heading(text: &str) -> Unreadable {
    Unreadable::Other(format!(
        "'{}' is neither a board nor moves: if it is a heading, put # before it",
        excerpt(text.trim())
    ))
}

fn unusual(text: &str, rules: Rules) -> Result<Reading, Unreadable> {
    let is_empty_list = ["[]", "()"].contains(&text.trim());
    let names_start = text.to_ascii_lowercase().contains("startpos");
    if !(is_empty_list || names_start || text.contains(char::is_numeric)) {
        return Err(heading(text));
    }
    let all = without_filler(tokens(without_lead_in(text))?);
    let start = Game::start(rules);
    let keyword = all.iter().position(|token| token.is(&["startpos", "moves"]));
    let (head, tail) = all.split_at(keyword.unwrap_or(all.len()));
    let (game, how) = match tail {
        [first, rest @ ..] if head.iter().all(|token| token.is(&["fen"])) => {
            let rest = if first.is(&["startpos"]) { rest } else { tail };
            (moves::play(start, after_keyword(rest))?, "moves from the start".into())
        }
        [] => moves_or_board(head, rules)?,
        _ => {
            // Further moves leave the meaning of what they follow alone, but settle a doubt.
            let (game, how) = match moves_or_board(head, rules) {
                Err(Unreadable::Ambiguous(_)) => {
                    board::read(head, rules).map(|(position, how)| (Game::new(position), how))?
                }
                read => read?,
            };
            (moves::play(game, after_keyword(tail))?, how)
        }
    };
    Ok(Reading { note: Some(format!("read as {how}: {}", super::shortened(&game))), game })
}

/// Drops what only introduces a list: `int[] b =`, or a KGP server's `8 state`.
fn without_lead_in(text: &str) -> &str {
    let says_nothing = |name: &str| {
        let name = name.to_ascii_lowercase();
        !["move", "board", "south", "north", "start", "/", ","]
            .iter()
            .any(|word| name.contains(word))
    };
    match (text.split_once('='), text.split_once("state <")) {
        (Some((name, list)), _)
            if says_nothing(name) && list.trim().starts_with(['[', '(', '{']) =>
        {
            list
        }
        (_, Some((id, _))) if !id.contains(char::is_alphabetic) => &text[id.len()..],
        _ => text,
    }
}

fn after_keyword(tokens: &[Token]) -> &[Token] {
    &tokens[tokens.iter().take_while(|token| token.is(&["moves"])).count()..]
}
