use std::fs;
use std::path::Path;

use crate::common::{Finished, run};
use crate::{assert_refused, data, text};

fn build(path: &Path, flags: &[&str]) -> Finished {
    run(&[&["tables", "build", text(path)], flags].concat(), "")
}

/// Solves with no table but the file's, and returns everything said.
fn solve_with(path: &str, variant: &str, fen: &str) -> Vec<String> {
    let options = "setoption name TableMemory value 0\nsetoption name NoCaptureLimit value 20";
    let script =
        format!("{options}\nsetoption name TablePath value {path}\nposition fen {fen}\ngo solve\n");
    run(&["--variant", variant], script).lines
}

fn last_info(lines: &[String]) -> &str {
    &lines[lines.len() - 2]
}

#[test]
fn tables_of_version_1_open_and_give_the_values_that_a_search_proves() {
    for (variant, fen) in [
        ("kalah", "1,2,1/2,0,2"),
        ("avalanche", "1,2,1/2,0,2"),
        ("kiothi", "0,0,0,0,0,0,0,0,1,0/0,0,0,0,0,0,0,0,1,0"),
    ] {
        let path = data(&format!("{variant}-v1.sowtb"));
        assert_eq!(run(&["tables", "verify", &path], "").code, Some(0));
        let (with, without) =
            (solve_with(&path, variant, fen), solve_with("<empty>", variant, fen));
        let score = |lines: &[String]| {
            last_info(lines)
                .split(" nodes")
                .next()
                .unwrap()
                .split("score")
                .last()
                .unwrap()
                .to_owned()
        };
        assert!(score(&with).ends_with("proven") && score(&with) == score(&without), "{with:?}");
        assert!(
            !last_info(&with).contains("tbhits 0 ") && last_info(&without).contains("tbhits 0 ")
        );
    }
}

#[test]
fn a_folder_serves_each_game_its_own_table() {
    let lines = solve_with(&data(""), "avalanche", "1,2,1/2,0,2");
    assert!(!last_info(&lines).contains("tbhits 0 "), "{lines:?}");
}

#[test]
fn a_bad_file_is_named_and_gives_no_value() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("suspect.sowtb");
    let good = fs::read(data("kalah-v1.sowtb")).unwrap();
    let flipped = |index: usize| {
        let mut bytes = good.clone();
        bytes[index] ^= 1;
        bytes
    };
    for (bytes, cause) in [
        (good[..good.len() - 1].to_vec(), "truncated"),
        (Vec::new(), "not a Sower table"),
        (flipped(good.len() - 900), "checksum"),
        (flipped(14), "header has been altered"),
        (flipped(9), "format version"),
        (fs::read(data("avalanche-v1.sowtb")).unwrap(), "it is for avalanche on 3 pits"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_refused(
            &run(&["solve", "--tables", text(&path), "1,2,1/2,0,2"], ""),
            &["suspect.sowtb", cause],
        );
        let lines = solve_with(text(&path), "kalah", "1,2,1/2,0,2");
        assert!(lines[0].contains("suspect.sowtb") && lines[0].contains(cause), "{lines:?}");
        assert!(last_info(&lines).contains("tbhits 0 "));
    }
}

#[test]
fn a_build_that_was_cut_off_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, part) = (folder.path().join("t.sowtb"), folder.path().join("t.sowtb.part"));
    let flags = ["--pits", "3", "--max-seeds", "8"];
    let whole = fs::read(data("kalah-v1.sowtb")).unwrap();
    for kept in [0, 10, whole.len() / 2, whole.len()] {
        fs::write(&part, &whole[..kept]).unwrap();
        let finished = build(&path, &flags);
        assert_eq!(
            finished.stderr.contains("kept from an earlier build"),
            kept > 10,
            "{}",
            finished.stderr
        );
        assert!(fs::read(&path).unwrap() == whole && !part.exists());
        assert_refused(&build(&path, &flags), &["t.sowtb", "exists already"]);
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn the_size_is_shown_and_checked_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.sowtb");
    assert!(build(&path, &["--max-seeds", "18", "--dry-run"]).lines[0].contains("86493225 boards"));
    assert_refused(&build(&path, &["--max-seeds", "254", "--pits", "16"]), &["of memory"]);
    assert_refused(&build(&folder.path().join("absent/t"), &["--max-seeds", "2"]), &["absent"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_smaller_build_leaves_the_layers_of_a_larger_one() {
    let folder = tempfile::tempdir().unwrap();
    let [path, part, fresh] = ["t", "t.part", "fresh"].map(|name| folder.path().join(name));
    let build = |path: &std::path::Path, seeds| {
        let finished =
            run(&["tables", "build", text(path), "--pits", "3", "--max-seeds", seeds], "");
        assert_eq!(finished.code, Some(0), "{finished:?}");
        std::fs::read(path).unwrap()
    };
    let larger = build(&part, "9");
    assert_eq!(build(&path, "5"), build(&fresh, "5"));
    assert_eq!(std::fs::read(&part).unwrap(), larger);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
