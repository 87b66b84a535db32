//! UCI's rule for a word that is not known: skip it, and read the rest of the line.
//!
//! A move list is the exception, since without one of its moves it is another position.

use super::types::Command;
use crate::rules::Move;

#[rustfmt::skip]
const UCI_COMMANDS: &[&str] = &[
    "uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop",
    "ponderhit", "quit",
];
/// These are common words, so they count only at the start of a line.
const OWN_COMMANDS: &[&str] = &["ugi", "uginewgame", "moves", "advice", "query", "d", "help"];

/// A line, split into the words that form a command and those that are skipped.
#[derive(Debug, Default)]
pub(crate) struct FilteredLine {
    pub known: String,
    pub skipped: String,
}

impl FilteredLine {
    pub(crate) fn new(line: &str) -> FilteredLine {
        let mut filtered = FilteredLine::default();
        let words: Vec<_> = line.split_whitespace().collect();
        if is_command(line) || words.first().is_some_and(|first| is(first, OWN_COMMANDS)) {
            return FilteredLine { known: line.into(), ..filtered };
        }
        let [command, arguments @ ..] = filtered.skip_until(&words, |word| is(word, UCI_COMMANDS))
        else {
            return filtered;
        };
        filtered.keep(&[command]);
        match command.to_ascii_lowercase().as_str() {
            "go" => filtered.limits(arguments),
            "position" => filtered.position(arguments),
            "setoption" => {
                // A value keeps its spaces.
                if let [name, ..] = filtered.skip_until(arguments, |word| is(word, &["name"])) {
                    filtered.keep(&[&line[name.as_ptr().addr() - line.as_ptr().addr()..]]);
                }
            }
            "register" => {}
            "debug" if arguments.first().is_some_and(|word| is(word, &["on", "off"])) => {
                filtered.skip(&arguments[1..]);
            }
            _ => filtered.skip(arguments),
        }
        filtered
    }

    fn keep(&mut self, words: &[&str]) {
        self.known.extend(words.iter().flat_map(|word| [" ", word]));
    }

    fn skip(&mut self, words: &[&str]) {
        self.skipped.extend(words.iter().flat_map(|word| [" ", word]));
    }

    fn skip_until<'a, 'b>(
        &mut self,
        words: &'b [&'a str],
        is_wanted: impl Fn(&str) -> bool,
    ) -> &'b [&'a str] {
        let (skipped, rest) = words.split_at(words.iter().take_while(|w| !is_wanted(w)).count());
        self.skip(skipped);
        rest
    }

    /// A limit whose value is unusable is skipped with it, so that a move is still found.
    fn limits(&mut self, mut words: &[&str]) {
        if let [perft, _, rest @ ..] = words
            && is(perft, &["perft"])
        {
            self.keep(&words[..2]);
            return self.skip(rest);
        }
        while let [name, values @ ..] = words {
            let is_limit = |value: &str| is_command(&format!("go {name} {value}"));
            let taken = match values {
                _ if is(name, &["perft"]) => 0,
                _ if is(name, &["searchmoves"]) => {
                    let moves =
                        values.iter().take_while(|value| value.parse::<Move>().is_ok()).count();
                    moves + usize::from(moves > 0)
                }
                _ if is_limit("") => 1,
                [value, ..] if is_limit(value) => 2,
                _ => 0,
            };
            if taken == 0 {
                self.skip(&[name]);
            }
            self.keep(&words[..taken]);
            words = &words[taken.max(1)..];
        }
    }

    fn position(&mut self, words: &[&str]) {
        let matters = |word: &str| {
            is(word, &["startpos", "fen", "moves", "swap"])
                || !word.chars().all(char::is_alphabetic)
        };
        match self.skip_until(words, matters) {
            [start, rest @ ..] if is(start, &["startpos"]) => {
                self.keep(&[start]);
                let moves = self.skip_until(rest, matters);
                self.keep(moves);
            }
            rest => self.keep(rest),
        }
    }
}

fn is(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

fn is_command(line: &str) -> bool {
    Command::parse(line).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_known_is_kept() {
        for (line, known, skipped) in [
            ("joho debug on", "debug", "joho"),
            ("xboard protover 2", "", "xboard protover 2"),
            ("stop now", "stop", "now"),
            (
                "go x 7 depth 3 nodes -1 ponder movetime",
                "go depth 3 ponder",
                "x 7 nodes -1 movetime",
            ),
            ("go searchmoves 1 2 e2e4 3 depth 1", "go searchmoves 1 2 depth 1", "e2e4 3"),
            ("go searchmoves 0000", "go", "searchmoves 0000"),
            ("position x startpos y moves 3 z", "position startpos moves 3 z", "x y"),
            ("x setoption y name A value b  c", "setoption name A value b  c", "x y"),
            ("query go", "query go", ""),
        ] {
            let filtered = FilteredLine::new(line);
            assert_eq!((filtered.known.trim(), filtered.skipped.trim()), (known, skipped));
        }
    }
}
