//! The maximum-likelihood strengths of players who are all linked by games, and their errors.
//!
//! A strength is in logits: a lead of x wins the share 1 / (1 + exp(-x)) of the points.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use super::components::components;
use super::pentanomial::{PAIR_SCORES, Pentanomial};

const MAX_STEPS: usize = 200;
/// The weights of two priors on variance, in Fisher information (an even game gives a quarter): that
/// a pairing's is like the field's, and that the field's is that of wins and losses alone.
const PAIRING_PRIOR: f64 = 10.0;
const FIELD_PRIOR: f64 = 1.0;

/// All that two players have played, from the side of the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Encounter {
    pub players: [usize; 2],
    pub pairs: Pentanomial,
    /// Losses, draws and wins that have no return game.
    pub singles: [u64; 3],
    /// What is known to be added to the first player's lead in these games, in logits.
    pub head_start: f64,
}

impl Encounter {
    /// Each kind of independent observation: how often it was seen, its games and its points.
    fn observations(&self) -> impl Iterator<Item = [f64; 3]> {
        let pairs = self.pairs.0.into_iter().zip(PAIR_SCORES);
        let singles = self.singles.into_iter().zip([0.0, 0.5, 1.0]);
        pairs
            .map(|(count, share)| [count as f64, 2.0, 2.0 * share])
            .chain(singles.map(|(count, points)| [count as f64, 1.0, points]))
    }

    /// Each player who took points from the other, followed by that other.
    pub(super) fn scorers(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let ([a, b], points) = (self.players, self.total(|_, points| points));
        let conceded = points < self.total(|games, _| games);
        [(points > 0.0).then_some([a, b]), conceded.then_some([b, a])].into_iter().flatten()
    }

    fn total(&self, quantity: impl Fn(f64, f64) -> f64) -> f64 {
        self.observations().map(|[count, games, points]| count * quantity(games, points)).sum()
    }
}

/// An encounter as the likelihood sees it.
struct Edge {
    players: [usize; 2],
    games: f64,
    points: f64,
    head_start: f64,
}

impl Edge {
    fn difference(&self, values: &[f64]) -> f64 {
        values[self.players[0]] - values[self.players[1]]
    }

    fn lead(&self, strengths: &[f64]) -> f64 {
        self.difference(strengths) + self.head_start
    }

    fn expected_share(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.lead(strengths)).exp())
    }

    /// The variance of its points, if games were independent and never drawn.
    fn information(&self, strengths: &[f64]) -> f64 {
        let share = self.expected_share(strengths);
        self.games * share * (1.0 - share)
    }
}

pub(super) struct Fit {
    /// Their mean is 0, or the anchor's is.
    pub strengths: Vec<f64>,
    pub standard_errors: Vec<f64>,
    /// The players outside the largest set whose results bound each other's strength both ways.
    pub unbounded: Vec<bool>,
}

pub(super) fn fit(players: usize, encounters: &[Encounter], anchor: Option<usize>) -> Fit {
    let edge = |met: &Encounter| Edge {
        players: met.players,
        games: met.total(|games, _| games),
        points: met.total(|_, points| points),
        head_start: met.head_start,
    };
    let mut edges: Vec<_> = encounters.iter().map(edge).collect();
    let unbounded = add_virtual_draws(players, encounters, &mut edges);
    let strengths = maximise(players, &edges);
    let inverse = information_matrix(&edges, &strengths).inverse();
    // It is symmetric, so its columns are its rows.
    let inverse: Vec<_> = inverse.as_slice().chunks(players).collect();
    let variances = point_variances(encounters, &edges, &strengths, &inverse);
    // A point more in one encounter moves a strength by a difference of two entries of its row.
    let standard_error = |row: &&[f64]| {
        let shift = |edge: &Edge| {
            edge.difference(row) - anchor.map_or(0.0, |at| edge.difference(inverse[at]))
        };
        let terms = edges.iter().zip(&variances).map(|(edge, var)| var * shift(edge).powi(2));
        terms.sum::<f64>().sqrt()
    };
    let origin = anchor.map_or(0.0, |anchor| strengths[anchor]);
    Fit {
        strengths: strengths.iter().map(|strength| strength - origin).collect(),
        standard_errors: inverse.iter().map(standard_error).collect(),
        unbounded,
    }
}

/// The likelihood has no maximum if some players took every point from the rest. Each such set
/// gets one drawn game, spread over its games with the others. No other result is touched.
fn add_virtual_draws(players: usize, encounters: &[Encounter], edges: &mut [Edge]) -> Vec<bool> {
    let set = components(players, encounters.iter().flat_map(Encounter::scorers));
    let (mut sizes, mut outside_games) = (vec![0; players], vec![0.0; players]);
    set.iter().for_each(|&set| sizes[set] += 1);
    let sets = |edge: &Edge| Some(edge.players.map(|player| set[player])).filter(|[a, b]| a != b);
    for edge in edges.iter() {
        sets(edge).into_iter().flatten().for_each(|set| outside_games[set] += edge.games);
    }
    for edge in edges {
        if let Some([a, b]) = sets(edge) {
            let draws = edge.games / outside_games[a].min(outside_games[b]);
            edge.games += draws;
            edge.points += draws / 2.0;
        }
    }
    let largest = (0..players).max_by_key(|&set| sizes[set]).filter(|&set| sizes[set] > 1);
    set.iter().map(|&set| Some(set) != largest).collect()
}

/// Newton's method, with each step halved until the likelihood does not fall.
fn maximise(players: usize, edges: &[Edge]) -> Vec<f64> {
    let mut strengths = vec![0.0; players];
    for _ in 0..MAX_STEPS {
        let mut gradient = DVector::zeros(players);
        for edge in edges {
            let points = edge.points - edge.games * edge.expected_share(&strengths);
            gradient[edge.players[0]] += points;
            gradient[edge.players[1]] -= points;
        }
        let mut step = information_matrix(edges, &strengths).solve(&gradient);
        let before = log_likelihood(edges, &strengths);
        strengths = loop {
            let tried: Vec<_> = strengths.iter().zip(&step).map(|(at, step)| at + step).collect();
            if !step.iter().any(|step| step.abs() > 1e-6) {
                return tried;
            }
            if log_likelihood(edges, &tried) >= before {
                break tried;
            }
            step.iter_mut().for_each(|step| *step = step.clamp(-1e6, 1e6) / 2.0);
        };
    }
    strengths
}

fn log_likelihood(edges: &[Edge], strengths: &[f64]) -> f64 {
    let term = |edge: &Edge| {
        let lead = edge.lead(strengths);
        edge.points * lead - edge.games * (lead.max(0.0) + (-lead.abs()).exp().ln_1p())
    };
    edges.iter().map(term).sum()
}

/// The Fisher information, factorised. Games tell only differences, so it is singular until a
/// constant is added to every cell, which holds the mean strength at 0.
fn information_matrix(edges: &[Edge], strengths: &[f64]) -> Cholesky<f64, Dyn> {
    let players = strengths.len();
    let mut lower = DMatrix::repeat(players, players, 1.0 / players as f64);
    for edge in edges {
        let ([a, b], information) = (edge.players, edge.information(strengths));
        lower[(a, a)] += information;
        lower[(b, b)] += information;
        lower[(a.max(b), a.min(b))] -= information;
    }
    // Rounding can leave a pivot just below zero.
    Cholesky::new_with_substitute(lower, 1e-12).expect("the substitute is positive")
}

/// The variance of each encounter's points, from its residuals: the middle of a sandwich estimator.
///
/// Draws and openings that decide both games make it smaller than the model's. A few games say
/// little about it, so each encounter's ratio to the model is drawn toward the whole field's.
fn point_variances(
    encounters: &[Encounter],
    edges: &[Edge],
    strengths: &[f64],
    inverse: &[&[f64]],
) -> Vec<f64> {
    let seen_and_expected = |(met, edge): (&Encounter, &Edge)| {
        let share = edge.expected_share(strengths);
        let information = met.total(|games, _| games) * share * (1.0 - share);
        let [a, b] = edge.players;
        // The fit has been pulled toward these results, which shrinks their residuals.
        let leverage = information * (edge.difference(inverse[a]) - edge.difference(inverse[b]));
        let free = (1.0 - leverage / met.total(|_, _| 1.0)).max(0.0);
        [met.total(|games, points| (points - games * share).powi(2)), information * free]
    };
    let spreads: Vec<_> = encounters.iter().zip(edges).map(seen_and_expected).collect();
    let sum = |part: usize| FIELD_PRIOR + spreads.iter().map(|spread| spread[part]).sum::<f64>();
    let field = sum(0) / sum(1);
    let variance = |(edge, [seen, expected]): (&Edge, &[f64; 2])| {
        edge.information(strengths) * (seen + PAIRING_PRIOR * field) / (expected + PAIRING_PRIOR)
    };
    edges.iter().zip(&spreads).map(variance).collect()
}
