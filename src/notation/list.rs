//! A list with one position on each line.

use super::context::Context;
use super::error::{PositionError, Unreadable, refuse};
use super::heading::{Heading, is_blank};
use super::position::position_or_game;
use super::read::Reading;
use crate::rules::StatedRules;

/// Reads a list's lines in order.
pub(crate) struct ListReader {
    heading: Heading,
    /// Tells, with the next position, that a comment has changed the rules.
    note: Option<String>,
}

impl ListReader {
    pub(crate) fn new(flags: StatedRules) -> ListReader {
        ListReader { heading: Heading::new(flags.into()), note: None }
    }

    /// The flags, with the rules that the comments so far have named.
    pub(crate) fn context(&self) -> Context {
        self.heading.context
    }

    /// `None` for a line that is blank, a comment or a row of empty cells.
    pub(crate) fn read(&mut self, line: &str) -> Option<Result<Reading, PositionError>> {
        self.read_line(line).map_err(|cause| self.heading.context.error(cause)).transpose()
    }

    fn read_line(&mut self, line: &str) -> Result<Option<Reading>, Unreadable> {
        let (text, comment) = line.split_once('#').unwrap_or((line, ""));
        // It would pass for a comment, and the cells before it for the whole line.
        let errors = ["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"];
        if let Some(error) = errors.iter().find(|&error| comment.starts_with(error)) {
            refuse!("a cell holds the spreadsheet's error #{error}");
        }
        if is_blank(text) {
            if let Some(rules) = self.heading.read(comment) {
                self.note = Some(format!("a comment above sets the rules to {rules}"));
            }
            return Ok(None);
        }
        if text.trim_end().ends_with('{') {
            let fault = "each JSON object must be on one line, as 'jq -c' writes it";
            self.heading.fault = Some(fault.into());
        }
        let context = self.heading.context()?;
        let text = text.trim();
        let width = context.usual_start().map_or(0, |start| start.width());
        // A list cannot wait for the rest of a drawing: its writer may be waiting for an answer.
        match position_or_game(text, &context) {
            Err(cause) if may_be_drawn(text, width) => refuse!(
                "{cause}; a list has one position a line, so give a drawn board as one quoted argument"
            ),
            reading => reading.map(|Reading { game, note }| {
                let notes = self.note.take().into_iter().chain(note);
                Some(Reading { game, note: notes.reduce(|one, other| format!("{one}; {other}")) })
            }),
        }
    }
}

/// A line of a list without its `#` comment, or `None` if nothing else is on it.
pub(crate) fn without_comment(line: &str) -> Option<&str> {
    line.split('#').next().map(str::trim).filter(|text| !text.is_empty())
}

/// Whether the line looks like a border, a row, or two stores far apart.
fn may_be_drawn(line: &str, width: usize) -> bool {
    let count = line.split_whitespace().count();
    line.contains(['|', '+', '│', '─'])
        || (!line.contains(char::is_alphabetic)
            && (count == width || (count == 2 && line.contains("  "))))
}
