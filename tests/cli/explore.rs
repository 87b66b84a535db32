//! `sower explore`.

use serde_json::{Value, json};

use crate::common::run;

/// Pit 1 captures nine seeds, and wins by 10.
const CAPTURE: &str = "1,0,1,0/0,0,9,1 0 0 s";

fn printed(args: &[&str]) -> Vec<String> {
    let finished = run(args, "");
    assert_eq!(finished.code, Some(0), "{finished:?}");
    finished.lines
}

fn turns(args: &[&str]) -> Vec<Value> {
    let lines = printed(&[&["explore", "--json"], args].concat());
    assert_eq!(lines.len(), 1);
    serde_json::from_value(serde_json::from_str::<Value>(&lines[0]).unwrap()["turns"].take())
        .unwrap()
}

#[test]
fn the_manuals_example_is_what_it_prints() {
    let manual = include_str!("../../docs/explorer.md");
    let example = manual.split_once("```console\n$ sower ").unwrap().1.split_once("```").unwrap().0;
    let (command, output) = example.split_once('\n').unwrap();
    let args = shlex::split(command).unwrap();
    // Of equal lines any may be shown, so the last column is left out.
    let width = output.lines().nth(1).unwrap().find("line").unwrap();
    let cut = |line: &str| line[..width.min(line.len())].trim_end().to_owned();
    let lines = printed(&args.iter().map(String::as_str).collect::<Vec<_>>());
    let lines: Vec<_> = lines.iter().map(|line| cut(line)).collect();
    assert_eq!(lines, output.lines().map(cut).collect::<Vec<_>>());
}

#[test]
fn each_margin_is_the_solvers_and_each_line_ends_with_it() {
    let rules = ["--pits", "4", "--seeds", "3"];
    let turns = turns(&rules);
    assert_eq!(turns.len(), 6);
    for turn in turns {
        let line = turn["line"].as_array().unwrap().iter();
        let moves = [&turn["moves"]].into_iter().chain(line).flat_map(|it| it.as_array().unwrap());
        let moves: Vec<_> = moves.map(|played| played.as_str().unwrap()).collect();
        let commands = format!(
            "position fen {}\ngo solve\nposition startpos moves {}\nquery board\n",
            turn["fen"].as_str().unwrap(),
            moves.join(" ")
        );
        let replies = run(&rules, commands).lines;
        let margin = turn["margin"].as_i64().unwrap();
        let proof = format!("score cp {} proven", -100 * margin);
        assert!(replies.iter().any(|reply| reply.contains(&proof)), "{turn}: {replies:?}");
        let end: Value =
            serde_json::from_str(&replies.last().unwrap()["response".len()..]).unwrap();
        let store = |side: &str| end["stores"][side].as_i64().unwrap();
        assert_eq!((&end["phase"], store("south") - store("north")), (&json!("over"), margin));
    }
}

#[test]
fn an_estimate_is_called_one_and_claims_nothing() {
    let open = ["--variant", "oware", "--movetime", "20"];
    let turns = turns(&open);
    assert_eq!(turns.len(), 6);
    for turn in turns {
        assert!(turn["estimate"].is_number());
        let claims = json!([turn["margin"], turn["outcome"], turn["replies"], turn["traps"]]);
        assert_eq!(claims, json!([null, null, null, []]));
    }
    let table = printed(&[&["explore"], &open[..]].concat());
    assert!(table[2..].iter().all(|row| row.contains(" estimate ")), "{table:?}");
}

#[test]
fn a_short_list_shows_which_entries_are_not_whole() {
    let table = printed(&["explore", "--pits", "4", "--seeds", "3", "--max-turns", "4"]);
    assert_eq!(table.len(), 6);
    assert!(table[2].starts_with("2 ...      +6  win "), "{table:?}");
}

#[test]
fn a_position_with_no_turns_to_list_is_refused() {
    for (args, cause) in [
        (&["--variant", "kiothi"][..], "the setup has too many moves"),
        (&["0,0/0,0 3 1 s"], "the game is over"),
        (&[CAPTURE, "moves", "2"], "illegal"),
    ] {
        let finished = run(&[&["explore"], args].concat(), "");
        assert_eq!((finished.code, finished.lines.len()), (Some(1), 0));
        assert!(finished.stderr.contains(cause), "{finished:?}");
    }
}
