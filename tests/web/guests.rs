//! Someone else's engine, which knows only the minimal profile and may misbehave.

use serde_json::json;

use crate::site::{Site, assert_has, game, position, think};

/// A server whose guest runs `on_go` for each search, with `$position` as last sent and
/// `$searches` counted from the last new game.
fn site_with(on_go: &str) -> Site {
    let script = format!(
        r#"while read -r word rest; do case $word in
            ugi) echo 'id name <b>Mock</b>'; echo ugiok;;
            isready) echo readyok;;
            uginewgame) searches=0;;
            position) position=$rest;;
            go) searches=$((searches + 1)); {on_go};;
            *) exit 0;;
        esac; done"#
    );
    Site::start(&["--engine", &shlex::try_join(["sh", "-c", &script]).unwrap()])
}

#[test]
fn a_minimal_engine_plays_either_seat_from_startpos() {
    let site = site_with(
        "case $position in startpos) echo bestmove 1;; 'startpos moves 1') echo bestmove 5;; esac",
    );
    let mut tab = site.tab();
    assert_eq!(tab.ask(json!({"ask": "welcome"}))["guest"], "<b>Mock</b>");
    for (moves, best) in [(&[][..], "1"), (&["1"], "5")] {
        let answer = tab.ask(think(game("kalah", moves), "guest", "clever"));
        assert_eq!(answer, json!({"move": best, "centiseeds": null, "wdl": null, "proven": false}));
    }
    let finished = position("kalah", "0,0/1,1");
    assert_has(&tab.refusal(think(finished, "guest", "wise")), "the game is over");
}

#[test]
fn a_guest_is_told_of_a_new_game_whenever_the_moves_do_not_follow_on() {
    let site = site_with("echo info score cp $searches; echo bestmove 6");
    let mut tab = site.tab();
    for (moves, searches) in [(&["1"][..], 1), (&["1", "1"], 2), (&["2", "1"], 1)] {
        assert_eq!(tab.ask(think(game("kalah", moves), "guest", "wise"))["centiseeds"], searches);
    }
}

#[test]
fn a_fault_is_reported_and_the_next_move_is_played() {
    let faults = [
        ("echo bestmove 9", "illegal move 9"),
        ("echo bestmove none", "no move"),
        ("echo bestmove e2e4", "cannot be read"),
        ("echo out of cheese >&2; exit 3", "out of cheese"),
    ];
    for (fault, cause) in faults {
        let site =
            site_with(&format!("case $position in startpos) {fault};; *) echo bestmove 2;; esac"));
        let mut tab = site.tab();
        assert_has(&tab.refusal(think(game("kalah", &[]), "guest", "wise")), cause);
        assert_eq!(tab.ask(think(game("kalah", &["1"]), "guest", "wise"))["move"], "2");
    }
}

#[test]
fn rules_and_advice_do_not_wait_for_the_player() {
    let site = site_with(":");
    let mut tab = site.tab();
    tab.send(think(game("kalah", &[]), "guest", "wise"));
    let start = game("kalah", &[]);
    let played = tab.ask(json!({"ask": "play", "position": start, "move": "3"}));
    assert_eq!(played["board"]["stores"]["south"], 1);
    let advice = tab.ask(json!({"ask": "advice", "position": start, "level": "foolish"}));
    assert!(advice["move"].is_string());
}

#[test]
fn open_questions_are_capped_and_cancelling_frees_their_engines() {
    let site = site_with("case $position in startpos) ;; *) echo bestmove 2;; esac");
    let mut tab = site.tab();
    let stalling = think(game("kalah", &[]), "guest", "wise");
    let ids: Vec<_> = (0..16).map(|_| tab.send(stalling.clone())).collect();
    assert_has(&tab.refusal(stalling), "too many questions");
    for id in ids {
        tab.socket.send(json!({"id": id, "ask": "cancel"}).to_string().into()).unwrap();
    }
    assert_eq!(tab.ask(think(game("kalah", &["1"]), "guest", "wise"))["move"], "2");
}
