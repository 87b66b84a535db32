//! The limits of `go`, and what its answers promise.

use std::collections::BTreeMap;

use sower::protocol::{Bound, Reply};
use sower::rules::{Position, Rules, Variant};

use crate::answers::{
    ENDLESS, checked_move, endless_start, fingerprint, infos, kalah_start, output, searches,
};

/// Moves that lead each game past its opening.
const OPENINGS: [(Variant, &str); 4] = [
    (Variant::Kalah, "3 6"),
    (Variant::Avalanche, "1"),
    (Variant::Kiothi, ""),
    (Variant::Kiothi, "8:1,1,3,12,15,20 10:1,2,10,10,11,19,20"),
];

fn opened(variant: Variant, moves: &str) -> Position {
    let mut position = Position::start(Rules::new(variant));
    moves.split_whitespace().for_each(|played| position.play(played.parse().unwrap()).unwrap());
    position
}

#[test]
fn awkward_limits_still_give_a_legal_move() {
    let limits = [
        "wtime -50 btime -50",
        "p1time 0 p2time 0 p1inc -5 p2inc -5",
        "wtime 100 btime 100 winc 3000 binc 3000",
        "wtime 60 btime 60 movestogo 1",
        "wtime 60 btime 60 movestogo 0",
        "nodes 1",
        "nodes 0",
        "depth 0",
        "movetime 0",
        "depth 99999999999999999999 nodes 500",
        "wtime 99999999999999999999 winc 99999999999999999999 movetime 99999999999999999999 nodes 9",
    ];
    for (variant, moves) in OPENINGS {
        let script: String = limits.iter().map(|limits| format!("go {limits}\n")).collect();
        let lines = output(&["--variant", variant.name()], format!("moves {moves}\n{script}"));
        assert_eq!(searches(&lines).len(), limits.len());
        for search in searches(&lines) {
            checked_move(&opened(variant, moves), search);
        }
    }
}

#[test]
fn a_search_that_nothing_limits_ends_by_itself() {
    checked_move(&endless_start(), &output(ENDLESS, "go p2time 100000000"));
}

#[test]
fn depth_is_reached() {
    assert_eq!(fingerprint(&output(ENDLESS, "go depth 5")).depth, Some(5));
}

#[test]
fn searchmoves_keeps_to_the_moves_named() {
    for (variant, moves) in [(Variant::Kalah, "2 5 2"), (Variant::Kiothi, "7 9")] {
        let script = format!("setoption name MultiPV value 9\ngo searchmoves {moves} nodes 3000");
        let lines = output(&["--variant", variant.name()], script);
        checked_move(&opened(variant, ""), &lines);
        let mut pits: Vec<_> = infos(&lines).iter().map(|info| info.pv[0].pit().unwrap()).collect();
        pits.sort();
        pits.dedup();
        assert_eq!(format!("{} {}", pits[0], pits[1]), moves[..3]);
        assert_eq!(pits.len(), 2);
    }
}

#[test]
fn a_ponder_move_is_named_only_when_asked_for() {
    let lines = output(
        &[],
        "position startpos moves 3\ngo depth 6\nsetoption name Ponder value true\ngo depth 6",
    );
    let closing = |search: &[String]| search.last().unwrap().parse();
    assert!(matches!(closing(searches(&lines)[0]), Ok(Reply::BestMove { ponder: None, .. })));
    let Ok(Reply::BestMove { best: Some(best), ponder: Some(ponder) }) = closing(&lines) else {
        panic!("{lines:?}");
    };
    let mut position = kalah_start();
    position.play("3".parse().unwrap()).unwrap();
    assert_eq!((position.play(best), position.play(ponder)), (Ok(()), Ok(())));
}

#[test]
fn after_an_extra_turn_there_is_no_move_of_the_opponent_to_ponder() {
    let lines = output(&["--option", "Ponder=true"], "go depth 6 searchmoves 3");
    assert_eq!(lines.last().unwrap(), "bestmove 3");
}

#[test]
fn no_level_sees_a_score_that_the_board_cannot_hold() {
    // Three seeds are in play, and South is two ahead.
    let mut script = String::from("position fen 0,0,0,1,0,1/0,0,0,0,1,0 23 21 s\n");
    for seed in 1..=10 {
        script += &format!("setoption name RandomSeed value {seed}\n");
        script.extend((1..=5).map(|level| format!("advice {level} depth 4\n")));
    }
    let scores = infos(&output(&[], script)).into_iter().map(|info| info.score.unwrap().centiseeds);
    let scores = Vec::from_iter(scores);
    assert!(
        scores.len() == 100 && scores.iter().all(|score| (-100..=500).contains(score)),
        "{scores:?}"
    );
}

#[test]
fn every_pv_is_legal_at_the_smallest_hash() {
    for (variant, moves) in OPENINGS {
        let args = ["--variant", variant.name(), "--hash", "1", "--option", "MultiPV=3"];
        let lines = output(&args, format!("moves {moves}\ngo nodes 200000\ngo nodes 20000"));
        for search in searches(&lines) {
            checked_move(&opened(variant, moves), search);
        }
    }
}

#[test]
fn a_new_game_repeats_a_search_exactly() {
    for (variant, moves) in OPENINGS {
        let search = format!("uginewgame\nmoves {moves}\ngo nodes 20000\n");
        let args = ["--variant", variant.name()];
        let lines = output(&args, format!("{search}go nodes 50000\n{search}"));
        let fresh = fingerprint(&output(&args, &search));
        assert_eq!(fingerprint(searches(&lines)[0]), fresh);
        assert_eq!(fingerprint(searches(&lines)[2]), fresh);
    }
}

#[test]
fn solve_proves_every_move_of_every_ending() {
    for row in include_str!("../data/endings.tsv").lines().skip(1) {
        let [rules, fen, value, moves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let flags = format!("--variant {rules}").replace('+', " --");
        let flags = flags.replace("--limit-", "--no-capture-limit ");
        let script = format!(
            "setoption name Level value foolish\nposition fen {fen}\ngo solve\n\
             setoption name MultiPV value 17\ngo solve"
        );
        let lines = output(&flags.split(' ').collect::<Vec<_>>(), script);
        let best = fingerprint(searches(&lines)[0]).score.unwrap();
        assert_eq!(
            (best.centiseeds, best.bound),
            (100 * value.parse::<i32>().unwrap(), Bound::Proven)
        );
        let chosen = searches(&lines)[0].last().unwrap().replace("bestmove ", "");
        assert!(moves.split(' ').any(|each| each == format!("{chosen}={value}")), "{row}");

        let last_scores: BTreeMap<_, _> = infos(searches(&lines)[1])
            .iter()
            .map(|info| (info.pv[0].pit().unwrap(), info.score.unwrap()))
            .collect();
        assert!(last_scores.values().all(|score| score.bound == Bound::Proven), "{row}");
        let found = last_scores.iter().map(|(pit, it)| format!("{pit}={}", it.centiseeds / 100));
        assert_eq!(found.collect::<Vec<_>>().join(" "), moves, "{row}");
    }
}
