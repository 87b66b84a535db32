//! Record files are never lost or overwritten.

use crate::scratch::{Scratch, assert_refused, play_of, saved_forms, succeeded, two_sowers};

#[test]
fn a_file_cut_anywhere_is_completed() {
    let scratch = Scratch::new();
    let flags = format!("{} --games 6", two_sowers().replace("--name a", "--name é"));
    let whole = scratch.play(&flags);
    // Games end out of order when they run side by side.
    let text = scratch.read("games");
    let text: String =
        [4, 1, 2].map(|line| format!("{}\n", text.lines().nth(line).unwrap())).concat();
    let in_a_character = text.rfind('é').unwrap() + 1;
    for length in [0, 3, 200, in_a_character, text.len() - 2, text.len() - 1, text.len()] {
        scratch.write("cut", &text.as_bytes()[..length]);
        succeeded(scratch.run(&format!("match {flags} --out cut --resume --concurrency 2")));
        assert_eq!(play_of(&scratch.records("cut")), play_of(&whole), "{length}");
    }
}

#[test]
fn recorded_rules_that_had_no_effect_do_not_bar_resuming() {
    let scratch = Scratch::new();
    scratch.write("book", "2,2,0/3,3,2 0 0 n");
    for (flags, idle) in [
        ("--pits 3 --no-captures", [r#""empty_capture":false"#, r#""empty_capture":true"#]),
        ("--openings book", [r#""seeds":4"#, r#""seeds":6"#]),
        ("--openings book", [r#""pie_rule":false"#, r#""pie_rule":true"#]),
    ] {
        let flags = format!("{} --games 2 {flags}", two_sowers());
        let whole = scratch.play(&flags);
        let games = scratch.read("games");
        assert!(games.contains(idle[0]));
        scratch.write("cut", games.lines().next().unwrap().replace(idle[0], idle[1]) + "\n");
        succeeded(scratch.run(&format!("match {flags} --out cut --resume")));
        assert_eq!(play_of(&scratch.records("cut")), play_of(&whole));
    }
}

#[test]
fn a_refusal_leaves_the_file_as_it_was() {
    let scratch = Scratch::new();
    let flags = format!("{} --games 2", two_sowers());
    scratch.play(&flags);
    let torn = scratch.read("games") + r#"{"version":1,"ga"#;
    let refused = |bytes: &[u8], flags: &str, cause| {
        scratch.write("games", bytes);
        assert_refused(scratch.run(&format!("match {flags} --out games")), cause);
        assert_eq!(std::fs::read(scratch.path("games")).unwrap(), bytes);
    };
    refused(torn.as_bytes(), &flags, "it exists");
    let resume = format!("{flags} --resume");
    for (changed, cause) in [
        (resume.replace("--games 2", "--games 4"), "--games"),
        (resume.replace("depth=3", "depth=4"), "options or limits"),
        (format!("{resume} --seed 2"), "--seed"),
        (format!("{resume} --seeds 5"), "rules"),
        (format!("{resume} --shard 1/2"), "--shard"),
        (format!("{resume} --opening-moves 2"), "openings"),
    ] {
        refused(torn.as_bytes(), &changed, cause);
    }
    let array = format!("[{}]", torn.lines().next().unwrap());
    refused(array.as_bytes(), &resume, "it is a JSON array");
    refused(b"my notes", &resume, "line 1 is not a game record");
    refused(&saved_forms(&torn)[2], &resume, "UTF-16");
}

#[test]
fn a_log_is_added_only_to_a_log() {
    let scratch = Scratch::new();
    let command = format!("match {} --pits 2 --games 1 --log", two_sowers());
    scratch.play(&format!("{} --pits 2 --games 1 --log log", two_sowers()));
    scratch.write("notes", "3 6\n");
    for name in ["games", "notes"] {
        let before = scratch.read(name);
        assert_refused(scratch.run(&format!("{command} {name}")), "holds something else");
        assert_eq!(scratch.read(name), before);
    }
    succeeded(scratch.run(&format!("{command} log")));
    assert_eq!(scratch.read("log").matches("# game 1: ").count(), 2);
}

/// Sower 0.1.0 wrote the files, under its `id name` and with a name in Unicode's form NFD.
#[cfg(unix)]
#[test]
fn a_match_or_tournament_of_another_version_resumes_under_its_names() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(crate::common::SOWER, scratch.path("sower")).unwrap();
    scratch.write("roster", "name,command\nZo\u{eb},./sower --hash 2\n");
    for (whole, flags) in [
        (
            include_str!("../data/match-0.1.0.jsonl"),
            "--limit depth=2 --engine './sower --hash 1' --games 4",
        ),
        (include_str!("../data/tournament-0.1.0.jsonl"), "--roster roster --rounds 2"),
    ] {
        scratch.write("whole", whole);
        scratch.write("cut", whole.lines().next().unwrap());
        let shared = "--pits 3 --seeds 3 --depth 1 --out cut --resume --json";
        let command = format!("match {shared} --engine './sower --hash 1' {flags}");
        let summary = crate::scratch::json(scratch.run(&command));
        assert_eq!(summary["ranking"].as_array().unwrap().len(), 2);
        let schedule = |name| -> Vec<_> {
            let fields = ["game", "players", "fen"];
            scratch.records(name).iter().map(|game| fields.map(|it| game[it].clone())).collect()
        };
        assert_eq!(schedule("cut"), schedule("whole"));
    }
}

#[test]
fn a_recorded_option_with_no_bearing_on_the_game_does_not_stop_a_resume() {
    let scratch = Scratch::new();
    let flags = format!("{} --pits 2 --games 2", two_sowers());
    let mut first = scratch.play(&flags).remove(0);
    first["rules"]["take_last_seed"] = true.into();
    scratch.write("games", first.to_string());
    let resumed = succeeded(scratch.run(&format!("match {flags} --out games --resume")));
    assert_eq!(resumed.lines[0], "2 games of kalah, 2 pits, 4 seeds");
}
