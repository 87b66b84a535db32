//! When two spellings of a player's name are the same name.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::records::Record;

/// Without outer white space or marks of no width, and in Unicode's form NFC: none of it can be seen.
pub(crate) fn normal_form(name: &str) -> String {
    let unseen = ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];
    name.replace(unseen, "").trim().nfc().collect()
}

/// Puts the players' and the match's names in their normal form.
pub(super) fn normalise(record: &mut Record) {
    let players = record.players.iter_mut().map(|player| &mut player.name);
    let engines = record.settings.iter_mut().flat_map(|settings| &mut settings.engines);
    players.chain(engines).for_each(|name| *name = normal_form(name));
}

/// A warning for each set of names that may be one player's, typed in several ways.
pub(crate) fn lookalikes<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut sets = BTreeMap::<String, Vec<String>>::new();
    for name in names {
        let folded = name.nfkc().flat_map(char::to_uppercase).filter(|c| !c.is_whitespace());
        sets.entry(folded.collect()).or_default().push(format!("'{name}'"));
    }
    let warning = |set: Vec<String>| {
        let names = set.join(" and ");
        format!("{names} differ only in case or spacing, and count as different players.")
    };
    sets.into_values().filter(|set| set.len() > 1).map(warning).collect()
}
