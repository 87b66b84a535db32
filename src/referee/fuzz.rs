//! Quick, seeded fuzzing of everything that the referee reads.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::openings::Book;
use super::records::Records;
use super::report::{Pgn, Standings};
use crate::protocol::Reply;
use crate::rules::Rules;

const RECORDS: &str = include_str!("../../tests/data/records-v1.jsonl");

/// Shows `parses` samples with pieces of one spliced into another. It must take some and not all.
fn fuzz(samples: &[&str], mut parses: impl FnMut(&[u8]) -> bool) {
    const ROUNDS: usize = 5000;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let oddities = ["-", "99999999999999999999", "\u{feff}", "é", "\0", "\n", "1e308"];
    let parsed = (0..ROUNDS).filter(|_| {
        let mut bytes = samples.choose(&mut rng).unwrap().as_bytes().to_vec();
        for _ in 0..rng.random_range(1..3) {
            let donors = if rng.random_ratio(1, 4) { &oddities[..] } else { samples };
            let donor = donors.choose(&mut rng).unwrap().as_bytes();
            let mut span = |length: usize, most| {
                let start = rng.random_range(0..=length);
                start..(start + rng.random_range(0..most)).min(length)
            };
            let piece = &donor[span(donor.len(), 12)];
            bytes.splice(span(bytes.len(), 4), piece.iter().copied());
        }
        parses(&bytes)
    });
    let parsed = parsed.count();
    assert!((50..ROUNDS - 50).contains(&parsed), "{parsed}");
}

#[test]
fn replies_read_back_as_they_are_written() {
    let samples = [
        "id name Sower 1",
        "id author a b",
        "option name Clear Hash type button",
        "option name Pits type spin default 6 min -1 max 16",
        "option name Level type combo default very wise var very wise var foolish",
        "option name Ponder type check default true",
        "option name Path type string default a  b",
        "uciok",
        "readyok",
        "info depth 1 seldepth 2 multipv 3 score cp -4 proven nodes 5 nps 6 hashfull 7 tbhits 8 \
         time 9 pv 1 swap 8:1,20",
        "info score cp 5 lowerbound",
        "info string reason capture: it takes 5",
        "info string error: no",
        "bestmove 3 ponder 4",
        "advice none",
        "response 1 2 4",
        "swap: 12",
        "nodes none",
    ];
    for sample in samples {
        assert_eq!(sample.parse::<Reply>().unwrap().to_string(), sample);
    }
    fuzz(&samples, |bytes| {
        let Ok(reply) = String::from_utf8_lossy(bytes).parse::<Reply>() else { return false };
        assert!(reply.to_string().parse::<Reply>().is_ok(), "{reply}");
        true
    });
}

#[test]
fn any_record_that_is_read_can_be_reported() {
    fuzz(&RECORDS.lines().collect::<Vec<_>>(), |bytes| {
        let Some(Ok(record)) = Records::new(bytes).next() else { return false };
        let mut standings = Standings::new(None);
        standings.add(&record);
        assert!(Pgn(&record).to_string().contains("[Result "));
        assert!(standings.summary().to_string().contains("game"));
        true
    });
}

#[test]
fn a_record_cut_at_any_byte_is_only_a_torn_line() {
    let line = RECORDS.lines().find(|line| line.contains("over_ms")).unwrap();
    let line = line.replace("slow", "sl\\u00f6w é \\\"").replace("\"scores\":[", "\"scores\":[-1,");
    assert!(Records::new(line.as_bytes()).next().unwrap().is_ok());
    for length in 1..line.len() {
        let mut records = Records::new(&line.as_bytes()[..length]);
        assert!(records.next().is_none() && records.torn_line() == Some(1), "{length}");
    }
}

#[test]
fn openings_files_are_read_or_refused() {
    let samples = ["3 6 2 # best\n", "startpos moves 1 2", "fen 1,2,3/3,2,1 0 0 n moves 1", "4/4"];
    fuzz(&samples, |bytes| Book::read(bytes, Rules::default()).is_ok());
}
