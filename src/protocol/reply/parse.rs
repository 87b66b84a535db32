//! Parses the replies of anyone's engine: any case and spacing.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, map_opt, opt, rest, value};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::option::{OptionKind, OptionSpec};
use super::parse_info::info;
use super::types::{Dialect, Reply};
use crate::protocol::words::{Parsed, keyword, parsed, phrase, signed, word};
use crate::rules::{Move, ParseMoveError, excerpt};

/// Why a line is no reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseReplyError {
    /// A `bestmove` or `advice` line whose move is malformed. It still ends the search.
    #[error(transparent)]
    BadMove(#[from] ParseMoveError),
    /// Anything else, such as a banner. Callers usually skip it.
    #[error("'{0}' is not a reply of the protocol")]
    Unknown(String),
}

impl FromStr for Reply {
    type Err = ParseReplyError;

    fn from_str(line: &str) -> Result<Reply, ParseReplyError> {
        let line = line.trim_start_matches('\u{feff}').trim();
        if let Ok((tail, _)) = keyword(&["bestmove"]).parse(line) {
            let (tail, best) = chosen_move(tail)?;
            let ponder = preceded(keyword(&["ponder"]), parsed).parse(tail).ok();
            return Ok(Reply::BestMove { best, ponder: ponder.map(|(_, ponder)| ponder) });
        }
        if let Ok((tail, _)) = keyword(&["advice"]).parse(line) {
            return Ok(Reply::Advice(chosen_move(tail)?.1));
        }
        let (_, reply) = other_reply(line).map_err(|_| ParseReplyError::Unknown(excerpt(line)))?;
        Ok(reply)
    }
}

fn text(input: &str) -> Parsed<'_, String> {
    rest.map(|text: &str| text.trim().to_owned()).parse(input)
}

fn chosen_move(input: &str) -> Result<(&str, Option<Move>), ParseMoveError> {
    let (tail, token) = word(input).unwrap_or_default();
    let is_none = ["none", "(none)", "0000"].iter().any(|none| token.eq_ignore_ascii_case(none));
    Ok((tail, if is_none { None } else { Some(token.parse()?) }))
}

fn other_reply(input: &str) -> Parsed<'_, Reply> {
    let first_move = map_opt(word, |found| found.strip_suffix(':')?.parse().ok());
    let total = alt((value(None, keyword(&["none"])), parsed.map(Some)));
    alt((
        preceded((keyword(&["info"]), keyword(&["string"]), keyword(&["error:"])), text)
            .map(Reply::Error),
        preceded((keyword(&["info"]), keyword(&["string"])), text).map(Reply::InfoString),
        preceded(keyword(&["info"]), info).map(Reply::Info),
        value(Reply::ReadyOk, keyword(&["readyok"])),
        preceded(keyword(&["response"]), text).map(Reply::Response),
        preceded((keyword(&["id"]), keyword(&["name"])), text).map(Reply::IdName),
        preceded((keyword(&["id"]), keyword(&["author"])), text).map(Reply::IdAuthor),
        preceded(keyword(&["option"]), option).map(Reply::Option),
        value(Reply::HandshakeOk(Dialect::Ugi), keyword(&["ugiok"])),
        value(Reply::HandshakeOk(Dialect::Uci), keyword(&["uciok"])),
        terminated(preceded(keyword(&["nodes"]), total), eof).map(Reply::PerftNodes),
        (first_move, parsed, eof).map(|(first, count, _)| Reply::PerftMove(first, count)),
    ))
    .parse(input)
}

fn option(input: &str) -> Parsed<'_, OptionSpec> {
    let check = (keyword(&["check"]), opt((keyword(&["default"]), keyword(&["true"]))))
        .map(|(_, on)| OptionKind::Check { default: on.is_some() });
    let setting = (keyword(&["default", "min", "max"]), signed);
    let spin = preceded(keyword(&["spin"]), many0(setting)).map(|settings| {
        let named = |name: &str| {
            let found = settings.iter().find(|(found, _)| found.eq_ignore_ascii_case(name));
            found.map(|&(_, number)| number)
        };
        OptionKind::Spin {
            default: named("default").or(named("min")).unwrap_or(0),
            min: named("min").unwrap_or(i64::MIN),
            max: named("max").unwrap_or(i64::MAX),
        }
    });
    let choice = |name: &'static [&str]| preceded(keyword(name), phrase(&["var"]));
    let combo = (keyword(&["combo"]), opt(choice(&["default"])), many0(choice(&["var"]))).map(
        |(_, default, choices)| OptionKind::Combo { default: default.unwrap_or_default(), choices },
    );
    let string = (keyword(&["string"]), opt(keyword(&["default"])), text).map(|(_, _, default)| {
        OptionKind::String { default: if default == "<empty>" { String::new() } else { default } }
    });
    let kind = alt((check, spin, combo, string, value(OptionKind::Button, keyword(&["button"]))));
    (preceded(keyword(&["name"]), phrase(&["type"])), preceded(keyword(&["type"]), kind))
        .map(|(name, kind)| OptionSpec { name, kind })
        .parse(input)
}
