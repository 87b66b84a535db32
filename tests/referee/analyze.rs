//! `sower analyze`.

use serde_json::{Value, json};

use crate::report::VERSION_1;
use crate::scratch::{Scratch, assert_refused, json, run_line, saved_forms, succeeded, two_sowers};

/// Pit 1 captures all of North's seeds, and pit 3 lets them get away.
const CAPTURE: &str = "1,0,2/0,8,0 0 0 s";

fn scores(lines: &Value) -> Vec<(&str, f64)> {
    let lines = lines.as_array().unwrap().iter();
    lines.map(|line| (line["move"].as_str().unwrap(), line["score"].as_f64().unwrap())).collect()
}

#[test]
fn every_move_is_scored_best_first() {
    let start = json(run_line("analyze startpos --pits 16 --depth 2 --json", ""));
    let scores = scores(&start["moves"]);
    assert!(scores.len() == 16 && scores.is_sorted_by(|a, b| a.1 >= b.1));
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    for bytes in saved_forms(&format!("# list\n{CAPTURE}\n0/0 3 4 s\n")) {
        let lines = succeeded(run_line("analyze --depth 20", bytes)).lines;
        assert_eq!(lines[0], format!("{CAPTURE}: South to move"));
        assert!(lines[2].contains("+11 proven"), "{lines:#?}");
        assert_eq!(lines[5], "0/0 3 4 s: the game is over (p2win)");
    }
}

#[test]
fn kiothis_setup_gets_a_line_for_each_pit() {
    let analysis = json(run_line("analyze startpos --variant kiothi --depth 1 --json", ""));
    let lines = scores(&analysis["moves"]);
    let mut pits: Vec<u32> =
        lines.iter().map(|(setup, _)| setup.split_once(':').unwrap().0.parse().unwrap()).collect();
    pits.sort_unstable();
    assert_eq!(pits, [6, 7, 8, 9, 10]);
}

#[test]
fn a_mistake_has_its_cost_in_seeds() {
    let record = json!({
        "version": 1, "game": 1, "players": [{"name": "a"}, {"name": "b"}],
        "rules": {"variant": "kalah"}, "fen": CAPTURE, "moves": ["3"], "stores": [1, 0],
        "result": "none", "termination": "unfinished",
    });
    let review = json(run_line("analyze --depth 30 --json", record.to_string()));
    let judged = &review["moves"][0];
    let choices = scores(&judged["choices"]);
    assert_eq!(
        [choices[0], (choices[1].0, judged["score"].as_f64().unwrap())],
        [("1", 11.0), choices[1]]
    );
    assert_eq!((&judged["cost"], &judged["mistake"]), (&json!(11.0 - choices[1].1), &json!(true)));
    assert_eq!(judged["grade"], "mistake");
    let lines = succeeded(run_line("analyze --depth 30", record.to_string())).lines;
    assert!(lines[2].ends_with("1 gives +11 proven"), "{lines:#?}");
}

#[test]
fn a_game_is_chosen_by_its_number() {
    let review = succeeded(run_line("analyze --game 2 --depth 2 --json", VERSION_1)).lines;
    assert!(!review.is_empty() && review.iter().all(|line| line.starts_with(r#"{"game":2,"#)));
    assert_refused(run_line("analyze --game 99", VERSION_1), "no position or matching game");
}

#[cfg(unix)]
#[test]
fn an_engine_without_multipv_is_asked_move_by_move() {
    let mock = crate::scratch::quoted(&crate::mock::command("minimal"));
    let analysis =
        json(run_line(&format!("analyze 1 --engine {mock} {} --json", crate::mock::RULES), ""));
    assert_eq!(scores(&analysis["moves"]).len(), 3);
}

#[cfg(unix)]
#[test]
fn a_mate_replaces_an_earlier_score() {
    let script = "while read -r line; do case $line in ugi) echo ugiok;; isready) echo readyok;; \
        go*) printf 'info score cp -50 pv 1\\ninfo score mate 2 pv 1\\nbestmove 1\\n';; esac; done";
    let engine = crate::scratch::quoted(&shlex::try_join(["sh", "-c", script]).unwrap());
    let analysis = json(run_line(&format!("analyze 3/1 --engine {engine} --json"), ""));
    assert_eq!(scores(&analysis["moves"]), [("1", 1.0)]);
}

#[test]
fn bad_input_is_refused_with_the_cause() {
    assert_refused(
        run_line("analyze --depth 1", "3\n3 3\n"),
        "stdin: line 2: move 2, 3, is illegal",
    );
    assert_refused(run_line("analyze 1,2/3", ""), "equal rows");
    assert_refused(run_line("analyze absent.jsonl", ""), "absent.jsonl: ");
}

#[test]
fn unquoted_words_are_one_position() {
    let fens = |words: &str| {
        let lines = succeeded(run_line(
            &format!("analyze --depth 1 --option TableMemory=0 --json {words}"),
            "",
        ))
        .lines;
        let fen = |line: &String| serde_json::from_str::<Value>(line).unwrap()["fen"].take();
        lines.iter().map(fen).collect::<Vec<_>>()
    };
    assert_eq!(fens("startpos moves 3 6"), ["4,4,0,5,5,0/5,5,5,5,4,4 2 0 n"]);
    assert_eq!(fens(CAPTURE), [CAPTURE]);
    assert_eq!(fens("4 4 0 5 5 5 1 4 4 4 4 4 4 0"), fens("3"));
    assert_eq!(fens("startpos '3 6'").len(), 2);
    assert_eq!(fens("3, 6"), fens("'3 6'"));
}

#[test]
fn moves_that_are_each_a_position_get_a_note() {
    let finished = succeeded(run_line("analyze --depth 1 --json 3 6", ""));
    assert_eq!(finished.lines.len(), 2);
    assert!(finished.stderr.contains("read as 2 positions; for one, put '3 6' in quotes"));
}

#[test]
fn a_lone_input_is_refused_once() {
    for input in ["absent.jsonl", "1,2/3", "startpos moves 3 3"] {
        let finished = run_line(&format!("analyze {input}"), "");
        assert_eq!((finished.lines.len(), finished.stderr.lines().count()), (0, 1), "{input}");
    }
}

#[test]
fn a_bad_line_keeps_its_place_and_the_rest_are_answered() {
    let record = VERSION_1.lines().next().unwrap();
    for input in ["3\n3 3\n4\n".into(), format!("{record}\nnotes\n{record}\n")] {
        let finished = run_line("analyze --depth 1 --json", input);
        let is_error = finished.lines.iter().map(|line| line.starts_with(r#"{"error":"#));
        assert_eq!(is_error.collect::<Vec<_>>(), [false, true, false]);
        assert_refused(finished, "line 2");
    }
}

#[test]
fn solved_costs_add_up_to_what_a_game_gave_away() {
    let scratch = Scratch::new();
    let rules = "--option Level=foolish --option RandomSeed=7 --pits 4 --seeds 3 --opening-moves 0";
    let record = &scratch.play(&format!("{rules} {} --games 1", two_sowers()))[0];
    let summary = json(scratch.run("analyze games --solve --summary --json --nodes 50000000"));
    let lost = |name: &str| {
        let players = summary["players"].as_array().unwrap();
        let player = players.iter().find(|player| player["name"] == name).unwrap();
        assert_eq!(player["proven"], 1.0);
        assert_eq!(player["accuracy"] == 1.0, player["seeds_lost_a_game"] == 0.0);
        player["seeds_lost_a_game"].as_f64().unwrap()
    };
    // South wins Kalah(4,3) by 6 under perfect play.
    let [south, north] = [0, 1].map(|side| record["stores"][side].as_f64().unwrap());
    assert!(lost("b") > 0.0);
    assert_eq!(6.0 - lost("a") + lost("b"), south - north);
}

#[test]
fn what_the_solver_cannot_reach_is_estimated() {
    let analysis = json(run_line("analyze startpos --seeds 7 --solve --nodes 2000 --json", ""));
    let moves = analysis["moves"].as_array().unwrap();
    assert!(moves.len() == 6 && moves.iter().all(|line| line["proven"] == false));
}

#[test]
fn forfeits_are_counted_and_earn_no_figure_for_seeds_lost() {
    let summary = json(run_line("analyze --summary --depth 2 --json", VERSION_1));
    let players = summary["players"].as_array().unwrap();
    let cheat = players.iter().find(|player| player["name"] == "cheat").unwrap();
    assert_eq!((&cheat["forfeits"], &cheat["seeds_lost_a_game"]), (&json!(2), &Value::Null));
    assert!(players[0]["forfeits"] == 0 && players[0]["seeds_lost_a_game"].is_number());
}

#[test]
fn analysis_is_at_full_strength_whatever_the_engine_was_set_to() {
    let analysis = |flags: &str| json(run_line(&format!("analyze 3 --depth 5 --json {flags}"), ""));
    let weak = shlex::try_join([crate::common::SOWER, "--level", "foolish"]).unwrap();
    assert_eq!(analysis(&format!("--engine {}", crate::scratch::quoted(&weak))), analysis(""));
    assert_eq!(analysis("--option UCI_LimitStrength=true"), analysis(""));
}

/// Otherwise a review would cost the square of the game's length.
#[cfg(unix)]
#[test]
fn a_review_does_not_resend_the_game_for_each_move() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let path = log.path().to_str().unwrap();
    let engine = ["sh", "-c", r#"tee "$0" | "$1""#, path, crate::common::SOWER];
    let engine = crate::scratch::quoted(&shlex::try_join(engine).unwrap());
    let record = json!({
        "version": 1, "game": 1, "players": [{"name": "a"}, {"name": "b"}],
        "rules": {"variant": "kalah"}, "fen": "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s",
        "moves": ["1", "1", "2"], "stores": [1, 0], "result": "none", "termination": "unfinished",
    });
    json(run_line(&format!("analyze --depth 1 --json --engine {engine}"), record.to_string()));
    let sent = std::fs::read_to_string(path).unwrap();
    let positions: Vec<_> = sent.lines().filter(|line| line.starts_with("position")).collect();
    assert!(positions.len() == 3 && !positions.concat().contains("moves"), "{positions:?}");
}
