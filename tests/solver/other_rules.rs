//! What Oware lacks, and files for other house rules.

use crate::common::run;
use crate::{assert_refused, solved, text};

const HOUSE_RULES: [(&str, &str); 3] = [
    ("--no-captures", "no captures"),
    ("--end-on-mover-empty", "ending when the mover is empty"),
    ("--sweep-to-empty", "sweeping to the empty side"),
];

#[test]
fn oware_is_solved_only_near_its_end_and_as_it_was_played() {
    let margin = |position| solved(&["--variant", "oware", position], "")[0]["margin"].clone();
    assert_eq!(margin("0,0,0,0,0,1/1,0,0,0,0,1 23 22 s"), 2);
    assert_eq!(margin("1,0,0,0,1,1/0,1,0,0,1,1 21 21 s"), 0);
    let far = run(&["solve", "--variant", "oware", "startpos"], "");
    assert!(
        far.code == Some(1) && format!("{far:?}").contains("Oware can be solved only"),
        "{far:?}"
    );
}

#[test]
fn what_oware_lacks_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let (file, near) = (text(&path), "0,0,0,0,0,1/1,0,0,0,0,1 23 22 s");
    for (command, cause) in [
        (&["tables", "build", "--max-seeds", "15", file][..], "expected at most 14 in oware"),
        (&["solve", "--journal", file, near], "Oware has no journals"),
        (&["solve", "--certificate", file, near], "only for Kalah, Avalanche and Mangala"),
        (&["split", "startpos"], "Oware has no work units"),
        (&["train", "--effort", "--out", file], "Oware has no effort networks"),
        (&["train", "--any-size", "--out", file], "Oware has only one size"),
        (&["openings", "--start", "fair"], "Oware has only one start"),
    ] {
        assert_refused(&run(&[command, &["--variant", "oware"]].concat(), ""), &[cause]);
        assert!(!path.exists(), "{command:?}");
    }
}

#[test]
fn a_file_for_other_house_rules_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for (flag, words) in HOUSE_RULES {
        let paths =
            ["table", "journal", "network"].map(|it| folder.path().join(format!("{it}{flag}")));
        let [table, journal, network] = paths.each_ref().map(|path| text(path));
        let made = [
            &["tables", "build", "--max-seeds", "9", table][..],
            &["solve", "--journal", journal, "startpos"],
            &["train", "--positions", "1", "--out", network],
        ];
        for command in made {
            assert_eq!(run(&[command, &["--pits", "3", flag]].concat(), "").code, Some(0));
        }
        assert_eq!(run(&["tables", "verify", "--values", table], "").code, Some(0));
        for (option, file) in [("TablePath", table), ("EvalFile", network)] {
            let script = format!("setoption name {option} value {file}\ngo depth 1\n");
            assert_refused(&run(&["--strict", "--pits", "3"], &script), &[file, words]);
            assert_eq!(run(&["--strict", "--pits", "3", flag], &script).code, Some(0));
        }
        let other = run(&["solve", "--pits", "3", "--journal", journal, "startpos"], "");
        assert_refused(&other, &[journal, words]);
    }
}

#[test]
fn a_fair_start_is_a_draw_and_a_seed_repeats_its_deal() {
    for flags in
        [&["--pits", "5"][..], &["--pits", "4", "--sweep-to-empty"], &["--pits", "4", "--pie-rule"]]
    {
        let dealt =
            |kind| run(&[&["openings", "--count", "4", "--start", kind], flags].concat(), "").lines;
        let (fair, random) = (dealt("fair"), dealt("random"));
        assert!(fair.len() == 5 && fair == dealt("fair") && fair != random, "{fair:?}");
        for start in fair[1..].iter().chain(&random[1..]) {
            let (south, north) = start.split(' ').nth(1).unwrap().split_once('/').unwrap();
            assert!(
                south == north && south.split(',').all(|it| ("1"..="5").contains(&it)),
                "{start}"
            );
        }
        assert!(solved(flags, &fair.join("\n")).iter().all(|answer| answer["margin"] == 0));
        let asked = run(flags, "query start fair 1\nquery start random 1\n").lines;
        assert_eq!(asked, [&fair[1], &random[1]].map(|it| it.replace("fen", "response")));
    }
    let large = run(&["openings", "--start", "fair", "--pits", "12", "--seeds", "12"], "");
    assert_refused(&large, &["no deal was proven a draw"]);
}
