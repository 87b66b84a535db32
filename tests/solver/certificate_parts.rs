//! Certificates of version 2, taken apart and put together as `docs/formats.md` gives them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::certificates::{sealed, verify};
use crate::{assert_refused, data};

const PITS: usize = 4;
const HEADER: usize = 31 + 2 * PITS;
const NEED: usize = 2 * PITS + 1;

/// Kalah(4,3), worth 6: its header and its parts.
fn sample() -> (Vec<u8>, Vec<Vec<u8>>) {
    let bytes = std::fs::read(data("certificate-v2.sowct")).unwrap();
    let (header, mut rest) = bytes[..bytes.len() - 4].split_at(HEADER);
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let mut end = NEED + 2;
        for _ in ["moves", "citations"] {
            let count = &rest[end..=end + rest[end..].iter().position(|&it| it < 128).unwrap()];
            end +=
                count.len() + count.iter().rfold(0, |sum, &it| sum * 128 + usize::from(it & 127));
        }
        parts.push(rest.split_off(..end).unwrap().to_vec());
    }
    (header.to_vec(), parts)
}

fn joined(header: &[u8], parts: &[Vec<u8>]) -> Vec<u8> {
    sealed(&[header, &parts.concat()].concat())
}

fn with_bounds(header: &[u8], at_least: i16, at_most: i16) -> Vec<u8> {
    [&header[..20], &at_least.to_le_bytes(), &header[22..HEADER - 2], &at_most.to_le_bytes()]
        .concat()
}

#[test]
fn a_certificate_of_version_2_is_verified() {
    let (header, parts) = sample();
    assert!(parts.len() > 20);
    let checked = verify(&joined(&header, &parts));
    let expected = ["rules     kalah on 4 pits", "position  3,3,3,3/3,3,3,3 0 0 s", "margin    6"];
    assert_eq!(checked.lines[..3], expected);
    let wider = verify(&joined(&with_bounds(&header, 2, 8), &parts));
    assert_eq!(wider.lines[2..4], ["outcome   win", "bounds    2..8"]);
}

#[test]
fn bounds_that_the_parts_do_not_prove_are_refused() {
    let (header, parts) = sample();
    for (at_least, at_most) in [(8, 8), (8, 24), (-24, 4), (8, 4), (518, 518), (-506, -506)] {
        let checked = verify(&joined(&with_bounds(&header, at_least, at_most), &parts));
        assert_refused(&checked, &["no part proves"]);
    }
}

#[test]
fn a_missing_or_weakened_part_is_refused() {
    let (header, parts) = sample();
    for index in 0..parts.len() {
        let mut changed = parts.clone();
        changed[index][NEED] = 0;
        assert_refused(&verify(&joined(&header, &changed)), &["is not verified"]);
        changed.remove(index);
        assert_refused(&verify(&joined(&header, &changed)), &["no part proves"]);
    }
}

#[test]
fn parts_for_other_rules_are_refused() {
    let (header, parts) = sample();
    for (at, value) in [(12, 1), (13, 3), (14, 1), (14, 2), (14, 8)] {
        let mut header = header.clone();
        header[at] = value;
        assert_refused(&verify(&joined(&header, &parts)), &["is not verified"]);
    }
}

/// The claim is false, and only a part that leans on itself or on its twin could prove it.
#[test]
fn a_claim_cannot_rest_on_itself() {
    let header = with_bounds(&sample().0, 24, 24);
    let citing = |citations: &[u8]| {
        [&[3; 2 * PITS][..], &[1, 24, 0, 1, 0, citations.len() as u8], citations].concat()
    };
    for parts in [vec![citing(&[0])], vec![citing(&[0]), citing(&[0])]] {
        // The citation falls on the board after the move.
        let checked = verify(&joined(&header, &parts));
        assert_refused(&checked, &["no part proves that North takes 24", "'3,3,3,3/0,4,4,4"]);
    }
    let no_move = [&[3; 2 * PITS][..], &[1, 24, 0, 0, 1, 0]].concat();
    assert_refused(&verify(&joined(&header, &[no_move])), &["reply is missing"]);
}

#[test]
fn a_file_that_is_cut_spliced_or_reordered_is_refused() {
    let (header, parts) = sample();
    let (whole, rng) = (joined(&header, &parts), &mut Xoshiro256PlusPlus::seed_from_u64(1));
    let (body, checksum) = whole.split_at(whole.len() - 4);
    for _ in 0..10 {
        let mut shuffled = parts.clone();
        shuffled.shuffle(rng);
        assert_refused(&verify(&[&header, &shuffled.concat(), checksum].concat()), &["checksum"]);
        let cut = rng.random_range(0..body.len() - 40);
        assert_refused(&verify(&sealed(&body[..cut])), &["is not verified"]);
        let spliced = [&body[..cut], &body[cut + rng.random_range(1..40)..]].concat();
        assert_refused(&verify(&sealed(&spliced)), &["is not verified"]);
    }
}

/// Some changes leave a sound proof. But with every claim raised to a false margin, none may.
#[test]
fn no_change_proves_a_false_margin() {
    let (header, parts) = sample();
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    for round in 0..100 {
        let margin = [4, 8][round % 2];
        let mut parts = parts.clone();
        parts.iter_mut().for_each(|part| part[NEED] += 1);
        parts.retain(|_| rng.random_bool(0.9));
        for _ in 0..round % 3 {
            let index = rng.random_range(0..parts.len());
            let at = rng.random_range(0..parts[index].len());
            parts[index][at] ^= 1 << rng.random_range(0..8);
        }
        let checked = verify(&joined(&with_bounds(&header, margin, margin), &parts));
        assert_refused(&checked, &["is not verified"]);
    }
}
