//! Splits a text into its games, a line at a time.
//!
//! A game begins with tags, a board or turn 1, and ends with its result. Without tags, so does a
//! blank line that no turn number follows. Lines of bare moves are one game or several by what is legal.

use std::collections::VecDeque;
use std::mem::take;

use super::super::command::is_only_keywords;
use super::super::context::Context;
use super::super::error::{Unreadable, refuse};
use super::super::heading::{Heading, is_blank};
use super::super::tags::{Tag, Tags};
use super::bare_lines::{self, joined};
use super::main_line::MainLine;
use super::movetext::{has_ending, is_numbered, turn_number};
use super::transcript::{Transcript, begins_with_board};

/// The most bytes in one game's tags and moves.
const GAME_LIMIT: usize = 4 << 20;
/// So many lines of bare moves in a row are taken to be a game each.
const MOST_BARE_LINES: usize = 10_000;

/// Why one game of a text cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("game {number}, line {line}: {cause}")]
pub(crate) struct GameError {
    /// Its place in the text, from 1.
    pub number: u32,
    /// Where it begins.
    line: usize,
    pub(in super::super) cause: Unreadable,
}

impl GameError {
    /// Whether the text was understood as a game, and is refused for its meaning or its rules.
    pub(in super::super) fn concerns_the_whole(&self) -> bool {
        use Unreadable::{Ambiguous, Flag, OtherRules};
        matches!(self.cause, Ambiguous(..) | Flag(_) | OtherRules { .. })
    }
}

/// The lines that have not yet been made into games.
#[derive(Default)]
struct Block {
    first_line: Option<usize>,
    tags: Tags,
    /// Each line's part of the main line, with the line's number.
    lines: Vec<(usize, String)>,
    main_line: MainLine,
    /// Its lines are known to be one game's, since it has turn numbers or began with a board alone.
    is_one_game: bool,
    is_numbered: bool,
    has_ended: bool,
    bytes: usize,
    fault: Option<Unreadable>,
}

impl Block {
    fn is_pgn(&self) -> bool {
        self.is_numbered || !self.tags.is_empty()
    }
}

/// Takes lines with [`push`](Self::push), and gives each game with [`pop`](Self::pop) once it is whole.
pub(crate) struct GameList {
    heading: Heading,
    block: Block,
    follows_blank_line: bool,
    last_line: usize,
    games: u32,
    ready: VecDeque<Result<(u32, Transcript), GameError>>,
}

impl GameList {
    pub(crate) fn new(context: Context) -> GameList {
        let (heading, block, ready) = (Heading::new(context), Block::default(), VecDeque::new());
        GameList { heading, block, follows_blank_line: false, last_line: 0, games: 0, ready }
    }

    /// The next game, with its place in the text.
    pub(crate) fn pop(&mut self) -> Option<Result<(u32, Transcript), GameError>> {
        self.ready.pop_front()
    }

    pub(crate) fn push(&mut self, number: usize, mut line: &str) {
        let follows_blank_line = std::mem::replace(&mut self.follows_blank_line, is_blank(line));
        self.last_line = number;
        let is_interrupted = self.block.main_line.is_interrupted();
        let (before_comment, comment) = line.split_once('#').unwrap_or((line, ""));
        if is_blank(before_comment) && !is_interrupted {
            let mut heading = Heading { context: self.heading.context, fault: None };
            let is_heading = heading.read(comment).is_some() || heading.fault.is_some();
            if is_heading || (comment.is_empty() && !self.block.is_pgn()) {
                self.finish();
            }
            self.heading.read(comment);
            return;
        }
        // A comment may hold anything, but one that is never closed must not swallow the next game.
        while let Some(tag) =
            (follows_blank_line || !is_interrupted).then(|| Tag::take(&mut line)).flatten()
        {
            let block = &self.block;
            if !block.lines.is_empty() || block.tags.has(&tag) || block.main_line.is_interrupted() {
                self.finish();
            }
            if self.has_room(number, tag.length()) {
                let fault = self.block.tags.insert(tag).err();
                self.block.fault = self.block.fault.take().or(fault);
            }
        }
        if line.trim_start().starts_with("{\"version\"") && !is_interrupted {
            return self.refuse_line(number, "", "a record must be in a file of records".into());
        }
        let is_pgn = self.block.is_pgn() || is_numbered(line);
        let moves = self.block.main_line.of(line, is_pgn);
        if !is_blank(&moves) && !is_only_keywords(&moves.replace(['"', ','], " ")) {
            self.push_moves(number, moves, follows_blank_line && !is_interrupted);
        }
        // A pipe's writer may be waiting for the answer.
        if self.block.has_ended && !self.block.main_line.is_interrupted() {
            self.finish();
        }
    }

    /// Stands for a line that cannot be read, which began with `start`.
    pub(crate) fn refuse_line(&mut self, number: usize, start: &str, cause: String) {
        let is_tag = start.starts_with('[');
        if is_tag {
            self.push(number, start);
        } else if !self.block.is_pgn() {
            self.finish();
        }
        self.block.first_line.get_or_insert(number);
        self.block.fault = Some(Unreadable::Other(cause));
        if !self.block.is_pgn() {
            self.finish();
        }
    }

    /// Ends the game that is open. It must be called at the end of the text.
    pub(crate) fn finish(&mut self) {
        let Block { first_line, tags, lines, main_line, is_one_game, fault, .. } =
            take(&mut self.block);
        let fault = fault.or(main_line.check_closed().err());
        let Some(first_line) = first_line.or(fault.as_ref().map(|_| self.last_line)) else {
            return;
        };
        if let Some(fault) = fault {
            self.emit(first_line, Err(fault));
        } else if is_one_game || !tags.is_empty() || lines.len() == 1 {
            self.emit(first_line, self.read(tags, &joined(&lines)));
        } else {
            let games = bare_lines::read(&lines, &|text| self.read(Tags::default(), text));
            games.into_iter().for_each(|(line, game)| self.emit(line, game));
        }
    }

    fn push_moves(&mut self, number: usize, moves: String, begins_paragraph: bool) {
        let (has_board, turn) = (begins_with_board(&moves), turn_number(moves.trim_start()));
        // North's half of turn 1 may have a line of its own: `1... 2`.
        let is_first_turn =
            turn.is_some_and(|(turn, _)| turn == 1) && !moves.trim_start().starts_with("1..");
        let block = &self.block;
        let follows_board = block.is_one_game && block.lines.len() == 1 && !block.is_numbered;
        if block.tags.is_empty()
            && !block.lines.is_empty()
            && (has_board
                || (is_first_turn && !follows_board)
                || (begins_paragraph && turn.is_none()))
        {
            self.finish_before_this_line();
        }
        self.block.is_numbered |= turn.is_some();
        self.block.is_one_game |= turn.is_some();
        self.block.has_ended |= has_ending(&moves);
        let has_room = self.has_room(number, moves.len());
        let is_first = has_room && self.block.lines.is_empty() && !self.block.is_pgn();
        if let Some(Ok(first)) = is_first.then(|| self.read(Tags::default(), &moves)) {
            self.block.is_one_game = first.game.length() == 0;
            self.block.has_ended |= first.game.position().is_over();
        }
        if has_room {
            self.block.lines.push((number, moves));
        }
        let Block { is_one_game, tags, lines, bytes, .. } = &self.block;
        let is_long = lines.len() >= MOST_BARE_LINES || *bytes > GAME_LIMIT / 2;
        self.block.has_ended |= is_long && !is_one_game && tags.is_empty();
    }

    /// The line may have opened a comment, which belongs to the next game.
    fn finish_before_this_line(&mut self) {
        let main_line = take(&mut self.block.main_line);
        self.finish();
        self.block.main_line = main_line;
    }

    /// Counts what a line adds to the open game, and says whether that is still within its limit.
    fn has_room(&mut self, number: usize, bytes: usize) -> bool {
        self.block.first_line.get_or_insert(number);
        self.block.bytes = self.block.bytes.saturating_add(bytes + 1);
        if self.block.bytes > GAME_LIMIT {
            let cause = format!("it is too long, expected at most {GAME_LIMIT} bytes");
            self.block.fault = Some(Unreadable::Other(cause));
        }
        self.block.bytes <= GAME_LIMIT
    }

    fn read(&self, tags: Tags, text: &str) -> Result<Transcript, Unreadable> {
        let transcript = Transcript::read(tags, text, self.heading.context()?)?;
        if transcript.game.length() == 0 && transcript.tags.is_empty() && !begins_with_board(text) {
            refuse!("it has no moves");
        }
        Ok(transcript)
    }

    fn emit(&mut self, line: usize, game: Result<Transcript, Unreadable>) {
        self.games = self.games.saturating_add(1);
        let number = self.games;
        let game = game.map(|game| (number, game));
        self.ready.push_back(game.map_err(|cause| GameError { number, line, cause }));
    }
}
