//! Openings from a file.

use std::collections::HashSet;
use std::io::Read;

use super::{Source, position_key};
use crate::files::{LineError, Lines};
use crate::notation::{self, ListReader, PositionError};
use crate::rules::{Game, Rules, StatedRules};

/// The longest line, in bytes.
const LINE_LIMIT: usize = 64 << 10;
/// The most text kept, in bytes: millions of openings.
const SIZE_LIMIT: usize = 256 << 20;

/// Why an openings file was refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BookError {
    #[error(transparent)]
    Line(#[from] LineError),
    #[error("line {number}: {cause}")]
    Position { number: usize, cause: PositionError },
    #[error("line {number} is for {found}, and the lines before it for {expected}")]
    MixedRules { number: usize, found: Rules, expected: Rules },
    #[error("line {0}: the game is already over")]
    Finished(usize),
    #[error("it has no openings, expected a FEN or a list of moves on each line")]
    Empty,
    #[error("it is too large, expected at most {} MiB of openings", SIZE_LIMIT >> 20)]
    TooLarge,
}

/// A file's openings, in its order. It is checked whole before the first game.
#[derive(Debug)]
pub(crate) struct Book {
    /// Those that the file names, or else those of the flags.
    pub rules: Rules,
    /// One opening a line, in the form that is written.
    text: String,
    next_byte: usize,
    repeated_lines: usize,
    /// How the first line in an unusual form was read.
    pub first_note: Option<String>,
}

impl Book {
    pub(crate) fn read(source: impl Read + Send, flags: StatedRules) -> Result<Book, BookError> {
        let (rules, mut reader) = (Rules::default(), ListReader::new(flags));
        let mut book =
            Book { rules, text: String::new(), next_byte: 0, repeated_lines: 0, first_note: None };
        let mut seen = HashSet::new();
        for line in Lines::new(source, LINE_LIMIT) {
            let line = line?;
            let Some(reading) = reader.read(&line.text) else { continue };
            let reading =
                reading.map_err(|cause| BookError::Position { number: line.number, cause })?;
            let note = reading.note.map(|note| format!("line {}: {note}", line.number));
            book.first_note = book.first_note.or(note);
            let opening = reading.game;
            let found = opening.position().rules();
            let expected = std::mem::replace(&mut book.rules, found);
            if found != expected && !book.text.is_empty() {
                return Err(BookError::MixedRules { number: line.number, found, expected });
            }
            if opening.position().is_over() {
                return Err(BookError::Finished(line.number));
            }
            book.repeated_lines += usize::from(!seen.insert(position_key(opening.position())));
            book.text += &format!("{opening}\n");
            if book.text.len() > SIZE_LIMIT {
                return Err(BookError::TooLarge);
            }
        }
        if book.text.is_empty() { Err(BookError::Empty) } else { Ok(book) }
    }

    /// How many lines give the position of an earlier one.
    pub(crate) fn repeated_lines(&self) -> usize {
        self.repeated_lines
    }
}

impl Source for Book {
    fn next_opening(&mut self) -> Option<Game> {
        let line = self.text[self.next_byte..].lines().next()?;
        self.next_byte += line.len() + 1;
        notation::parse(line, self.rules).ok()
    }

    fn rewind(&mut self) {
        self.next_byte = 0;
    }

    fn is_single(&self) -> bool {
        self.text.lines().count() == self.repeated_lines + 1
    }

    fn identity(&self) -> String {
        format!("file {:08x}", crc32fast::hash(self.text.as_bytes()))
    }
}
