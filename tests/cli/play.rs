//! `sower play`, through a pipe.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Process, SOWER, run};

fn transcript(flags: &[&str], input: &str) -> String {
    let finished = run(&[&["play", "--seed", "1", "--movetime", "5"], flags].concat(), input);
    assert_eq!((finished.code, finished.stderr.as_str()), (Some(0), ""));
    let text = finished.lines.join("\n");
    assert!(!text.contains('\x1b'), "{text}");
    text
}

#[test]
fn every_game_is_played_to_its_end_and_saved_as_a_record() {
    let folder = tempfile::tempdir().unwrap();
    for variant in ["kalah", "avalanche", "kiothi", "oware"] {
        let path = folder.path().join(format!("my {variant}.jsonl")).display().to_string();
        let mut flags = vec!["--variant", variant, "--level", "foolish"];
        flags.extend((variant == "kiothi").then_some("--no-capture-limit=20"));
        let text = transcript(&flags, &format!("{}save {path}\n", "auto\n".repeat(400)));
        assert!(text.contains("South wins") && text.contains("error: the game is over"), "{text}");
        assert!(run(&["report", &path], "").lines.concat().contains("Sower (foolish)"));
        assert!(transcript(&["--load", &path], "").contains("South wins"));
    }
}

#[test]
fn undo_takes_back_the_computers_reply_too() {
    let text = transcript(&["--side", "north"], "undo\n1\nundo\n");
    assert!(text.contains("error: you have no move to take back"), "{text}");
    let boards: Vec<_> = text.split("\n\n").skip(1).map(|it| it.split("North>").next()).collect();
    assert!(boards.len() == 3 && boards[0] == boards[2] && boards[0] != boards[1], "{text}");
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let taken = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&taken, "mine").unwrap();
    let script = format!(
        "3\r\n3\n9\nswap\nxyzzy\nlevel 7000\nsave {}\nLEVEL 1234\nadvice\n",
        taken.path().display()
    );
    let text = transcript(&[], &script);
    for expected in [
        "South plays 3 and moves again.",
        "South's pit 3 is empty",
        "there is no pit 9",
        "swap is only",
        "'xyzzy' is no move or command",
        "'7000' is no strength",
        "it exists",
        "plays at 1234 Elo",
        "Advice: ",
    ] {
        assert!(text.contains(expected), "{expected}: {text}");
    }
    assert_eq!(std::fs::read(&taken).unwrap(), b"mine");
}

#[test]
fn a_loaded_game_keeps_its_seats_and_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl").display().to_string();
    let flags = ["--variant", "oware", "--level", "1400", "--side", "North"];
    transcript(&flags, &format!("1\nsave {path}\n"));
    let saved = std::fs::read_to_string(&path).unwrap();
    let text = transcript(&["--load", &path], &format!("save {path}\n"));
    assert!(text.contains("You are North, against 1400 Elo") && text.contains("Saved"), "{text}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), saved);

    std::fs::write(&path, saved.repeat(2)).unwrap();
    assert!(transcript(&["--load", &path], &format!("save {path}\n")).contains("it exists"));
    std::fs::write(&path, &saved.repeat(2)[..saved.len() + 40]).unwrap();
    assert!(run(&["play", "--load", &path], "").stderr.contains("cut short"));
    assert!(run(&["play", "--load", &path, "--pie-rule"], "").stderr.contains("cannot be used"));
}

#[test]
fn an_opening_counts_for_repetition_wherever_its_game_goes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl").display().to_string();
    let start = "0,0,0,0,0,1/0,0,0,0,0,1 23 23 s";
    let opening = format!("{start} moves 6 6 1 1 2 2 3 3");
    let flags = ["--variant", "oware", "--side", "both", &opening];
    transcript(&flags, &format!("4\nsave {path}\n"));
    let text = transcript(&["--load", &path], &format!("auto\n5\n5\nsave {path}\n"));
    assert!(text.contains("come round again") && text.contains("It is a draw"), "{text}");
    let pgn = run(&["report", "--pgn", &path], "").lines.join(" ");
    assert!(pgn.contains(start) && pgn.contains("4... 3 5. 4 5... 4 6. 5 6... 5 1/2"), "{pgn}");
}

fn record_in(path: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn the_moves_given_as_the_start_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl").display().to_string();
    transcript(&["--side", "both", "3 6 2 1 5 1"], &format!("save {path}\n"));
    let record = record_in(&path);
    assert_eq!(record["fen"], "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s");
    assert_eq!(record["moves"], json!(["3", "6", "2", "1", "5", "1"]));
}

/// A record with every optional field, and two of somebody else's. South is to move.
fn full_record() -> Value {
    json!({
        "version": 1, "game": 7, "note": "mine", "result": "none", "termination": "unfinished",
        "players": [{"name": "a", "command": "./a", "club": "x"}, {"name": "b", "limits": "depth 2"}],
        "rules": {"variant": "kalah"}, "opening": "startpos moves 1",
        "fen": "0,5,5,5,5,4/4,4,4,4,4,4 0 0 n", "moves": ["1"], "stores": [0, 0],
        "scores": [-30], "times_ms": [12.5],
    })
}

#[test]
fn a_save_keeps_all_that_was_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["game", "copy"].map(|it| folder.path().join(it).display().to_string());
    let loaded = full_record();
    std::fs::write(&path, format!("\u{feff}{:#}\r\n\r\n", json!([loaded]))).unwrap();
    let text = transcript(&["--load", &path], &format!("2\nundo\nsave {path}\n"));
    assert!(text.contains("Saved") && record_in(&path) == loaded, "{text}");

    let text = transcript(&["--load", &path], &format!("2\nsave {path}\n"));
    let saved = record_in(&path);
    for kept in ["game", "note", "opening", "fen"] {
        assert_eq!(saved[kept], loaded[kept], "{text}");
    }
    assert_eq!(
        saved["players"][0],
        json!({"name": "a, then Person", "command": "./a", "club": "x"})
    );
    assert_eq!((&saved["scores"][0], &saved["times_ms"][0]), (&json!(-30), &json!(12.5)));
    let lengths = ["moves", "scores", "times_ms"].map(|list| saved[list].as_array().unwrap().len());
    assert_eq!(lengths, [2; 3]);

    let script = format!("undo\nsave {path}\nsave {copy}\n");
    assert!(transcript(&["--load", &path], &script).contains("moves that were taken back"));
    assert_eq!((record_in(&path), &record_in(&copy)["moves"]), (saved, &loaded["moves"]));
}

#[test]
fn a_forfeit_is_copied_and_never_played_over() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["game", "copy"].map(|it| folder.path().join(it).display().to_string());
    let mut loaded = full_record();
    (loaded["result"], loaded["termination"]) = (json!("p2win"), json!("crash"));
    loaded["fault"] = json!({"reason": "it ended", "last_lines": ["oops"]});
    std::fs::write(&path, loaded.to_string()).unwrap();
    let text = transcript(&["--load", &path], &format!("save {copy}\n2\nsave {path}\n"));
    assert!(text.contains("how the game was forfeited"), "{text}");
    assert_eq!([record_in(&path), record_in(&copy)], [loaded.clone(), loaded]);
}

#[test]
fn a_file_that_has_changed_since_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl").display().to_string();
    let line = full_record().to_string();
    for changed in [format!("{line}\n{line}\n"), line.replace("mine", "ours")] {
        std::fs::write(&path, &line).unwrap();
        let mut process = Process::start(&["play", "--load", &path]);
        process.line();
        std::fs::write(&path, &changed).unwrap();
        process.send(&format!("save {path}"));
        assert!(process.finish().lines.concat().contains("it exists"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), changed);
    }
}

#[test]
fn a_weak_levels_scores_are_neither_shown_nor_saved() {
    let folder = tempfile::tempdir().unwrap();
    for (level, is_full) in [("foolish", false), ("2100", false), ("wise", true)] {
        let path = folder.path().join(level).display().to_string();
        let text = transcript(
            &["--seeds", "5", "--level", level],
            &format!("1\nadvice {level}\nsave {path}\n"),
        );
        assert_eq!(record_in(&path)["scores"][1].is_number(), is_full, "{level}");
        assert_eq!(text.contains("chances"), is_full, "{text}");
        assert_eq!(text.contains(&format!("the choice of {level}")), !is_full, "{text}");
    }
}

#[test]
fn perfect_says_when_its_move_is_not_proven() {
    let says = |seeds| {
        transcript(&["--level", "perfect", "--side", "north", "--seeds", seeds], "")
            .contains("It had no proof")
    };
    assert_eq!(["4", "6", "8"].map(says), [false, false, true]);
}

#[test]
fn only_a_grand_slam_is_told_as_one() {
    for (fen, told) in [
        (
            "1,0,0,0,0,2/1,2,0,0,0,0 21 21 s",
            ", which captures nothing: it would take all of North's",
        ),
        ("1,0,0,0,0,2/1,2,0,0,0,4 19 19 s", " and captures 5."),
        ("1,0,0,0,0,2/0,0,0,0,0,0 22 23 s", "."),
    ] {
        let text = transcript(&["--variant", "oware", "--side", "both", fen], "6\n");
        assert!(text.contains(&format!("South plays 6{told}")), "{text}");
    }
}

#[test]
fn advice_is_at_the_strength_asked_for_and_not_the_opponents() {
    let is_wise = |level, asked: &str| {
        let text = transcript(&["--seeds", "5", "--level", level], &format!("advice {asked}\n"));
        assert!(text.contains("Advice: "), "{text}");
        text.contains("ahead.") || text.contains("looks even")
    };
    assert!(is_wise("1400", "") && !is_wise("wise", "1400") && !is_wise("wise", "novice"));
}

#[test]
fn a_tilde_in_a_files_name_is_the_home_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(SOWER);
    command.arg("play").env("HOME", home.path()).env("USERPROFILE", home.path());
    let mut process = Process::spawn(&mut command);
    process.send("save ~/game.jsonl");
    process.finish();
    assert!(home.path().join("game.jsonl").is_file());
}

#[test]
fn a_rule_flag_applies_to_a_start_given_as_a_fen() {
    let text = transcript(&["--side", "both", "--pie-rule", "2,2,2/2,2,2"], "1\n");
    assert!(text.contains("You may type swap"), "{text}");
}

#[test]
fn one_pit_and_one_seed_are_singular() {
    assert!(transcript(&["--pits", "1", "--seeds", "1"], "").contains("kalah, 1 pit, 1 seed."));
}
