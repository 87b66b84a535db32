use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::protocol::Reply;

#[rustfmt::skip]
const ODDITIES: &[&str] = &[
    "", "0", "9", "-", "99999999999999999999", "1e308", " ", "\t", "\u{a0}", "\n", "\0", "\u{feff}",
    "é", "𝄞", ",", ";", "@", "#", "\"", "\\", r"\n", r"\u0000", "{", ">",
];

/// Splices in an oddity, or a piece of a sample. Half of the splices keep the length, as binary
/// files need, and many fall near the start, where their headers are.
fn mutate(bytes: &mut Vec<u8>, samples: &[Vec<u8>], rng: &mut Xoshiro256PlusPlus) {
    let donor = samples.choose(rng).unwrap();
    let start = rng.random_range(0..donor.len());
    let piece = match rng.random() {
        true => &donor[start..donor.len().min(start + rng.random_range(0..12))],
        false => ODDITIES.choose(rng).unwrap().as_bytes(),
    };
    let reach = if rng.random_ratio(1, 4) { bytes.len().min(32) } else { bytes.len() };
    let at = rng.random_range(0..=reach);
    let replaced = if rng.random() { piece.len() } else { rng.random_range(0..4) };
    bytes.splice(at..bytes.len().min(at + replaced), piece.iter().copied());
}

/// The target must accept its samples, and of their damaged copies some but not all.
fn fuzz(target: &Target, rounds: usize) {
    let samples = (target.samples)();
    for sample in &samples {
        assert!((target.accepts)(sample), "{}", String::from_utf8_lossy(sample));
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let accepted = samples.iter().cycle().take(rounds).filter(|&sample| {
        let mut bytes = sample.clone();
        (0..rng.random_range(1..3)).for_each(|_| mutate(&mut bytes, &samples, &mut rng));
        (target.accepts)(&bytes)
    });
    let (accepted, least) = (accepted.count(), rounds / 100);
    assert!((least..rounds - least).contains(&accepted), "{accepted} of {rounds}");
}

#[test]
fn damaged_messages_are_read_or_refused() {
    [COMMANDS, REPLIES, KGP, MANKALAH, BROWSER].iter().for_each(|target| fuzz(target, 20_000));
}

#[test]
fn damaged_text_is_read_or_refused() {
    [FENS, POSITIONS, OPENINGS, ROSTERS, LINES].iter().for_each(|target| fuzz(target, 10_000));
}

#[test]
fn damaged_files_are_read_or_refused() {
    [RECORDS, GAMES].iter().for_each(|target| fuzz(target, 5000));
    [TABLES, BOOKS, NETWORKS, JOURNALS].iter().for_each(|target| fuzz(target, 500));
}

#[test]
fn replies_read_back_as_they_are_written() {
    for sample in (REPLIES.samples)() {
        let sample = String::from_utf8(sample).unwrap();
        assert_eq!(sample.parse::<Reply>().unwrap().to_string(), sample);
    }
}
