//! The server's test of the rules.

use crate::server::{Peer, SCHEMES, connected};

/// Poses a problem, and gives the solution and the id that it came with.
fn pose(peer: &mut Peer, id: u32, problem: &str) -> (String, String) {
    peer.send(format!("{id} problem {problem}"));
    let line = peer.line();
    let (own_id, solution) = line.split_once(&format!("@{id} solution ")).expect(&line);
    (solution.into(), own_id.into())
}

#[test]
fn solutions_follow_the_reference_server() {
    let cases = [
        ("<3,0,0,3,3,3,3,3,3> 0", "<3,1,0,0,4,4,3,3,3> true"),
        ("<3,0,0,3,3,3,3,3,3> 2", "<3,1,0,3,3,0,4,4,3> false"),
        // A capture, and a last seed that faces an empty pit.
        ("<3,0,5,1,0,3,1,2,3> 0", "<3,3,5,0,0,3,1,0,3> false"),
        ("<3,0,0,1,0,3,1,0,3> 0", "<3,0,0,0,1,3,1,0,3> false"),
        // The game ends on an empty row, and on a majority, with the extra turn still told.
        ("<2,0,0,0,1,2,2> 1", "<2,1,4,0,0,0,0> true"),
        ("<2,4,0,1,1,1,1> 1", "<2,6,2,0,0,0,0> true"),
    ];
    for scheme in SCHEMES {
        let (mut process, mut peer) = connected(scheme, &["--mode", "verify", "--problems", "6"]);
        for (id, (problem, expected)) in (4..).step_by(2).zip(cases) {
            let (solution, own_id) = pose(&mut peer, id, problem);
            assert_eq!(solution, expected);
            peer.send(format!("@{own_id} ok"));
        }
        assert_eq!(peer.line(), "goodbye");
        let finished = process.wait();
        assert_eq!(
            (finished.code, finished.lines),
            (Some(0), vec!["6 of 6 problems right".into()])
        );
    }
}

#[test]
fn a_wrong_solution_fails_the_run_and_silence_passes_one() {
    let (mut process, mut peer) = connected("tcp", &["--mode", "verify", "--problems", "2"]);
    pose(&mut peer, 4, "<2,0,0,2,2,2,2> 1");
    let (_, own_id) = pose(&mut peer, 6, "<2,0,0,2,2,2,2> 0");
    peer.send(format!("@{own_id} error \"Was not a repeat move\""));
    let finished = process.wait();
    assert_eq!((finished.code, finished.lines), (Some(1), vec!["1 of 2 problems right".into()]));
    assert!(finished.stderr.contains("move 1 in 2,2/2,2 0 0 s: Was not a repeat move"));
}

#[test]
fn a_late_verdict_still_counts() {
    let (mut process, mut peer) = connected("tcp", &["--mode", "verify", "--problems", "2"]);
    let [first, second] = [4, 6].map(|id| pose(&mut peer, id, "<2,0,0,2,2,2,2> 1").1);
    peer.send(format!("@{first} error \"No\"\r\n@{second} ok"));
    assert_eq!(process.wait().lines, ["1 of 2 problems right"]);
}

#[cfg(unix)]
#[test]
fn it_is_the_engines_rules_that_are_tested() {
    let engine = crate::scripted_engine("'query fen') echo response 1,1/1,1 2 2 n;;");
    let (_process, mut peer) = connected("tcp", &["--mode", "verify", "--engine", &engine]);
    assert_eq!(pose(&mut peer, 4, "<2,0,0,2,2,2,2> 0").0, "<2,2,2,1,1,1,1> false");
}
