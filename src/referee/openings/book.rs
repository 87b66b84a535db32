//! Openings from a file.

use std::collections::HashSet;
use std::io::Read;

use anyhow::{Context, ensure};

use super::{Source, position_key};
use crate::files::Lines;
use crate::notation::{self, ListReader};
use crate::rules::{Game, GameId, Rules, StatedRules};

/// The longest line, in bytes.
const LINE_LIMIT: usize = 64 << 10;
/// The most text kept, in bytes: millions of openings.
const SIZE_LIMIT: usize = 256 << 20;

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
    pub(crate) fn read(source: impl Read + Send, flags: StatedRules) -> anyhow::Result<Book> {
        let (rules, mut reader) = (Rules::default(), ListReader::new(flags));
        let mut book =
            Book { rules, text: String::new(), next_byte: 0, repeated_lines: 0, first_note: None };
        let mut seen = HashSet::new();
        for line in Lines::new(source, LINE_LIMIT) {
            let line = line?;
            let Some(reading) = reader.read(&line.text) else { continue };
            let place = format!("line {}", line.number);
            let reading = reading.with_context(|| place.clone())?;
            let note = reading.note.map(|note| format!("{place}: {note}"));
            book.first_note = book.first_note.or(note);
            let opening = reading.game;
            let found = opening.position().rules();
            let expected = std::mem::replace(&mut book.rules, found);
            let agrees = found == expected || book.text.is_empty();
            ensure!(agrees, "{place} is for {found}, and the lines before it for {expected}");
            ensure!(!opening.position().is_over(), "{place}: the game is already over");
            book.repeated_lines += usize::from(!seen.insert(position_key(opening.position())));
            book.text += &format!("{opening}\n");
            let fits = book.text.len() <= SIZE_LIMIT;
            ensure!(fits, "it is too large, expected at most {} MiB of openings", SIZE_LIMIT >> 20);
        }
        let has_any = !book.text.is_empty();
        ensure!(has_any, "it has no openings, expected a FEN or a list of moves on each line");
        Ok(book)
    }

    /// Restates the openings under other rules, if those make the same games of them.
    pub(crate) fn adopt(&mut self, rules: Rules) {
        let restate = |line: &str| {
            let own = notation::parse(line, self.rules).ok()?;
            let moves = line.find(" moves").map_or("", |at| &line[at..]);
            let game =
                notation::parse(&format!("fen {}{moves}", own.first_position()), rules).ok()?;
            (GameId::of(game.position()) == GameId::of(own.position())).then(|| format!("{game}\n"))
        };
        if let Some(text) = self.text.lines().map(restate).collect() {
            (self.text, self.rules) = (text, rules);
        }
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
