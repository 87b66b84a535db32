use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Finished, Process, run};
use crate::{assert_refused, data, solved, text};

pub fn verify(bytes: &[u8]) -> Finished {
    verify_with(&[], bytes)
}

pub fn verify_with(flags: &[&str], bytes: &[u8]) -> Finished {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Process::spawn(Command::new(env!("CARGO_BIN_EXE_sower-verify")).args(flags).arg(file.path()))
        .finish()
}

pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &crc32fast::hash(body).to_le_bytes()].concat()
}

/// Kalah(4,3), worth 6, without its checksum.
fn sample() -> Vec<u8> {
    let bytes = fs::read(data("certificate-v1.sowct")).unwrap();
    bytes[..bytes.len() - 4].to_vec()
}

/// Written from `docs/formats.md` alone: Kalah, South to move, empty stores and no endgames.
fn by_hand(rows: &[u8], margin: i16, moves: &[u8]) -> Vec<u8> {
    let shape = [0, rows.len() as u8 / 2, 0, 0, 0, 0, 0, 0];
    let fields = [0, 0, 0, 0, 0, 0, 4];
    sealed(
        &[&b"SOWERCT\n\x01\0\0\0"[..], &shape, &margin.to_le_bytes(), &fields, rows, moves]
            .concat(),
    )
}

#[test]
fn what_the_solver_certifies_is_verified() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let games = [
        (&[][..], "kalah on", "4,4,4,4/4,4,4,4"),
        (&["--empty-capture"], "empty capture", "3,3,3,3,3/3,3,3,3,3"),
        (&["--no-captures"], ", no captures", "4,4,4,4/4,4,4,4"),
        (&["--end-on-mover-empty"], "ending when", "4,4,4,4/4,4,4,4"),
        (&["--end-on-mover-empty", "--sweep-to-empty"], "sweeping to", "3,3,3,3/3,3,3,3"),
        (&["--sweep-to-empty"], "sweeping to", "3,3,3,3/3,3,3,3"),
        (&["--variant", "avalanche"], "avalanche on", "3,3,3,3/3,3,3,3"),
    ];
    let any_size = [
        "9,0,14/2,11,1 3 8 n",
        "30/29",
        "0,0/0,0 3 5 n",
        "1,0,0,2,0,0,0,1,0,1/0,1,0,0,3,0,0,0,1,0",
    ];
    let games =
        games.map(|(flags, rules, start)| (flags, rules, [&[start][..], &any_size].concat()));
    let six_pits = vec![
        "2,2,2,2,2,2/2,2,2,2,2,2",
        "0,15,0,0,0,1/1,0,0,0,2,0 3 8 n",
        "5,0,0,0,0,3/1,0,0,0,0,0",
    ];
    let mangala = [
        (&["--variant", "mangala"][..], "mangala on", six_pits.clone()),
        (&["--variant", "mangala", "--sweep-to-mover"], "sweeping to the mover", six_pits),
    ];
    for (flags, rules, fens) in games.into_iter().chain(mangala) {
        for fen in fens {
            let answer = &solved(&[flags, &["--certificate", text(&path), fen]].concat(), "")[0];
            let checked = verify(&fs::read(&path).unwrap());
            fs::remove_file(&path).unwrap();
            assert_eq!(checked.code, Some(0), "{rules} {fen}: {checked:?}");
            assert!(checked.lines[0].contains(rules), "{checked:?}");
            assert_eq!(checked.lines[1], format!("position  {}", answer["fen"].as_str().unwrap()));
            assert_eq!(checked.lines[2], format!("margin    {}", answer["margin"]));
        }
    }
}

#[test]
fn a_certificate_of_version_1_is_verified() {
    let checked = verify(&sealed(&sample()));
    let expected = ["rules     kalah on 4 pits", "position  3,3,3,3/3,3,3,3 0 0 s", "margin    6"];
    assert_eq!(checked.lines[..3], expected);
    assert_eq!(checked.code, Some(0));
}

#[test]
fn a_wrong_value_is_rejected() {
    for margin in [i16::MIN, -6, 4, 5, 7, 8, 26, i16::MAX] {
        let mut body = sample();
        body[20..22].copy_from_slice(&margin.to_le_bytes());
        let checked = verify(&sealed(&body));
        let cause = if margin % 2 == 0 { "fails" } else { "no sharing of the seeds" };
        assert_refused(&checked, &[cause]);
        assert!(checked.lines.is_empty());
    }
}

/// With no strategy at all, the checker's own search decides.
#[test]
fn an_endgame_is_not_taken_on_trust() {
    for (margin, code) in [(4, 1), (6, 0), (8, 1)] {
        let mut body = sample()[..37].to_vec();
        (body[20], body[27]) = (margin, 24);
        assert_eq!(verify(&sealed(&body)).code, Some(code), "{margin}");
    }
}

/// South wins by 2 and then 1, which captures, and loses by 1 at once.
#[test]
fn a_losing_move_is_rejected_with_its_line() {
    let answer = &solved(&["--all-moves", "1,1/1,1"], "")[0];
    assert_eq!(answer["moves"][1]["margin"], answer["margin"]);
    assert!(answer["moves"][0]["margin"].as_i64() < answer["margin"].as_i64());
    let margin = answer["margin"].as_i64().unwrap() as i16;
    assert_eq!(verify(&by_hand(&[1; 4], margin, &[0b11])).code, Some(0));
    assert_refused(
        &verify(&by_hand(&[1; 4], margin, &[0b10])),
        &["South takes 3 of the seeds in '1,1/1,1 0 0 s'", "fails after the moves 1"],
    );
}

#[test]
fn a_missing_reply_is_rejected() {
    let mut body = sample();
    body.pop();
    assert_refused(&verify(&sealed(&body)), &["North takes 9", "reply is missing"]);
    let mut body = sample();
    body.remove(40);
    assert_refused(&verify(&sealed(&body)), &["fails"]);
}

#[test]
fn a_cut_or_lengthened_file_is_rejected_with_any_checksum() {
    let body = sample();
    for length in [0, 7, 11, 12, 28, 33, 37, body.len() / 2] {
        assert_refused(&verify(&sealed(&body[..length])), &["is not verified"]);
        assert_refused(&verify(&sealed(&body)[..length]), &["is not verified"]);
    }
    assert_refused(&verify(&sealed(&[&body[..], &[0]].concat())), &["goes on after"]);
    assert_refused(&verify(&[&body[..], &[0; 4]].concat()), &["checksum"]);
}

/// A change may leave a sound proof, of this position or another, but never one of a false value.
#[test]
fn whatever_is_verified_after_a_change_is_true() {
    for index in 0..sample().len().min(70) {
        for change in [0x01, 0x84] {
            let mut body = sample();
            body[index] ^= change;
            let checked = verify(&sealed(&body));
            if checked.code != Some(0) {
                assert_refused(&checked, &["is not verified"]);
                continue;
            }
            let [rules, fen, margin] = [0, 1, 2].map(|line| &checked.lines[line][10..]);
            let mut flags = vec!["--variant", rules.split(' ').next().unwrap(), fen];
            flags.extend(rules.contains("empty").then_some("--empty-capture"));
            assert_eq!(solved(&flags, "")[0]["margin"].to_string(), margin, "byte {index}");
        }
    }
}

#[test]
fn what_cannot_be_certified_is_refused_and_no_other_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let solve = |flags: &[&str], input| {
        run(&[&["solve", "--certificate", text(&path)], flags].concat(), input)
    };
    assert_refused(&solve(&["--variant", "kiothi", "startpos"], ""), &["only for Kalah"]);
    assert_refused(&solve(&["--pie-rule", "startpos"], ""), &["pie rule"]);
    assert_refused(&solve(&["200,1/1,200"], ""), &["255 seeds"]);
    let same = folder.path().join(".").join("proof");
    assert_refused(&solve(&["--journal", text(&same), "2,2/2,2"], ""), &["a file of its own"]);
    assert!(!path.exists());
    assert!(solve(&[], "2,2/2,2\n1,1/1,1\n").lines[1].contains("one position"));
    assert_eq!(verify(&fs::read(&path).unwrap()).lines[2], "margin    -2");
    fs::write(&path, "a shopping list").unwrap();
    assert_refused(&solve(&["2,2/2,2"], ""), &["proof", "not a certificate"]);
    assert_eq!(fs::read(&path).unwrap(), b"a shopping list");
}

#[test]
fn a_certificate_replaces_only_a_proof_of_the_same_position() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let solve = |args: &[&str]| run(&[&["solve", "--certificate", text(&path)], args].concat(), "");
    for _ in 0..2 {
        assert_eq!(solve(&["2,2,2/2,2,2"]).code, Some(0));
    }
    let proof = std::fs::read(&path).unwrap();
    for other in [
        &["2,2,2/2,2,1"][..],
        &["2,2/2,2"],
        &["2,2,2/2,2,2 1 0 s"],
        &["2,2,2/2,2,2 0 0 n"],
        &["--empty-capture", "2,2,2/2,2,2"],
    ] {
        let finished = solve(other);
        assert_refused(&finished, &["the proof of another position"]);
        assert!(finished.lines.is_empty() && std::fs::read(&path).unwrap() == proof);
    }
}

/// Solves with a certificate, and returns the answer and the checker's report.
fn certified(args: &[&str]) -> (Value, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let finished = run(&[&["solve", "--json", "--certificate", text(&path)], args].concat(), "");
    let checked = verify_with(&["--json"], &fs::read(&path).unwrap());
    assert_eq!(checked.code, Some(0), "{args:?}: {checked:?}");
    [finished, checked].map(|it| serde_json::from_str(&it.lines[0]).unwrap()).into()
}

#[test]
fn a_game_without_captures_has_a_short_certificate() {
    let (_, report) = certified(&["--threads", "1", "--no-captures", "--seeds", "2", "startpos"]);
    assert_eq!(report["margin"], -2);
    assert!(report["moves"].as_u64().unwrap() < 2_000_000, "{report}");
}

#[test]
fn a_solve_that_its_journal_finishes_has_as_short_a_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    let start = ["--threads", "1", "5,5,5,5,5/5,5,5,5,5"];
    let resumed = [&start[..], &["--journal", text(&journal)]].concat();
    solved(&[&resumed[..], &["--memory", "4"]].concat(), "");
    let [fresh, resumed] =
        [&start[..], &resumed].map(|it| certified(it).1["moves"].as_u64().unwrap());
    assert!(resumed < fresh * 3 / 2, "{resumed} moves after {fresh}");
}

#[test]
fn parts_from_several_threads_are_verified() {
    let (answer, report) = certified(&["--threads", "4", "6,6,6,6/6,6,6,6"]);
    assert_eq!((&answer["margin"], &report["margin"]), (&json!(0), &json!(0)));
    assert!(report["parts"].as_u64() > Some(2), "{report}");
}

#[test]
fn a_writer_that_is_short_of_memory_proves_again_what_it_forgets() {
    let start = ["--no-captures", "--threads", "2", "--memory", "4", "5,5,5,5/5,5,5,5"];
    let (_, report) = certified(&start);
    assert_eq!(report["margin"], 2);
    // It has room for a few thousand claims, which is far too few for so long a proof.
    assert!(report["moves"].as_u64() > Some(400_000), "{report}");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_certificate_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"exec "$0" solve --seeds 7 --memory 2 --certificate proof startpos 2>&1"#;
    let mut command = Command::new("sh");
    let mut process =
        Process::spawn(command.current_dir(&folder).args(["-c", script, crate::common::SOWER]));
    while !process.line().contains("% done") {}
    process.signal(libc::SIGINT);
    let finished = process.wait();
    assert!(finished.lines.last().unwrap().contains("no certificate is written"), "{finished:?}");
    assert!(finished.code == Some(130) && !folder.path().join("proof").exists());
}

#[test]
fn an_outcome_is_certified() {
    for (fen, outcome) in [
        ("3,3,3,3/3,3,3,3", "win"),
        ("3,3,3,3/3,3,3,3 0 5 s", "win"),
        ("3,3,3,3/3,3,3,3 6 0 n", "draw"),
        ("3,3,3,3/3,3,3,3 0 7 s", "loss"),
        ("1,1/1,1 40 0 n", "loss"),
    ] {
        let (answer, report) = certified(&["--outcome", fen]);
        assert_eq!([&answer["outcome"], &report["outcome"]], [outcome; 2], "{fen}");
    }
}

#[test]
fn the_bounds_of_a_solve_that_ran_out_of_budget_are_certified() {
    let (answer, report) = certified(&["--threads", "1", "--nodes", "60000", "6,6,6,6/6,6,6,6"]);
    assert_eq!(
        [&answer["at_least"], &answer["at_most"]],
        [&report["at_least"], &report["at_most"]]
    );
    assert!(report["at_least"].as_i64() > Some(-48) && report["margin"].is_null(), "{report}");
}

#[test]
fn wider_bounds_do_not_replace_a_proof_of_closer_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let solve = |flags: &[&str]| {
        run(&[&["solve", "--certificate", text(&path), "3,3,3,3/3,3,3,3"], flags].concat(), "")
    };
    assert_eq!([solve(&["--outcome"]).code, solve(&[]).code], [Some(0); 2]);
    for exact in [fs::read(&path).unwrap(), sealed(&sample())] {
        fs::write(&path, &exact).unwrap();
        assert_refused(&solve(&["--outcome"]), &["it claims 6..6", "the new file is kept as"]);
        assert_eq!(fs::read(&path).unwrap(), exact);
    }
    assert_eq!(solve(&[]).code, Some(0));
}

#[test]
fn a_file_passes_only_if_it_proves_what_was_expected() {
    let check = |flags: &str| verify_with(&Vec::from_iter(flags.split(' ')), &sealed(&sample()));
    for flags in [
        "--margin 6 --pits 4 --seeds 3",
        "--at-least=-2 --at-most 6 --outcome win --threads 3",
        "--position 3,3,3,3/3,3,3,3 --variant kalah",
    ] {
        assert_eq!(check(flags).code, Some(0), "{flags}");
    }
    for (flags, cause) in [
        ("--margin 4", "claims a margin of 6, expected 4"),
        ("--at-least 7", "expected at least 7"),
        ("--outcome loss", "expected at most -1"),
        ("--outcome draw", "expected 0"),
        ("--position startpos", "expected '4,4,4,4,4,4/4,4,4,4,4,4 0 0 s'"),
        ("--pits 4 --seeds 3 --empty-capture", "4 pits, empty capture"),
        ("--position 3/3 --variant avalanche", "in avalanche on 1 pit\n"),
        ("--no-captures --empty-capture", "--empty-capture does not apply"),
        ("--margin six", "--margin: expected"),
        ("--json=no", "takes no value"),
        ("--marign 6", "unexpected argument"),
    ] {
        let checked = check(flags);
        assert_refused(&checked, &[cause]);
        assert!(checked.lines.is_empty());
    }
    let report: Value = serde_json::from_str(&check("--json --margin 4").lines[0]).unwrap();
    assert!(report["verified"] == false && report["error"].is_string());
}
