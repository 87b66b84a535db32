//! What a reader should know before trusting a report's figures.

use super::ranking::Ranked;
use super::standings::Standings;
use super::totals::LeftOut;
use crate::referee::names::lookalikes;
use crate::referee::stats::MAX_RATED_PLAYERS;

/// The most players that one note names.
const NAMED_PLAYERS: usize = 10;

fn names<'a>(players: impl Iterator<Item = &'a Ranked>) -> Option<String> {
    let names: Vec<_> = players.map(|ranked| ranked.name.as_str()).collect();
    let (named, others) = names.split_at(names.len().min(NAMED_PLAYERS));
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    (!names.is_empty()).then(|| named.join(", ") + &more)
}

impl Standings {
    pub(super) fn notes(&self, ranking: &[Ranked]) -> Vec<String> {
        let mut notes = self.notes_on_ratings(ranking);
        notes.extend(self.note_on_schedule());
        notes.extend(self.notes_on_entries(ranking));
        let missing = self.matches.missing().max(self.planned.saturating_sub(self.games()));
        // Each game is in two tallies.
        let singles = self.tallies.values().flat_map(|tally| tally.singles).sum::<u64>() / 2;
        let counted = [
            (if self.verdict.is_some() { 0 } else { missing }, "Games planned but not among these"),
            (singles, "Games with no return game, in the scores and ratings but in no pair"),
            (self.repeated, "Repeats of a game, left out (another --seed gives new games)"),
        ];
        let counted = counted.into_iter().filter(|(count, _)| *count > 0);
        notes.extend(counted.map(|(count, what)| format!("{what}: {count}.")));
        if self.replayed > 0 {
            notes.push(format!(
                "Games that repeat an earlier one move for move: at least {}. They tell nothing \
                 new, so the intervals are too narrow.",
                self.replayed
            ));
        }
        let pairs_of = |player| self.tallies_of(player).map(|tally| tally.pairs.pairs()).sum();
        if (0..self.players.len()).any(|player| (1..30u64).contains(&pairs_of(player))) {
            notes.push("With fewer than 30 pairs, these estimates are rough.".into());
        }
        if self.rules.len() > 1 {
            notes.push("These games were played under different rules.".into());
        }
        if self.sprt.is_some() && self.test().is_none() {
            notes.push("There is no SPRT, which needs exactly two players.".into());
        }
        for stats in self.players.iter().filter(|stats| stats.varies) {
            let name = &stats.player.name;
            notes.push(format!("{name} did not have the same options and limits in every game."));
        }
        notes
    }

    fn notes_on_ratings(&self, ranking: &[Ranked]) -> Vec<String> {
        let groups = ranking.iter().filter_map(|ranked| Some(ranked.rating?.group)).max();
        let groups = groups.filter(|&groups| groups > 1).map(|groups| {
            format!(
                "The players form {groups} groups that never met. Ratings and ranks compare only \
                 within a group."
            )
        });
        let unbounded = ranking.iter().filter(|ranked| ranked.rating.is_some_and(|r| r.unbounded));
        let unbounded = names(unbounded).map(|names| {
            format!(
                "A perfect score by some players against the rest sets no limit to the gap, so these \
                 ratings, marked *, rest on a virtual draw: {names}."
            )
        });
        let has_games = |ranked: &Ranked| self.tallies_of(ranked.player).next().is_some();
        let too_many = ranking.iter().any(|ranked| ranked.rating.is_none() && has_games(ranked));
        let too_many =
            too_many.then(|| format!("A group of over {MAX_RATED_PLAYERS} players is not rated."));
        [groups, unbounded, too_many].into_iter().flatten().collect()
    }

    fn notes_on_entries(&self, ranking: &[Ranked]) -> Vec<String> {
        let lapsed = self.left_out.iter().filter(|entry| self.has_played(&entry.name));
        let lapsed = lapsed.map(|LeftOut { name, reason }| {
            format!("{name} is ranked on its earlier games, and could not play later: {reason}")
        });
        // Two copies of one engine that were entered together on purpose have played each other.
        let is_renamed = |ranked: &&Ranked| {
            let mut others = self.other_names_of(&self.players[ranked.player].player);
            others.any(|other| !self.tallies.contains_key(&[ranked.player, self.by_name[other]]))
        };
        let renamed = names(ranking.iter().filter(is_renamed)).map(|names| {
            format!(
                "One command, with the same options and limits, is ranked under several names, \
                 as after a renaming: {names}."
            )
        });
        let alike = lookalikes(ranking.iter().map(|ranked| ranked.name.as_str()));
        lapsed.chain(renamed).chain(alike).collect()
    }

    fn note_on_schedule(&self) -> Option<String> {
        let games = self.tallies.values().map(|tally| tally.games.iter().sum::<u64>());
        let (least, most) = (games.clone().min()?, games.max()?);
        let all = self.players.len() * (self.players.len() - 1) / 2;
        let unmet = if self.has_gauntlet { 0 } else { all - self.tallies.len() / 2 };
        let cause = match unmet {
            0 if least == most => return None,
            0 => format!("pairings have from {least} to {most} games"),
            _ => format!("{unmet} of {all} pairings never met"),
        };
        Some(format!("The schedule is uneven: {cause}. Go by the ratings, not by the points."))
    }
}
