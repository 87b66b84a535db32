//! The sequential probability ratio test, generalised to pair results of unknown spread.

use serde::Serialize;

use super::pentanomial::{PAIR_SCORES, Pentanomial, expected_score};
pub(crate) use crate::records::Sprt;

/// Stands for the count of a result not seen yet, which either hypothesis may need.
const UNSEEN: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log of how much likelier the results are under H1, each hypothesis at its best fit.
    pub(crate) fn llr(&self, results: &Pentanomial) -> f64 {
        if results.pairs() == 0 {
            return 0.0;
        }
        let counts = results.0.map(|count| (count as f64).max(UNSEEN));
        let fit = |elo| best_log_likelihood(counts, expected_score(elo));
        fit(self.elo1) - fit(self.elo0)
    }

    pub(crate) fn decide(&self, results: &Pentanomial) -> Option<Hypothesis> {
        let ([lower, upper], llr) = (self.bounds(), self.llr(results));
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The log-likelihood of the likeliest distribution with this mean, up to a constant.
///
/// That distribution divides each observed frequency by 1 + t (score - mean), for the one Lagrange
/// multiplier t that gives the mean.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        counts.iter().zip(PAIR_SCORES).map(|(count, score)| count * term(score - mean)).sum()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let middle = f64::midpoint(low, high);
        if sum(&|gap| gap / (1.0 + middle * gap)) > 0.0 { low = middle } else { high = middle }
    }
    let multiplier = f64::midpoint(low, high);
    -sum(&|gap| (multiplier * gap).ln_1p())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn test(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    /// The values are those that fastchess gives for the same counts, in its logistic model.
    #[test]
    fn worked_values() {
        let llr = test(0.5, 2.5).llr(&Pentanomial([223, 9863, 21279, 10037, 246]));
        assert!((llr + 3.07).abs() < 0.01, "{llr}");
        let llr = test(0.0, 2.0).llr(&Pentanomial([871, 26175, 55983, 26678, 821]));
        assert!((llr + 4.98).abs() < 0.01, "{llr}");
        assert!((test(0.0, 5.0).bounds()[1] - 19f64.ln()).abs() < 1e-12);
    }

    #[test]
    fn equal_pairs_decide_late_but_do_decide() {
        let decide = |counts| test(0.0, 10.0).decide(&Pentanomial(counts));
        assert_eq!(decide([0; 5]), None);
        assert_eq!(decide([0, 0, 0, 0, 20]), None);
        assert_eq!(decide([0, 0, 0, 0, 200]), Some(Hypothesis::H1));
        assert_eq!(decide([0, 0, 20, 0, 0]), None);
        assert_eq!(decide([0, 0, 200, 0, 0]), Some(Hypothesis::H0));
    }
}
