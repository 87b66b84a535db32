//! What a match says before its first game.

use crate::cli::input_file::say;
use crate::records::Tournament;
use crate::referee::names::{lookalikes, normal_form};
use crate::referee::play::{Entrant, MatchConfig, Schedule};
use crate::referee::report::Standings;

pub(super) fn announce(config: &MatchConfig, played: u64, due: u64) {
    let (rules, games) = (config.rules, played + due);
    say(&format!("{rules}; games: {games}, of which already played: {played}"));
    for entrant in &config.entrants {
        let options = entrant.options.iter().map(|(name, value)| format!(", {name}={value}"));
        let (name, options) = (&entrant.name, options.collect::<String>());
        say(&format!("{name}: {} ({}{options})", entrant.command, entrant.limits));
        entrant.warnings.iter().for_each(|warning| say(&format!("warning: {name} {warning}")));
    }
    for warning in lookalikes(config.settings.engines.iter().map(String::as_str)) {
        say(&format!("warning: {warning}"));
    }
}

pub(super) fn warn_of_renaming(config: &MatchConfig, standings: &Standings, field: &Tournament) {
    let is_gone = |name: &&str| field.entries.iter().all(|entry| normal_form(&entry.name) != *name);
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
    let pairings = Schedule::pairings_among(config.entrants.len(), config.settings.format);
    let (games, round) = (config.settings.games, 2 * pairings);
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
    if has_one_opening && games > round {
        let is_timed = config.entrants.iter().any(|entrant| entrant.limits.is_timed());
        let remedy = if is_timed { "" } else { ", and no clock brings in chance" };
        say(&format!(
            "warning: there is only one opening{remedy}: deterministic engines will only repeat \
             one game from each side"
        ));
    }
}
