//! Whether an engine keeps to its time, and stops when told.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::subject::{Complaint, Subject, wait_for};
use super::{Failure, Verdict};
use crate::protocol::{Dialect, Engine, Reply};
use crate::referee::limits::{Clock, Limits, milliseconds};
use crate::referee::path::Path;
use crate::referee::thinking::think;
use crate::rules::Side;

/// The time that each timed search is given.
const ALLOWED: Duration = Duration::from_millis(200);

/// An engine fails on time only if it does so twice, since once may be the machine's doing.
fn twice<T>(mut test: impl FnMut() -> Result<T, Failure>) -> Result<T, Failure> {
    test().or_else(|_| test())
}

fn within(time: Duration, allowed: Duration, grace: Duration) -> Result<Duration, Complaint> {
    if time <= allowed + grace {
        return Ok(time);
    }
    let [time, allowed, grace] = [time, allowed, grace].map(|time| time.as_millis());
    Err(format!("took {time} ms, expected at most {allowed} ms and the grace of {grace} ms").into())
}

fn timed_search(
    subject: &mut Subject,
    path: &Path,
    go: impl Fn(Dialect) -> String,
) -> Result<Duration, Failure> {
    let (grace, stall) = (subject.conditions.grace, subject.conditions.stall);
    twice(|| {
        subject.attempt(|engine| {
            let lines = [path.command(), &go(engine.dialect())];
            let answer = think(engine, path.position(), lines, ALLOWED + grace + stall, drop)?;
            answer.played?;
            within(answer.time, ALLOWED, grace)
        })
    })
}

fn in_time(time: Duration) -> Verdict {
    Verdict::Passed(format!("took {} ms of {}", time.as_millis(), ALLOWED.as_millis()))
}

pub(super) fn movetime(subject: &mut Subject) -> Verdict {
    let limits = Limits { movetime: Some(ALLOWED), ..Limits::default() };
    let start = Path::startpos(subject.conditions.rules);
    timed_search(subject, &start, |dialect| limits.go_line(dialect, None))
        .map_or_else(Verdict::Failed, in_time)
}

/// Each side moves short of time against a full clock, which shows up a reading of the wrong one.
pub(super) fn clocks(subject: &mut Subject) -> Verdict {
    let mut path = Path::startpos(subject.conditions.rules);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(subject.conditions.seed);
    let mut longest = Duration::ZERO;
    for side in Side::BOTH {
        while path.position().mover() != side
            && let Some(next) = path.position().random_move(&mut rng)
        {
            path.push(next);
        }
        if path.position().is_over() {
            break;
        }
        let mut clocks = [Clock { remaining_ms: 60_000.0, increment_ms: 0.0 }; 2];
        clocks[side.index()].remaining_ms = milliseconds(ALLOWED);
        let go = |dialect| Limits::default().go_line(dialect, Some(clocks));
        match timed_search(subject, &path, go) {
            Ok(time) => longest = longest.max(time),
            Err(failure) => return Verdict::Failed(failure),
        }
    }
    in_time(longest)
}

pub(super) fn ends_by_itself(subject: &mut Subject, go: &str) -> Verdict {
    let (start, stall) = (Path::startpos(subject.conditions.rules), subject.conditions.stall);
    let outcome = subject.attempt(|engine| {
        let answer = think(engine, start.position(), [start.command(), go], stall, drop)?;
        answer.played?;
        Ok(format!("took {} ms", answer.time.as_millis()))
    });
    outcome.map_or_else(Verdict::optional, Verdict::Passed)
}

pub(super) fn stop(subject: &mut Subject) -> Verdict {
    let start = Path::startpos(subject.conditions.rules);
    let (grace, stall) = (subject.conditions.grace, subject.conditions.stall);
    let verdict = twice(|| subject.attempt(|engine| interrupt(engine, &start, grace, stall)));
    // It may be searching still.
    subject.restart();
    verdict.unwrap_or_else(Verdict::Failed)
}

fn interrupt(
    engine: &mut Engine,
    start: &Path,
    grace: Duration,
    stall: Duration,
) -> Result<Verdict, Complaint> {
    let absent = |text: &str| Ok(Verdict::Absent(text.into()));
    let best = |reply| if let Reply::BestMove { best, .. } = reply { Some(best) } else { None };
    engine.send_all(&[start.command(), "go infinite"])?;
    let early = wait_for(engine, ALLOWED, best);
    engine.send("isready")?;
    let ready_or_best = |reply| match reply {
        Reply::ReadyOk => Some(true),
        other => best(other).map(|_| false),
    };
    if !matches!(early, Ok(None)) {
        return absent("'go infinite' does not wait for 'stop'");
    }
    match wait_for(engine, stall, ready_or_best)? {
        Some((true, time)) => within(time, Duration::ZERO, grace)
            .map_err(|cause| format!("isready during a search {cause}"))?,
        Some((false, _)) => return absent("'go infinite' does not wait for 'stop'"),
        None => return absent("it does not answer 'isready' while it searches"),
    };
    engine.send("stop")?;
    let (played, time) = wait_for(engine, stall, best)?
        .ok_or_else(|| format!("sent no bestmove within {} ms of stop", stall.as_millis()))?;
    start.position().check(played.ok_or("answered stop with 'bestmove none'")?)?;
    within(time, Duration::ZERO, grace).map_err(|cause| format!("stop {cause}"))?;
    Ok(Verdict::Passed(format!("took {} ms", time.as_millis())))
}
