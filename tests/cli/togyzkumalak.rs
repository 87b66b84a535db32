//! Togyzkumalak in the commands, as its players write it.

use serde_json::Value;

use crate::common::{Finished, run};

const HEAD: &str =
    "[Site \"PlayOK\"]\r\n[White \"Aida\"]\r\n[Black \"Bek\"]\r\n[Result \"1-0\"]\r\n\r\n";

fn text(finished: Finished) -> String {
    assert_eq!(finished.code, Some(0), "{finished:?}");
    finished.lines.join("\n")
}

fn moves_of(pgn: &str) -> String {
    let lines = pgn.lines().filter(|line| !line.starts_with('['));
    Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
}

#[test]
fn a_game_from_playok_is_reviewed_and_written_back_in_its_notation() {
    let pgn = format!("{HEAD}1. 76(10) 87 2.\r\n88 1-0 {{zero}}\r\n");
    let written = text(run(&["report", "--pgn", "-"], &pgn));
    assert_eq!(moves_of(&written), "1. 76(10) 87(2) 2. 88(12) 1-0");
    let review = text(run(&["review", "--depth", "2"], &pgn));
    assert!(review.contains("togyzkumalak") && review.contains("South  76(10)"), "{review}");
}

#[test]
fn a_match_is_refereed_and_its_games_come_back_from_pgn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let (file, engine) = (path.to_str().unwrap(), crate::common::SOWER);
    let players = ["--engine", engine, "--engine", engine, "--depth", "1", "--games", "2"];
    text(run(&[&["match", "--variant", "togyzkumalak", "--out", file][..], &players].concat(), ""));
    let pgn = text(run(&["report", "--pgn", file], ""));
    assert!(pgn.contains("X ") || pgn.contains("X\n"), "{pgn}");
    let records = std::fs::read_to_string(&path).unwrap();
    let again = text(run(&["report", "--pgn", "-"], &pgn));
    for record in records.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert_eq!(record["termination"], "normal");
        let stores = format!("[Stores \"{}-{}\"]", record["stores"][0], record["stores"][1]);
        assert!(again.contains(&stores), "{stores} in {again}");
    }
}

#[test]
fn the_terminal_tells_of_a_tuzdyk_and_draws_it() {
    let fen = "1,0,0,0,0,0,0,0,2/2,1,0,0,0,0,0,0,0 0 0 s";
    let shown =
        text(run(&["play", "--variant", "togyzkumalak", "--side", "both", fen], "92\n9\n2\n91\n"));
    for part in [
        "on the board that move is 91X, not '92'",
        "plays 91X and captures 3, which makes North's pit 1 a tuzdyk.",
        " 0t ",
        "South's tuzdyk takes 1.",
    ] {
        assert!(shown.contains(part), "{part} in {shown}");
    }
}
