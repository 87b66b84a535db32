//! The lesson plan: its answers are the engine's, and its links and timings are sound.

use serde_json::{Value, json};

use crate::site::{Site, assert_has};

const PLAN: &str = include_str!("../../docs/lesson.md");

/// The game that a link such as `[A]` or `[A][A-tree]` opens.
fn linked(link: &str) -> Value {
    let label = &link[link.rfind('[').unwrap()..];
    let target = PLAN.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix(": "));
    let fields = target.unwrap().split_once('#').unwrap().1.split('&');
    let mut game = json!({"rules": {"variant": "kalah"}});
    for (name, value) in fields.map(|field| field.split_once('=').unwrap()) {
        match name {
            "variant" => game["rules"][name] = value.into(),
            "no_capture_limit" => game["rules"][name] = value.parse::<u32>().unwrap().into(),
            "fen" => game[name] = value.replace('+', " ").into(),
            "south" | "north" | "depth" | "pruning" => {}
            _ => panic!("{label} sets {name}, which this test does not read"),
        }
    }
    game
}

#[test]
fn every_question_has_the_answer_that_the_engine_gives() {
    let site = Site::start(&[]);
    let mut tab = site.tab();
    let mut answered = Vec::new();
    for row in PLAN.lines().filter(|line| line.starts_with("| Q") && line.contains('[')) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let [_, question, label, depth, asked, answer, ..] = cells[..] else { panic!("{row}") };
        let (position, depth) = (linked(label), depth.parse::<usize>().unwrap());
        let mut ask = |kind| tab.ask(json!({"ask": kind, "position": position, "depth": depth}));
        let found = match (asked, asked.strip_prefix("value of pit ")) {
            (_, Some(pit)) => {
                let tree = ask("tree");
                let mut moves = tree["root"]["children"].as_array().unwrap().iter();
                moves.find(|child| child["move"] == pit).unwrap()["value"].clone()
            }
            ("best pit", _) => ask("counts")["depths"][depth - 1]["best"].take(),
            ("value", _) => ask("counts")["depths"][depth - 1]["value"].take(),
            ("minimax positions", _) => ask("counts")["depths"][depth - 1]["minimax"].take(),
            ("alpha-beta positions", _) => ask("counts")["depths"][depth - 1]["alphabeta"].take(),
            ("setup moves", _) => ask("counts")["setup_moves"].take(),
            _ => panic!("{question} asks for '{asked}', which this test cannot check"),
        };
        let printed = answer.replace([',', '+'], "").replace('−', "-");
        assert_eq!(found.to_string().trim_matches('"'), printed, "{question}");
        answered.push(question);
    }
    let asked = PLAN.lines().filter_map(|line| Some(line.strip_prefix("- **")?.split_once('.')?.0));
    assert_eq!(answered, asked.collect::<Vec<_>>());
    assert!(!answered.is_empty());
}

#[test]
fn the_timed_parts_add_up_to_the_lesson() {
    let minutes = PLAN
        .lines()
        .filter_map(|line| line.strip_suffix(" minutes)")?.rsplit_once('(')?.1.parse::<u32>().ok());
    assert_has(PLAN, &format!("A lesson of {} minutes", minutes.sum::<u32>()));
}

#[test]
fn the_served_plan_links_to_its_own_server() {
    let page = Site::start(&[]).get("/lesson").body;
    assert_has(&page, "<table>");
    assert_has(&page, r#"<a href="./#variant=kiothi"#);
    assert!(!page.contains("127.0.0.1"));
}
