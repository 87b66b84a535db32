//! `advice`: its lines, and each of its reasons.

use sower::rules::{Position, Rules, Variant};

use crate::answers::{checked_move, infos, output};

#[test]
fn each_move_gets_one_line_at_every_level() {
    for variant in [Variant::Kalah, Variant::Kiothi] {
        let start = Position::start(Rules::new(variant));
        for level in ["foolish", "NOVICE", "3", "clever", "wise", ""] {
            let lines =
                output(&["--variant", variant.name()], format!("advice {level} nodes 5000"));
            checked_move(&start, &lines);
            let mut pits: Vec<_> = infos(&lines).iter().map(|info| info.pv[0].pit()).collect();
            pits.sort();
            assert!(pits.into_iter().eq(start.choices().map(|choice| choice.pit())), "{lines:?}");
            assert!(lines[lines.len() - 2].starts_with("info string reason "));
        }
    }
}

#[test]
fn each_reason_is_given_where_it_holds() {
    let kalah = [
        (
            "4,4,4,4,4,4/4,4,4,4,4,4",
            "3",
            "extra-turn: Pit 3 ends in the store and earns an extra turn.",
        ),
        ("1,0,3/1,4,1", "1", "capture: Pit 1 captures 5 seeds."),
        ("0,0,3/1,4,1", "3", "only-move: Pit 3 is the only move."),
        (
            "1,5,1/1,0,1",
            "2",
            "threat-met: North threatens to capture 6 seeds, and pit 2 stops that.",
        ),
        (
            "1,1,0,1/0,0,5,5 0 0 s",
            "2",
            "threat-made: Pit 2 threatens to capture 6 seeds next turn.",
        ),
        (
            "0,5,5/5,4,4 1 0 n pie",
            "swap",
            "swap: Swapping takes over the side that South has played.",
        ),
        (
            "20,20,20,20/20,20,20,20",
            "2",
            "outlook: Pit 2 has the best outlook of the moves weighed.",
        ),
        (
            "1,1,0/0,0,1 0 0 s",
            "1 solve",
            "proven: No move weighed is better than pit 1. With perfect",
        ),
    ];
    let kiothi = [
        (
            "0,0,0,0,0,0,0,0,0,11/0,0,0,0,0,0,2n,3,0,4",
            "10",
            "chain: Pit 10 captures 10 seeds in a chain of 3 pits.",
        ),
        (
            "1n,1n,0,0,0,1,0,0,0,0/1,0,0,0,0,0,0,0,0,0",
            "1",
            "nki-given-up: Pit 1 gives up the nki on pits 1 and 2",
        ),
        (
            "1n,1n,0,0,0,1,0,0,0,0/1,0,0,0,0,0,0,0,0,0",
            "6",
            "nki-kept: Pit 6 keeps South's nki pits safe from capture.",
        ),
        (
            "0,0,0,0,0,6,6,6,6,6/0,0,0,0,0,6,6,6,6,6 0 0 s setup",
            "7",
            "setup: This setup lifts 6 seeds from pit 7, and puts",
        ),
    ];
    for (variant, cases) in [("kalah", &kalah[..]), ("kiothi", &kiothi[..])] {
        for (fen, limits, expected) in cases {
            let script = format!("position fen {fen}\nadvice nodes 3000 searchmoves {limits}");
            let lines = output(&["--variant", variant, "--strict"], script);
            let reason = &lines[lines.len() - 2];
            assert!(
                reason.starts_with(&format!("info string reason {expected}")),
                "{fen}: {reason}"
            );
        }
    }
}

#[test]
fn a_noisy_score_is_not_given_as_an_outlook() {
    let tells_outlook = |level| {
        let lines = output(&["--seeds", "5"], format!("advice {level} nodes 3000"));
        let reason = &lines[lines.len() - 2];
        reason.contains(" looks about ") || reason.contains(" looks even")
    };
    assert_eq!(["foolish", "clever", "wise"].map(tells_outlook), [false, false, true]);
}

#[test]
fn a_noisy_score_is_not_turned_into_wdl() {
    let has_wdl = |command| {
        let flags = ["--level", "novice", "--pits", "3", "--option", "UCI_ShowWDL=true"];
        infos(&output(&flags, command)).iter().any(|info| info.wdl.is_some())
    };
    let commands = ["go", "advice", "advice wise depth 3", "go solve"];
    assert_eq!(commands.map(has_wdl), [false, false, true, true]);
}
