//! What every game of a match has in common.

use anyhow::{Context, Result, bail, ensure};

use super::entrant::Entrant;
use super::schedule::{Fixture, PlayedGames};
use crate::records::{Record, Settings};
use crate::referee::names::normal_form;
use crate::rules::Rules;

pub(crate) struct MatchConfig {
    pub rules: Rules,
    pub entrants: Vec<Entrant>,
    /// For the whole field.
    pub settings: Settings,
    /// Set in a tournament by rounds, where each pairing plays so many pairs of games.
    pub rounds: Option<u32>,
}

/// A CRC-32 of the entrants' commands, options and limits.
pub(crate) fn setup_checksum<'a>(entrants: impl IntoIterator<Item = &'a Entrant>) -> String {
    let players: Vec<_> = entrants.into_iter().map(Entrant::player).collect();
    let text = serde_json::to_vec(&players).expect("every key of a player is a string");
    format!("{:08x}", crc32fast::hash(&text))
}

impl MatchConfig {
    /// What a game's record says of its match.
    pub(super) fn settings_of(&self, fixture: Fixture) -> Settings {
        let Some(rounds) = self.rounds else { return self.settings.clone() };
        let [a, b] = fixture.seats;
        let pairing = [a.min(b), a.max(b)].map(|seat| &self.entrants[seat]);
        Settings {
            games: 2 * rounds,
            engines: pairing.iter().map(|entrant| entrant.name.clone()).collect(),
            setup: setup_checksum(pairing),
            round: Some(fixture.opening + 1),
            ..self.settings.clone()
        }
    }

    /// Notes a game of the file that is resumed, unless it belongs to some other match.
    pub(crate) fn recall(&self, record: &Record, played: &mut PlayedGames) -> Result<()> {
        let settings = record.settings.as_ref();
        let settings =
            settings.with_context(|| format!("its game {} is not part of a match", record.game))?;
        let rules = (record.rules != self.rules).then_some("rules");
        if let Some(setting) = rules.or(settings.difference(&self.settings, self.rounds.is_some()))
        {
            bail!("its match had other settings, and resuming needs the same: check the {setting}");
        }
        let mut seats = [None; 2];
        for (seat, player) in seats.iter_mut().zip(&record.players) {
            let name = normal_form(&player.name);
            *seat = self.entrants.iter().position(|entrant| normal_form(&entrant.name) == name);
            ensure!(
                seat.is_none_or(|seat| self.entrants[seat].player().has_setup_of(player)),
                "'{}' has played with another command, options or limits: put those back, or enter \
                 the new version under a new name",
                player.name
            );
        }
        played.insert(record.game, seats, settings);
        Ok(())
    }
}
