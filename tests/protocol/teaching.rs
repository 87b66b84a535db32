//! The teaching queries, held against the rules and against each other.

use serde_json::Value;
use sower::rules::{Position, Side};

use crate::answers::{kalah_start, output};

fn asked(script: &str) -> Value {
    let response = output(&["--strict"], script).concat();
    serde_json::from_str(response.strip_prefix("response ").unwrap()).unwrap()
}

/// Checks a subtree, and counts its nodes and those that alpha-beta visited.
fn checked(node: &Value, position: &Position, depth: usize) -> (u64, u64) {
    assert_eq!(node["fen"], position.to_string());
    let children = node["children"].as_array().unwrap();
    assert_eq!(children.len(), if depth == 0 { 0 } else { position.choices().count() });
    let values = children.iter().map(|child| child["value"].as_i64().unwrap());
    let backed_up = if position.mover() == Side::South { values.max() } else { values.min() };
    let value = backed_up.unwrap_or(position.margin(Side::South).into());
    assert_eq!(node["value"], value);
    let first_best = children.iter().find(|child| child["value"] == value);
    assert_eq!(&node["best"], first_best.map_or(&Value::Null, |child| &child["move"]));
    match (node["bound"].as_str(), node["returned"].as_i64()) {
        (Some("exact"), Some(returned)) => assert_eq!(value, returned),
        (Some("lower"), Some(returned)) => assert!(value >= returned),
        (Some("upper"), Some(returned)) => assert!(value <= returned),
        _ => assert!(node["pruned"] == true && children.iter().all(|it| it["pruned"] == true)),
    }
    let own = (1, u64::from(node["pruned"] == false));
    position.choices().zip(children).fold(own, |(all, visited), (choice, child)| {
        assert_eq!(child["move"], choice.to_string());
        let below = checked(child, &position.trace(choice).unwrap().after, depth - 1);
        (all + below.0, visited + below.1)
    })
}

#[test]
fn the_tree_is_true_and_agrees_with_the_counts() {
    for fen in ["4,4,4,4,4,4/4,4,4,4,4,4", "0,5,5/5,4,4 1 0 n pie", "1,2,1/1,2,1 3 3 n"] {
        let position = Position::from_fen(fen, kalah_start().rules()).unwrap();
        let tree = asked(&format!("position fen {fen}\nquery tree 4"));
        let row = &asked(&format!("position fen {fen}\nquery counts 4"))["depths"][3];
        let (minimax, alphabeta) = checked(&tree["root"], &position, 4);
        assert!(alphabeta < minimax);
        for source in [&tree, row] {
            assert!(source["minimax"] == minimax && source["alphabeta"] == alphabeta);
        }
        assert_eq!((&row["value"], &row["best"]), (&tree["root"]["value"], &tree["root"]["best"]));
    }
}

#[test]
fn minimax_visits_what_perft_counts_until_its_allowance_is_spent() {
    let counts = asked("query counts 20");
    let mut nodes = 1;
    for (index, leaves) in [6, 35, 185, 942, 4690, 23233, 114430].into_iter().enumerate() {
        nodes += leaves;
        assert_eq!(counts["depths"][index]["minimax"], nodes);
    }
    let deepest = &counts["depths"][19];
    assert!(["minimax", "alphabeta", "value", "best"].iter().all(|field| deepest[field].is_null()));
}

#[test]
fn a_seed_is_worth_what_the_estimate_loses_without_it() {
    let eval = |fen| asked(&format!("position fen {fen}\nquery eval"));
    let estimate = |fen| eval(fen)["estimate"].as_i64().unwrap();
    let whole = "4,4,0,5,5,5/4,4,4,4,4,4 1 0 n";
    let seen = eval(whole);
    assert_eq!((&seen["stores"], &seen["pits"]["south"][2]), (&Value::from(1), &Value::Null));
    assert_eq!(
        seen["pits"]["north"][1],
        estimate(whole) - estimate("4,4,0,5,5,5/4,3,4,4,4,4 1 0 n")
    );
    assert_eq!(estimate(whole), -estimate("4,4,4,4,4,4/4,4,0,5,5,5 0 1 s"));
    assert_eq!(estimate("0,0/0,0 9 2 n"), 700);
}
