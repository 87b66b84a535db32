//! A position together with the way to tell an engine about it.

use std::fmt::{self, Write};

use crate::rules::{FenError, IllegalMove, Move, ParseMoveError, Position, Rules};

/// Why a line is no position.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PathError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Malformed(#[from] ParseMoveError),
    #[error("move {number}, {played}, is illegal: {cause}")]
    Illegal { number: usize, played: Move, cause: IllegalMove },
}

/// A start and the legal moves since. It displays as the arguments of a `position` command.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    position: Position,
    command: String,
    length: usize,
}

const KEYWORD: &str = "position ";

impl Path {
    pub(crate) fn startpos(rules: Rules) -> Path {
        Path { position: Position::start(rules), command: format!("{KEYWORD}startpos"), length: 0 }
    }

    /// Starts from a FEN, unless `startpos` will do: not every engine reads FENs.
    pub(crate) fn from_position(position: Position) -> Path {
        if position == Position::start(position.rules()) {
            return Path::startpos(position.rules());
        }
        Path { position, command: format!("{KEYWORD}fen {position}"), length: 0 }
    }

    /// Reads a FEN, a list of moves from the start, or both as in a `position` command, whose
    /// keywords are all optional.
    pub(crate) fn parse(text: &str, rules: Rules) -> Result<Path, PathError> {
        let mut words = text.split_whitespace().peekable();
        let mut skip = |keyword| words.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some();
        skip("position");
        let named_fen = skip("fen");
        let from_start = skip("startpos") || !(named_fen || text.contains('/'));
        let is_moves = |word: &&str| word.eq_ignore_ascii_case("moves");
        let mut path = if from_start {
            Path::startpos(rules)
        } else {
            let fen: Vec<_> = words.by_ref().take_while(|word| !is_moves(word)).collect();
            Path::from_position(Position::from_fen(&fen.join(" "), rules)?)
        };
        for (number, word) in (1..).zip(words.filter(|word| !is_moves(word))) {
            let played = word.parse()?;
            let legality = path.position.check(played);
            legality.map_err(|cause| PathError::Illegal { number, played, cause })?;
            path.push(played);
        }
        Ok(path)
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn push(&mut self, legal: Move) {
        self.position = self.position.after(legal);
        let keyword = if self.length == 0 { " moves" } else { "" };
        let _ = write!(self.command, "{keyword} {legal}");
        self.length += 1;
    }

    /// Where the moves lead.
    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// The number of moves.
    pub(crate) fn length(&self) -> usize {
        self.length
    }

    /// The `position` command.
    pub(crate) fn command(&self) -> &str {
        &self.command
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.command[KEYWORD.len()..])
    }
}

/// A line of a list of positions without its `#` comment, or `None` if nothing else is on it.
pub(crate) fn without_comment(line: &str) -> Option<&str> {
    line.split('#').next().map(str::trim).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        let path = Path::parse(text, Rules::default());
        path.map(|path| path.to_string()).map_err(|error| error.to_string())
    }

    #[test]
    fn every_way_to_write_a_position_is_read() {
        for text in [
            "3 6",
            "moves\t3  6",
            "StartPos Moves 3 6",
            "position fen startpos moves 3 moves 6",
            "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s moves 3 6",
        ] {
            assert_eq!(read(text).unwrap(), "startpos moves 3 6");
        }
        assert_eq!(read("1, 2 / 3, 4").unwrap(), "fen 1,2/3,4 0 0 s");
        assert_eq!(
            read("position FEN 1,2/3,4 0 0 N moves 1").unwrap(),
            "fen 1,2/3,4 0 0 n moves 1"
        );
    }

    #[test]
    fn a_refusal_names_its_cause() {
        assert_eq!(read("3 3").unwrap_err(), "move 2, 3, is illegal: South's pit 3 is empty");
        assert!(read("3 e4").unwrap_err().starts_with("'e4' is not a move"));
        assert!(read("1,2/3").unwrap_err().contains("equal rows"));
    }
}
