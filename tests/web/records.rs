//! Saving and opening records.

use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::common::{SOWER, run};
use crate::site::{Site, assert_has, game};

fn saved(site: &Site) -> String {
    let names = ["Person", "Sower (novice)"];
    let game = game("avalanche", &["1", "3"]);
    let question =
        json!({"ask": "record", "game": game, "names": names, "forecasts": [null, -250]});
    site.tab().ask(question).as_str().unwrap().into()
}

fn opened(site: &Site, file: &[u8]) -> Vec<Value> {
    let page = site.post_records(file);
    assert_eq!(page.status, 200, "{}", page.body);
    serde_json::from_str(&page.body).unwrap()
}

#[test]
fn an_unfinished_game_comes_back_however_the_file_was_saved() {
    let site = Site::start(&[]);
    let line = saved(&site);
    let games = opened(&site, line.as_bytes());
    assert_eq!(games[0]["game"]["moves"], json!(["1", "3"]));
    assert_eq!(games[0]["game"]["rules"]["variant"], "avalanche");
    assert_eq!(games[0]["forecasts"], json!([null, -250]));
    assert_has(games[0]["title"].as_str().unwrap(), "Sower (novice)");

    let windows = format!("\u{feff}{}\r\n\r\n", line.trim());
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [windows.as_bytes(), &utf16] {
        assert_eq!(opened(&site, file), games);
    }

    let mut torn = opened(&site, format!("{line}{}", &line[..40]).as_bytes());
    assert_eq!(torn[0].as_object_mut().unwrap().remove("cut_off_at"), Some(json!(2)));
    assert_eq!(torn, games);
}

#[test]
fn only_noisy_scores_are_withheld() {
    let site = Site::start(&[]);
    let mut record: Value = serde_json::from_str(&saved(&site)).unwrap();
    record.as_object_mut().unwrap().remove("noiseless_from");
    let limited = json!({"UCI_LimitStrength": "true", "UCI_Elo": "700"});
    for (north, is_noisy) in [
        (json!({"name": "Sower (novice)"}), true),
        (json!({"name": "Sower (1400 Elo), then Person"}), true),
        (json!({"name": "a", "command": "sower --level foolish"}), true),
        (json!({"name": "a", "command": "sower --option 'Level=2'"}), true),
        (json!({"name": "a", "options": {"level": "Foolish"}}), true),
        (json!({"name": "a", "options": limited}), true),
        (json!({"name": "a", "options": {"UCI_Elo": "700"}}), false),
        (json!({"name": "a", "command": "sower --level=1", "options": {"Level": "wise"}}), false),
        (json!({"name": "Sower 0.2.0 (2)", "command": "sower"}), false),
        (json!({"name": "a, then Sower (novice)"}), false),
    ] {
        record["players"][1] = north.clone();
        let games = opened(&site, format!("{record}\n").as_bytes());
        assert_eq!(games[0]["forecasts"][1].is_null(), is_noisy, "{north}");
    }
}

#[test]
fn a_stalled_upload_holds_up_no_other() {
    let site = Site::start(&[]);
    let line = saved(&site);
    let (first, rest) = line.split_at(20);
    let mut stalled = site.connect();
    let (host, length) = (&site.address, line.len());
    let head = format!("Host: {host}\r\nContent-Length: {length}\r\nConnection: close");
    write!(stalled, "POST /records HTTP/1.1\r\n{head}\r\n\r\n{first}").unwrap();
    site.get("/");

    assert_eq!(opened(&site, line.as_bytes()).len(), 1);
    // Had the other waited for this one, this one would have been given up by now.
    stalled.write_all(rest.as_bytes()).unwrap();
    let mut reply = String::new();
    stalled.read_to_string(&mut reply).unwrap();
    assert_has(&reply, "200 OK");
}

#[test]
fn the_games_of_a_match_open_and_replay_to_their_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let engine = shlex::try_quote(SOWER).unwrap();
    let engines = ["match", "--engine", &engine, "--engine", &engine];
    let flags = ["--games", "2", "--depth", "1", "--out", path.to_str().unwrap()];
    assert_eq!(run(&[&engines[..], &flags].concat(), "").code, Some(0));

    let site = Site::start(&[]);
    let games = opened(&site, &std::fs::read(path).unwrap());
    assert_eq!(games.len(), 2);
    let replayed = site.tab().ask(json!({"ask": "open", "game": games[1]["game"]}));
    assert_eq!(replayed["boards"].as_array().unwrap().last().unwrap()["phase"], "over");
}

#[test]
fn other_forms_open_and_a_bad_game_keeps_its_place() {
    let site = Site::start(&[]);
    let games = opened(&site, b"[P1 \"Ama\"]\n1. f1c2 0-1\n\n3 3\n\n3 6 8 7");
    assert_eq!(
        (&games[0]["names"][0], &games[0]["termination"]),
        (&json!("Ama"), &json!("resignation"))
    );
    assert_has(games[1]["error"].as_str().unwrap(), "game 2, line 4: move 2, 3, is illegal");
    assert_eq!(games[2]["game"]["moves"], json!(["3", "6", "2", "1"]));
    assert_has(games[2]["notes"][0].as_str().unwrap(), "numbered from 7");
}

#[test]
fn a_bad_file_is_refused_by_cause() {
    let site = Site::start(&[]);
    let line = saved(&site);
    let cases = [
        (String::new(), "no whole game"),
        (format!("{line}hello\n"), "line 2 is not a game record"),
        (line.replace(r#"["1","3"]"#, r#"["9"]"#), "line 1 is not a possible game"),
        (" ".repeat((4 << 20) + 1), "too large"),
    ];
    for (file, cause) in cases {
        let page = site.post_records(file.as_bytes());
        assert!(page.status >= 400);
        assert_has(&page.body, cause);
    }
}

#[test]
fn a_game_opens_with_as_much_of_its_opening_as_it_could_repeat() {
    let start = "0,0,0,0,0,1/0,0,0,0,0,1 23 23 s";
    let record = json!({
        "version": 1, "game": 1, "players": [{"name": "a"}, {"name": "b"}], "result": "draw",
        "termination": "normal", "stores": [24, 24], "rules": {"variant": "oware"},
        "opening": format!("fen {start} moves 6 6 1 1 2 2 3 3"),
        "fen": "0,0,0,1,0,0/0,0,0,1,0,0 23 23 s", "moves": ["4", "4", "5", "5"], "scores": [7],
    });
    let games = opened(&Site::start(&[]), format!("{record}\n").as_bytes());
    assert_eq!(games[0]["game"]["fen"], start);
    assert_eq!(games[0]["game"]["moves"].as_array().unwrap().len(), 12);
    assert_eq!(games[0]["forecasts"][8], 7);
}

#[test]
fn playoks_moves_open_beside_another_games() {
    let games = opened(&Site::start(&[]), b"1. 76(10) 87(2) *\n\n1. 3 6 *\n");
    assert_eq!(games[0]["game"]["rules"]["variant"], "togyzkumalak");
    assert_eq!(games[0]["game"]["moves"], json!(["7", "8"]));
    assert_eq!(games[1]["game"]["moves"], json!(["3", "6"]));
}
