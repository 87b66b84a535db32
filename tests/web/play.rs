//! Rules, moves, advice and teaching, as a page asks for them.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use serde_json::json;
use sower::rules::{Position, Rules, Variant};

use crate::site::{Site, assert_has, game, position, think};

#[test]
fn the_rule_flags_choose_the_first_game() {
    let site = Site::start(&["--variant", "avalanche", "--pits", "4"]);
    let mut tab = site.tab();
    let rules = tab.ask(json!({"ask": "welcome"}))["rules"].take();
    let opened = tab.ask(json!({"ask": "open", "game": {"rules": rules}}));
    assert_eq!(opened["boards"][0]["variant"], "avalanche");
    assert_eq!(opened["boards"][0]["fen"], "4,4,4,4/4,4,4,4 0 0 s");
}

#[test]
fn a_pasted_board_is_read_and_the_reading_told() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    let read = |text| json!({"ask": "read", "text": text, "rules": {"variant": "kalah"}});
    let answer = tab.ask(read("[4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0]"));
    assert_eq!(answer["fen"], "4,4,0,5,5,5/4,4,4,4,4,4 1 0 s");
    assert_has(answer["note"].as_str().unwrap(), "South's pits and store");
    assert_has(&tab.refusal(read("1,2/3")), "expected equal rows");
}

#[test]
fn a_long_game_opens_with_the_board_after_every_move() {
    let mut reached = Position::start(Rules::new(Variant::Kiothi));
    let (mut moves, mut fens) = (Vec::new(), vec![reached.to_string()]);
    let mut setups = ["8:1,1,3,12,15,20", "7:2,4,4,9,13,15"].into_iter();
    let mut rng = StdRng::seed_from_u64(1);
    while let Some(choice) = reached.choices().choose(&mut rng) {
        let played = setups.next().map_or(choice, |setup| setup.parse().unwrap());
        reached.play(played).unwrap();
        moves.push(played.to_string());
        fens.push(reached.to_string());
    }
    assert!(moves.len() > 100);
    let site = Site::start(&[]);
    let moves: Vec<_> = moves.iter().map(String::as_str).collect();
    let opened = site.tab().ask(json!({"ask": "open", "game": game("kiothi", &moves)}));
    let boards = opened["boards"].as_array().unwrap();
    assert_eq!(boards.iter().map(|board| board["fen"].as_str().unwrap()).collect::<Vec<_>>(), fens);
}

#[test]
fn tabs_that_share_an_engine_keep_their_own_rules() {
    let site = Site::start(&[]);
    let (mut plain, mut greedy) = (site.tab(), site.tab());
    let start = |empty_capture: bool| {
        let rules = json!({"variant": "kalah", "empty_capture": empty_capture});
        json!({"rules": rules, "fen": "1,0,1/1,0,1"})
    };
    let play = |rule| json!({"ask": "play", "position": start(rule), "move": "1"});
    let tree = |rule| json!({"ask": "tree", "position": start(rule), "depth": 1});
    for _ in 0..2 {
        assert_eq!(plain.ask(play(false))["board"]["fen"], "0,1,1/1,0,1 0 0 n");
        let played = greedy.ask(play(true));
        assert_eq!(played["board"]["fen"], "0,0,1/1,0,1 1 0 n");
        assert_eq!(played["trace"]["steps"][2]["op"], "capture");
        assert_eq!(plain.ask(tree(false))["root"]["children"][0]["value"], 0);
        assert_eq!(greedy.ask(tree(true))["root"]["children"][0]["value"], 1);
    }
}

#[test]
fn the_computer_advice_and_values_all_see_a_winning_capture() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    let ending = position("kalah", "1,0,1,0/0,0,9,1 0 0 s");
    assert_eq!(tab.ask(think(ending.clone(), "sower", "wise"))["move"], "1");

    let advice = tab.ask(json!({"ask": "advice", "position": ending, "level": "wise"}));
    assert_eq!(advice["move"], "1");
    assert_has(advice["reason"].as_str().unwrap(), "captures 10 seeds");

    let values = tab.ask(json!({"ask": "values", "position": ending}));
    for values in [&values, &advice["values"]] {
        let best = &values[0];
        let told = json!([best["move"], best["centiseeds"], best["proven"], best["pv"][0]]);
        assert_eq!(told, json!(["1", 1000, true, "1"]));
        assert_eq!((&values[1]["move"], values.as_array().unwrap().len()), (&json!("3"), 2));
    }
}

#[test]
fn a_weak_levels_scores_do_not_reach_the_page() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    let ending = position("kalah", "1,0,1,0/0,0,9,1 0 0 s");
    for (level, elo, is_full) in
        [("foolish", None, false), ("wise", Some(2100), false), ("wise", None, true)]
    {
        let mut request = think(ending.clone(), "sower", level);
        request["elo"] = json!(elo);
        let thought = tab.ask(request);
        assert_eq!([thought["centiseeds"].is_number(), thought["wdl"].is_array()], [is_full; 2]);
    }
    let advice = tab.ask(json!({"ask": "advice", "position": ending, "level": "novice"}));
    assert_eq!(advice["values"], json!([]));
}

#[test]
fn the_board_and_the_terminal_judge_a_move_alike() {
    let fen = "1,0,1,0/0,0,9,1 0 0 s";
    let site = Site::start(&[]);
    let values = site.tab().ask(json!({"ask": "values", "position": position("kalah", fen)}));
    let record = json!({
        "version": 1, "game": 1, "players": [{"name": "a"}, {"name": "b"}],
        "rules": {"variant": "kalah"}, "fen": fen, "moves": ["3"], "stores": [0, 0],
        "result": "none", "termination": "unfinished",
    });
    let review = crate::common::run(&["analyze", "--json"], record.to_string()).lines;
    let review: serde_json::Value = serde_json::from_str(&review[0]).unwrap();
    let cost = review["moves"][0]["cost"].as_f64().unwrap() as i32;
    let verdict = |cost, grade: Option<&str>, accuracy: f64| json!({"cost": 100 * cost, "proven": true, "grade": grade, "accuracy": accuracy});
    assert_eq!(values[0]["verdict"], verdict(0, None, 1.0));
    assert_eq!(values[1]["verdict"], verdict(cost, Some("blunder"), 0.0));
}

#[test]
fn a_search_keeps_to_the_move_or_the_lifted_pit_that_it_is_given() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    let (start, scope) = (game("kiothi", &[]), json!({"only": "7", "nodes": 2000}));
    let advice =
        tab.ask(json!({"ask": "advice", "position": start, "level": "wise", "scope": scope}));
    assert!(advice["move"].as_str().unwrap().starts_with("7:"), "{advice}");

    let (ending, scope) = (position("kalah", "1,0,1,0/0,0,9,1"), json!({"only": "3"}));
    let values = tab.ask(json!({"ask": "values", "position": ending, "scope": scope}));
    assert_eq!((&values[0]["move"], &values[0]["proven"]), (&json!("3"), &json!(true)));
    assert_eq!(values.as_array().unwrap().len(), 1);
}

#[test]
fn every_pupil_of_a_class_gets_a_move_for_their_own_game() {
    let site = Site::start(&[]);
    let mut tabs: Vec<_> = (0..30).map(|pupil| (pupil % 6, site.tab())).collect();
    for (pit, tab) in &mut tabs {
        let row: Vec<_> = (0..6).map(|each| if each == *pit { "1" } else { "0" }).collect();
        let fen = format!("{}/1,0,0,0,0,1", row.join(","));
        tab.send(think(position("kalah", &fen), "sower", "novice"));
    }
    for (pit, tab) in &mut tabs {
        assert_eq!(tab.receive()["answer"]["move"], (*pit + 1).to_string());
    }
}

#[cfg(target_os = "linux")]
mod processes {
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use super::*;
    use crate::common::PATIENCE;

    fn children(site: &Site) -> Vec<i32> {
        let parent = format!("\nPPid:\t{}\n", site.process.id());
        let ids = fs::read_dir("/proc").unwrap().flatten();
        let ids = ids.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let status = |id: &i32| fs::read_to_string(format!("/proc/{id}/status"));
        ids.filter(|id| status(id).is_ok_and(|status| status.contains(&parent))).collect()
    }

    #[test]
    fn a_closed_tab_ends_its_engines_even_in_mid_search() {
        let site = Site::start(&[]);
        let mut tab = site.tab();
        tab.ask(json!({"ask": "eval", "position": game("kalah", &[])}));
        tab.ask(think(game("kalah", &[]), "sower", "foolish"));
        tab.send(json!({"ask": "values", "position": game("kiothi", &[])}));
        assert!(children(&site).len() >= 2);
        drop(tab);
        let deadline = Instant::now() + PATIENCE;
        while !children(&site).is_empty() {
            assert!(Instant::now() < deadline, "engines outlived their tab");
            thread::sleep(Duration::from_millis(20));
        }
    }

    #[test]
    fn a_cancelled_search_leaves_its_engine_and_so_its_tables() {
        let site = Site::start(&[]);
        let mut tab = site.tab();
        let mut brief = json!({"ask": "values", "position": game("oware", &[])});
        let long = brief.clone();
        brief["scope"] = json!({"nodes": 1000});
        tab.ask(brief);
        let engines = children(&site);
        let id = tab.send(long);
        // The search has begun by the time that a later question is answered.
        tab.ask(json!({"ask": "welcome"}));
        tab.socket.send(json!({"id": id, "ask": "cancel"}).to_string().into()).unwrap();
        thread::sleep(Duration::from_millis(1200));
        assert_eq!(children(&site), engines);
    }

    #[test]
    fn many_kinds_of_game_share_a_few_engines() {
        let site = Site::start(&[]);
        let mut tab = site.tab();
        for pits in 1..=8 {
            tab.ask(think(json!({"rules": {"variant": "kalah", "pits": pits}}), "sower", "novice"));
        }
        // Four engines, each with its watchdog.
        assert_eq!(children(&site).len(), 8);
    }

    #[test]
    fn the_game_goes_on_after_every_engine_is_killed() {
        let site = Site::start(&[]);
        let mut tab = site.tab();
        let question = think(game("kalah", &[]), "sower", "foolish");
        let eval = json!({"ask": "eval", "position": game("kalah", &["3"])});
        tab.ask(question.clone());
        let evaluated = tab.ask(eval.clone());
        for id in children(&site) {
            // SAFETY: `kill` takes no pointers, and the process is a child of this test's server.
            unsafe { libc::kill(id, libc::SIGKILL) };
        }
        assert_eq!(tab.ask(eval), evaluated);
        assert_has(&tab.refusal(question.clone()), "the engine");
        assert!(tab.ask(question)["move"].is_string());
    }
}
