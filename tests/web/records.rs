//! Saving and opening records.

use serde_json::{Value, json};

use crate::common::{SOWER, run};
use crate::site::{Site, assert_has, game};

fn saved(site: &Site) -> String {
    let seats =
        json!([{"player": "person", "level": "wise"}, {"player": "sower", "level": "novice"}]);
    let game = game("avalanche", &["1", "3"]);
    let question =
        json!({"ask": "record", "game": game, "seats": seats, "forecasts": [null, -250]});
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
    let torn = format!("{line}{}", &line[..40]);
    for file in [windows.as_bytes(), &utf16, torn.as_bytes()] {
        assert_eq!(opened(&site, file), games);
    }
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
