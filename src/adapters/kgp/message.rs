//! The lines that a server writes, and the quoting of those sent to it.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till1};
use nom::character::complete::{anychar, char, none_of, space0, space1, u64 as number};
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::board::BoardLiteral;
use crate::rules::Pit;

const MALFORMED: &str = "expected [ID][@ID] COMMAND [ARGUMENTS]";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KgpMessage {
    pub id: Id,
    /// The earlier command that this one is about.
    pub about: Id,
    pub command: KgpCommand,
}

/// A command's number, which is optional. It displays as the start of a reply to that command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(pub Option<u64>);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |id| write!(f, "@{id} "))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum KgpCommand {
    /// `kgp`, with the major version.
    Greeting(u64),
    State(BoardLiteral),
    Stop,
    Problem(BoardLiteral, Pit),
    Ping,
    Set(String, String),
    Ok,
    Error(String),
    Goodbye,
    /// One that a later version may have added.
    Unknown,
}

impl FromStr for KgpMessage {
    /// It never quotes the line, which might hold the token.
    type Err = String;

    fn from_str(line: &str) -> Result<KgpMessage, String> {
        let ids = terminated((opt(number), opt(preceded(char('@'), number))), space0);
        let arguments = many0(preceded(space1, argument));
        let (_, ((id, about), name, arguments)) =
            all_consuming((ids, word, arguments)).parse(line.trim()).map_err(|_| MALFORMED)?;
        Ok(KgpMessage { id: Id(id), about: Id(about), command: command(name, &arguments)? })
    }
}

fn command(name: &str, arguments: &[String]) -> Result<KgpCommand, String> {
    let expected = |arguments| format!("expected {arguments}");
    Ok(match (name.to_ascii_lowercase().as_str(), arguments) {
        ("kgp", version) => {
            let major = version.first().and_then(|major| major.parse().ok());
            KgpCommand::Greeting(major.ok_or(expected("a version after kgp"))?)
        }
        ("state", [board]) => KgpCommand::State(board.parse()?),
        ("state", _) => return Err(expected("a board after state")),
        ("problem", [board, index]) => {
            // The reference server counts from 0 here, and from 1 everywhere else.
            let pit = index.parse::<u8>().ok().and_then(|index| Pit::new(u32::from(index) + 1));
            KgpCommand::Problem(board.parse()?, pit.ok_or(expected("a pit from 0 to 15"))?)
        }
        ("problem", _) => return Err(expected("a board and a pit after problem")),
        ("set", [option, value]) => KgpCommand::Set(option.clone(), value.clone()),
        ("stop", _) => KgpCommand::Stop,
        ("ping", _) => KgpCommand::Ping,
        ("ok", _) => KgpCommand::Ok,
        ("error", words) => KgpCommand::Error(words.join(" ")),
        ("goodbye", _) => KgpCommand::Goodbye,
        _ if name.chars().all(|c| c.is_ascii_alphanumeric()) => KgpCommand::Unknown,
        _ => return Err(MALFORMED.into()),
    })
}

fn word(input: &str) -> IResult<&str, &str> {
    take_till1(|c: char| c.is_whitespace() || c == '"').parse(input)
}

fn argument(input: &str) -> IResult<&str, String> {
    let character = alt((preceded(char('\\'), anychar), none_of("\\\"")));
    let string = delimited(char('"'), many0(character), char('"')).map(String::from_iter);
    let board = recognize((char('<'), is_not(">"), char('>')));
    alt((string, alt((board, word)).map(String::from))).parse(input)
}

/// Text as one argument. The protocol has no way to write a control character.
pub(super) fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command_of(line: &str) -> Result<KgpCommand, String> {
        line.parse::<KgpMessage>().map(|message| message.command)
    }

    #[test]
    fn both_ids_are_optional() {
        for (line, id, about) in [
            ("12@8 stop", Some(12), Some(8)),
            ("@8\tstop ", None, Some(8)),
            ("12 stop", Some(12), None),
            ("stop", None, None),
        ] {
            let expected = KgpMessage { id: Id(id), about: Id(about), command: KgpCommand::Stop };
            assert_eq!(line.parse(), Ok(expected));
        }
    }

    #[test]
    fn quoted_text_reads_back_as_one_argument() {
        let line = format!("set info:name {}", quoted("a \"b\\\" <é\nmode x"));
        let expected = KgpCommand::Set("info:name".into(), "a \"b\\\" <é mode x".into());
        assert_eq!(command_of(&line), Ok(expected));
    }

    #[test]
    fn nonsense_is_refused_and_novelty_is_not() {
        assert_eq!(command_of("4 cheer \"well done\" 1.5"), Ok(KgpCommand::Unknown));
        for line in ["4", "<html>", "error \"open", "kgp x", "state", "problem <1,0,0,1,1> 16"] {
            assert!(command_of(line).is_err(), "{line}");
        }
    }
}
