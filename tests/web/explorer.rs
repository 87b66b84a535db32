//! The explorer and proofs, as a page asks for them.

use serde_json::{Value, json};

use crate::common::run;
use crate::site::{Site, assert_has, game, position, think};

#[test]
fn the_board_and_the_terminal_explore_alike() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    for fen in ["3,3,3,3/3,3,3,3 0 0 s", "1,0,2,1/2,0,4,1 3 5 n"] {
        let position = position("kalah", fen);
        let mut turns = tab.ask(json!({"ask": "turns", "position": position}));
        let printed = run(&["explore", "--json", fen], "").lines;
        let mut printed = serde_json::from_str::<Value>(&printed[0]).unwrap()["turns"].take();
        for turn in turns.as_array_mut().unwrap() {
            let (moves, outcome) = (&turn["moves"], &turn["outcome"]);
            let sequel = json!({"ask": "sequel", "position": position, "turn": moves, "outcome": outcome, "line": []});
            turn["replies"] = tab.ask(sequel)["replies"].take();
        }
        // Of equal lines, either may give any.
        for list in [&mut turns, &mut printed] {
            list.as_array_mut().unwrap().iter_mut().for_each(|turn| turn["line"] = Value::Null);
        }
        assert_eq!(turns, printed);
    }
}

#[test]
fn what_cannot_be_explored_is_refused() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    assert_has(&tab.refusal(json!({"ask": "turns", "position": game("kiothi", &[])})), "setup");
    for (turn, line) in [(json!(["3", "3"]), json!([])), (json!(["1"]), json!(["1", "1"]))] {
        let sequel = json!({"ask": "sequel", "position": game("kalah", &[]), "turn": turn, "outcome": "win", "line": line});
        assert_has(&tab.refusal(sequel), "is illegal");
    }
}

#[test]
fn a_proof_is_of_every_move_or_is_null() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    let values = tab.ask(json!({"ask": "proof", "position": game("kalah", &[])}));
    let values = values.as_array().unwrap();
    assert_eq!((values.len(), &values[0]["centiseeds"]), (6, &json!(800)));
    assert!(values.iter().all(|value| value["verdict"]["proven"] == true));
    assert_eq!(tab.ask(json!({"ask": "proof", "position": game("oware", &[])})), Value::Null);
}

#[test]
fn perfect_tells_whether_its_move_is_proven() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    let six = json!({"rules": {"variant": "kalah", "seeds": 6}});
    for (game, proven) in [(game("kalah", &[]), true), (six, true), (game("oware", &[]), false)] {
        assert_eq!(tab.ask(think(game.clone(), "sower", "perfect"))["proven"], proven, "{game}");
    }
}
