//! Runs the recipes of `docs/scripting.md`: each `sh` block must print the `text` block after it.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::common::{Process, SOWER};

#[test]
fn every_recipe_prints_what_the_page_shows() {
    let blocks: Vec<_> =
        include_str!("../../docs/scripting.md").split("```").skip(1).step_by(2).collect();
    let inherited = env::var_os("PATH").unwrap();
    let own = Path::new(SOWER).parent().unwrap().to_owned();
    let path = env::join_paths([own].into_iter().chain(env::split_paths(&inherited))).unwrap();
    assert!(blocks.len() >= 10);
    for pair in blocks.chunks(2) {
        let recipe = pair[0].strip_prefix("sh\n").unwrap();
        let expected: Vec<_> = pair[1].strip_prefix("text\n").unwrap().lines().collect();
        let folder = tempfile::tempdir().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", recipe]).env("PATH", &path).current_dir(&folder);
        let finished = Process::spawn(&mut shell).finish();
        assert_eq!(finished.lines, expected, "{recipe}{}", finished.stderr);
        assert_eq!((finished.code, finished.stderr.as_str()), (Some(0), ""), "{recipe}");
    }
}
