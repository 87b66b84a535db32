//! Pasted text as numbers and words, with the punctuation between them reduced to its strength.

use super::Unreadable;
use crate::rules::{Side, excerpt};

/// What stands before a token. Of several marks the strongest, which is the last here, counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Comma,
    CommaAndSpace,
    /// A tab or semicolon, as between a spreadsheet's cells.
    Cell,
    Arrow,
    Newline,
    /// A bracket, quotation mark or bar.
    Bracket,
    Slash,
    /// The `<` that opens a KGP board.
    Angle,
}

/// What is written directly after a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suffix {
    None,
    Nki,
    /// `4.` is a move's number or a float.
    Dot,
    /// `8:` begins a setup move.
    Colon,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub gap: Gap,
    /// In lower case, and without the suffix.
    pub text: String,
    pub suffix: Suffix,
}

impl Token {
    /// One too large to hold saturates, so that the limits refuse it by name.
    pub(super) fn number(&self) -> Option<u32> {
        is_number(&self.text).then(|| self.text.parse().unwrap_or(u32::MAX))
    }

    pub(super) fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.text.as_str())
    }

    pub(super) fn side(&self) -> Option<Side> {
        match self.text.as_str() {
            "s" | "south" | "p1" => Some(Side::South),
            "n" | "north" | "p2" => Some(Side::North),
            _ => None,
        }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The ASCII that a phone's keyboard or a word processor replaced.
fn plain(character: char) -> char {
    let shifted = |zero: char, to: u8| char::from(to + (character as u32 - zero as u32) as u8);
    match character {
        '！'..='～' => shifted('！', b'!').to_ascii_lowercase(),
        '٠'..='٩' => shifted('٠', b'0'),
        '۰'..='۹' => shifted('۰', b'0'),
        '‘'..='‟' | '«' | '»' | '′' | '″' | '´' | '`' | '「'..='】' => '"',
        '‐'..='―' | '−' => '-',
        '→' | '⇒' | '⟶' | '➔' | '➜' | '➡' | '›' => '>',
        '、' | '،' => ',',
        '⁄' | '∕' => '/',
        '\r' => '\n',
        '\t' | '\n' => character,
        // Marks of no width: joiners, writing directions, emoji styles and byte order.
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => ' ',
        '\u{fe0f}' | '\u{feff}' | '_' | '!' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character.to_ascii_lowercase(),
    }
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, Unreadable> {
    let text: String = text.chars().map(plain).collect();
    // South's turn, and NumPy's 4.0e+00.
    let text = text.replace("th's", "th").replace("th\"s", "th").replace("e+", "e");
    let in_word = |character: char| character.is_alphanumeric() || character == '.';
    let (mut rest, mut tokens) = (text.as_str(), Vec::<Token>::new());
    loop {
        let (marks, after) = rest.split_at(rest.find(in_word).unwrap_or(rest.len()));
        let (word, after) = after.split_at(after.find(|c| !in_word(c)).unwrap_or(after.len()));
        let gap = gap(marks)?;
        let last_number = tokens.last_mut().filter(|last| last.number().is_some());
        let token = token(gap, word);
        if token.number().is_some() {
            if marks.ends_with('-') && (last_number.is_none() || marks != "-") {
                return Err(Unreadable::Other(format!("'-{}' is negative", excerpt(word))));
            }
            if last_number.is_some() && marks.matches([',', ';']).count() > 1 {
                return Err(Unreadable::Other(format!(
                    "a number is missing before {}",
                    excerpt(word)
                )));
            }
        }
        if let Some(last) = last_number.filter(|_| marks.trim_start().starts_with(':')) {
            last.suffix = Suffix::Colon;
        }
        match word {
            "" => return Ok(tokens),
            "." if after.trim().is_empty() => {}
            _ => tokens.push(token),
        }
        rest = after;
    }
}

fn gap(marks: &str) -> Result<Gap, Unreadable> {
    marks.chars().try_fold(Gap::Space, |strongest, mark| {
        Ok(strongest.max(match mark {
            ' ' | ':' | '=' => Gap::Space,
            ',' if marks == "," => Gap::Comma,
            ',' => Gap::CommaAndSpace,
            '\t' | ';' => Gap::Cell,
            '-' | '>' => Gap::Arrow,
            '\n' => Gap::Newline,
            '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '|' => Gap::Bracket,
            '/' => Gap::Slash,
            '<' => Gap::Angle,
            _ => {
                let mark = excerpt(&mark.to_string());
                return Err(Unreadable::Other(format!("'{mark}' is no part of a position")));
            }
        }))
    })
}

fn token(gap: Gap, word: &str) -> Token {
    let is_float =
        word.starts_with(|c: char| c.is_ascii_digit()) && !is_number(word.trim_end_matches('.'));
    if let Some(whole) = word.parse::<f64>().ok().filter(|float| is_float && float.fract() == 0.0) {
        return Token { gap, text: (whole as u32).to_string(), suffix: Suffix::None };
    }
    let (digits, tail) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let (text, suffix) = match tail {
        _ if digits.is_empty() => (word.strip_suffix('.').unwrap_or(word), Suffix::None),
        "n" => (digits, Suffix::Nki),
        "." => (digits, Suffix::Dot),
        _ => (word, Suffix::None),
    };
    Token { gap, text: if text.is_empty() { word } else { text }.into(), suffix }
}

/// Drops the words that Python, NumPy and the like put round a list, and those of plain speech.
pub(super) fn without_filler(tokens: Vec<Token>) -> Vec<Token> {
    const FILLER: &[&str] = &["array", "tensor", "list", "tuple", "vec", "dtype"];
    const SPEECH: &[&str] = &["then", "and"];
    let mut gap = Gap::Space;
    let kept = tokens.into_iter().enumerate().filter_map(|(index, token)| {
        gap = gap.max(token.gap);
        let name = token.text.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_filler = token.is(FILLER)
            || token.is(SPEECH)
            || (index == 0 && token.is(&["position"]))
            || ["int", "uint", "float"].contains(&name)
            || ["np.", "numpy.", "torch."].iter().any(|module| name.starts_with(module));
        (!is_filler).then(|| Token { gap: std::mem::replace(&mut gap, Gap::Space), ..token })
    });
    kept.collect()
}
