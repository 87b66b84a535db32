//! Elo ratings of a whole field, which allow for whom each player met.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use serde::Serialize;

use super::bradley_terry::{Encounter, fit};
use super::components::components;
use super::pentanomial::Z_95;

/// The most players that are fitted together. The work grows with the cube of their number.
pub(crate) const MAX_RATED_PLAYERS: usize = 2000;
const ELO_A_LOGIT: f64 = 400.0 / LN_10;

/// A rating in logistic Elo, against its group's mean or the anchor. All its figures are finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The likeliest value.
    pub elo: f64,
    /// The lower end of the 95% interval.
    pub elo_low: f64,
    /// Its upper end.
    pub elo_high: f64,
    /// From 1, the largest first. No chain of games links two groups.
    pub group: usize,
    /// The results set no limit to it on one side, so it rests on a virtual draw.
    pub unbounded: bool,
}

/// Each player's rating, or `None` for one who has no games or is in too large a group.
///
/// `anchor` is a player with the rating that they are to have.
pub(crate) fn ratings(
    players: usize,
    encounters: &[Encounter],
    anchor: Option<(usize, f64)>,
) -> Vec<Option<Rating>> {
    let links = encounters.iter().flat_map(|&Encounter { players: [a, b], .. }| [[a, b], [b, a]]);
    let component = components(players, links);
    let mut groups = BTreeMap::<usize, (Vec<usize>, Vec<Encounter>)>::new();
    let mut place = vec![0; players];
    for player in 0..players {
        let (members, _) = groups.entry(component[player]).or_default();
        place[player] = members.len();
        members.push(player);
    }
    for met in encounters {
        let (_, within) = groups.entry(component[met.players[0]]).or_default();
        within.push(Encounter { players: met.players.map(|player| place[player]), ..*met });
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.retain(|(members, _)| (2..=MAX_RATED_PLAYERS).contains(&members.len()));
    groups.sort_by_key(|(members, _)| (usize::MAX - members.len(), members[0]));

    let mut ratings = vec![None; players];
    for (group, (members, within)) in (1..).zip(groups) {
        let anchor = anchor.filter(|(anchor, _)| members.contains(anchor));
        let found = fit(members.len(), &within, anchor.map(|(anchor, _)| place[anchor]));
        for (place, player) in members.into_iter().enumerate() {
            let elo = anchor.map_or(0.0, |(_, elo)| elo) + ELO_A_LOGIT * found.strengths[place];
            let margin = Z_95 * ELO_A_LOGIT * found.standard_errors[place];
            // Equal results must give equal ratings, whatever the rounding on the way.
            let [elo, elo_low, elo_high] =
                [elo, elo - margin, elo + margin].map(|elo| (elo * 1e3).round() / 1e3 + 0.0);
            let unbounded = found.unbounded[place];
            ratings[player] = Some(Rating { elo, elo_low, elo_high, group, unbounded });
        }
    }
    ratings
}

/// As [`ratings`], with the `known` ones held fixed. Games between two of those tell nothing.
pub(crate) fn ratings_on_scale(
    known: &[Option<f64>],
    encounters: &[Encounter],
) -> Vec<Option<Rating>> {
    let count = known.iter().flatten().count().max(1);
    let mean = known.iter().flatten().sum::<f64>() / count as f64;
    // The known players are fitted as one more player, with a head start that makes up their differences.
    let scale = known.len();
    let merged = |player: usize| if known[player].is_some() { scale } else { player };
    let ahead = |player: usize| known[player].map_or(0.0, |elo| (elo - mean) / ELO_A_LOGIT);
    let encounters = encounters.iter().map(|met @ &Encounter { players: [a, b], .. }| Encounter {
        players: [merged(a), merged(b)],
        head_start: ahead(a) - ahead(b),
        ..*met
    });
    let encounters: Vec<_> = encounters.filter(|met| met.players[0] != met.players[1]).collect();
    let found = ratings(scale + 1, &encounters, Some((scale, mean)));
    let set = components(scale + 1, encounters.iter().flat_map(Encounter::scorers));
    let rating = |player: usize| {
        let rating = found[merged(player)]?;
        Some(match known[player] {
            Some(elo) => Rating { elo, elo_low: elo, elo_high: elo, unbounded: false, ..rating },
            None if found[scale].is_some_and(|it| it.group == rating.group) => {
                Rating { unbounded: set[player] != set[scale], ..rating }
            }
            None => rating,
        })
    };
    (0..scale).map(rating).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn met(players: [usize; 2], singles: [u64; 3]) -> Encounter {
        Encounter { players, singles, ..Encounter::default() }
    }

    fn elos(players: usize, encounters: &[Encounter]) -> Vec<f64> {
        ratings(players, encounters, Some((0, 0.0))).iter().map(|r| r.unwrap().elo).collect()
    }

    #[test]
    fn a_chain_adds_up_its_differences() {
        let found = elos(3, &[met([1, 0], [10, 0, 30]), met([2, 1], [0, 20, 20])]);
        let step = 400.0 * 3f64.log10();
        assert!((found[1] - step).abs() < 0.01 && (found[2] - 2.0 * step).abs() < 0.01);
    }

    #[test]
    fn a_perfect_score_gets_one_virtual_draw_and_moves_no_other_rating() {
        let games = [met([1, 0], [10, 0, 30]), met([2, 0], [0, 0, 10]), met([3, 0], [10, 0, 0])];
        let (found, step) = (elos(4, &games), 400.0 * 21f64.log10());
        assert!((found[1] - 400.0 * 3f64.log10()).abs() < 0.01);
        assert!((found[2] - step).abs() < 0.01 && (found[3] + step).abs() < 0.01);
        let unbounded = ratings(4, &games, None).into_iter().map(|r| r.unwrap().unbounded);
        assert_eq!(unbounded.collect::<Vec<_>>(), [false, false, true, true]);
    }

    #[test]
    fn a_long_ladder_of_perfect_scores_stays_finite_and_in_order() {
        let ladder: Vec<_> = (1..60).map(|rung| met([rung, rung - 1], [0, 0, 100_000])).collect();
        let found: Vec<_> = ratings(60, &ladder, None).into_iter().flatten().collect();
        assert!(found.is_sorted_by(|a, b| a.elo < b.elo));
        assert!(found.iter().all(|r| r.elo_low < r.elo && r.elo_high.is_finite()));
    }

    #[test]
    fn known_ratings_stay_and_place_the_others() {
        // 75% against one and 25% against the other puts a player midway, however far apart they are.
        let games = [met([0, 1], [10, 0, 30]), met([2, 0], [10, 0, 30]), met([1, 2], [0, 0, 9])];
        let games = [&games[..], &[met([3, 0], [10, 0, 30]), met([4, 2], [0, 0, 10])]].concat();
        let found = ratings_on_scale(&[None, Some(600.0), Some(2200.0), None, None], &games);
        let found: Vec<_> = found.into_iter().flatten().collect();
        let steps =
            [1400.0, 600.0, 2200.0, 1400.0 + 400.0 * 3f64.log10(), 2200.0 + 400.0 * 21f64.log10()];
        assert!(found.iter().zip(steps).all(|(it, elo)| (it.elo - elo).abs() < 0.1), "{found:?}");
        assert!(found[0].elo_low < 1400.0 && found[1].elo_low == 600.0);
        assert_eq!(
            found.iter().map(|it| it.unbounded).collect::<Vec<_>>(),
            [false, false, false, false, true]
        );
    }

    #[test]
    fn groups_that_never_met_are_rated_apart() {
        let games = [met([0, 1], [1, 0, 3]), met([2, 3], [1, 1, 1]), met([3, 4], [1, 1, 1])];
        let groups = ratings(6, &games, None).into_iter().map(|r| r.map_or(0, |r| r.group));
        assert_eq!(groups.collect::<Vec<_>>(), [2, 2, 1, 1, 1, 0]);
    }
}
