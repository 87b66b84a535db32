//! Elo, its interval and the likelihood of superiority, from the counts of pair results.

use std::f64::consts::SQRT_2;

use serde::Serialize;

/// The standard normal quantile for a two-sided 95% interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// The share of the points that each kind of pair wins.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Pentanomial(pub [u64; 5]);

/// A difference in logistic Elo. Infinite values, which a perfect score gives, are `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub elo: f64,
    /// The ends of the 95% interval.
    pub elo_low: f64,
    pub elo_high: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

/// The share of the points that an Elo difference predicts.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

impl Pentanomial {
    pub(crate) fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    fn mean_of(&self, quantity: impl Fn(f64) -> f64) -> f64 {
        let terms = self.0.iter().zip(PAIR_SCORES).map(|(&n, score)| n as f64 * quantity(score));
        terms.sum::<f64>() / self.pairs() as f64
    }

    /// `None` with no pairs.
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        if self.pairs() == 0 {
            return None;
        }
        let pairs = self.pairs() as f64;
        let mean = self.mean_of(|score| score);
        let error = (self.mean_of(|score| (score - mean).powi(2)) / pairs).sqrt();
        let (low, high, los) = if error > 0.0 {
            let los = 0.5 * libm::erfc((0.5 - mean) / error / SQRT_2);
            (mean - Z_95 * error, mean + Z_95 * error, los)
        } else {
            // Equal pairs show no spread, but other results may yet have this much of a chance.
            let unseen = 1.0 - 0.025f64.powf(1.0 / pairs);
            let lead = if mean == 0.5 { 0.0 } else { (mean - 0.5).signum() };
            let los = 0.5 + lead * (0.5 - 0.5f64.powf(pairs + 1.0));
            (mean - unseen * mean, mean + unseen * (1.0 - mean), los)
        };
        Some(Estimate { elo: elo(mean), elo_low: elo(low), elo_high: elo(high), los })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those that fastchess gives for the same counts.
    #[test]
    fn worked_values() {
        for (counts, elo, half_width, los) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65, 1.0),
            ([332, 433, 498, 333, 334], -8.64, 10.33, 0.0505),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95, 0.0),
        ] {
            let found = Pentanomial(counts).estimate().unwrap();
            assert!((found.elo - elo).abs() < 0.01, "{found:?}");
            assert!(
                ((found.elo_high - found.elo_low) / 2.0 - half_width).abs() < 0.01,
                "{found:?}"
            );
            assert!((found.los - los).abs() < 0.0001, "{found:?}");
        }
    }

    #[test]
    fn one_sided_results_keep_an_honest_interval() {
        assert_eq!(Pentanomial::default().estimate(), None);
        let wins = Pentanomial([0, 0, 0, 0, 10]).estimate().unwrap();
        assert_eq!((wins.elo, wins.elo_high), (f64::INFINITY, f64::INFINITY));
        // Ten wins have a chance of 2.5% when each has one of 69.15%.
        assert!((expected_score(wins.elo_low) - 0.6915).abs() < 0.0001);
        let draws = Pentanomial([0, 0, 10, 0, 0]).estimate().unwrap();
        assert_eq!((draws.elo, draws.los), (0.0, 0.5));
        assert!(draws.elo_low < -100.0 && draws.elo_high > 100.0);
    }
}
