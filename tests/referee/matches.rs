//! Matches between copies of the real engine.

use serde_json::Value;
use sower::rules::{Position, Rules, Side};

use crate::scratch::{
    Scratch, assert_refused, json, numbers, play_of, sower, succeeded, two_sowers,
};

fn names(record: &Value) -> String {
    [0, 1].map(|side| record["players"][side]["name"].as_str().unwrap()).concat()
}

#[test]
fn records_replay_to_their_results_in_every_game() {
    for rules in ["", "--pie-rule --opening-moves 1", "--variant avalanche", "--variant kiothi"] {
        let records =
            Scratch::new().play(&format!("{} --games 4 --concurrency 2 {rules}", two_sowers()));
        assert_eq!(numbers(&records), [1, 2, 3, 4]);
        assert_eq!(records.iter().map(names).collect::<Vec<_>>(), ["ab", "ba", "ab", "ba"]);
        assert_eq!(records[0]["fen"], records[1]["fen"]);
        assert_ne!(records[1]["fen"], records[2]["fen"]);
        for record in records {
            let rules: Rules = serde_json::from_value(record["rules"].clone()).unwrap();
            let mut position = Position::from_fen(record["fen"].as_str().unwrap(), rules).unwrap();
            let moves = record["moves"].as_array().unwrap();
            for (index, played) in moves.iter().enumerate() {
                position.play(played.as_str().unwrap().parse().unwrap()).unwrap();
                assert!(record["scores"][index].is_i64() && record["times_ms"][index].is_f64());
            }
            assert_eq!(record["result"], position.outcome().unwrap().to_string());
            assert_eq!(record["stores"][1], position.store(Side::North));
            assert_eq!(record["termination"], "normal");
        }
    }
}

#[test]
fn three_engines_play_a_round_robin_or_a_gauntlet() {
    let scratch = Scratch::new();
    let engines = format!("{} {}", two_sowers(), sower("c", 2));
    let played =
        |flags| scratch.play(&format!("{engines} {flags}")).iter().map(names).collect::<Vec<_>>();
    assert_eq!(played("--games 6 --gauntlet"), ["ab", "ba", "ac", "ca", "ab", "ba"]);
    assert_eq!(played("--games 6"), ["ab", "ba", "ac", "ca", "bc", "cb"]);
    assert_eq!(json(scratch.run("report games --json"))["pairings"].as_array().unwrap().len(), 3);
}

#[test]
fn each_engine_gets_its_own_options_and_limits() {
    let scratch = Scratch::new();
    let real = crate::scratch::quoted(&crate::scratch::quoted(crate::common::SOWER));
    let records = scratch.play(&format!(
        "--option hash=2 --engine {real} --option MultiPV=2 --limit tc=100+0.5,depth=1 \
         --engine {real} --nodes 50 --games 2 --log log"
    ));
    assert_ne!(records[0]["players"][0]["name"], records[0]["players"][1]["name"]);
    let log = scratch.read("log");
    for line in [
        "1.1 > setoption name Hash value 2",
        "1.2 > setoption name Hash value 2",
        "1.1 > setoption name MultiPV value 2",
        "1.1 > go p1time 100000 p2time 100000 p1inc 500 p2inc 500 depth 1",
        "1.2 > go nodes 50",
        "1.2 < bestmove",
    ] {
        assert!(log.contains(line), "{line}");
    }
    assert!(!log.contains("1.2 > setoption name MultiPV") && !log.contains("position fen"));
}

#[test]
fn shards_are_disjoint_and_merge_into_the_whole() {
    let scratch = Scratch::new();
    let flags = format!("{} --games 14", two_sowers());
    let whole = scratch.play(&flags);
    for shard in 1..=3 {
        succeeded(scratch.run(&format!("match {flags} --shard {shard}/3 --out {shard}")));
    }
    scratch.write("joined", ["3", "1", "2"].map(|shard| scratch.read(shard)).concat());
    assert_eq!(play_of(&scratch.records("joined")), play_of(&whole));
    let pairings = |files| json(scratch.run(&format!("report --json {files}")))["pairings"].take();
    assert_eq!(pairings("3 2 1"), pairings("games"));
    assert_eq!(pairings("1 games 1"), pairings("games"));
    let partial = succeeded(scratch.run("report 1")).lines;
    assert!(partial.contains(&"Games planned but not among these: 8.".into()));
}

#[test]
fn an_sprt_stops_early_on_a_whole_pair_and_stays_decided() {
    let scratch = Scratch::new();
    let engines = format!("{} {}", sower("a", 2), sower("b", 2));
    let command = format!("match {engines} --games 1000 --sprt -5,100 --out games --resume --json");
    let summary = json(scratch.run(&command));
    assert_eq!(summary["sprt"]["accepted"], "H0");
    let games = scratch.records("games").len();
    assert!(games < 100 && summary["sprt"]["accepted_after_pairs"] == games / 2);
    assert_eq!(json(scratch.run(&command))["games"], games);
    assert_eq!(json(scratch.run("report games --json"))["sprt"], summary["sprt"]);
}

#[test]
fn bad_flags_are_refused_with_the_cause() {
    let (scratch, two) = (Scratch::new(), two_sowers());
    for (flags, cause) in [
        (sower("a", 1), "2 to 64 engines"),
        ("--engine x --engine y".into(), "'x' has no limit"),
        ("--engine \"'x\" --engine y --depth 1".into(), "quotes closed"),
        (format!("{two} {}", sower("a", 1)), "two engines are named a"),
        (format!("{two} {} --sprt 0,5", sower("c", 1)), "exactly two"),
        (format!("{two} --name c"), "its own --engine"),
        (format!("{two} --sprt 5,0"), "the lower first"),
        (format!("{two} --shard 3/2"), "K from 1 to N"),
        (format!("{two} --tc fast"), "such as 1+0.01"),
        (format!("{two} --option pits=4"), "rule flags"),
        (format!("{two} --option Colour=red"), "no option 'Colour'"),
        (format!("{two} --option Threads=0"), "expected 1 to"),
        (format!("{two} --out same --log same"), "a file of its own"),
        (format!("{two} --out absent/games"), "absent/games"),
    ] {
        assert_refused(scratch.run(&format!("match {flags}")), cause);
    }
}

#[test]
fn a_clock_with_periods_counts_the_moves_to_go() {
    let scratch = Scratch::new();
    let engines = two_sowers().replace("depth=3", "depth=1,tc=2/1:40+0.5");
    let records = scratch.play(&format!("{engines} --games 1 --opening-moves 0 --log log"));
    assert_eq!(records[0]["players"][0]["limits"], "tc=2/100+0.5,depth=1");
    let log = scratch.read("log");
    let go: Vec<_> = log.lines().filter_map(|line| line.split_once("1.1 > go p1time ")).collect();
    assert!(go[0].1.starts_with("100000 ") && go[0].1.contains("movestogo 2"));
    assert!(go[1].1.contains("movestogo 1") && go[2].1.contains("movestogo 2"));
    assert!(go[2].1.split(' ').next().unwrap().parse::<u32>().unwrap() > 101_000);
}

#[test]
fn a_poor_schedule_is_warned_of() {
    let (scratch, three) = (Scratch::new(), format!("{} {}", two_sowers(), sower("c", 1)));
    let uneven = succeeded(scratch.run(&format!("match {three} --pits 3 --seeds 2 --games 2")));
    assert!(uneven.stderr.contains("2 of the 3 pairings never meet"), "{uneven:#?}");
    assert!(uneven.lines.iter().any(|line| line.contains("2 of 3 pairings never met")));
    let same = succeeded(
        scratch.run(&format!("match {three} --pits 3 --seeds 2 --rounds 2 --opening-moves 0")),
    );
    assert!(same.stderr.contains("will only repeat one game") && same.stderr.contains(" left\n"));
    assert!(same.lines.iter().any(|line| line.contains("move for move: at least 6")), "{same:#?}");
    assert!(!same.stderr.contains("uneven") && !same.lines.concat().contains("uneven"));
}

#[test]
fn a_match_is_played_under_the_rules_that_its_openings_name() {
    let scratch = Scratch::new();
    scratch.write("book", "# kalah, 3 pits, 6 seeds, sweep to empty\n1 2\n");
    let flags = format!("{} --games 1 --openings book", two_sowers());
    let rules = &scratch.play(&flags)[0]["rules"];
    assert!(rules["seeds"] == 6 && rules["sweep_to_empty"] == true, "{rules}");
    assert_refused(scratch.run(&format!("match {flags} --seeds 4")), "--seeds 4");
}
