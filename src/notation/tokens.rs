//! Splits pasted text into numbers and words, each with the kind of separator before it.

use super::error::Unreadable;
use crate::rules::{Side, excerpt};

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
    /// A number keeps the mark after it: `7n` is nki, `8:` begins a setup, and `1.` numbers a turn.
    pub text: String,
}

impl Token {
    pub(super) fn number(&self) -> Option<u32> {
        number(&self.text)
    }

    /// A number, perhaps marked as nki.
    pub(super) fn seeds(&self) -> Option<u32> {
        number(self.text.strip_suffix(['n', 'N']).unwrap_or(&self.text))
    }

    pub(super) fn is(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(&self.text))
    }

    pub(super) fn side(&self) -> Option<Side> {
        let names = [["s", "south", "p1"], ["n", "north", "p2"]];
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
    let plain = |character: char| {
        let shifted = |zero: char, to: u8| char::from(to + (character as u32 - zero as u32) as u8);
        match character {
            '！'..='～' => shifted('！', b'!'),
            '٠'..='٩' => shifted('٠', b'0'),
            '۰'..='۹' => shifted('۰', b'0'),
            '\'' | '‘'..='‟' | '«' | '»' | '′' | '″' | '´' | '`' | '「'..='】' => '"',
            '‐'..='―' | '−' => '-',
            '→' | '⇒' | '⟶' | '➔' | '➜' | '➡' | '›' => '>',
            '、' | '،' => ',',
            '⁄' | '∕' => '/',
            '│' | '┃' | '║' | '¦' => '|',
            '\r' => '\n',
            '\t' | '\n' => character,
            // Marks of no width: joiners, writing directions, emoji styles and byte order.
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => ' ',
            '\u{fe0f}' | '\u{feff}' | '_' | '!' => ' ',
            _ if character.is_whitespace() => ' ',
            _ => character,
        }
    };
    // An apostrophe is a quotation mark by now: "South's turn".
    text.chars().map(plain).collect::<String>().replace("th\"s", "th")
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, Unreadable> {
    // A declaration such as `int[] b =` says nothing, and NumPy writes `4.0e+00`.
    let declared = text.split_once('=').filter(|(name, list)| {
        list.trim_start().starts_with(['[', '(', '{'])
            && !["south", "north", "move", "/", ","]
                .iter()
                .any(|it| name.to_lowercase().contains(it))
    });
    let text = declared.map_or(text, |(_, list)| list).replace("e+", "e").replace("E+", "e");
    let in_word = |character: char| character.is_alphanumeric() || character == '.';
    let (mut rest, mut tokens) = (text.trim_end().trim_end_matches('.'), Vec::<Token>::new());
    let mut skipped = Gap::Space;
    while !rest.is_empty() {
        let (marks, after) = rest.split_at(rest.find(in_word).unwrap_or(rest.len()));
        let (word, after) = after.split_at(after.find(|c| !in_word(c)).unwrap_or(after.len()));
        let mut token = Token { gap: gap(marks)?.max(skipped), text: whole_number(word) };
        if token.number().is_some() {
            check_marks(marks, word, tokens.last().is_some_and(|last| last.seeds().is_some()))?;
            token.text.extend(after.trim_start().starts_with(':').then_some(':'));
        }
        let is_skipped = is_filler(word) || (tokens.is_empty() && token.is(&["position"]));
        (rest, skipped) = (after, if is_skipped { token.gap } else { Gap::Space });
        tokens.extend((!is_skipped).then_some(token));
    }
    // In `[3. 6.]` the full stops mark floats, and in `1. 3 6 2. 5` the numbers of turns.
    let is_dotted = |token: &Token| token.text.ends_with('.');
    let numbers: Vec<_> =
        tokens.iter().filter(|it| it.text.starts_with(char::is_numeric)).collect();
    let are_floats = numbers.iter().rev().skip(1).all(|token| is_dotted(token))
        && (numbers.len() > 2 || numbers.last().is_some_and(|token| is_dotted(token)));
    for token in tokens.iter_mut().filter(|token| are_floats && is_dotted(token)) {
        token.text.pop();
    }
    Ok(tokens)
}

fn check_marks(marks: &str, number: &str, follows_a_number: bool) -> Result<(), Unreadable> {
    let number = excerpt(number);
    Err(Unreadable::Other(match follows_a_number {
        _ if marks.ends_with('-') && !(follows_a_number && marks == "-") => {
            format!("'-{number}' is negative")
        }
        true if marks.matches([',', ';']).count() > 1 => {
            format!("a number is missing before {number}")
        }
        true if marks.matches('|').count() > 1 => "a drawn board needs its three lines".into(),
        _ => return Ok(()),
    }))
}

fn gap(marks: &str) -> Result<Gap, Unreadable> {
    marks
        .chars()
        .try_fold(Gap::Space, |strongest, mark| {
            Ok(strongest.max(match mark {
                ' ' | ':' | '=' => Gap::Space,
                ',' if marks == "," => Gap::Comma,
                ',' => Gap::CommaAndSpace,
                '\t' | ';' => Gap::Cell,
                '-' | '>' => Gap::Dash,
                '\n' => Gap::Newline,
                '"' => Gap::Bracket,
                '[' | ']' | '(' | ')' | '{' | '}' | '|' => Gap::Border,
                '/' => Gap::Slash,
                _ => {
                    let mark = excerpt(&mark.to_string());
                    return Err(Unreadable::Other(format!("'{mark}' is no part of a position")));
                }
            }))
        })
        .map(|gap| if gap == Gap::Border && marks.contains(',') { Gap::Bracket } else { gap })
}

/// `4.0` and `4.0e00` are `4`.
fn whole_number(word: &str) -> String {
    let is_float = word.starts_with(char::is_numeric) && word.trim_end_matches('.').contains('.');
    let whole = word.parse::<f64>().ok().filter(|float| is_float && float.fract() == 0.0);
    whole.map_or(word.into(), |whole| (whole as u32).to_string())
}

/// A word that Python, NumPy and the like put round a list, or one of plain speech.
fn is_filler(word: &str) -> bool {
    const FILLER: [&str; 9] =
        ["array", "tensor", "list", "tuple", "vec", "dtype", "int", "uint", "float"];
    let word = word.to_ascii_lowercase();
    FILLER.contains(&word.trim_end_matches(char::is_numeric))
        || ["then", "and", ".", ""].contains(&&*word)
        || ["np.", "numpy.", "torch."].iter().any(|module| word.starts_with(module))
}
