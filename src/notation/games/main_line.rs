//! Drops comments and variations from a game's text, a line at a time.

use super::super::error::{Unreadable, refuse};
use super::super::tokens::in_ascii;

/// Which comment or variations are open at the end of the lines so far.
#[derive(Default)]
pub(super) struct MainLine {
    in_comment: bool,
    variations: usize,
}

impl MainLine {
    pub(super) fn is_interrupted(&self) -> bool {
        self.in_comment || self.variations > 0
    }

    pub(super) fn check_closed(&self) -> Result<(), Unreadable> {
        match (self.in_comment, self.variations) {
            (true, _) => refuse!("a comment is never closed, expected }}"),
            (_, 1..) => refuse!("a variation is never closed, expected )"),
            _ => Ok(()),
        }
    }

    /// What the line adds to the main line. Outside PGN, a semicolon may stand between moves and
    /// round brackets may hold the whole list.
    pub(super) fn of(&mut self, line: &str, is_pgn: bool) -> String {
        let line = in_ascii(line).replace('…', "...");
        let opening = line.split_once('(').map(|(before, _)| before);
        let is_tuple = !is_pgn
            && !self.is_interrupted()
            && opening.is_some_and(|before| !before.contains(char::is_alphanumeric));
        let mut kept = String::new();
        let mut total_end = None;
        for (at, mark) in line.char_indices() {
            let was_interrupted = self.is_interrupted();
            match mark {
                '}' => self.in_comment = false,
                _ if self.in_comment => {}
                '{' => self.in_comment = true,
                '#' => break,
                '%' if at == 0 => break,
                ';' if is_pgn || is_prose(&line[at + 1..]) => break,
                '(' if !was_interrupted && has_total(&line, at) => {
                    total_end = line[at..].find(')').map(|length| at + length);
                    kept.push(mark);
                }
                ')' if total_end == Some(at) => kept.push_str(") "),
                '(' | ')' if is_tuple => kept.push(' '),
                '(' => self.variations += 1,
                ')' if self.variations > 0 => self.variations -= 1,
                // The number of a turn, as in `1) 3 6`.
                ')' => kept.push('.'),
                _ if self.variations > 0 => {}
                _ => kept.push(mark),
            }
            if was_interrupted != self.is_interrupted() {
                kept.push(' ');
            }
        }
        kept
    }
}

/// Whether the bracket at `at` holds a total and not a variation, as in PlayOK's `76(10)`.
fn has_total(line: &str, at: usize) -> bool {
    let (before, after) = (line[..at].bytes().rev(), &line.as_bytes()[at + 1..]);
    let digits = after.iter().take(4).take_while(|it| it.is_ascii_digit()).count();
    before.take(3).take_while(u8::is_ascii_digit).count() == 2
        && (1..=3).contains(&digits)
        && after.get(digits) == Some(&b')')
}

/// Whether what follows a semicolon, up to the next, is words and not a move.
fn is_prose(text: &str) -> bool {
    let text = text.split(';').next().unwrap_or_default().trim_start();
    let is_word = |word: &str| word.len() > 2 && word != "swap";
    text.starts_with(char::is_alphabetic) && text.split(|it: char| !it.is_alphabetic()).any(is_word)
}
