//! Options, and the flags that give their starting values.

use sower::protocol::{Bound, OptionKind, Reply};

use crate::answers::{checked_move, fingerprint, kalah_start, outline, output, searches};
use crate::common::run;

#[test]
fn every_listed_value_is_accepted_and_those_past_a_range_are_not() {
    let (mut good, mut bad) = (String::new(), String::new());
    for line in output(&[], "uci") {
        let Ok(Reply::Option(option)) = line.parse() else { continue };
        let (accepted, refused) = match option.kind {
            OptionKind::Check { .. } => (vec!["TRUE".into(), "false".into()], vec!["1".into()]),
            // A rating past the scale is taken as its nearer end.
            OptionKind::Spin { min, max, .. } if option.name == "UCI_Elo" => {
                (vec![(min - 1).to_string(), (max + 1).to_string()], vec![String::new()])
            }
            OptionKind::Spin { default, min, max } => (
                vec![min.to_string(), default.to_string()],
                vec![(min - 1).to_string(), (i128::from(max) + 1).to_string(), String::new()],
            ),
            OptionKind::Combo { choices, .. } => {
                let past_the_last = (choices.len() + 1).to_string();
                (choices, vec![past_the_last])
            }
            OptionKind::String { default } => {
                (vec![default, "<empty>".into()], vec!["/no/such".into()])
            }
            _ => (vec![String::new()], Vec::new()),
        };
        let set = |value: &String| format!("setoption name {} value {value}\n", option.name);
        good.extend(accepted.iter().map(set));
        bad.extend(refused.iter().map(set));
    }
    assert!(good.lines().count() > 30);
    assert_eq!(output(&[], good), [""; 0]);
    assert_eq!(outline(&output(&[], &bad)), vec!["error"; bad.lines().count()].join(" "), "{bad}");
}

#[test]
fn flags_give_the_starting_values() {
    let args = ["--variant", "kiothi", "--level", "2", "--hash", "3", "--option", "multipv=4"];
    let listed = output(&args, "setoption name Hash value 5\nugi").join("\n");
    for start in [
        "combo default kiothi",
        "default novice",
        "Hash type spin default 3 ",
        "PV type spin default 4 ",
    ] {
        assert!(listed.contains(start), "{start} in {listed}");
    }
}

#[test]
fn a_bad_flag_is_refused_in_one_line() {
    for args in [["--hash", "0"], ["--level", "sage"], ["--pits", "17"], ["--option", "Hash"]] {
        let finished = run(&args, "isready");
        assert_ne!(finished.code, Some(0));
        assert_eq!((finished.lines.len(), finished.stderr.lines().count()), (0, 1), "{finished:?}");
    }
}

#[test]
fn a_path_keeps_its_case_and_spaces() {
    let error = output(&[], "setoption name EvalFile value No  Such File").concat();
    assert!(error.contains("No  Such File"), "{error}");
}

#[test]
fn the_largest_hash_is_taken_or_refused_and_play_goes_on() {
    let listed = output(&[], "ugi");
    let hash = listed.iter().find(|line| line.starts_with("option name Hash")).unwrap();
    let largest = hash.rsplit(' ').next().unwrap();
    let lines = output(&[], format!("setoption name Hash value {largest}\nuginewgame\ngo depth 3"));
    assert!(["bestmove", "error bestmove"].contains(&outline(&lines).as_str()));
    checked_move(&kalah_start(), &lines);
}

#[test]
fn the_hash_keeps_its_size_over_a_new_game_and_a_refusal() {
    let search = "setoption name OwnBook value false\ngo nodes 100000\n";
    let small = fingerprint(&output(&["--hash", "1"], search));
    assert!(small.hashfull > fingerprint(&output(&[], search)).hashfull);
    let script =
        format!("setoption name Hash value 1\nsetoption name Hash value 0\nuginewgame\n{search}");
    assert_eq!(fingerprint(&output(&[], script)), small);
}

#[test]
fn a_change_of_rules_forgets_what_was_learned() {
    let script = "go solve\nsetoption name EmptyCapture value true\ngo solve";
    let lines = output(&["--pits", "4", "--seeds", "3"], script);
    let scores = searches(&lines).into_iter().map(|search| fingerprint(search).score.unwrap());
    let scores: Vec<_> = scores.map(|score| (score.centiseeds, score.bound)).collect();
    assert_eq!(scores, [(600, Bound::Proven), (800, Bound::Proven)]);
}

#[test]
fn clear_hash_and_a_new_evaluation_forget_earlier_searches() {
    let search = "go nodes 20000\n";
    let material = ["--option", "Eval=material"];
    for (change, args) in [("Clear Hash", &[][..]), ("Eval value material", &material)] {
        let lines = output(&[], format!("{search}setoption name {change}\n{search}"));
        assert_eq!(fingerprint(searches(&lines)[1]), fingerprint(&output(args, search)));
    }
}

#[test]
fn a_random_seed_repeats_a_low_level_and_zero_varies_it() {
    let script: String =
        (1..=6).map(|pit| format!("position startpos moves {pit}\ngo\n")).collect();
    let moves = |seed| {
        let mut lines = output(&["--level", "foolish", "--option", seed], script.repeat(10));
        lines.retain(|line| line.starts_with("bestmove"));
        lines
    };
    assert_eq!(moves("RandomSeed=7"), moves("RandomSeed=7"));
    assert_ne!(moves("RandomSeed=0"), moves("RandomSeed=0"));
}

#[test]
fn a_table_for_other_rules_is_reported_and_done_without() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Small  Table.sowtb");
    let file = file.to_str().unwrap();
    assert_eq!(
        run(&["tables", "build", "--pits", "4", "--max-seeds", "6", file], "").code,
        Some(0)
    );
    let script = format!(
        "setoption name TablePath value {file}\ngo solve\n\
         setoption name EmptyCapture value true\ngo solve"
    );
    let lines = output(&["--pits", "4", "--seeds", "3"], script);
    assert_eq!(outline(&lines), "bestmove error bestmove");
    assert_eq!(fingerprint(&lines).score.unwrap().centiseeds, 800);
}
