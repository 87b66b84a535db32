//! Parsers of single words, whose failures say what was found and what was expected.

use std::str::FromStr;

use nom::Parser;
use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{eof, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::fold_many1;
use nom::sequence::preceded;

use crate::rules::{Move, excerpt};

/// The cause for the user. It is empty while another alternative may still match.
#[derive(Debug, Default)]
pub(super) struct SyntaxError(pub String);

impl ParseError<&str> for SyntaxError {
    fn from_error_kind(_: &str, _: ErrorKind) -> SyntaxError {
        SyntaxError::default()
    }

    fn append(_: &str, _: ErrorKind, inner: SyntaxError) -> SyntaxError {
        inner
    }
}

pub(super) type Parsed<'a, T> = nom::IResult<&'a str, T, SyntaxError>;

/// A parser of a line's text.
pub(super) trait LineParser<'a, T>:
    Parser<&'a str, Output = T, Error = SyntaxError>
{
}

impl<'a, T, P: Parser<&'a str, Output = T, Error = SyntaxError>> LineParser<'a, T> for P {}

pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

/// Any of these words, in any letter case.
pub(super) fn keyword<'a>(spellings: &[&str]) -> impl LineParser<'a, &'a str> {
    verify(word, |found: &str| spellings.iter().any(|known| known.eq_ignore_ascii_case(found)))
}

/// Any word but these.
pub(super) fn word_except<'a>(keywords: &[&str]) -> impl LineParser<'a, &'a str> {
    verify(word, |found: &str| !keywords.iter().any(|known| known.eq_ignore_ascii_case(found)))
}

/// The words before any of these keywords or the end of the line, with single spaces between them.
pub(super) fn phrase<'a>(ends: &[&str]) -> impl LineParser<'a, String> {
    fold_many1(word_except(ends), String::new, |phrase, word| {
        if phrase.is_empty() { word.into() } else { phrase + " " + word }
    })
}

/// Turns a mismatch into a fatal error that names what was found and what was expected.
pub(super) fn expect<'a, T>(
    expected: &str,
    mut parser: impl LineParser<'a, T>,
) -> impl LineParser<'a, T> {
    move |input: &'a str| match parser.parse(input) {
        Err(nom::Err::Error(_)) => Err(nom::Err::Failure(SyntaxError(match word(input) {
            Ok((_, found)) => format!("found '{}', expected {expected}", excerpt(found)),
            Err(_) => format!("the line ends early, expected {expected}"),
        }))),
        other => other,
    }
}

pub(super) fn end(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), eof).parse(input)
}

pub(super) fn parsed<T: FromStr>(input: &str) -> Parsed<'_, T> {
    word.map_opt(|found| found.parse().ok()).parse(input)
}

/// A number, rounded to a whole one: scripts write `250.0` and `1e6` too. One too large to hold saturates,
/// since as a limit it is out of reach either way.
pub(super) fn signed(input: &str) -> Parsed<'_, i64> {
    let number = verify(word, |text: &str| text.contains(|c: char| c.is_ascii_digit()));
    let rounded = |text: &str| text.parse().ok().map(|number: f64| number.round() as i64);
    number.map_opt(|text: &str| text.parse().ok().or_else(|| rounded(text))).parse(input)
}

pub(super) fn unsigned(input: &str) -> Parsed<'_, u64> {
    signed.map_opt(|number| number.try_into().ok()).parse(input)
}

pub(super) fn depth(input: &str) -> Parsed<'_, u32> {
    let depth = unsigned.map(|depth| depth.try_into().unwrap_or(u32::MAX));
    expect("a depth of 0 or more", depth).parse(input)
}

/// A word that has to be a move, unless it is one of these keywords.
pub(super) fn move_except<'a>(keywords: &[&str]) -> impl LineParser<'a, Move> {
    move |input: &'a str| {
        let (rest, text) = word_except(keywords).parse(input)?;
        match text.parse::<Move>() {
            Ok(parsed) => Ok((rest, parsed)),
            Err(error) => Err(nom::Err::Failure(SyntaxError(error.to_string()))),
        }
    }
}
