//! Whether an engine keeps to its time, and stops when told.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::result::{Checked, Finding, Status};
use super::tested::{EngineFault, EngineUnderTest, wait_for};
use crate::protocol::{Dialect, Engine, Reply, position_command};
use crate::referee::limits::EngineLimits;
use crate::referee::thinking::think;
use crate::referee::time_control::{GameClock, milliseconds};
use crate::rules::{Game, Side};

/// The time that each timed search is given.
const ALLOWED: Duration = Duration::from_millis(200);

/// An engine fails on time only if it does so twice, since once may be the machine's doing.
fn twice<T>(mut test: impl FnMut() -> Result<T, Finding>) -> Result<T, Finding> {
    test().or_else(|_| test())
}

fn within(time: Duration, allowed: Duration, grace: Duration) -> Result<Duration, EngineFault> {
    if time <= allowed + grace {
        return Ok(time);
    }
    let [time, allowed, grace] = [time, allowed, grace].map(|time| time.as_millis());
    Err(format!("took {time} ms, expected at most {allowed} ms and the grace of {grace} ms").into())
}

fn timed_search(
    tested: &mut EngineUnderTest,
    game: &Game,
    go: impl Fn(Dialect) -> String,
) -> Result<Duration, Finding> {
    let (grace, stall) = (tested.conditions.grace, tested.conditions.stall);
    twice(|| {
        tested.attempt(|engine| {
            let go = go(engine.dialect());
            let answer = think(engine, game, &go, ALLOWED + grace + stall, drop)?;
            answer.played?;
            within(answer.time, ALLOWED, grace)
        })
    })
}

fn in_time(time: Duration) -> String {
    format!("took {} ms of {}", time.as_millis(), ALLOWED.as_millis())
}

pub(super) fn movetime(tested: &mut EngineUnderTest) -> Checked {
    let limits = EngineLimits { movetime: Some(ALLOWED), ..EngineLimits::default() };
    let start = Game::start(tested.conditions.rules);
    timed_search(tested, &start, |dialect| limits.go_line(dialect, None)).map(in_time)
}

/// Each side moves short of time against a full clock, which shows up a reading of the wrong one.
pub(super) fn clocks(tested: &mut EngineUnderTest) -> Checked {
    let mut game = Game::start(tested.conditions.rules);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(tested.conditions.seed);
    let mut longest = Duration::ZERO;
    for side in Side::BOTH {
        while game.position().mover() != side
            && let Some(next) = game.position().random_move(&mut rng)
        {
            game.push(next);
        }
        if game.position().is_over() {
            break;
        }
        let mut clocks =
            [GameClock { remaining_ms: 60_000.0, increment_ms: 0.0, moves_to_go: None }; 2];
        clocks[side.index()].remaining_ms = milliseconds(ALLOWED);
        let go = |dialect| EngineLimits::default().go_line(dialect, Some((clocks, side)));
        longest = longest.max(timed_search(tested, &game, go)?);
    }
    Ok(in_time(longest))
}

pub(super) fn ends_by_itself(tested: &mut EngineUnderTest, go: &str) -> Checked {
    let (start, stall) = (Game::start(tested.conditions.rules), tested.conditions.stall);
    tested.attempt_optional(|engine| {
        let answer = think(engine, &start, go, stall, drop)?;
        answer.played?;
        Ok(format!("took {} ms", answer.time.as_millis()))
    })
}

pub(super) fn stop(tested: &mut EngineUnderTest) -> Checked {
    let start = Game::start(tested.conditions.rules);
    let (grace, stall) = (tested.conditions.grace, tested.conditions.stall);
    let status = twice(|| tested.attempt(|engine| interrupt(engine, &start, grace, stall)));
    // It may be searching still.
    tested.restart();
    status?
}

fn interrupt(
    engine: &mut Engine,
    start: &Game,
    grace: Duration,
    stall: Duration,
) -> Result<Checked, EngineFault> {
    let absent = |text: &str| Ok(Err(Finding::new(Status::Absent, text)));
    let best = |reply| if let Reply::BestMove { best, .. } = reply { Some(best) } else { None };
    engine.send_all(&[position_command(start).as_str(), "go infinite"])?;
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
    Ok(Ok(format!("took {} ms", time.as_millis())))
}
