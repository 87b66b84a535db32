//! Reads records one at a time, and holds each against the rules.

use std::io::Read;
use std::iter::Peekable;

use serde::Deserialize;
use serde_json::Value;

use super::{ImpossibleGame, Record, VERSION};
use crate::files::{Line, LineError, Lines};

/// The longest record, in bytes.
pub(crate) const LINE_LIMIT: usize = 16 << 20;
/// How every line that this program writes begins.
const LINE_START: &str = r#"{"version":"#;

/// Why a record file cannot be read to its end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    Line(#[from] LineError),
    #[error("line {number} is not a game record: {cause}")]
    Malformed { number: usize, cause: String },
    #[error("line {number} has format version {version}, expected {VERSION}: update sower")]
    Version { number: usize, version: u32 },
    #[error("line {number} is not a possible game: {cause}")]
    Impossible { number: usize, cause: ImpossibleGame },
}

type FilledLines<'a> = Box<dyn Iterator<Item = Result<Line, LineError>> + Send + 'a>;

/// The games of a record file. An unfinished last line, which a killed writer leaves, is skipped.
pub(crate) struct Records<'a> {
    lines: Peekable<FilledLines<'a>>,
    torn_line: Option<usize>,
}

impl<'a> Records<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a) -> Records<'a> {
        Records::from_lines(Lines::new(source, LINE_LIMIT))
    }

    pub(crate) fn from_lines(
        lines: impl Iterator<Item = Result<Line, LineError>> + Send + 'a,
    ) -> Records<'a> {
        let filled =
            lines.filter(|line| !line.as_ref().is_ok_and(|line| line.text.trim().is_empty()));
        let filled: FilledLines = Box::new(filled);
        Records { lines: filled.peekable(), torn_line: None }
    }

    /// The number of the unfinished last line, once it has been reached.
    pub(crate) fn torn_line(&self) -> Option<usize> {
        self.torn_line
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (number, error) = match self.lines.next()? {
            Ok(line) => match parse(&line) {
                Err(error) if is_cut_short(&line.text) => (line.number, error),
                parsed => return Some(parsed),
            },
            // The cut may have split a character.
            Err(LineError::NotText { number, start }) if start.starts_with(LINE_START) => {
                (number, LineError::NotText { number, start }.into())
            }
            Err(error) => return Some(Err(error.into())),
        };
        if self.lines.peek().is_some() {
            return Some(Err(error));
        }
        self.torn_line = Some(number);
        None
    }
}

fn is_cut_short(text: &str) -> bool {
    (text.starts_with(LINE_START) || LINE_START.starts_with(text))
        && serde_json::from_str::<Value>(text).is_err_and(|error| error.is_eof())
}

fn parse(line: &Line) -> Result<Record, ReadError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let number = line.number;
    let parsed = serde_json::from_str::<Record>(&line.text);
    let version = match &parsed {
        Ok(record) => Some(record.version),
        Err(_) => serde_json::from_str(&line.text).ok().map(|line: Versioned| line.version),
    };
    if let Some(version) = version.filter(|&version| version != VERSION) {
        return Err(ReadError::Version { number, version });
    }
    let mut record = parsed.map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column", " at column");
        ReadError::Malformed { number, cause: cause.chars().take(300).collect() }
    })?;
    record.verify().map_err(|cause| ReadError::Impossible { number, cause })?;
    Ok(record)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_cut_at_any_byte_is_only_a_torn_line() {
        let file = include_str!("../../tests/data/records-v1.jsonl");
        let line = file.lines().find(|line| line.contains("over_ms")).unwrap();
        let line =
            line.replace("slow", "sl\\u00f6w é \\\"").replace("\"scores\":[", "\"scores\":[-1,");
        assert!(Records::new(line.as_bytes()).next().unwrap().is_ok());
        for length in 1..line.len() {
            let mut records = Records::new(&line.as_bytes()[..length]);
            assert!(records.next().is_none() && records.torn_line() == Some(1), "{length}");
        }
    }
}
