//! The statistics against simulated matches of known strength.

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::bradley_terry::Encounter;
use super::pentanomial::{Pentanomial, expected_score};
use super::ratings::ratings;
use super::sprt::{Hypothesis, Sprt};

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

/// A game's half-points, with draws likeliest between equals. `luck` is from 0 to 1.
fn game(share: f64, drawish: f64, luck: f64) -> usize {
    let half_draw = 2.0 * drawish * share * (1.0 - share);
    usize::from(luck < share + half_draw) + usize::from(luck < share - half_draw)
}

/// Twelve players of whom `met` of the pairings play, from 1 to `most` pairs each.
fn tournament(
    elos: &[f64],
    (met, most, drawish, decided): (f64, u32, f64, f64),
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Encounter> {
    let mut encounters = Vec::new();
    for players @ [a, b] in (0..elos.len()).flat_map(|a| (0..a).map(move |b| [a, b])) {
        if a != b + 1 && !rng.random_bool(met) {
            continue;
        }
        let mut encounter = Encounter { players, ..Encounter::default() };
        for _ in 0..rng.random_range(1..=most) {
            let luck: f64 = rng.random();
            // A lopsided opening is as bad from one side as it is good from the other.
            let back = if rng.random_bool(decided) { 1.0 - luck } else { rng.random() };
            let points = |luck| game(expected_score(elos[a] - elos[b]), drawish, luck);
            encounter.pairs.0[points(luck) + points(back)] += 1;
        }
        encounters.push(encounter);
    }
    encounters
}

#[test]
fn ratings_from_uneven_schedules_cover_the_truth_95_times_in_100() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for (spread, schedule) in [
        (200.0, (0.3, 20, 0.0, 0.0)),
        (200.0, (0.5, 10, 0.3, 0.5)),
        (100.0, (0.0, 50, 0.5, 0.0)),
        (400.0, (0.4, 30, 0.1, 0.3)),
        (200.0, (0.8, 2, 0.1, 0.3)),
        (600.0, (1.0, 5, 0.1, 0.3)),
    ] {
        for anchored in [false, true] {
            let (mut covered, mut all) = (0, 0);
            for _ in 0..600 {
                let elos: Vec<f64> = (0..12).map(|_| rng.random_range(-spread..spread)).collect();
                let origin = if anchored { elos[0] } else { elos.iter().sum::<f64>() / 12.0 };
                let encounters = tournament(&elos, schedule, &mut rng);
                let found = ratings(12, &encounters, anchored.then_some((0, 0.0)));
                for (rating, elo) in found.iter().flatten().zip(&elos).skip(anchored.into()) {
                    covered +=
                        u32::from((rating.elo_low..=rating.elo_high).contains(&(elo - origin)));
                    all += 1;
                }
            }
            let share = f64::from(covered) / f64::from(all);
            println!("{spread} Elo either way, {schedule:?}, anchored {anchored}: {share:.3}");
            assert!((0.93..0.97).contains(&share), "{share}");
        }
    }
}
