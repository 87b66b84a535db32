//! The games that a subcommand is given: in files, in a pipe or as arguments, and in any form.

use std::io::Cursor;
use std::path::Path;

use anyhow::anyhow;

use super::input_file::{is_file, open, say};
use crate::records::{Games, Record};
use crate::rules::{StatedRules, excerpt};

/// The games of one input, with the name to give it in a message.
pub(super) struct GameInput {
    pub name: String,
    pub games: Games<'static>,
}

impl GameInput {
    /// `input` is a file, `-` for stdin, or the text of a game.
    pub(super) fn open(input: &Path, flags: StatedRules) -> anyhow::Result<GameInput> {
        let typed = |text: &str| Games::new(Cursor::new(text.to_owned()), flags);
        // `1.A` looks like the name of a missing file, and a missing `games` like a bad move.
        let is_typed = |text: &&str| {
            let is_word = !text.contains(|mark: char| mark.is_whitespace() || mark == ',');
            let may_be_a_name =
                is_word && (is_file(text) || text.contains(std::path::is_separator));
            !(*text == "-" || input.exists())
                && (!may_be_a_name || typed(text).next().is_some_and(|game| game.is_ok()))
        };
        let Some(text) = input.to_str().filter(is_typed) else {
            let (name, lines) = open(input)?;
            return Ok(GameInput { name, games: Games::from_lines(lines, flags) });
        };
        let name = match text.contains(|mark: char| mark.is_whitespace() || mark == ',') {
            false if typed(text).any(|game| game.is_err()) => {
                format!("'{}' is no file", excerpt(text))
            }
            _ => format!("'{}'", excerpt(text)),
        };
        Ok(GameInput { name, games: typed(text) })
    }

    /// Tells how the latest game was read, where that was not plain.
    pub(super) fn say_notes(&self, latest: &Record) {
        for note in self.games.notes() {
            say(&format!("note: {}: game {}: {note}", self.name, latest.game));
        }
    }

    pub(super) fn warn_if_cut_short(&self) {
        if let Some(line) = self.games.torn_line() {
            say(&format!("warning: {}: line {line} is cut short, so left out", self.name));
        }
    }
}

/// Reads on past a game that is refused, and fails for it at the end.
pub(super) struct GameInputs {
    flags: StatedRules,
    has_read_a_game: bool,
    /// The earlier ones have been printed.
    last_refusal: Option<anyhow::Error>,
}

impl GameInputs {
    pub(super) fn new(flags: StatedRules) -> GameInputs {
        GameInputs { flags, has_read_a_game: false, last_refusal: None }
    }

    /// Fails at once if the file is missing or damaged, or if `visit` fails.
    pub(super) fn for_each(
        &mut self,
        input: impl AsRef<Path>,
        mut visit: impl FnMut(Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut input = GameInput::open(input.as_ref(), self.flags)?;
        while let Some(game) = input.games.next() {
            match game {
                Ok(record) => {
                    input.say_notes(&record);
                    self.has_read_a_game = true;
                    visit(record)?;
                }
                Err(error) => {
                    if let Some(earlier) =
                        self.last_refusal.replace(anyhow!("{}: {error}", input.name))
                    {
                        say(&format!("error: {earlier}"));
                    }
                    if !error.concerns_one_game() {
                        return self.finish();
                    }
                }
            }
        }
        input.warn_if_cut_short();
        Ok(())
    }

    /// Fails if every game was refused, so that no empty result is printed for them.
    pub(super) fn check_any_was_read(&mut self) -> anyhow::Result<()> {
        if self.has_read_a_game { Ok(()) } else { self.finish() }
    }

    /// Fails if a game was left out. Call it once the result is printed.
    pub(super) fn finish(&mut self) -> anyhow::Result<()> {
        self.last_refusal.take().map_or(Ok(()), Err)
    }
}
