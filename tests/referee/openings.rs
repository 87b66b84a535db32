//! Where games start.

use std::collections::HashSet;

use serde_json::Value;

use crate::scratch::{Scratch, assert_refused, saved_forms, succeeded, two_sowers};

fn field<'a>(records: &'a [Value], name: &str) -> Vec<&'a str> {
    records.iter().step_by(2).map(|record| record[name].as_str().unwrap()).collect()
}

#[test]
fn random_openings_are_distinct_and_follow_the_seed() {
    let scratch = Scratch::new();
    let play = |seed| scratch.play(&format!("{} --games 40 --pits 3 --seed {seed}", two_sowers()));
    let (first, again, other) = (play(5), play(5), play(6));
    assert_eq!(field(&first, "fen").into_iter().collect::<HashSet<_>>().len(), 20);
    assert_eq!(field(&first, "fen"), field(&again, "fen"));
    assert_ne!(field(&first, "fen"), field(&other, "fen"));
}

#[test]
fn a_tiny_board_says_that_its_openings_repeat() {
    let command = format!("match {} --games 6 --pits 1 --seeds 1", two_sowers());
    assert!(succeeded(Scratch::new().run(&command)).stderr.contains("repeat after 1;"));
}

#[test]
fn kiothi_starts_before_or_after_the_setup() {
    let scratch = Scratch::new();
    for (flag, setups_played) in [("--opening-moves 0", 2), ("--opening-moves 1", 1), ("", 0)] {
        let flags = format!("{} --games 1 --variant kiothi --no-capture-limit 20", two_sowers());
        let records = scratch.play(&format!("{flags} {flag}"));
        assert_eq!(records[0]["moves"].to_string().matches(':').count(), setups_played);
    }
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let scratch = Scratch::new();
    for bytes in saved_forms("# mine\n3\t6  # the best\nSTARTPOS\n1,2,3/3,2,1 0 0 N\n") {
        scratch.write("book", bytes);
        let records = scratch.play(&format!("{} --games 8 --openings book", two_sowers()));
        let first = "startpos moves 3 6";
        assert_eq!(field(&records, "opening"), [first, "startpos", "fen 1,2,3/3,2,1 0 0 n", first]);
    }
}

#[test]
fn a_bad_line_is_named() {
    let scratch = Scratch::new();
    for (text, cause) in [
        (&b"3\n\n3 3\n"[..], "book: line 3: move 2, 3, is illegal"),
        (b"1\n0,0/1,1 0 0 s", "book: line 2: the game is already over"),
        (b"1\n\xff", "book: line 2 is not text"),
        (b"# none\n", "book: it has no openings"),
    ] {
        scratch.write("book", text);
        assert_refused(scratch.run(&format!("match {} --openings book", two_sowers())), cause);
    }
}
