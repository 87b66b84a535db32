//! `sower play`, through a pipe.

use std::process::Command;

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
        let flags = ["--variant", variant, "--no-capture-limit", "20", "--level", "foolish"];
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
    assert!(pgn.contains(start) && pgn.contains("3 {book} 5. 4 5... 4 6. 5 6... 5 1/2"), "{pgn}");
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
        let text = transcript(&["--level", level], &format!("advice {asked}\n"));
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
fn one_pit_and_one_seed_are_singular() {
    assert!(transcript(&["--pits", "1", "--seeds", "1"], "").contains("kalah, 1 pit, 1 seed."));
}
