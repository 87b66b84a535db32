//! Tournaments from a roster.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::common::{Process, SOWER};
use crate::mock::{RULES, command};
use crate::scratch::{
    Scratch, assert_refused, json, numbers, play_of, quoted, sower, succeeded, two_sowers,
};

const PLAY: &str = "match --roster roster --depth 1 --concurrency 2 --out games --resume --json";

fn row(name: &str) -> String {
    match name {
        "crasher" => format!("crasher,{}\n", command("crash")),
        "absent" => "absent,./absent\n".into(),
        _ => format!("{name},{},Hash=1,depth={}\n", quoted(SOWER), name.len()),
    }
}

fn play(scratch: &Scratch, rows: &[String], rounds: u32) -> Value {
    scratch.write("roster", format!("name,command,options,limits\n{}", rows.concat()));
    json(scratch.run(&format!("{PLAY} {RULES} --rounds {rounds}")))
}

/// Each record must be of another South, North or round, and the numbers must have no gap.
#[track_caller]
fn assert_complete(scratch: &Scratch, games: u64) {
    let records = scratch.records("games");
    let key = |r: &Value| format!("{} {}", r["players"], r["match"]["round"]);
    assert_eq!(records.iter().map(key).collect::<BTreeSet<_>>().len() as u64, games);
    assert_eq!(numbers(&records), Vec::from_iter(1..=games));
    assert!(records.chunks(2).all(|pair| pair[0]["players"][0] == pair[1]["players"][1]));
}

#[test]
fn entries_that_cannot_start_are_left_out_and_reported_everywhere() {
    let scratch = Scratch::new();
    let mut rows = ["absent", "a", "crasher", "bb"].map(row).to_vec();
    rows.extend(["blank,\n".into(), "typo,x,,deep=1\n".into()]);
    let summary = play(&scratch, &rows, 2);
    assert_complete(&scratch, 12);
    assert_eq!(summary, json(scratch.run("report games --json")));
    assert_eq!(summary["ranking"][2]["name"], "crasher");
    assert_eq!(summary["left_out"].as_array().unwrap().len(), 3);
    for form in ["", "--html", "--csv"] {
        let text = succeeded(scratch.run(&format!("report games {form}"))).lines.concat();
        for cause in ["cannot run './absent'", "it has no command", "'deep=1' is not a limit"] {
            assert!(text.contains(cause), "{cause} in {text}");
        }
    }
}

#[test]
fn entries_and_rounds_are_added_with_no_game_played_twice() {
    let scratch = Scratch::new();
    play(&scratch, &[row("a"), "ccc,./absent\n".into(), row("bb")], 2);
    let before = scratch.read("games");
    let summary = play(&scratch, &["dddd", "bb", "ccc", "a"].map(row), 2);
    assert!(scratch.read("games").starts_with(&before));
    assert_complete(&scratch, 24);
    assert_eq!(summary["left_out"], serde_json::json!([]));
    play(&scratch, &["a", "bb", "ccc", "dddd"].map(row), 3);
    assert_complete(&scratch, 36);
    let report = json(scratch.run("report games games --json"));
    assert!(report["pairings"].as_array().unwrap().iter().all(|pairing| pairing["games"] == 6));
    assert!(!report["notes"].to_string().contains("planned"), "{}", report["notes"]);

    assert_eq!(play(&scratch, &["a", "bb"].map(row), 3)["games"], 36);
    scratch.write("roster", scratch.read("roster").replace("depth=2", "depth=3"));
    assert_refused(scratch.run(&format!("{PLAY} {RULES}")), "'bb' has played with another");
}

#[test]
fn a_tournament_with_gaps_is_completed_as_if_it_had_not_stopped() {
    let (scratch, rows) = (Scratch::new(), ["a", "bb", "ccc"].map(row));
    play(&scratch, &rows, 2);
    let whole = scratch.records("games");
    scratch.write("games", format!("{}\n{}\n{}\n{{\"vers", whole[7], whole[0], whole[3]));
    play(&scratch, &rows, 2);
    assert_eq!(play_of(&scratch.records("games")), play_of(&whole));
}

#[test]
fn an_engine_joins_a_match_that_was_counted_in_games() {
    let scratch = Scratch::new();
    scratch.play(&format!("{} {RULES} --games 4", two_sowers()));
    let three = format!("{} {}", two_sowers(), sower("c", 2));
    let summary =
        json(scratch.run(&format!("match {three} {RULES} --rounds 2 --out games --resume --json")));
    assert_eq!(numbers(&scratch.records("games")), Vec::from_iter(1..=12));
    assert!(summary["pairings"].as_array().unwrap().iter().all(|pairing| pairing["games"] == 4));
}

#[test]
fn open_files_are_provided_for_or_refused_before_the_first_game() {
    let scratch = Scratch::new();
    let under = |limit: &str| {
        let flags = format!("match {} {RULES} --games 16 --concurrency 8 --json", two_sowers());
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"ulimit {limit}; exec "$0" "$@""#), SOWER]);
        Process::spawn(shell.args(shlex::split(&flags).unwrap()).current_dir(scratch.path("")))
            .finish()
    };
    assert_eq!(json(under("-S -n 32"))["terminations"]["normal"], 16);
    let refused = under("-n 50");
    assert_eq!(refused.stderr.lines().count(), 1);
    assert_refused(refused, "(ulimit -n) has room for a --concurrency of 2");
}

#[test]
fn a_row_without_a_name_of_its_own_is_left_out() {
    let rows = [row("a"), ",x\n".into(), row("bb"), row("a")];
    let summary = play(&Scratch::new(), &rows, 1);
    assert_eq!(summary["games"], 2);
    assert_eq!(names(&summary["left_out"]), ["line 3", "a (line 5)"]);
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

#[test]
fn a_report_follows_the_edits_of_a_roster() {
    let scratch = Scratch::new();
    let report = |files: &str| json(scratch.run(&format!("report {files} --json")));
    let resume = |rows: &[String], rounds: u32| {
        scratch.write("roster", format!("name,command,options,limits\n{}", rows.concat()));
        succeeded(scratch.run(&format!("{PLAY} {RULES} --rounds {rounds}"))).stderr
    };
    resume(&["a", "bb", "ccc", "absent"].map(row), 1);
    scratch.write("first", scratch.read("games"));
    assert!(resume(&["a", "bb", "ccc"].map(row), 1).contains("saved only with a game"));

    let stderr = resume(&[row("a"), row("dd"), "ccc,./absent\n".into()], 1);
    assert!(stderr.contains("dd has the command, options and limits that bb played"), "{stderr}");
    let summary = report("games");
    assert!(names(&summary["left_out"]).is_empty() && names(&summary["ranking"]).contains(&"ccc"));
    let notes = summary["notes"].to_string();
    assert!(notes.contains("ccc is ranked on its earlier games"), "{notes}");
    assert!(notes.contains("as after a renaming"), "{notes}");

    scratch.write("games", "");
    resume(&["e", "ff"].map(row), 1);
    assert_eq!(names(&report("first games")["left_out"]), ["absent"]);
}

#[test]
fn last_lines_are_shown_once_and_without_the_handshake() {
    let scratch = Scratch::new();
    scratch.write("roster", format!("name,command,options,limits\n{}{}", row("a"), row("crasher")));
    let stderr = succeeded(scratch.run(&format!("{PLAY} {RULES} --rounds 2"))).stderr;
    let quoted: Vec<_> = stderr.lines().filter(|line| line.starts_with("    ")).collect();
    assert_eq!(quoted, ["    stderr: out of cheese"]);
}

#[test]
fn an_entry_that_just_ends_is_told_what_it_lacks() {
    let rows = [row("a"), row("bb"), "idle,sh -c 'read -r line'\n".into()];
    let summary = play(&Scratch::new(), &rows, 1);
    assert!(summary["left_out"][0]["reason"].as_str().unwrap().contains("run_agent"), "{summary}");
}

#[test]
fn a_grade_book_marks_a_zero_score_and_no_note_names_an_absent_figure() {
    let scratch = Scratch::new();
    let summary = play(&scratch, &["a", "bb", "crasher"].map(row), 1);
    let notes = summary["notes"].to_string();
    assert!(notes.contains("are rough") && !notes.contains("LOS"), "{notes}");
    let book = succeeded(scratch.run("report games --csv")).lines;
    assert!(book[0].ends_with(",unbounded") && book[3].ends_with(",true"), "{book:#?}");
}
