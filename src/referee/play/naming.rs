//! The names that entrants play under.

use std::collections::HashMap;

use super::entrant::Entrant;
use crate::records::{Player, Record};
use crate::referee::names::normal_form;

/// How Sower's `id name` begins. Its version follows.
const SOWER: &str = "Sower ";

/// Names each entrant that has no name: by its `id name` if that tells it from the others, or else
/// by its command, with a number if even that is shared.
pub(super) fn name_all(entrants: &mut [Entrant], id_names: &[Option<String>]) {
    for (index, own) in id_names.iter().enumerate() {
        let entrant = &entrants[index];
        if !entrant.name.is_empty() {
            continue;
        }
        let mut others = entrants.iter().zip(id_names);
        let shared = others.any(|(other, name)| name == own && other.command != entrant.command);
        let base = own.as_ref().filter(|own| !shared && !own.is_empty());
        let base = normal_form(&shortened(base.unwrap_or(&entrant.command)));
        let mut name = base.clone();
        for number in 2.. {
            if entrants.iter().all(|other| other.name != name) {
                break;
            }
            name = format!("{base} ({number})");
        }
        entrants[index].name = name;
        entrants[index].is_unnamed_sower = own.as_ref().is_some_and(|own| own.starts_with(SOWER));
    }
}

fn shortened(name: &str) -> String {
    name.chars().filter(|c| !c.is_control()).take(100).collect()
}

/// Gives each entrant the name that it has in the file being resumed, where that is spelled another
/// way, or is that of another version of Sower. Returns those that changed version, with the name
/// that each would have had.
pub(crate) fn keep_recorded_names(
    entrants: &mut [Entrant],
    records: impl Iterator<Item = Record>,
) -> Vec<(usize, String)> {
    // In the order of entry. A name that has not played yet has no command.
    let (mut recorded, mut places) = (Vec::<Player>::new(), HashMap::new());
    for Record { settings, players, .. } in records {
        let Some(settings) = settings else { continue };
        let entries = settings.tournament.into_iter().flat_map(|field| field.entries);
        let names = entries.map(|entry| entry.name).chain(settings.engines);
        for player in names.map(|name| Player { name, ..Player::default() }).chain(players) {
            let place = *places.entry(player.name.clone()).or_insert(recorded.len());
            match recorded.get_mut(place) {
                Some(known) if known.command.is_empty() => *known = player,
                Some(_) => {}
                None => recorded.push(player),
            }
        }
    }
    let mut take = |is_wanted: &dyn Fn(&Player) -> bool| {
        recorded.iter().position(is_wanted).map(|place| recorded.remove(place).name)
    };
    let mut absent = Vec::new();
    for (index, entrant) in entrants.iter_mut().enumerate() {
        match take(&|known| normal_form(&known.name) == entrant.name) {
            Some(name) => entrant.name = name,
            None => absent.extend(entrant.is_unnamed_sower.then_some(index)),
        }
    }
    let rename = |index: usize| {
        let player = entrants[index].player();
        let name = take(&|known| {
            (known.name.starts_with(SOWER) || known.name.starts_with(&shortened(&player.command)))
                && (known.command.is_empty() || known.has_setup_of(&player))
        })?;
        Some((index, std::mem::replace(&mut entrants[index].name, name)))
    };
    absent.into_iter().filter_map(rename).collect()
}
