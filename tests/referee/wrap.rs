//! Wrapped programs as entries. Sower's own ManKalah agent checks every board and turn that it is told.

use crate::common::SOWER;
use crate::scratch::{Scratch, assert_refused, quoted, sower, succeeded};

const RULES: &str = "--pits 7 --seeds 7 --pie-rule";

fn wrapped(agent: &str) -> String {
    quoted(&format!("{} wrap mankalah {agent}", quoted(SOWER)))
}

#[test]
fn an_agent_plays_both_sides_of_a_swap_from_the_start_position() {
    let scratch = Scratch::new();
    // Its opponent opens with pit 1 and swaps when it may, and otherwise plays as Sower does.
    scratch.write(
        "swapper",
        r#"while read -r line; do case $line in
            ugi) echo ugiok;; isready) echo readyok;; quit) exit;; position*) at=$line;;
            go*) case $at in
                *startpos) echo bestmove 1;;
                *moves\ ?) echo bestmove swap;;
                *) printf '%s\ngo depth 1\n' "$at" | "$1" --level 1 --hash 1 --pits 7 --seeds 7 --pie-rule;;
            esac;;
        esac; done"#,
    );
    let agent = wrapped(&format!("{} bridge mankalah --movetime 1", quoted(SOWER)));
    let swapper = quoted(&format!("sh swapper {}", quoted(SOWER)));
    let flags = format!("--engine {agent} --engine {swapper} {RULES} --tc 3600 --concurrency 2");
    let records = scratch.play(&format!("{flags} --rounds 1"));
    assert_eq!(records[0]["moves"][1], "swap");
    assert!(records.iter().all(|r| r["termination"] == "normal" && r["opening"] == "startpos"));
}

#[test]
fn an_agents_swap_is_not_told_back_and_its_faults_are_its_own() {
    let scratch = Scratch::new();
    scratch.write(
        "agent",
        r#"while read -r line; do echo "$line" >>heard; case $line in
            *South) echo 'no south' >&2; exit 7;;
            *YOU) [ "$swapped" ] && echo 'MOVE;9' || printf 'thinking\nSWAP\r\n'; swapped=yes;;
        esac; done"#,
    );
    let flags = format!("{} --engine {} --tc 3600 {RULES}", sower("a", 1), wrapped("sh agent"));
    let records = scratch.play(&format!("{flags} --games 2"));
    assert_eq!(records[0]["moves"][1], "swap");
    assert_eq!([&records[0]["termination"], &records[1]["termination"]], ["illegal-move", "crash"]);
    let fault = records[1]["fault"].to_string();
    assert!(fault.contains("no south") && fault.contains("exit status: 7"), "{fault}");
    let heard = scratch.read("heard");
    assert!(heard.starts_with("START;North\nCHANGE;") && !heard.contains("SWAP"), "{heard}");
}

#[test]
fn an_agent_is_checked_in_whole_games_and_only_under_its_rules() {
    let scratch = Scratch::new();
    let agent = wrapped(&format!("{} bridge mankalah --movetime 1", quoted(SOWER)));
    let lines = succeeded(scratch.run(&format!("check {agent} {RULES} --games 1"))).lines;
    assert!(lines[1].starts_with("ok      legal moves"), "{lines:#?}");
    let against =
        |agent| scratch.run(&format!("match --engine {agent} {} --depth 1", sower("a", 1)));
    assert_refused(against(agent), "Pits cannot be '6'");
    assert_refused(against(wrapped("./absent")), "cannot run './absent'");
}

#[test]
fn a_limit_or_a_rule_that_a_wrapped_program_lacks_refuses_the_match() {
    let scratch = Scratch::new();
    let agent = format!("--engine {} {RULES}", wrapped("cat"));
    let aalina = quoted(&format!("{0} wrap auale {0} bridge auale", quoted(SOWER)));
    let aalina = format!("--engine {aalina} --variant oware");
    for (entry, flags, cause) in [
        (&aalina, "--nodes 1000 --movetime 9000", "cannot obey a limit on nodes"),
        (&agent, "--depth 2", "cannot obey a limit on depth"),
        (&agent, "--tc 1 --sweep-to-empty", "SweepToEmpty cannot be 'true'"),
    ] {
        let command = format!("match {} {entry} {flags} --games 1 --out games", sower("a", 1));
        assert_refused(scratch.run(&command), cause);
        assert_eq!(scratch.read("games"), "");
    }
}

#[test]
fn an_engine_in_the_wrong_dialect_is_told_so() {
    let scratch = Scratch::new();
    for (arguments, hint) in [
        ("bridge auale".into(), "enter it as 'sower wrap auale COMMAND'"),
        (format!("wrap auale {}", quoted(SOWER)), "without 'sower wrap auale'"),
    ] {
        let engine = quoted(&format!("{} {arguments}", quoted(SOWER)));
        let flags = "--variant oware --depth 1 --games 1 --opening-moves 0";
        let finished = scratch.run(&format!("match --engine {engine} {} {flags}", sower("a", 1)));
        assert!(finished.stderr.contains(hint), "{finished:#?}");
    }
}
