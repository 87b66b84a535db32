//! `sower review`, and games in other forms wherever records are read.

use serde_json::{Value, json};

use crate::common::{Finished, SOWER, run};

/// South's 3 lets North's eight seeds get away, where 1 would capture them.
const LOST: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n[FEN \"1,0,2/0,8,0 0 6 s\"]\n\n1. 3 0-1\n";
const OGN: &str = "[Variant \"Oware Abapa\"]\n[South \"Ama\"]\n[North \"Kofi\"]\n[Result \"1-0\"]\n\n1. F f 2. B e\n";

fn text(finished: Finished) -> String {
    assert_eq!(finished.code, Some(0), "{finished:?}");
    finished.lines.join("\n") + "\n"
}

fn rows(lines: &[String]) -> Vec<Value> {
    lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part} in {text}")).1
    });
}

#[test]
fn a_review_opens_with_the_costliest_move_and_its_two_lines() {
    let review = text(run(&["review", "--depth", "30", "--player", "ann"], LOST));
    assert_in_order(
        &review,
        &[
            "game 1, Ann against Bo: Ann resigns",
            "The costliest move of Ann (South) is move 1",
            "It turned a win into a loss.",
            "Better:      South 1 (captures 9, ends the game), for +5 proven",
            "Punishment:  South 3 (sows 1 into the store); North ",
            "move 1, South's 3, turned a win into a loss, and decided the game",
            "Mistakes of Ann (South): 1",
        ],
    );
    assert!(!review.contains("made no mistake"), "{review}");
    let other = text(run(&["review", "--depth", "30", "--player", "north"], LOST));
    assert!(
        other.contains("Bo (North) made no mistake") && !other.contains("costliest"),
        "{other}"
    );
    assert!(run(&["review", "--player", "Cy"], LOST).stderr.contains("no matching game"));
}

#[test]
fn the_better_turn_has_all_its_extra_moves() {
    let review = text(run(&["review", "--depth", "30", "0,2,1/1,1,9 9 0 s moves 2"], ""));
    assert!(review.contains("Better:      South 3 2 3 (sows 3 into the store"), "{review}");
}

#[test]
fn json_is_that_of_analyze_and_a_bad_game_keeps_its_place() {
    let file = format!("{LOST}\n[White \"x\"]\n1. 3 3\n\n{OGN}");
    let [review, analysis] =
        ["review", "analyze"].map(|it| run(&[it, "--depth", "2", "--json"], &file));
    assert_eq!((review.code, &review.lines), (Some(1), &analysis.lines));
    let rows = rows(&review.lines);
    assert!(rows[1]["error"].as_str().unwrap().contains("game 2, line 7: move 2, 3"), "{rows:?}");
    assert_eq!((&rows[2]["game"], &rows[2]["players"]), (&json!(3), &json!(["Ama", "Kofi"])));
}

#[test]
fn a_game_may_be_typed_with_or_without_quotes() {
    for words in
        [&["3 6 8 7"][..], &["3", "6", "2", "1"], &["1.3-6", "2-1"], &["[Round \"1\"] 3 6 2 1"]]
    {
        let finished = run(&[&["review", "--depth", "1", "--json"], words].concat(), "");
        let [game] = &rows(&finished.lines)[..] else { panic!("{finished:?}") };
        assert_eq!(game["moves"][3]["move"], "1", "{finished:?}");
    }
    assert!(run(&["review", "missing.pgn"], "").stderr.contains("missing.pgn: No such file"));
    assert!(run(&["review"], "").stderr.contains("stdin holds no whole game"));
}

#[test]
fn every_game_of_a_match_is_read_back_from_its_pgn() {
    let (folder, engine) = (tempfile::tempdir().unwrap(), shlex::try_quote(SOWER).unwrap());
    let engine = format!("{engine} --level foolish");
    let mut records = include_str!("../data/records-v1.jsonl").to_owned();
    for (index, rules) in [
        "--pits 12 --seeds 2 --empty-capture --sweep-to-empty --pie-rule",
        "--pits 3 --no-captures --end-on-mover-empty --start random",
        "--variant avalanche --pie-rule --opening-moves 0",
        "--variant kiothi --take-last-seed --no-capture-limit 20 --opening-moves 0",
        "--variant oware",
    ]
    .into_iter()
    .enumerate()
    {
        let path = folder.path().join(index.to_string()).display().to_string();
        let flags = [
            "match", "--engine", &engine, "--engine", &engine, "--games", "2", "--depth", "1",
            "--out", &path,
        ];
        text(run(&[&flags[..], &Vec::from_iter(rules.split(' '))].concat(), ""));
        records += &std::fs::read_to_string(path).unwrap();
    }
    let pgn = text(run(&["report", "-", "--pgn"], records));
    let again = run(&["report", "-", "--pgn"], &pgn);
    assert_eq!(again.stderr, "");
    // All that is lost is the comments, which hold scores and times.
    let words = |pgn: &str| {
        let outside = pgn.split(['{', '}']).step_by(2);
        Vec::from_iter(outside.flat_map(str::split_whitespace).map(String::from))
    };
    assert!(pgn.matches("[Event").count() > 10);
    assert_eq!(words(&text(again)), words(&pgn));
}

#[test]
fn a_report_counts_resignations_and_reads_on_after_a_bad_game() {
    let file = format!("{OGN}\n[South \"x\"]\n1. F F\n\n{}", OGN.replace("1-0", "1/2-1/2"));
    let finished = run(&["report", "-", "--json"], file);
    assert!(finished.code == Some(1) && finished.stderr.contains("game 2, line 8"), "{finished:?}");
    let report = &rows(&finished.lines)[0];
    assert_eq!(report["games"], 2);
    assert_eq!(
        [&report["terminations"]["resignation"], &report["terminations"]["agreement"]],
        [1, 1]
    );
    assert!(report["players"].as_array().unwrap().iter().all(|it| it["forfeits"] == json!({})));
    assert_eq!(text(run(&["data", "-", "--nodes", "1000"], OGN)).lines().count(), 4);
}

#[test]
fn oware_is_written_as_auale_writes_it() {
    let ogn = text(run(&["report", "--ogn", "-"], "1,0,0,0,0,1/1,0,0,0,3,0 23 19 s moves F"));
    let tags = "[Variant \"Oware Abapa\"]\n[Event \"?\"]\n[Site \"?\"]\n[Date \"?\"]\n[Round \"?\"]\n\
                [South \"South\"]\n[North \"North\"]\n[Result \"25-19\"]\n";
    assert_eq!(ogn, format!("{tags}[FEN \"1-0-0-0-0-1-1-0-0-0-3-0-23-19-S\"]\n\n1. F+2 25-19\n"));
    assert_eq!(text(run(&["report", "--ogn", "-"], &ogn)), ogn);
    assert!(
        run(&["report", "--ogn", "-"], OGN.repeat(2)).stderr.contains("choose one with --game")
    );
    assert!(
        text(run(&["report", "--ogn", "--game", "2", "-"], LOST.to_owned() + OGN)).contains("Kofi")
    );
    assert!(run(&["report", "--ogn", "-"], LOST).stderr.contains("holds only oware"));
}

#[test]
fn play_reviews_its_game_and_loads_and_saves_other_forms() {
    let play = |flags: &[&str], input: &str| {
        text(run(&[&["play", "--movetime", "500", "--side", "both"], flags].concat(), input))
    };
    let told = play(&["1,0,2/0,8,0 0 6 s"], "review\nvalues\n3\nreview\n");
    assert_in_order(
        &told,
        &["no move to review", "1     +5 proven", "Better:      South 1 (captures 9"],
    );

    let folder = tempfile::tempdir().unwrap();
    let [source, copy] =
        ["a.ogn", "b.ogn"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&source, OGN).unwrap();
    let told = play(&["--load", &source], &format!("save {source}\nsave {copy}\n1\nsave {copy}\n"));
    assert_in_order(&told, &["it exists", "Saved as", "Saved as"]);
    assert_eq!(std::fs::read_to_string(source).unwrap(), OGN);
    assert!(std::fs::read_to_string(copy).unwrap().ends_with("1. F f 2. B e 3. A\n"));
}
