//! The statistics against simulated matches of known strength.

use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::Xoshiro256PlusPlus;

use super::pentanomial::expected_score;
use super::{Hypothesis, Pentanomial, Sprt};

/// Pairs between players `elo` apart. In a `decided` share of them the opening picks the winner of
/// both games, which is what makes games within a pair dependent.
fn pairs(elo: f64, decided: f64, seed: u64) -> impl Iterator<Item = usize> {
    let draw = 0.1;
    let win = 0.5 + (expected_score(elo) - 0.5) / (1.0 - decided) - draw / 2.0;
    let loss = 1.0 - win - draw;
    let open = [
        loss * loss,
        2.0 * loss * draw,
        2.0 * win * loss + draw * draw,
        2.0 * win * draw,
        win * win,
    ];
    let mut chances = open.map(|chance| chance * (1.0 - decided));
    chances[2] += decided;
    WeightedIndex::new(chances).unwrap().sample_iter(Xoshiro256PlusPlus::seed_from_u64(seed))
}

#[test]
fn the_interval_covers_the_truth_95_times_in_100() {
    for (elo, decided, length) in [(0.0, 0.0, 50), (30.0, 0.6, 200), (150.0, 0.2, 100)] {
        let mut results = pairs(elo, decided, 1);
        let covered = (0..4000).filter(|_| {
            let mut counts = Pentanomial::default();
            results.by_ref().take(length).for_each(|result| counts.0[result] += 1);
            let found = counts.estimate().unwrap();
            (found.elo_low..=found.elo_high).contains(&elo)
        });
        let share = covered.count() as f64 / 4000.0;
        println!("{elo} Elo, {length} pairs: covered {share}");
        assert!((0.935..0.965).contains(&share), "{share} at {elo} Elo");
    }
}

#[test]
fn the_sprt_keeps_its_error_rates() {
    let test = Sprt { elo0: 0.0, elo1: 40.0, alpha: 0.05, beta: 0.1 };
    for (elo, wrong, rate) in [(0.0, Hypothesis::H1, test.alpha), (40.0, Hypothesis::H0, test.beta)]
    {
        let mut results = pairs(elo, 0.5, 2);
        let errors = (0..1500).filter(|_| {
            let mut counts = Pentanomial::default();
            let verdict = results.find_map(|result| {
                counts.0[result] += 1;
                test.decide(&counts)
            });
            verdict == Some(wrong)
        });
        let share = errors.count() as f64 / 1500.0;
        println!("{elo} Elo: wrong {share}, allowed {rate}");
        assert!((rate * 0.5..rate * 1.2).contains(&share), "{share} at {elo} Elo");
    }
}
