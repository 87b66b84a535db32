//! `sower report`, on the kept file of each format version.

use serde_json::{Value, json};

use crate::scratch::{assert_refused, json, run_line, saved_forms, succeeded};

pub const VERSION_1: &str = include_str!("../data/records-v1.jsonl");

fn text(records: &str) -> String {
    succeeded(run_line("report -", records)).lines.join("\n")
}

/// A game of one move, in which South gets these half-points.
pub fn game(number: usize, names: [&str; 2], south: usize) -> Value {
    json!({
        "version": 1, "game": number, "players": names.map(|name| json!({ "name": name })),
        "rules": {"variant": "kalah"}, "fen": format!("1/1 {south} 1 s"), "moves": ["1"],
        "stores": [south + 1, 2], "result": (["p2win", "draw", "p1win"][south]),
        "termination": "normal",
    })
}

/// A match in which player `a` gets these half-points.
pub fn match_of(half_points: &[usize]) -> String {
    let template: Value = serde_json::from_str(VERSION_1.lines().next().unwrap()).unwrap();
    let games = half_points.iter().enumerate().map(|(index, &points)| {
        let (names, south) =
            if index % 2 == 0 { (["a", "b"], points) } else { (["b", "a"], 2 - points) };
        let mut record = game(index + 1, names, south);
        record["match"] = template["match"].clone();
        record["match"]["engines"] = json!(["a", "b"]);
        format!("{record}\n")
    });
    games.collect()
}

#[test]
fn version_1_is_read_however_it_was_saved() {
    for bytes in saved_forms(VERSION_1) {
        let report = json(run_line("report - --json", bytes));
        let endings = json!({"normal": 2, "illegal-move": 2, "time": 2, "crash": 0, "stall": 0, "unfinished": 1});
        assert_eq!((&report["games"], &report["terminations"]), (&json!(6), &endings));
    }
}

#[test]
fn games_are_counted_in_pairs() {
    let report = json(run_line("report - --json", match_of(&[2, 2, 2, 1, 0, 2, 1, 1, 0])));
    let pairing = &report["pairings"][0];
    assert_eq!(pairing["pentanomial"], json!([0, 0, 2, 1, 1]));
    assert_eq!([&pairing["wins"], &pairing["draws"], &pairing["losses"]], [4, 3, 2]);
    assert!((pairing["mean_margin"].as_f64().unwrap() - 2.0 / 9.0).abs() < 1e-9);
    // The four pairs have 11 of 16 half-points.
    let elo = 400.0 * (11.0f64 / 5.0).log10();
    assert!((pairing["estimate"]["elo"].as_f64().unwrap() - elo).abs() < 1e-9);
    assert_eq!(report["players"][1]["pentanomial"], json!([1, 1, 2, 0, 0]));
}

#[test]
fn all_wins_all_draws_and_no_games_read_sensibly() {
    for (half_points, expected) in [
        (&[2; 20][..], "too high to measure (95%: above +140.2)"),
        (&[0; 20], "too low to measure (95%: below -140.2)"),
        (&[1; 20], "+0.0 (95%: -110.8 to +110.8)"),
        (&[2], "Elo     unknown"),
        (&[], "No finished games"),
    ] {
        let text = text(&match_of(half_points));
        assert!(
            text.contains(expected) && !text.contains("NaN") && !text.contains("inf"),
            "{text}"
        );
    }
}

#[test]
fn pgn_numbers_turns_and_escapes_names() {
    let record = json!({
        "version": 1, "game": 3, "players": [{"name": "a\n\"b\""}, {"name": "c"}],
        "rules": {"variant": "kalah"}, "fen": "4,4,4,4,4,4/4,4,4,4,4,4", "moves": ["3", "6", "2", "1", "1"],
        "scores": [150], "result": "none", "termination": "unfinished", "stores": [2, 1],
    });
    let lines = succeeded(run_line("report - --pgn", record.to_string())).lines;
    assert!(lines.contains(&r#"[White "a \"b\""]"#.into()));
    assert!(lines.contains(&"1. 3 {+1.50} 6 1... 2 1 2. 1 *".into()), "{lines:#?}");
}

#[test]
fn a_bad_record_is_named_by_its_line() {
    let good = match_of(&[2]);
    for (bad, cause) in [
        (good.replace(r#""version":1"#, r#""version":2"#), "line 2 has format version 2"),
        (good.replace("p1win", "p2win"), "line 2 is not a possible game: its result"),
        (good.replace(r#"["1"]"#, r#"["2"]"#), "move 1, 2, is illegal"),
        (format!("{{\"version\":1,\n{good}"), "line 2 is not a game record"),
    ] {
        assert_refused(run_line("report -", format!("{good}{bad}")), cause);
    }
}

#[test]
fn pgn_terminations_are_the_standards() {
    let lines = succeeded(run_line("report - --pgn", VERSION_1)).lines;
    let mut values: Vec<_> = lines.iter().filter_map(|l| l.strip_prefix("[Termination ")).collect();
    values.sort_unstable();
    values.dedup();
    let expected = ["normal", "rules infraction", "time forfeit", "unterminated"];
    assert_eq!(values, expected.map(|value| format!("\"{value}\"]")));
}

#[test]
fn lengths_and_the_rule_that_ended_each_game_are_told() {
    let chase = json!({
        "version": 1, "game": 1, "players": [{"name": "a"}, {"name": "b"}], "moves": ["1", "1"],
        "rules": {"variant": "kiothi", "no_capture_limit": 20}, "stores": [1, 1],
        "fen": "1,0,0,0,0,0,0,0,0,0/1,0,0,0,0,0,0,0,0,0 0 0 s 18",
        "result": "draw", "termination": "normal",
    });
    let records = format!("{chase}\n{}", match_of(&[2, 2]));
    let report = json(run_line("report - --json", &records));
    assert_eq!(report["terminations"]["normal"], 3);
    assert_eq!(report["end_reasons"], json!({"empty-row": 2, "no-capture-limit": 1}));
    assert_eq!(report["moves"], json!({"min": 1, "median": 1, "mean": 4.0 / 3.0, "max": 2}));
    assert!(text(&records).contains("no-capture-limit 1"));
}

#[test]
fn an_sprts_verdict_is_the_exit_code_only_when_asked() {
    let code = |flags: &str, half_points: &[usize]| {
        run_line(&format!("report - --sprt 0,100 {flags}"), match_of(half_points)).code.unwrap()
    };
    let results = [&[2; 60][..], &[0; 60], &[2; 2]];
    assert_eq!(results.map(|games| code("--sprt-exit-code", games)), [0, 3, 4]);
    assert_eq!(results.map(|games| code("", games)), [0, 0, 0]);
    assert_refused(run_line("report - --sprt-exit-code", match_of(&[2])), "needs --sprt");
}

#[test]
fn a_name_is_one_player_in_any_spacing_or_unicode_form_and_case_gets_a_note() {
    let names = ["Zo\u{eb}", " Zoe\u{308}\u{a0}", "ZO\u{cb}"];
    let records = names.map(|name| format!("{}\n", game(1, [name, "b"], 2))).concat();
    let report = json(run_line("report - --json --anchor 'Zoe\u{308} =5'", records));
    let players = report["players"].as_array().unwrap().iter();
    let games: Vec<_> = players.map(|it| json!([it["name"], it["games"]])).collect();
    assert_eq!(json!(games), json!([[names[0], 2], ["b", 3], [names[2], 1]]));
    assert!(report["notes"].to_string().contains("differ only in case"), "{report}");
}

/// Every number as a float, as a data frame or a spreadsheet may write it.
fn with_floats(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(with_floats).collect(),
        Value::Object(fields) => fields.iter().map(|(k, v)| (k.clone(), with_floats(v))).collect(),
        other => other.clone(),
    }
}

#[test]
fn records_are_read_as_other_programs_rewrite_them() {
    let records: Vec<Value> = VERSION_1.lines().map(|line| line.parse().unwrap()).collect();
    let each = |write: fn(&Value) -> String| records.iter().map(write).collect::<String>();
    let mut with_nulls = json!(records);
    with_nulls[0]["scores"] = Value::Null;
    for rewritten in [
        each(|record| format!("{}\n", with_floats(record))),
        each(|record| format!("{record:#}\n")),
        format!("{:#}", json!(records)),
        with_nulls.to_string(),
    ] {
        assert_eq!(text(&rewritten), text(VERSION_1));
    }
    let good = game(1, ["a", "b"], 2).to_string();
    for (bad, cause) in [
        (good.replace(r#""game":1"#, r#""game":1.5"#), "`1.5`, expected u32 at column"),
        (format!("[\n{good},\n\n{}]", good.replace("p1win", "draw")), "line 4 is not a possible"),
        (format!("[\n{good},\n"), "not valid JSON"),
    ] {
        assert_refused(run_line("report -", bad), cause);
    }
}
