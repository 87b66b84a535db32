//! What chess front ends send.

use crate::answers::{ENDLESS, GO_LONG, checked_move, infos, kalah_start, output, searches};
use crate::common::{Process, run};

/// What is said after the handshake.
const NO_BOOK: &str = "setoption name OwnBook value false
";

fn after_uci(script: &str) -> Vec<String> {
    let lines = output(&[], format!("uci\n{script}"));
    lines.into_iter().skip_while(|line| line != "uciok").skip(1).collect()
}

#[test]
fn every_command_and_option_of_the_specification_is_accepted_in_silence() {
    let script = "debug on\ndebug off\ndebug\nregister later\nregister name A B code 12\n\
                  setoption name UCI_Opponent value GM 2800 human A B\n\
                  setoption name UCI_AnalyseMode value true\n\
                  setoption name uci_showwdl value true\n\
                  setoption name UCI_Chess960 value false\n\
                  setoption name UCI_Elo value 1500\n\
                  setoption name Hash value 16.0\nisready";
    assert_eq!(after_uci(script), ["readyok"]);
    assert_eq!(output(&["--strict"], script), ["readyok"]);
}

#[test]
fn every_go_gets_a_move() {
    let limits = [
        "mate 2",
        "mate 0 depth 1",
        "movetime 1.5",
        "movetime -20",
        "nodes 1e3",
        "depth +2.0",
        "wtime 30.25 btime 3E1 winc 0.0 binc .5",
        "depth -1 nodes 9",
        "searchmoves 0000 depth 1",
        "joho 7 depth 1 movetime",
    ];
    let lines = after_uci(
        &limits.iter().fold(NO_BOOK.into(), |script: String, it| script + "go " + it + "\n"),
    );
    assert!(!lines.iter().any(|line| line.contains("error")), "{lines:?}");
    let lines = Vec::from_iter(lines.into_iter().filter(|line| !line.starts_with("info string")));
    assert_eq!(searches(&lines).len(), limits.len());
    for search in searches(&lines) {
        checked_move(&kalah_start(), search);
    }
    assert_eq!(infos(searches(&lines)[0]).last().unwrap().depth, Some(4));
}

#[test]
fn unknown_words_are_skipped_only_after_uci() {
    let script = "joho isready\nsetoption name Contempt value 9\n\
                  position startpos joho moves 3\nquery fen\nstop now";
    let expected = [
        "info string skipped 'joho'",
        "readyok",
        "info string skipped the unknown option 'Contempt'",
        "info string skipped 'joho'",
        "response 4,4,0,5,5,5/4,4,4,4,4,4 1 0 s",
        "info string skipped 'now'",
    ];
    assert_eq!(after_uci(script), expected);
    assert!(after_uci("ugi\njoho isready").last().unwrap().contains("error: found 'joho'"));
    assert!(after_uci("position startpos moves 3 e2e4")[0].contains("error: 'e2e4' is not a move"));
    let strict = run(&["--strict"], "uci\njoho isready\n");
    assert!(strict.code == Some(1) && strict.stderr.contains("line 2: found 'joho'"));
}

#[test]
fn nothing_that_is_passed_over_holds_up_readyok_or_ends_a_search() {
    for go in [GO_LONG, "go infinite"] {
        let mut engine = Process::start(ENDLESS);
        let idle = "debug on\nxyzzy\nregister later\nsetoption name UCI_AnalyseMode value true";
        engine.send(&format!("uci\n{go}\n{idle}\nisready"));
        assert!(!engine.until("readyok").iter().any(|line| line.starts_with("bestmove")));
        engine.send("please stop");
        engine.until("bestmove");
    }
}

#[test]
fn chances_are_shown_on_request_and_are_exact_when_proven() {
    assert!(infos(&output(&[], "go depth 3")).iter().all(|info| info.wdl.is_none()));
    let flags = ["--option", "UCI_ShowWDL=true"];
    let [win, draw, loss] =
        infos(&output(&flags, format!("{NO_BOOK}go depth 8"))).pop().unwrap().wdl.unwrap();
    assert!(win + draw + loss == 1000 && win > loss && win < 1000);
    let solved = output(&flags, "position fen 3,3,3,3/3,3,3,3\ngo solve");
    assert!(solved[solved.len() - 2].contains("score cp 600 proven wdl 1000 0 0 nodes"));
}

#[test]
fn a_rating_takes_the_place_of_the_level_only_while_strength_is_limited() {
    let depth = |script: &str| {
        let lines = output(&["--strict", "--level", "capable"], format!("{NO_BOOK}{script}"));
        infos(&lines).pop().unwrap().depth.unwrap()
    };
    let limited = "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value";
    assert_eq!(depth("setoption name UCI_Elo value 1\ngo depth 9"), 4);
    assert_eq!(depth(&format!("{limited} 1\ngo depth 9")), 1);
    assert_eq!(depth(&format!("{limited} 3190\ngo depth 9")), 9);
    assert_eq!(depth(&format!("{limited} 3190\nadvice novice")), 2);
    assert!(output(&[], format!("{limited} high"))[0].contains("error: UCI_Elo cannot be 'high'"));
}
