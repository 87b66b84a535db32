//! The tag pairs at the head of a game in PGN and its kin: `[White "Ann"]`.

use std::collections::BTreeMap;

use super::error::{Unreadable, refuse};
use crate::rules::{Outcome, Side, StatedRules, excerpt};

/// Each side's tag in chess's PGN, in Aualé's files and in PlayStrategy's.
const PLAYERS: [[&str; 3]; 2] = [["white", "south", "p1"], ["black", "north", "p2"]];

/// Values by their names in lower case.
#[derive(Default)]
pub(crate) struct Tags(BTreeMap<String, String>);

pub(super) struct Tag {
    name: String,
    /// `None` if the tag is never closed.
    value: Option<String>,
}

impl Tag {
    /// Takes the tag that `line` begins with, if it begins with one.
    pub(super) fn take(line: &mut &str) -> Option<Tag> {
        let is_quote = |mark| matches!(mark, '"' | '“' | '”');
        let (name, rest) = line.trim_start().strip_prefix('[')?.split_once(is_quote)?;
        let name = name.trim().to_lowercase();
        if !name.starts_with(char::is_alphabetic) || name.contains([' ', ',']) {
            return None;
        }
        let (mut value, mut marks) = (String::new(), rest.chars());
        while let Some(mark) = marks.next() {
            let after = marks.as_str();
            if mark == '\\' && after.starts_with(['\\', '"']) {
                value.extend(marks.next());
            } else if let Some(after) = is_quote(mark).then(|| after.trim_start())
                && let Some(after) = after.strip_prefix(']')
            {
                *line = after;
                return Some(Tag { name, value: Some(value) });
            } else {
                value.push(mark);
            }
        }
        *line = "";
        Some(Tag { name, value: None })
    }

    pub(super) fn length(&self) -> usize {
        self.name.len() + self.value.as_ref().map_or(0, String::len)
    }
}

impl Tags {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn has(&self, tag: &Tag) -> bool {
        self.0.contains_key(&tag.name)
    }

    pub(super) fn insert(&mut self, Tag { name, value }: Tag) -> Result<(), Unreadable> {
        let is_closed = value.is_some();
        self.0.insert(name.clone(), value.unwrap_or_default());
        if !is_closed {
            refuse!("the tag '{}' is not closed, expected \"] on its line", excerpt(&name));
        }
        Ok(())
    }

    /// A value, unless it is one of PGN's ways to say that it is unknown. `name` is in lower case.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim()).filter(|value| !["", "?"].contains(value))
    }

    pub(crate) fn player(&self, side: Side) -> Option<&str> {
        PLAYERS[side.index()].iter().find_map(|name| self.get(name))
    }

    /// The side that a word such as `White`, or a word of one player's name, stands for.
    pub(super) fn side_named(&self, word: &str) -> Option<Side> {
        let is_named = |side: &Side| {
            let name = self.player(*side).unwrap_or_default().split_whitespace();
            name.chain(PLAYERS[side.index()]).any(|it| it.eq_ignore_ascii_case(word))
        };
        Side::BOTH.into_iter().find(is_named)
    }

    pub(super) fn result(&self) -> Option<Outcome> {
        self.get("result").and_then(outcome)
    }

    /// The rules that `Variant` and `Rules` name.
    pub(super) fn rules(&self) -> Result<Option<StatedRules>, Unreadable> {
        let read = |name| {
            let Some(text) = self.get(name) else { return Ok(None) };
            // Aualé gives the name of the rules by which Sower plays Oware too.
            match StatedRules::from_description(&text.to_lowercase().replace(" abapa", "")) {
                Ok(Some(stated)) => Ok(Some(stated)),
                Ok(None) => refuse!("its {name} tag, '{}', is no game of Sower's", excerpt(text)),
                Err(why) => refuse!("its {name} tag cannot be read: {why}"),
            }
        };
        match (read("variant")?, read("rules")?) {
            (Some(one), Some(other)) if one.variant != other.variant => {
                refuse!("its variant and rules tags name different games")
            }
            (variant, rules) => Ok(rules.or(variant)),
        }
    }
}

/// Whether a text begins as a game in PGN does.
pub(crate) fn begins_with_tag(mut text: &str) -> bool {
    Tag::take(&mut text).is_some()
}

/// The outcome that points, as in `1-0`, or seeds, as in `25-20`, stand for.
pub(super) fn outcome(result: &str) -> Option<Outcome> {
    let points = |text: &str| match text.trim() {
        "1/2" | "½" | "0.5" => Some(1),
        whole => whole.parse::<u32>().ok()?.checked_mul(2),
    };
    let (south, north) = result.split_once(['-', '–'])?;
    match (points(south)?, points(north)?) {
        (0, 0) => None,
        (south, north) if south == north => Some(Outcome::Draw),
        (south, north) if south > north => Some(Outcome::SouthWins),
        _ => Some(Outcome::NorthWins),
    }
}
