//! A comment that names rules, as `sower openings` writes one. It holds for the lines below it.

use super::context::Context;
use super::error::{Unreadable, refuse};
use super::tokens::in_ascii;
use crate::rules::{Rules, StatedRules};

pub(super) struct Heading {
    pub context: Context,
    /// Why the rules of the lines that follow cannot be known.
    pub fault: Option<String>,
}

impl Heading {
    pub(super) fn new(mut context: Context) -> Heading {
        context.is_list = true;
        Heading { context, fault: None }
    }

    /// Takes a comment that has a line to itself. Returns the rules, if it changes them.
    pub(super) fn read(&mut self, comment: &str) -> Option<Rules> {
        let before = self.context.rules().ok();
        match StatedRules::from_description(&in_ascii(comment).replace('"', "")) {
            Ok(Some(named)) => (self.context.named, self.fault) = (named, None),
            Ok(None) => {}
            Err(why) => self.fault = Some(format!("a comment above gives rules, but {why}")),
        }
        self.context.rules().ok().filter(|&rules| Some(rules) != before)
    }

    pub(super) fn context(&self) -> Result<Context, Unreadable> {
        match &self.fault {
            Some(fault) => refuse!("{fault}"),
            None => Ok(self.context),
        }
    }
}

/// Whether a line holds nothing, or is a spreadsheet's row of empty cells.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|mark| mark.is_whitespace() || ",;\"".contains(mark))
}
