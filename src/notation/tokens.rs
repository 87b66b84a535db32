//! Splits pasted text into numbers and words, each with the kind of separator before it.

use super::error::{Unreadable, refuse};
use crate::rules::{Mark, Side, excerpt};

/// A separator. Where several marks stand together, the one that is last here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Comma,
    CommaAndSpace,
    /// A tab or semicolon, as between a spreadsheet's cells.
    Cell,
    /// A hyphen or an arrow.
    Dash,
    Newline,
    /// A quotation mark, or a bracket beside a comma, as in a nested list.
    Bracket,
    /// A bar, or a bracket with no comma, as around a drawn pit.
    Border,
    Slash,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub gap: Gap,
    /// A number keeps the mark after it: `7n` is nki, and `8:` begins a setup.
    pub text: String,
    /// A full stop follows, which makes it a float or the number of a turn.
    pub is_dotted: bool,
}

impl Token {
    pub(super) fn new(gap: Gap, word: &str) -> Token {
        let is_float = word.starts_with(char::is_numeric) && word.contains(['.', 'e', 'E']);
        let whole = word.parse::<f64>().ok().filter(|float| is_float && float.fract() == 0.0);
        let text = whole.map_or(word.trim_end_matches('.').into(), |it| (it as u32).to_string());
        Token { gap, text, is_dotted: word.ends_with('.') }
    }

    pub(super) fn number(&self) -> Option<u32> {
        number(&self.text)
    }

    /// A number, perhaps with the letter of a marked pit.
    pub(super) fn seeds(&self) -> Option<u32> {
        number(self.text.strip_suffix(|it| Mark::of_letter(it).is_some()).unwrap_or(&self.text))
    }

    pub(super) fn is(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(&self.text))
    }

    pub(super) fn side(&self) -> Option<Side> {
        let names = [["s", "south"], ["n", "north"]];
        Side::BOTH.into_iter().find(|side| self.is(&names[side.index()]))
    }
}

/// One too large to hold saturates, so that the limits refuse it by name.
fn number(text: &str) -> Option<u32> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| text.parse().unwrap_or(u32::MAX))
}

/// Puts back the ASCII that a phone's keyboard or a word processor replaced.
pub(super) fn in_ascii(text: &str) -> String {
    let plain = |character| match character {
        '\'' | '`' | '‘'..='‟' => '"',
        '‐'..='―' | '−' => '-',
        '→' => '>',
        '│' | '┃' | '║' => '|',
        '\r' => '\n',
        '\t' | '\n' => character,
        // Marks of no width: joiners, writing directions and byte order.
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    // An apostrophe is a quotation mark by now: "South's turn".
    text.chars().map(plain).collect::<String>().replace("th\"s", "th")
}

/// Whether the numbers count up or down as those of pits or columns do, which would pass for seeds.
pub(super) fn is_numbering(line: &[Token]) -> bool {
    let numbers = || line.iter().filter_map(Token::number);
    let counts = [0, 1].map(|first| first..first + line.len() as u32);
    counts.into_iter().any(|count| numbers().eq(count.clone()) || numbers().rev().eq(count))
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, Unreadable> {
    // NumPy writes `4.0e+00`.
    let text = text.replace("e+", "e").replace("E+", "e");
    let in_word = |character: char| character.is_alphanumeric() || character == '.';
    let (mut rest, mut tokens, mut skipped) = (&*text, Vec::<Token>::new(), Gap::Space);
    while !rest.is_empty() {
        let (marks, after) = rest.split_at(rest.find(in_word).unwrap_or(rest.len()));
        let (word, after) = after.split_at(after.find(|c| !in_word(c)).unwrap_or(after.len()));
        let mut token = Token::new(gap(marks)?.max(skipped), word);
        if token.number().is_some() {
            let follows_seeds = tokens.last().is_some_and(|last| last.seeds().is_some());
            if marks.ends_with('-') && !(follows_seeds && marks == "-") {
                refuse!("'-{}' is negative", excerpt(word));
            } else if follows_seeds && marks.matches([',', ';', '|']).count() > 1 {
                refuse!("a number is missing before {}", excerpt(word));
            }
            token.text.extend(after.trim_start().starts_with(':').then_some(':'));
        }
        let is_skipped = is_filler(&token) || (tokens.is_empty() && token.is(&["position"]));
        (rest, skipped) = (after, if is_skipped { token.gap } else { Gap::Space });
        tokens.extend((!is_skipped).then_some(token));
    }
    Ok(tokens)
}

fn gap(marks: &str) -> Result<Gap, Unreadable> {
    let (mut strongest, has_comma) = (Gap::Space, marks.contains(','));
    for mark in marks.chars() {
        strongest = strongest.max(match mark {
            ' ' | ':' | '=' => Gap::Space,
            ',' if marks == "," => Gap::Comma,
            ',' => Gap::CommaAndSpace,
            '\t' | ';' => Gap::Cell,
            '-' | '>' => Gap::Dash,
            '\n' => Gap::Newline,
            '[' | ']' | '(' | ')' | '{' | '}' | '|' if !has_comma => Gap::Border,
            '[' | ']' | '(' | ')' | '{' | '}' | '|' | '"' => Gap::Bracket,
            '/' => Gap::Slash,
            _ => refuse!("'{}' is no part of a position", excerpt(&mark.to_string())),
        });
    }
    Ok(strongest)
}

/// A word that NumPy puts round a list.
fn is_filler(token: &Token) -> bool {
    let name = token.text.trim_start_matches("np.").trim_end_matches(char::is_numeric);
    token.text.is_empty() || ["array", "dtype", "int", "uint", "float"].contains(&name)
}
