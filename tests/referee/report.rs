//! `sower report`, on the kept file of each format version.

use serde_json::{Value, json};

use crate::scratch::{assert_refused, json, run_line, saved_forms, succeeded};

pub const VERSION_1: &str = include_str!("../data/records-v1.jsonl");

fn text(records: &str) -> String {
    succeeded(run_line("report -", records)).lines.join("\n")
}

/// A match of one-move games, in which player `a` gets these half-points.
fn match_of(half_points: &[usize]) -> String {
    let template: Value = serde_json::from_str(VERSION_1.lines().next().unwrap()).unwrap();
    let games = half_points.iter().enumerate().map(|(index, &points)| {
        let (names, south) =
            if index % 2 == 0 { (["a", "b"], points) } else { (["b", "a"], 2 - points) };
        let mut record = template.clone();
        record["game"] = json!(index + 1);
        record["players"] = json!(names.map(|name| json!({ "name": name })));
        record["match"]["engines"] = json!(["a", "b"]);
        record["fen"] = json!(format!("1/1 {south} 1 s"));
        record["moves"] = json!(["1"]);
        record["stores"] = json!([south + 1, 2]);
        record["result"] = json!(["p2win", "draw", "p1win"][south]);
        format!("{record}\n")
    });
    games.collect()
}

#[test]
fn version_1_is_read_however_it_was_saved() {
    for bytes in saved_forms(VERSION_1) {
        let report = json(run_line("report - --json", bytes));
        let endings = json!({"normal": 2, "illegal-move": 2, "time": 2, "crash": 0, "stall": 0, "unfinished": 1});
        assert_eq!((&report["games"], &report["terminations"]), (&json!(6), &endings));
    }
}

#[test]
fn games_are_counted_in_pairs() {
    let report = json(run_line("report - --json", match_of(&[2, 2, 2, 1, 0, 2, 1, 1, 0])));
    let pairing = &report["pairings"][0];
    assert_eq!(pairing["pentanomial"], json!([0, 0, 2, 1, 1]));
    assert_eq!([&pairing["wins"], &pairing["draws"], &pairing["losses"]], [4, 3, 2]);
    assert!((pairing["mean_margin"].as_f64().unwrap() - 2.0 / 9.0).abs() < 1e-9);
    // The four pairs have 11 of 16 half-points.
    let elo = 400.0 * (11.0f64 / 5.0).log10();
    assert!((pairing["estimate"]["elo"].as_f64().unwrap() - elo).abs() < 1e-9);
    assert_eq!(report["players"][1]["pentanomial"], json!([1, 1, 2, 0, 0]));
}

#[test]
fn all_wins_all_draws_and_no_games_read_sensibly() {
    for (half_points, expected) in [
        (&[2; 20][..], "too high to measure (95%: above +140.2)"),
        (&[0; 20], "too low to measure (95%: below -140.2)"),
        (&[1; 20], "+0.0 (95%: -110.8 to +110.8)"),
        (&[2], "Elo     unknown"),
        (&[], "No finished games"),
    ] {
        let text = text(&match_of(half_points));
        assert!(
            text.contains(expected) && !text.contains("NaN") && !text.contains("inf"),
            "{text}"
        );
    }
}

#[test]
fn pgn_numbers_turns_and_escapes_names() {
    let record = json!({
        "version": 1, "game": 3, "players": [{"name": "a \"b\"\n"}, {"name": "c"}],
        "rules": {"variant": "kalah"}, "fen": "4,4,4,4,4,4/4,4,4,4,4,4", "moves": ["3", "6", "2", "1", "1"],
        "scores": [150], "result": "none", "termination": "unfinished", "stores": [2, 1],
    });
    let lines = succeeded(run_line("report - --pgn", record.to_string())).lines;
    assert!(lines.contains(&r#"[White "a \"b\" "]"#.into()));
    assert!(lines.contains(&"1. 3 {+1.50} 6 1... 2 1 2. 1 *".into()), "{lines:#?}");
}

#[test]
fn a_bad_record_is_named_by_its_line() {
    let good = match_of(&[2]);
    for (bad, cause) in [
        (good.replace(r#""version":1"#, r#""version":2"#), "line 2 has format version 2"),
        (good.replace("p1win", "p2win"), "line 2 is not a possible game: its result"),
        (good.replace(r#"["1"]"#, r#"["2"]"#), "move 1, 2, is illegal"),
        (format!("{{\"version\":1,\n{good}"), "line 2 is not a game record"),
    ] {
        assert_refused(run_line("report -", format!("{good}{bad}")), cause);
    }
}
