//! Tells an engine's author what is wrong with it.

mod positions;
mod random_games;
mod result;
mod tested;
mod timing;
mod whole_games;

use super::play::takes_openings;
use crate::protocol::{ClientError, Launch};
use positions::PositionCheck;
pub(crate) use result::CheckResult;
use result::CheckStatus;
pub(crate) use tested::Conditions;
use tested::EngineUnderTest;

type Check = fn(&mut EngineUnderTest) -> CheckStatus;

const CHECKS: [(&str, Check); 16] = [
    ("legal moves", |tested| random_games::check(tested, PositionCheck::Move)),
    ("go movetime", timing::movetime),
    ("clocks", timing::clocks),
    ("go depth", |tested| timing::ends_by_itself(tested, "go depth 2")),
    ("go nodes", |tested| timing::ends_by_itself(tested, "go nodes 100")),
    ("stop", timing::stop),
    ("position fen", |tested| random_games::check(tested, PositionCheck::MoveFromFen)),
    ("query p1turn", |tested| random_games::check(tested, PositionCheck::SouthToMove)),
    ("query gameover", |tested| random_games::check(tested, PositionCheck::GameOver)),
    ("query result", |tested| random_games::check(tested, PositionCheck::Result)),
    ("query fen", |tested| random_games::check(tested, PositionCheck::Fen)),
    ("query moves", |tested| random_games::check(tested, PositionCheck::Moves)),
    ("query trace", |tested| random_games::check(tested, PositionCheck::Trace)),
    ("unknown words", unknown_words),
    ("finished game", positions::finished_game),
    ("quit", quit),
];

/// For an engine that cannot be set to any position.
const WHOLE_GAME_CHECKS: [(&str, Check); 2] =
    [("legal moves", whole_games::whole_games), ("quit", quit)];

/// Shows each result as it comes. If the handshake fails there are no others.
pub(crate) fn run_checks(
    launch: Launch,
    conditions: Conditions,
    mut show: impl FnMut(CheckResult),
) {
    let mut tested = EngineUnderTest::new(launch, conditions);
    let greeted = CheckResult { name: "handshake", status: handshake(&mut tested) };
    let checks: &[_] = if greeted.is_failure() {
        &[]
    } else if matches!(tested.attempt(|engine| Ok(takes_openings(engine))), Ok(false)) {
        &WHOLE_GAME_CHECKS
    } else {
        &CHECKS
    };
    show(greeted);
    for (name, check) in checks {
        show(CheckResult { name, status: check(&mut tested) });
    }
}

fn handshake(tested: &mut EngineUnderTest) -> CheckStatus {
    let rules = tested.conditions.rules;
    tested
        .attempt(|engine| {
            let name = engine.name().unwrap_or("an engine with no 'id name'");
            let (dialect, options) = (engine.dialect(), engine.options().len());
            let mut text = format!("{name} speaks {dialect}; options: {options}");
            let unlisted = engine.unlisted_rules(rules).join(", ");
            if !unlisted.is_empty() {
                text += &format!("; none for {unlisted}, so it is taken to play these rules");
            }
            Ok(text)
        })
        .map_or_else(CheckStatus::Failed, CheckStatus::Passed)
}

fn unknown_words(tested: &mut EngineUnderTest) -> CheckStatus {
    let outcome = tested.attempt(|engine| {
        engine.send("frobnicate now")?;
        match engine.synchronize() {
            Ok(()) | Err(ClientError::Refused(_)) => Ok("it carries on".into()),
            Err(error) => Err(error.into()),
        }
    });
    outcome.map_or_else(CheckStatus::optional, CheckStatus::Passed)
}

fn quit(tested: &mut EngineUnderTest) -> CheckStatus {
    let stall = tested.conditions.stall;
    let outcome = tested.attempt(|engine| {
        engine.send("quit")?;
        match tested::wait_for(engine, stall, |_| None::<()>) {
            Err(ClientError::Exited { .. }) => Ok("it exits".into()),
            _ => Err("it does not exit, so a referee has to kill it".into()),
        }
    });
    outcome.map_or_else(CheckStatus::optional, CheckStatus::Passed)
}
