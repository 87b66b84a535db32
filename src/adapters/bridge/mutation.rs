//! A quick, seeded fuzz test for the bridges' parsers.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const PIECES: [&str; 12] =
    ["", "0", "9", "99999999999999999999", " ", ",", ";", "@", "\"", "\\", ">", "é"];

/// Feeds `parses` damaged copies of valid ASCII lines. It must take some and refuse some.
pub(crate) fn assert_survives_mutation(valid: &[&str], parses: impl Fn(&str) -> bool) {
    assert!(valid.iter().all(|line| parses(line)));
    let mut rng = StdRng::seed_from_u64(1);
    let mut verdicts = [0; 2];
    for line in valid.iter().cycle().take(20_000) {
        let mut parts: Vec<_> = (0..line.len()).map(|index| &line[index..=index]).collect();
        for _ in 0..rng.random_range(1..4) {
            parts[rng.random_range(0..line.len())] = PIECES.choose(&mut rng).unwrap();
        }
        verdicts[usize::from(parses(&parts.concat()))] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "refused and parsed: {verdicts:?}");
}
