//! Telling records from positions, and one position from several.

use crate::cli::input_file::is_file;
use crate::notation;
use crate::rules::StatedRules;

/// Whether a file's first line is a record, or opens an array or an indented object of them.
pub(super) fn begins_records(line: &str) -> bool {
    let line = line.trim();
    ["{", "["].contains(&line) || (line.starts_with(['{', '[']) && line.contains(r#""players""#))
}

/// Whether the arguments are the words of one position that was typed without quotes.
pub(super) fn is_one_position(words: &[String], flags: StatedRules) -> bool {
    let is_keyword = |word: &str| ["position", "fen", "moves"].contains(&&*word.to_lowercase());
    let is_fragment = |word: &str| !is_file(word) && notation::read(word, flags).is_err();
    let joined = notation::read(&words.join(" "), flags);
    let goes_on = |word: &String| word.starts_with([',', ';']) || word.ends_with([',', ';']);
    words.iter().any(|word| is_keyword(word))
        || (are_bare_words(words) && words.iter().any(goes_on))
        || joined.is_ok_and(|whole| {
            let is_board =
                whole.note.is_some() && words.iter().all(|word| word.parse::<u32>().is_ok());
            is_board || words.iter().any(|word| is_fragment(word))
        })
}

/// Whether arguments that are each a position would also be one together, as in `3 6`.
pub(super) fn could_be_one_position(words: &[String], flags: StatedRules) -> bool {
    words.len() > 1 && are_bare_words(words) && notation::read(&words.join(" "), flags).is_ok()
}

fn are_bare_words(words: &[String]) -> bool {
    words.iter().all(|word| !word.contains([' ', '/']) && !is_file(word))
}
