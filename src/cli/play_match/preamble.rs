//! What a match says before its first game.

use super::progress::say;
use crate::records::Tournament;
use crate::referee::play::{Entrant, MatchConfig, Schedule};
use crate::referee::report::{Standings, describe_rules};

pub(super) fn announce(config: &MatchConfig, played: u64, due: u64, on_trust: &[Vec<&str>]) {
    let (rules, games) = (describe_rules(config.rules), played + due);
    say(&format!("{rules}; games: {games}, of which already played: {played}"));
    for (entrant, unlisted) in config.entrants.iter().zip(on_trust) {
        let options = entrant.options.iter().map(|(name, value)| format!(", {name}={value}"));
        let (name, options) = (&entrant.name, options.collect::<String>());
        say(&format!("{name}: {} ({}{options})", entrant.command, entrant.limits));
        if !unlisted.is_empty() {
            let unlisted = unlisted.join(", ");
            say(&format!(
                "warning: {name} has no option for {unlisted}, and is taken to play these rules"
            ));
        }
    }
}

pub(super) fn warn_of_renaming(config: &MatchConfig, standings: &Standings, field: &Tournament) {
    let is_gone = |name: &&str| field.entries.iter().all(|entry| entry.name != *name);
    for player in config.entrants.iter().map(Entrant::player) {
        if let Some(earlier) = standings.other_names_of(&player).find(is_gone) {
            say(&format!(
                "warning: {} has the command, options and limits that {earlier} played with, \
                 and each name is ranked by itself",
                player.name
            ));
        }
    }
}

pub(super) fn warn_of_schedule(config: &MatchConfig, has_one_opening: bool) {
    let (games, round) = (config.settings.games, Schedule::new(&config.settings).games_a_round());
    let pairings = round / 2;
    let advice = "--rounds N gives every pairing N pairs of games";
    match pairings.saturating_sub(games.div_ceil(2)) {
        0 if games.is_multiple_of(round) => {}
        0 => say(&format!(
            "warning: the schedule is uneven: --games is no multiple of {round}, so the last \
             opening is not played by all from both sides. {advice}"
        )),
        unmet => say(&format!(
            "warning: the schedule is uneven: in {games} games, {unmet} of the {pairings} pairings \
             never meet. {advice}"
        )),
    }
    if games <= round {
        return;
    }
    if has_one_opening {
        let is_timed = config.entrants.iter().any(|entrant| entrant.limits.is_timed());
        let remedy = if is_timed { "" } else { ", and no clock brings in chance" };
        say(&format!(
            "warning: there is only one opening{remedy}: deterministic engines will only repeat \
             one game from each side"
        ));
    }
    for entrant in config.entrants.iter().filter(|entrant| !entrant.takes_openings) {
        say(&format!(
            "warning: {} plays only from the start position: if it and an opponent are \
             deterministic, they will only repeat one game from each side",
            entrant.name
        ));
    }
}
