//! `sower book`.

use std::fs;

use crate::common::{Finished, run};

fn book(words: &str, file: &std::path::Path) -> Finished {
    let words = ["book"].into_iter().chain(words.split(' ')).chain([file.to_str().unwrap()]);
    run(&words.collect::<Vec<_>>(), "")
}

fn refusal(words: &str, file: &std::path::Path) -> String {
    let (before, refused) = (fs::read(file).ok(), book(words, file));
    assert_eq!((refused.code, fs::read(file).ok()), (Some(1), before), "{refused:?}");
    refused.stderr
}

#[test]
fn a_book_is_built_added_to_and_verified() {
    let folder = tempfile::tempdir().unwrap();
    let [grown, whole] = ["grown", "whole"].map(|name| folder.path().join(name));
    let build = |positions: u32, file| {
        book(&format!("build --pits 4 --seeds 3 --cost 1 --positions {positions}"), file)
    };
    assert!(
        build(5, &grown).lines[0].contains("kalah on 4 pits, 24 seeds, every move of 5 positions")
    );
    assert!(build(40, &grown).stderr.starts_with("going on from"));
    assert!(build(40, &whole).lines[0].contains("of 40 positions"));
    assert!(build(1, &grown).lines[0].contains("of 40 positions"));
    assert_eq!(fs::read(&grown).unwrap(), fs::read(&whole).unwrap());
    let verified = book("verify --sample 7 --pits 4 --seeds 3", &grown);
    assert!(verified.lines[0].ends_with("consistent, and right in 7 positions solved afresh"));
    let hurried = book("verify --sample 7 --nodes 1", &grown);
    assert!(hurried.lines[0].contains("right in 0 positions solved afresh; 7 more took over"));
}

#[test]
fn a_damaged_book_or_one_for_other_rules_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.sowbk");
    assert_eq!(book("build --pits 3 --seeds 2", &file).code, Some(0));
    let mut causes = vec![
        (refusal("build --pits 4 --seeds 2", &file), "is for kalah on 3 pits, expected kalah on 4"),
        (refusal("build --pits 3 --seeds 3", &file), "is for 2 seeds a pit, expected 3"),
        (refusal("verify --empty-capture", &file), "is for other rules"),
        (refusal("verify --variant avalanche", &file), "is for other rules"),
        (refusal("verify --seeds 4", &file), "is for other rules"),
    ];
    let bytes = fs::read(&file).unwrap();
    let altered =
        |index: usize| [&bytes[..index], &[bytes[index] ^ 2], &bytes[index + 1..]].concat();
    let damage = [
        (altered(bytes.len() - 5), "its checksum is wrong"),
        (altered(8), "it has format version 3"),
        (bytes[..bytes.len() - 1].into(), "it is truncated"),
        (b"my notes".into(), "it is not a Sower book"),
    ];
    for (bytes, cause) in damage {
        fs::write(&file, bytes).unwrap();
        causes.extend(["verify", "build --pits 3 --seeds 2"].map(|it| (refusal(it, &file), cause)));
    }
    for (message, cause) in causes {
        assert!(message.contains("mine.sowbk'") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_game_that_cannot_be_solved_gets_no_book() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("none");
    assert!(refusal("build --variant oware", &file).contains("can have no book"));
    assert!(refusal("build --pits 16 --seeds 30", &file).contains("too large to be solved"));
    assert!(refusal("build", &folder.path().join("no/folder")).contains("cannot write"));
}
