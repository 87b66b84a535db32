//! Reading and checking what the engine wrote.

use sower::protocol::{Info, Reply};
use sower::rules::{Move, Position, Rules};

use crate::common::run;

/// A board that no search can finish.
pub const ENDLESS: &[&str] = &["--pits", "12", "--seeds", "12"];
/// A bounded search that outlasts any test, on the endless board.
pub const GO_LONG: &str = "go movetime 100000000";

/// What a script prints. It must exit 0 with nothing on stderr and no untidy line.
pub fn output(args: &[&str], script: impl AsRef<[u8]>) -> Vec<String> {
    let finished = run(args, script);
    assert_eq!((finished.code, finished.stderr.as_str()), (Some(0), ""), "{:?}", finished.lines);
    assert!(finished.lines.iter().all(|line| !line.is_empty() && !line.ends_with(' ')));
    finished.lines
}

pub fn infos(lines: &[String]) -> Vec<Info> {
    let info = |line: &String| match line.parse() {
        Ok(Reply::Info(info)) => Some(info),
        _ => None,
    };
    lines.iter().filter_map(info).collect()
}

/// The first word of each line but a search's progress, with `error` for an error line.
pub fn outline(lines: &[String]) -> String {
    let word = |line: &String| match line.parse() {
        Ok(Reply::Info(_) | Reply::InfoString(_) | Reply::PerftMove(..)) => None,
        Ok(Reply::Error(_)) => Some("error".to_owned()),
        _ => line.split(' ').next().map(str::to_owned),
    };
    lines.iter().filter_map(word).collect::<Vec<_>>().join(" ")
}

/// The lines of each search, with its closing line last.
pub fn searches(lines: &[String]) -> Vec<&[String]> {
    let closes = |line: &String| line.starts_with("bestmove") || line.starts_with("advice");
    lines.split_inclusive(closes).collect()
}

/// A search's last report, without what depends on the clock.
pub fn fingerprint(search: &[String]) -> Info {
    let mut last = infos(search).pop().expect("a search reports at least once");
    (last.time, last.nps) = (None, None);
    last
}

/// Checks what every search promises, and returns its move.
pub fn checked_move(position: &Position, search: &[String]) -> Move {
    let (Ok(Reply::BestMove { best: Some(best), .. }) | Ok(Reply::Advice(Some(best)))) =
        search.last().unwrap().parse()
    else {
        panic!("no move in {position}: {search:?}");
    };
    let infos = infos(search);
    for info in &infos {
        assert!(info.score.is_some() && !info.pv.is_empty(), "{info}");
        let mut replayed = *position;
        for &played in &info.pv {
            replayed.play(played).unwrap_or_else(|cause| panic!("{position}: {info}: {cause}"));
        }
    }
    let first_ranked = infos.iter().rfind(|info| info.multipv == Some(1));
    assert_eq!(first_ranked.map(|info| info.pv[0]), Some(best), "{position}: {search:?}");
    best
}

pub fn kalah_start() -> Position {
    Position::start(Rules::default())
}

pub fn endless_start() -> Position {
    Position::start(Rules::default().with_pits(12).unwrap().with_seeds(12).unwrap())
}
