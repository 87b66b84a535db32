use crate::common::run;
use crate::{assert_refused, solved, text};

const ENDING: &str = "0,0,0,0,1,3/0,0,1,0,0,0 14 29 s";

#[test]
fn a_position_gets_one_line() {
    let finished = run(&["solve", "--all-moves", ENDING], "");
    let [line] = &finished.lines[..] else { panic!("{:?}", finished.lines) };
    let fields: Vec<_> = line.split('\t').collect();
    assert_eq!([fields[0], fields[1], fields[3]], [ENDING, "margin -16", "moves 5=-18 6=-16"]);
    assert!(fields[2].starts_with("line 6 "));
}

#[test]
fn the_flags_give_the_start() {
    let answer = &solved(&["--pits", "4", "--seeds", "3", "startpos"], "")[0];
    assert_eq!((&answer["fen"], &answer["margin"]), (&"3,3,3,3/3,3,3,3 0 0 s".into(), &6.into()));
}

#[test]
fn an_outcome_has_the_sign_of_the_margin_and_no_more() {
    let input = "2,2/2,2\n1,1,1/1,1,1\n3,3,3,3/3,3,3,3\n0,0/0,0 3 5 n\n";
    let answers = solved(&["--outcome", "--all-moves"], input);
    let outcomes: Vec<_> = answers.iter().map(|answer| answer["outcome"].clone()).collect();
    assert_eq!(outcomes, ["loss", "draw", "win", "win"]);
    for (answer, exact) in answers.iter().zip(solved(&["--all-moves"], input)) {
        assert!(answer.get("margin").is_none());
        for (found, exact) in
            answer["moves"].as_array().unwrap().iter().zip(exact["moves"].as_array().unwrap())
        {
            assert_eq!((&found["move"], &found["outcome"]), (&exact["move"], &exact["outcome"]));
        }
    }
}

#[test]
fn a_bad_line_keeps_its_place_in_a_list() {
    let finished = run(&["solve"], format!("\u{feff}# three\r\n{ENDING}\r\n\r\n1,2/3\r\n2,2/2,2"));
    assert_refused(&finished, &["1 of the positions"]);
    assert!(finished.lines[0].contains("margin -16"));
    assert!(finished.lines[1].starts_with("error: line 4: "), "{}", finished.lines[1]);
    assert!(finished.lines[2].contains("margin -2"));
    assert_eq!(finished.lines.len(), 3);
}

#[test]
fn the_least_memory_still_gives_the_value() {
    assert_eq!(
        solved(&["--memory", "1", "--pits", "5", "--seeds", "3", "startpos"], "")[0]["margin"],
        6
    );
}

#[test]
fn bad_arguments_are_refused_by_name() {
    assert_refused(&run(&["solve", "1,2/3"], ""), &["2 and 1 pits"]);
    assert_refused(&run(&["solve", "--threads", "0"], ""), &["--threads"]);
    assert_refused(&run(&["solve", "--tables", "absent.sowtb"], ""), &["absent.sowtb"]);
}

/// Kiothi's lines run to the no-capture limit, so one badly ordered node can cost millions more.
#[test]
fn a_small_kiothi_ending_takes_few_nodes() {
    let fen = "0,1,0,2,0,0,1,0,0,0/0,0,1,0,0,1,0,0,0,1 26 27 s";
    let answer = &solved(&["--variant", "kiothi", "--threads", "1", fen], "")[0];
    assert_eq!(answer["margin"], 6);
    assert!(answer["nodes"].as_u64().unwrap() < 100_000, "{answer}");
}

#[test]
fn a_pasted_board_is_solved_and_its_reading_is_told() {
    let finished = run(&["solve", "0", "0", "0", "0", "1", "3", "14", "0 0 1 0 0 0 29"], "");
    assert!(finished.lines[0].starts_with(&format!("{ENDING}\tmargin -16")));
    assert!(finished.stderr.starts_with("note: read as South's pits and store, then North's"));
    assert_refused(&run(&["solve", "4 4 4 0 4"], ""), &["written like '4,4,4,4,4,4/"]);
}

#[test]
fn a_list_may_be_a_file_and_its_heading_gets_no_value() {
    let folder = tempfile::tempdir().unwrap();
    let (path, list) = (folder.path().join("list"), format!("position\n\"{ENDING}\",\n,,\n"));
    std::fs::write(&path, &list).unwrap();
    for source in [&["solve"][..], &["solve", "-"], &["solve", text(&path)]] {
        let finished = run(source, &list);
        assert_refused(&finished, &["note: line 2: read as a FEN", "1 of the positions"]);
        let [heading, answer] = &finished.lines[..] else { panic!("{finished:?}") };
        assert!(heading.starts_with("error: line 1: 'position'") && answer.contains("margin -16"));
    }
    assert_refused(&run(&["solve", "absent.txt"], ""), &["absent.txt: "]);
}
