//! The ranking of a field.

use serde_json::Value;

use crate::report::game;
use crate::scratch::{assert_refused, json, run_line, succeeded};

/// The games of pairings, each given as the first player's wins, draws and losses.
pub fn field(pairings: &[(&str, &str, [usize; 3])]) -> String {
    let games = pairings.iter().flat_map(|&(a, b, [wins, draws, losses])| {
        let points = [vec![2; wins], vec![1; draws], vec![0; losses]].concat();
        points.into_iter().map(move |south| ([a, b], south))
    });
    (1..).zip(games).map(|(n, (names, south))| format!("{}\n", game(n, names, south))).collect()
}

/// `bully` has a better score than `strong`, from meeting only the weakest.
fn uneven() -> String {
    field(&[
        ("strong", "good", [12, 4, 4]),
        ("good", "weak", [17, 2, 1]),
        ("strong", "weak", [5, 1, 0]),
        ("bully", "weak", [16, 1, 3]),
    ])
}

fn ranking(records: &str, flags: &str) -> Vec<Value> {
    let report = json(run_line(&format!("report - --json {flags}"), records));
    report["ranking"].as_array().unwrap().clone()
}

/// The values are those that Ordo and statsmodels give for the same games.
#[test]
fn ratings_allow_for_the_opponents() {
    let found = ranking(&uneven(), "--anchor weak=1000");
    let expected = [("strong", 1503.85), ("good", 1364.34), ("bully", 1269.37), ("weak", 1000.0)];
    for (rank, (found, (name, elo))) in (1..).zip(found.iter().zip(expected)) {
        assert_eq!((&found["name"], &found["rank"]), (&name.into(), &rank.into()));
        assert!((found["elo"].as_f64().unwrap() - elo).abs() < 0.01, "{found}");
    }
    assert_eq!(found[3]["elo_low"], found[3]["elo_high"]);
    let elos = ranking(&uneven(), "").into_iter().map(|player| player["elo"].as_f64().unwrap());
    assert!(elos.sum::<f64>().abs() < 0.01);
    assert_refused(run_line("report - --anchor nobody", uneven()), "expected a player's name");
}

#[test]
fn a_report_on_the_scale_holds_sowers_ratings_fixed() {
    let records = field(&[
        ("mine", "Sower (1100 Elo)", [30, 0, 10]),
        ("mine", "Sower (1500 Elo)", [10, 0, 30]),
    ]);
    let elos = ranking(&records, "--scale").into_iter().map(|it| it["elo"].as_f64().unwrap());
    assert_eq!(elos.collect::<Vec<_>>(), [1500.0, 1300.0, 1100.0]);
    assert_refused(run_line("report - --scale", uneven()), "needs a player named like");
}

#[test]
fn a_match_on_the_scale_finds_a_levels_own_rating() {
    let engine = format!("{} --level novice --option RandomSeed=1", env!("CARGO_BIN_EXE_sower"));
    let line = format!("match --scale --engine '{engine}' --name mine --depth 9 --games 60 --json");
    let report = json(run_line(&line, ""));
    assert_eq!(report["pairings"].as_array().unwrap().len(), 5);
    let mine = report["ranking"].as_array().unwrap().iter().find(|it| it["name"] == "mine");
    assert!((mine.unwrap()["elo"].as_f64().unwrap() - 1100.0).abs() < 400.0, "{report}");
}

#[test]
fn the_ranking_comes_first() {
    let lines = succeeded(run_line("report -", uneven())).lines;
    assert!(lines[2].contains("Elo") && lines[3].starts_with("1  strong"), "{lines:#?}");
}

#[test]
fn equal_results_share_a_rank_and_groups_are_ranked_apart() {
    let records = field(&[("a", "b", [3, 0, 0]), ("c", "d", [1, 0, 1]), ("d", "e", [1, 0, 1])]);
    let found = ranking(&records, "");
    let of = |field: &str| found.iter().map(|p| p[field].to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!([of("group"), of("rank")], ["1 1 1 2 2", "1 1 1 1 2"]);
    assert_eq!(of("unbounded"), "false false false true true");
    assert!(found[3]["elo_high"].is_f64());
    let text = succeeded(run_line("report -", records)).lines.concat();
    assert!(text.contains("2 groups that never met"), "{text}");
}
