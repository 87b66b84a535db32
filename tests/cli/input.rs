//! Positions are read rightly, under the rules that they or the flags name, or they are refused.

use serde_json::Value;

use crate::common::{Finished, run};

/// Worth 8 with `--sweep-to-empty`, and 4 without.
const SWEPT: &str = "2,2,2/2,2,2";
const AUALE: &str = "0-5-0-6-6-5-5-0-1-6-6-6-0-2-S";
const SOLVE: &str = "solve --json --threads 1 --memory 8";
const ANALYZE: &str = "analyze --json --depth 1 --option TableMemory=0";

fn sower(command: &str, input: &str) -> Finished {
    let words = shlex::split(command).unwrap();
    run(&Vec::from_iter(words.iter().map(String::as_str)), input)
}

#[track_caller]
fn output(command: &str, input: &str) -> String {
    let finished = sower(command, input);
    assert_eq!(finished.code, Some(0), "{command}: {finished:?}");
    finished.lines.join("\n") + "\n"
}

#[track_caller]
fn answer(command: &str, input: &str) -> Value {
    serde_json::from_str(output(command, input).lines().last().unwrap()).unwrap()
}

#[track_caller]
fn assert_refused(command: &str, input: &str, cause: &str) {
    let finished = sower(command, input);
    let said = finished.lines.concat() + &finished.stderr;
    assert!(finished.code == Some(1) && said.contains(cause), "{command}: {finished:?}");
}

#[test]
fn a_line_of_json_is_read_under_its_own_rules() {
    let solved = output(&format!("{SOLVE} --all-moves --sweep-to-empty {SWEPT}"), "");
    let analysed = output(&format!("{ANALYZE} --sweep-to-empty {SWEPT}"), "");
    let margin = &serde_json::from_str::<Value>(&solved).unwrap()["margin"];
    assert_eq!(margin, 8);
    for line in [solved, analysed] {
        for flags in ["", "--sweep-to-empty --pits 3 --seeds 2"] {
            assert_eq!(&answer(&format!("{SOLVE} {flags}"), &line)["margin"], margin);
        }
        assert_eq!(&answer(&format!("{SOLVE} '{line}'"), "")["margin"], margin);
        let exact = answer("analyze --json --solve --nodes 100000", &line);
        assert_eq!(exact["moves"][0]["score"].as_f64(), margin.as_f64());
        for flag in ["--variant avalanche", "--empty-capture", "--pits 6", "--seeds 5"] {
            for command in [SOLVE, ANALYZE] {
                assert_refused(&format!("{command} {flag}"), &line, &format!("{flag} contradicts"));
            }
        }
    }
    let text = output(&format!("solve --memory 8 --sweep-to-empty {SWEPT}"), "");
    assert_refused(SOLVE, &text, "margin");
    let spread = format!("{:#}", answer(&format!("{SOLVE} --sweep-to-empty {SWEPT}"), ""));
    assert!(sower(SOLVE, &spread).lines.iter().all(|line| line.contains("on one line")));
}

#[test]
fn units_and_their_results_carry_their_rules() {
    let flags = "--pits 3 --seeds 3 --sweep-to-empty";
    let mut results = String::new();
    while let units = output(&format!("split {flags} --units 4 startpos -"), &results)
        && !units.trim().is_empty()
    {
        results += &output(SOLVE, &units);
    }
    let exact = answer(&format!("{SOLVE} {flags} startpos"), "");
    assert_eq!(answer("merge --json startpos -", &results)["margin"], exact["margin"]);
    assert_refused("merge --no-captures startpos -", &results, "--no-captures contradicts");
}

#[test]
fn openings_are_read_under_the_rules_in_their_heading() {
    let openings = output("openings --pits 3 --seeds 5 --pie-rule --start random --count 1", "");
    assert_eq!(answer(ANALYZE, &openings)["rules"]["pie_rule"], true);
    let openings = "# kalah, 3 pits, 2 seeds\nstartpos moves 1\n";
    let edited = "# Mine: kalah, 3 pits, 2 seeds (Tuesday), balanced\n1\n";
    assert_refused(SOLVE, edited, "'Mine: kalah' is not understood");
    assert_refused(SOLVE, "# kallah, 3 pits, 2 seeds\n1\n", "'kallah' is not understood");
    assert_refused(SOLVE, "# 3 pits, 2 seeds\n1\n", "names no game");
    assert_eq!(sower(SOLVE, &format!("{openings}2\n")).stderr.matches("sets the rules").count(), 1);
    for command in [SOLVE, ANALYZE] {
        assert_eq!(answer(command, openings)["fen"], "0,3,3/2,2,2 0 0 n");
        assert_refused(&format!("{command} --seeds 4"), openings, "--seeds 4 contradicts");
        assert_refused(&format!("{command} --pie-rule"), openings, "--pie-rule contradicts");
    }
}

#[test]
fn a_comment_is_obeyed_whole_or_not_at_all() {
    let list = |comment: &str| format!("# {comment}\n{SWEPT}\n");
    for (comment, margin) in [
        ("Kalah, no captures yet in these", 4),
        ("oware, unlike this game, has no stores", 4),
        ("kalah, 6 seeds in play", 4),
        ("kalah, 3 pits, 2 seeds, sweep-to-empty", 8),
        ("kalah, 3 pits, 2 seeds, SweepToEmpty", 8),
        ("kalah, 3 pits, 2 seeds, pie", 0),
    ] {
        assert_eq!(answer(SOLVE, &list(comment))["margin"], margin, "{comment}");
    }
    assert_refused(SOLVE, &list("kalah, 3 pits, 2 seeds, swep to empty"), "'swep to empty'");
    assert_refused(SOLVE, &list("avalanche, 3 pits, 2 seeds, no captures"), "does not apply");
}

#[test]
fn fields_beside_a_fen_are_obeyed_or_refused() {
    let line = |fields: &str| format!(r#"{{"fen":"{SWEPT}",{fields}}}"#);
    for (fields, margin) in [
        (r#""sweep_to_empty":true,"seed":77,"pit_1":2"#, 8),
        (r#""variant":"kalah","pie_rule":true,"turn":"s","stores":[0,0]"#, 0),
        (r#""rules":{"variant":"kalah","no_capture_limit":300.0}"#, 4),
    ] {
        assert_eq!(answer(SOLVE, &line(fields))["margin"], margin, "{fields}");
    }
    assert_refused(SOLVE, &line(r#""turn":"n""#), "'turn' does not agree");
    assert_refused(SOLVE, &line(r#""stores":[5,0]"#), "'stores' does not agree");
    assert_refused(SOLVE, &line(r#""rules":"oware","variant":"kalah""#), "contradicts");
}

#[test]
fn results_merge_whose_pie_rule_was_idle() {
    let results = output(SOLVE, &output(&format!("split --units 2 {SWEPT}"), ""));
    let idle = results.replace(r#""pie_rule":false"#, r#""pie_rule":true"#);
    let [plain, merged] = [&results, &idle].map(|it| sower(&format!("merge {SWEPT} -"), it).lines);
    assert!(idle != results && !plain.is_empty());
    assert_eq!(merged, plain);
}

#[test]
fn a_rule_flag_inside_an_engine_is_not_overridden() {
    for flag in ["--sweep-to-empty", "--variant avalanche", "--seeds 2"] {
        let engine = format!("--engine \"'{}' {flag}\"", crate::common::SOWER);
        assert_refused(&format!("{ANALYZE} {engine} {SWEPT}"), "", "outside --engine");
        assert_refused(&format!("match --depth 1 {engine} {engine}"), "", "outside --engine");
        output(&format!("{ANALYZE} {engine} {flag} {SWEPT}"), "");
    }
}

#[test]
fn a_flag_may_not_contradict_a_record() {
    let record = include_str!("../data/records-v1.jsonl").lines().next().unwrap();
    assert_refused(&format!("{ANALYZE} --variant oware"), record, "--variant oware contradicts");
    let indented = format!("[\n{:#}\n]", serde_json::from_str::<Value>(record).unwrap());
    assert_refused(&format!("{ANALYZE} --variant oware"), &indented, "--variant oware contradicts");
}

#[test]
fn the_pie_rule_applies_to_a_fen_that_is_a_start() {
    let margin = |position| answer(&format!("{SOLVE} {position}"), "")["margin"].clone();
    assert_eq!([margin("2,2,2/2,2,2"), margin("--pie-rule 2,2,2/2,2,2")], [4, 0]);
    assert_eq!(margin("--pie-rule '0,3,3/2,2,2 0 0 n'"), margin("'0,3,3/2,2,2 0 0 n pie'"));
    assert_refused("solve --pie-rule '1,0,2/2,0,1 3 3 s'", "", "--pie-rule does not apply");
}

#[test]
fn a_flag_that_cannot_apply_is_an_error() {
    for (flags, cause) in [
        ("--variant avalanche --sweep-to-empty", "--sweep-to-empty does not apply to avalanche"),
        ("--variant oware --seeds 6", "--seeds 6 does not apply to oware"),
        ("--take-last-seed", "only to kiothi"),
        ("--no-captures --empty-capture", "a game with no captures"),
    ] {
        for command in ["", "solve 1/1", "analyze 1/1", "split 1/1", "openings", "play"] {
            assert_refused(&format!("{command} {flags}"), "", cause);
        }
    }
    assert_refused("solve --pits 4 2,2/2,2", "", "has 2 pits a side");
    assert_refused("solve --seeds 3 2,2/2,2", "", "has 8 seeds in all");
    let options = "setoption name Variant value avalanche\nsetoption name SweepToEmpty value true";
    output("--strict", &format!("{options}\nposition fen 2,2/2,2\n"));
}

#[test]
fn auales_notation_is_oware() {
    for flags in ["", "--variant oware"] {
        let analysis = answer(&format!("{ANALYZE} {flags} {AUALE}"), "");
        assert_eq!(analysis["fen"], "0,5,0,6,6,5/5,0,1,6,6,6 0 2 s");
        assert_eq!(analysis["rules"]["variant"], "oware");
    }
    assert_refused(&format!("{ANALYZE} --variant kalah {AUALE}"), "", "is for oware");
}

#[test]
fn empty_input_is_no_position() {
    for input in ["", "\n \n", "# nothing\n"] {
        for command in ["solve --pits 2", "solve --pits 2 -", ANALYZE] {
            assert_refused(command, input, "has no position");
        }
    }
    for command in ["solve", "analyze", "split", "merge", "play"] {
        assert_refused(&format!("{command} --pits 2 ' '"), "", "no position was given");
    }
}
