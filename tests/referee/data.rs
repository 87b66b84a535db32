//! `sower data` and `sower openings`.

use std::collections::HashSet;

use serde_json::Value;

use crate::scratch::{Scratch, assert_refused, run_line, succeeded, two_sowers};

fn lines(arguments: &str, input: &str) -> Vec<String> {
    succeeded(run_line(arguments, input)).lines
}

fn rows(arguments: &str, input: &str) -> Vec<Value> {
    lines(arguments, input).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn solved_rows_agree_with_the_solver_for_every_move() {
    for rules in ["--pits 4 --seeds 3 --pie-rule", "--variant avalanche --pits 3 --seeds 3"] {
        // With no room for a table, every value needs a proof.
        let rows = rows(&format!("data --positions 60 --solve --memory 0 {rules}"), "");
        let fens: String =
            rows.iter().map(|r| format!("{}\n", r["fen"].as_str().unwrap())).collect();
        let solved = self::rows(&format!("solve --json --all-moves --threads 1 {rules}"), &fens);
        assert_eq!([rows.len(), solved.len()], [60, 60]);
        for (row, solution) in rows.iter().zip(solved) {
            assert_eq!(
                (row["value"].as_f64(), &row["proven"]),
                (solution["margin"].as_f64(), &true.into())
            );
            for found in solution["moves"].as_array().unwrap() {
                let column = format!("value_{}", found["move"].as_str().unwrap());
                assert_eq!(row[column].as_f64(), found["margin"].as_f64(), "{row}");
            }
            assert_eq!(row["value_1"].is_null(), row["pit_1"] == 0);
        }
    }
}

#[test]
fn a_seed_gives_the_same_rows_on_any_number_of_threads() {
    let flags = "--positions 30 --min-seeds 8 --max-seeds 44 --nodes 1000 --solve --solve-nodes 2000 --memory 8";
    let data = |more| rows(&format!("data {flags} {more}"), "");
    let rows = data("--threads 1");
    assert_eq!(rows, data("--threads 2"));
    assert_ne!(rows, data("--seed 2 --threads 1"));
    assert!([true, false].iter().all(|&proven| rows.iter().any(|row| row["proven"] == proven)));
    let stored =
        |row: &Value| row["store"].as_u64().unwrap() + row["opponent_store"].as_u64().unwrap();
    assert!(rows.iter().all(|row| (4..=40).contains(&stored(row))));
}

#[test]
fn a_small_board_runs_out_without_repeating_a_position() {
    let finished = succeeded(run_line("data --pits 2 --seeds 2 --random-moves 1 --csv", ""));
    assert!(finished.stderr.contains("no more were found"));
    let text = finished.lines.join("\n");
    let mut table = csv::Reader::from_reader(text.as_bytes());
    assert_eq!((&table.headers().unwrap()[4]), "pit_1");
    let board = |row: csv::StringRecord| row.iter().skip(4).take(6).collect::<Vec<_>>().join(" ");
    let boards: Vec<_> = table.records().map(|row| board(row.unwrap())).collect();
    assert!(boards.len() > 10 && boards.iter().collect::<HashSet<_>>().len() == boards.len());
}

#[test]
fn records_give_their_moves_and_results() {
    let scratch = Scratch::new();
    let play = |rules| scratch.play(&format!("{} --games 1 {rules}", two_sowers())).remove(0);
    let game = play("--variant kiothi --no-capture-limit 20");
    let rows = rows("data - --nodes 1000 --threads 1", &format!("{game}\n{game}\n"));
    assert_eq!(rows.len(), game["moves"].as_array().unwrap().len());
    let margin = game["stores"][0].as_i64().unwrap() - game["stores"][1].as_i64().unwrap();
    for (row, played) in rows.iter().zip(game["moves"].as_array().unwrap()) {
        let margin = if row["mover"] == "south" { margin } else { -margin };
        assert_eq!([&row["final_margin"], &row["result"]], [margin, margin.signum()]);
        assert_eq!(played.as_str().unwrap(), row["played"].to_string());
        assert!(row["opponent_nki_10"].is_boolean());
    }
    assert_refused(
        run_line("data - --threads 1 --positions 1", format!("{game}\n{}", play(""))),
        "other rules",
    );
    assert_refused(run_line("data --min-seeds 49", ""), "this game has 48 seeds");
}

#[test]
fn openings_are_different_and_level() {
    let rules = "--pits 4 --seeds 3";
    let openings = lines(&format!("openings --count 8 {rules}"), "");
    let solved = rows(&format!("solve --json --threads 1 {rules}"), &openings.join("\n"));
    assert_eq!(solved.iter().map(|s| s["fen"].as_str()).collect::<HashSet<_>>().len(), 8);
    assert!(solved.iter().all(|solution| solution["margin"] == 0), "{solved:#?}");
}

#[test]
fn a_game_with_no_level_opening_gets_the_nearest() {
    let finished = succeeded(run_line("openings --pits 4 --seeds 3 --opening-moves 0", ""));
    assert_eq!(finished.lines, ["# kalah, 4 pits, 3 seeds", "startpos"]);
    assert!(
        finished.stderr.contains("none is balanced") && finished.stderr.contains("only 1 of 100")
    );
}

#[test]
fn a_number_out_of_range_gets_the_range_in_words() {
    for (flags, expected) in [
        ("data --nodes 100", "expected at least 1000 ("),
        ("analyze --depth 0", "expected at least 1 ("),
        ("openings --opening-moves 201", "expected 0 to 200 ("),
    ] {
        assert_refused(run_line(flags, ""), expected);
    }
}

#[test]
fn rows_name_their_rules_and_no_rule_flag_is_ignored() {
    let rows = rows("data --pits 2 --sweep-to-empty --positions 1 --threads 1", "");
    assert_eq!(rows[0]["rules"], "kalah, 2 pits, 4 seeds, sweep to empty");
    let game = crate::report::game(1, ["a", "b"], 2).to_string();
    assert_refused(run_line("data - --threads 1 --no-captures", game), "--no-captures");
    assert_refused(run_line("train --any-size --pits 5 --out .", ""), "cannot be used with");
}
