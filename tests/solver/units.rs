use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::certificates::{sealed, verify_with};
use crate::common::{Finished, run};
use crate::{assert_refused, solved, text};

const START: &str = "3,3,3,3/3,3,3,3";

fn with_results(command: &[&str], flags: &[&str], fen: &str, results: &str) -> Finished {
    run(&[command, flags, &[fen, "-"]].concat(), results)
}

fn units(flags: &[&str], fen: &str, results: &str) -> Vec<String> {
    let finished = with_results(&["split", "--units", "12"], flags, fen, results);
    assert_eq!(finished.code, Some(0), "{finished:?}");
    finished.lines
}

fn work(flags: &[&str], units: &[String]) -> String {
    let flags = [&["solve", "--threads", "1"], flags].concat();
    run(&flags, units.join("\n")).lines.join("\n") + "\n"
}

/// Goes round until there are no units, checking the bounds on the way. Returns the results.
fn rounds(flags: &[&str], fen: &str, mut worker: impl FnMut(&[String]) -> String) -> String {
    let exact = solved(&[flags, &["--all-moves", fen]].concat(), "").remove(0);
    let mut results = String::new();
    for _ in 0..100 {
        let (units, merged) =
            (units(flags, fen, &results), with_results(&["merge", "--json"], flags, fen, &results));
        let answer: Value = serde_json::from_str(&merged.lines[0]).unwrap();
        assert_eq!(merged.code, Some(if units.is_empty() { 0 } else { 3 }), "{fen}: {answer}");
        if units.is_empty() {
            assert_eq!(answer["margin"], exact["margin"], "{fen}");
            let mut moves = exact["moves"].as_array().unwrap().iter();
            let best = moves.find(|it| it["move"] == answer["line"][0]);
            assert!(best.is_none_or(|best| best["margin"] == exact["margin"]));
            return results;
        }
        let (bounds, margin) =
            (answer["at_least"].as_i64()..=answer["at_most"].as_i64(), &exact["margin"]);
        assert!(bounds.contains(&margin.as_i64()) && answer.get("margin").is_none());
        results += &worker(&units);
    }
    panic!("{fen} is still open");
}

#[test]
fn rounds_of_units_come_to_the_value_of_one_solve() {
    for (flags, fen) in [
        (&[][..], "4,4,4,4/4,4,4,4"),
        (&[], "1,1/1,1"),
        (&[], "0,0/0,0 3 5 n"),
        (&["--empty-capture"], "5,0,7/2,6,1 3 8 n"),
        (&["--pie-rule", "--pits", "3"], "startpos"),
        (&["--variant", "avalanche"], "3,3,3/3,3,3"),
        (
            &["--variant", "kiothi", "--no-capture-limit", "20"],
            "0,1,0,1,0,0,1,0,0,0/0,0,1,0,0,0,0,0,0,1",
        ),
    ] {
        rounds(flags, fen, |units| work(flags, units));
    }
}

#[test]
fn a_killed_worker_loses_only_its_own_unit() {
    let first = units(&[], START, "");
    assert!(first.len() >= 12);
    let mut is_first = true;
    rounds(&[], START, |units| {
        if !std::mem::take(&mut is_first) {
            assert!(units.iter().all(|unit| !first[1..].contains(unit)), "{units:?}");
            return work(&[], units);
        }
        work(&[], &units[..1])[..60].to_owned() + "\n" + &work(&[], &units[1..])
    });
}

#[test]
fn a_unit_that_runs_out_of_its_budget_is_split_further() {
    let fen = "4,4,4,4/4,4,4,4";
    let first = units(&[], fen, "");
    let second = units(&[], fen, &work(&["--nodes", "1"], &first));
    assert!(!second.is_empty() && !second.contains(&first[0]), "{second:?}");
}

#[test]
fn what_is_for_other_rules_or_another_position_is_refused() {
    let units = units(&[], START, "");
    let results = work(&[], &units);
    assert!(
        work(&["--empty-capture"], &units).starts_with("error: line 1: --empty-capture contra")
    );
    for command in ["split", "merge"] {
        let refused = |flags, fen, results: &str, cause| {
            assert_refused(&with_results(&[command], flags, fen, results), &["line 1", cause]);
        };
        refused(&["--variant", "avalanche"], START, &results, "is for kalah, 4 pits");
        refused(&[], "2,2/2,2", &results, START);
        refused(&[], START, &units[0], "expected the answer");
    }
}

#[test]
fn rules_that_only_the_results_name_are_told() {
    let flags = ["--empty-capture"];
    let results = work(&flags, &units(&flags, START, ""));
    let told = |flags| with_results(&["merge"], flags, START, &results).stderr;
    assert!(told(&[]).contains("empty capture"), "{}", told(&[]));
    assert_eq!(told(&flags), "");
}

#[test]
fn a_file_in_the_place_of_the_position_is_named() {
    assert_refused(&run(&["merge", "Cargo.toml"], ""), &["Cargo.toml is a file", "startpos"]);
}

#[test]
fn results_that_contradict_each_other_are_a_loud_error() {
    let results = rounds(&[], START, |units| work(&[], units));
    let unit = json!({"root": START, "moves": [], "target": 8});
    let lie = json!({"unit": unit, "rules": {"variant": "kalah"}, "at_least": 8, "at_most": 24});
    let finished = with_results(&["merge"], &[], START, &format!("{results}{lie}\n"));
    assert_refused(&finished, &["contradict each other", "at least 8 and at most 6"]);
    assert!(finished.lines.is_empty());
}

/// Merges into a certificate, and returns the checker's report on it.
fn merged_and_checked(flags: &[&str], fen: &str, results: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let merged = with_results(&["merge", "--certificate", text(&path)], flags, fen, results);
    assert!(matches!(merged.code, Some(0 | 3)), "{merged:?}");
    serde_json::from_str(&verify_with(&["--json"], &std::fs::read(path).unwrap()).lines[0]).unwrap()
}

fn certified_round(flags: &[&str], fen: &str, results: &str) -> Option<String> {
    let units = units(&[flags, &["--certify"]].concat(), fen, results);
    (!units.is_empty()).then(|| work(flags, &units))
}

#[test]
fn units_that_carry_their_proofs_merge_into_a_certificate_after_any_round() {
    for (flags, fen) in [
        (&[][..], "4,4,4,4/4,4,4,4"),
        (&[], "1,1/1,1"),
        (&[], "0,0/0,0 3 5 n"),
        (&["--empty-capture"], "5,0,7/2,6,1 3 8 n"),
        (&["--end-on-mover-empty", "--sweep-to-empty"], "2,2,2/2,2,2 1 0 s"),
        (&["--variant", "avalanche"], "3,3,3/3,3,3"),
    ] {
        let mut results = String::new();
        while let Some(round) = certified_round(flags, fen, &results) {
            let half: String = round.split_inclusive('\n').step_by(2).collect();
            let report = merged_and_checked(flags, fen, &(results.clone() + &half));
            assert_eq!(report["verified"], true, "{fen}: {report}");
            results += &round;
        }
        let exact = &solved(&[flags, &[fen]].concat(), "")[0];
        assert_eq!(merged_and_checked(flags, fen, &results)["margin"], exact["margin"], "{fen}");
    }
}

#[test]
fn a_certificate_takes_no_workers_word() {
    let unit = json!({"root": START, "moves": [], "target": 6, "certify": true});
    let asked = json!({"unit": unit, "rules": {"variant": "kalah", "pits": 4}}).to_string();
    let honest: Value = serde_json::from_str(&work(&[], &[asked])).unwrap();
    let proof = BASE64_STANDARD.decode(honest["certificate"].as_str().unwrap()).unwrap();
    let changed = |at_least: i32, proof: Option<&[u8]>| {
        let mut result = honest.clone();
        result["at_least"] = at_least.into();
        result["certificate"] = proof.map(|it| BASE64_STANDARD.encode(it)).into();
        result.to_string()
    };
    let resealed = |at: usize, value| {
        let mut body = proof[..proof.len() - 4].to_vec();
        body[at] = value;
        sealed(&body)
    };
    assert_eq!(merged_and_checked(&[], START, &changed(6, Some(&proof)))["at_least"], 6);
    assert_eq!(merged_and_checked(&[], START, &changed(8, None))["at_least"], -24);
    let forged = changed(8, Some(&resealed(20, 8)));
    assert_eq!(merged_and_checked(&[], START, &forged)["verified"], false);
    for (result, cause) in [
        (changed(8, Some(&proof)), "other bounds"),
        (changed(6, Some(&resealed(14, 1))), "other rules"),
        (changed(6, Some(&proof[1..])), "damaged"),
    ] {
        assert_refused(
            &with_results(&["split", "--certify"], &[], START, &result),
            &["line 1", cause],
        );
    }
}
