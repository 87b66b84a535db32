//! What a page may not ask, and the caps on what it may.

use serde_json::json;
use tungstenite::Message;

use crate::site::{Site, Tab, assert_has, game, position, think};

#[test]
fn a_bad_question_is_refused_by_cause_and_the_tab_goes_on() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    let start = game("kalah", &[]);
    let open = |game| json!({"ask": "open", "game": game});
    let cases = [
        (open(game("kalah", &["3\nquit"])), "is not a move"),
        (open(position("kalah", "1,1/1,1 0 0 s\nquit")), "the FEN has"),
        (open(position("kalah", "1,1/1,1 0 0 s moves 1")), "the FEN has"),
        (open(game("kalah\nquit", &[])), "unknown variant"),
        (open(game("kalah", &["3", "3"])), "pit 3 is empty"),
        (open(game("kalah", &["1"; 10_001])), "at most 10000"),
        (open(json!({"rules": {"variant": "kalah", "pits": 17}})), "expected 1 to 16"),
        (json!({"ask": "play", "position": start, "move": "7"}), "no pit 7"),
        (json!({"ask": "tree", "position": start, "depth": 6}), "expected 1 to 5"),
        (json!({"ask": "counts", "position": start, "depth": 13}), "expected 1 to 12"),
        (json!({"ask": "values", "position": start, "movetime": 99_999}), "unknown field"),
        (json!({"ask": "values", "position": start, "hash": 4096}), "unknown field"),
        (json!({"ask": "setoption"}), "unknown variant"),
        (think(start.clone(), "sower", "wise\nquit"), "unknown variant"),
        (think(start.clone(), "./engine", "wise"), "unknown variant"),
        (think(start.clone(), "guest", "wise"), "without --engine"),
        (think(position("kalah", "0,0/1,1"), "sower", "wise"), "no move"),
    ];
    for (question, cause) in cases {
        assert_has(&tab.refusal(question), cause);
    }
    tab.socket.send("not JSON".into()).unwrap();
    assert!(tab.receive()["error"].is_string());
    assert_eq!(tab.ask(open(start))["boards"][0]["mover"], "south");
}

fn closing_reason(tab: &mut Tab) -> String {
    match tab.socket.read().unwrap() {
        Message::Close(Some(frame)) => frame.reason.to_string(),
        other => panic!("expected the connection to close, got {other}"),
    }
}

#[test]
fn an_oversized_message_closes_only_its_own_tab() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    // The server may hang up before all of it is written, or reset the connection afterwards.
    let _ = tab.socket.send(" ".repeat((128 << 10) + 1).into());
    assert!(!matches!(tab.socket.read(), Ok(Message::Text(_))));
    assert!(site.tab().ask(json!({"ask": "welcome"}))["rules"].is_object());
}

#[test]
fn a_full_server_says_so() {
    let site = Site::start(&[]);
    let mut tabs: Vec<_> = (0..64).map(|_| site.tab()).collect();
    for tab in &mut tabs {
        tab.ask(json!({"ask": "welcome"}));
    }
    assert_has(&closing_reason(&mut site.tab()), "full, with 64 games");
}
