//! Reads records one at a time, and holds each against the rules.

use std::io::Read;
use std::iter::{Peekable, repeat_n};

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::record::{ImpossibleGame, Record, VERSION};
use crate::files::{Line, LineError, Lines};
use crate::notation::{GameError, tidied};
use crate::rules::FlagError;

/// The longest record, in bytes.
pub(crate) const LINE_LIMIT: usize = 16 << 20;
/// A JSON array or pretty-printed records are read whole, up to this many bytes.
const DOCUMENT_LIMIT: usize = 256 << 20;
/// How every line that this program writes begins.
const LINE_START: &str = r#"{"version":"#;

/// Why a game, or the rest of a file, cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    Line(#[from] LineError),
    #[error("line {number} is not a game record: {cause}")]
    Malformed { number: usize, cause: String },
    #[error("it is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error(
        "it has over {} MiB as an array or pretty-printed, expected one game a line",
        DOCUMENT_LIMIT >> 20
    )]
    LargeDocument,
    #[error("line {number} has format version {version}, expected {VERSION}: update sower")]
    Version { number: usize, version: u64 },
    #[error("line {number} is not a possible game: {cause}")]
    Impossible { number: usize, cause: ImpossibleGame },
    #[error("game {game}: {cause}")]
    Contradicted { game: u32, cause: FlagError },
    #[error(transparent)]
    Text(#[from] GameError),
}

impl ReadError {
    /// Whether the file itself is sound, so that its other games can be trusted.
    pub(crate) fn concerns_one_game(&self) -> bool {
        matches!(self, Self::Impossible { .. } | Self::Contradicted { .. } | Self::Text(_))
    }
}

type FilledLines<'a> = Box<dyn Iterator<Item = Result<Line, LineError>> + Send + 'a>;

/// The games of a record file. An unfinished last line, which a killed writer leaves, is skipped.
///
/// Other programs may have rewritten the file as a JSON array, or pretty-printed it.
pub(crate) struct Records<'a> {
    lines: Peekable<FilledLines<'a>>,
    torn_line: Option<usize>,
    /// An array or a pretty-printed record has been met, so this is not JSON Lines.
    pub(super) has_json_document: bool,
    last_text: String,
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
        let (lines, last_text) = (filled.peekable(), String::new());
        Records { lines, torn_line: None, has_json_document: false, last_text }
    }

    /// The number of the unfinished last line, once it has been reached.
    pub(crate) fn torn_line(&self) -> Option<usize> {
        self.torn_line
    }

    /// The latest record's JSON on one line, with any fields that a [`Record`] leaves out.
    pub(crate) fn last_json(&self) -> String {
        self.last_text.lines().map(str::trim).collect()
    }

    /// Replaces the rest of the file, from `first` on, with one `Line` for each record in it.
    fn split_document(&mut self, first: Line) -> Result<(), ReadError> {
        let (mut text, mut number) = (String::new(), 1);
        for line in std::iter::once(Ok(first)).chain(&mut self.lines) {
            let line = line?;
            // Blank lines are put back, so that messages have the file's line numbers.
            text.extend(repeat_n('\n', line.number - std::mem::replace(&mut number, line.number)));
            text += &line.text;
            if text.len() > DOCUMENT_LIMIT {
                return Err(ReadError::LargeDocument);
            }
        }
        let (mut records, mut number, mut offset) = (Vec::new(), 1, 0);
        for value in Deserializer::from_str(&text).into_iter::<&RawValue>() {
            let value = value?;
            for record in serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]) {
                let start = record.get().as_ptr().addr() - text.as_ptr().addr();
                number += text[std::mem::replace(&mut offset, start)..start].matches('\n').count();
                records.push(Ok(Line { number, text: record.get().into() }));
            }
        }
        self.lines = (Box::new(records.into_iter()) as FilledLines).peekable();
        Ok(())
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (number, error) = match self.lines.next()? {
            Ok(line)
                if !self.has_json_document
                    && (opens_array(&line.text)
                        || line.text.trim() == "{" && self.lines.peek().is_some()) =>
            {
                self.has_json_document = true;
                return self.split_document(line).map_or_else(|e| Some(Err(e)), |()| self.next());
            }
            Ok(line) => match parse(&line) {
                Err(error) if is_cut_short(&line.text) => (line.number, error),
                parsed => {
                    self.last_text = line.text;
                    return Some(parsed);
                }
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

/// Whether a file that begins with this line is JSON. A comment in PGN starts with a brace too.
pub(super) fn is_json(line: &str) -> bool {
    let rest = line.trim().strip_prefix('{').map(str::trim_start);
    opens_array(line) || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('"'))
}

/// A PGN tag starts with a bracket too.
fn opens_array(text: &str) -> bool {
    let rest = text.trim().strip_prefix('[').map(str::trim_start);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', ']']))
}

fn is_cut_short(text: &str) -> bool {
    (text.starts_with(LINE_START) || LINE_START.starts_with(text))
        && serde_json::from_str::<Value>(text).is_err_and(|error| error.is_eof())
}

fn parse(line: &Line) -> Result<Record, ReadError> {
    let number = line.number;
    let check_version = |version| match version == u64::from(VERSION) {
        true => Ok(()),
        false => Err(ReadError::Version { number, version }),
    };
    let malformed = |error: serde_json::Error| {
        let cause = error.to_string().replace(" at line 1 column", " at column");
        ReadError::Malformed { number, cause: cause.chars().take(300).collect() }
    };
    let mut record = serde_json::from_str::<Record>(&line.text).or_else(|as_written| {
        let value = tidied(&serde_json::from_str(&line.text).map_err(malformed)?);
        value["version"].as_u64().map_or(Ok(()), check_version)?;
        // Only the first error knows its column.
        Record::deserialize(value).map_err(|error| {
            let is_same = as_written.to_string().starts_with(&error.to_string());
            malformed(if is_same { as_written } else { error })
        })
    })?;
    check_version(record.version.into())?;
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
