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
use result::Checked;
pub(crate) use result::{CheckResult, Finding, Status};
pub(crate) use tested::Conditions;
use tested::EngineUnderTest;

type Check = fn(&mut EngineUnderTest) -> Checked;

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
    let mut report = |name, checked: Checked| {
        let finding = checked.map_or_else(|fault| fault, |detail| Finding::new(Status::Ok, detail));
        show(CheckResult { name, finding });
    };
    let greeted = handshake(&mut tested);
    let checks: &[_] = match greeted {
        Err(_) => &[],
        _ if tested.attempt(|engine| Ok(takes_openings(engine))).unwrap_or(true) => &CHECKS,
        _ => &WHOLE_GAME_CHECKS,
    };
    report("handshake", greeted);
    checks.iter().for_each(|(name, check)| report(name, check(&mut tested)));
}

fn handshake(tested: &mut EngineUnderTest) -> Checked {
    let rules = tested.conditions.rules;
    tested.attempt(|engine| {
        let name = engine.name().unwrap_or("an engine with no 'id name'");
        let (dialect, options) = (engine.dialect(), engine.options().len());
        let mut text = format!("{name} speaks {dialect}; options: {options}");
        let unlisted = engine.unlisted_rules(rules).join(", ");
        if !unlisted.is_empty() {
            text += &format!("; none for {unlisted}, so it is taken to play these rules");
        }
        Ok(text)
    })
}

fn unknown_words(tested: &mut EngineUnderTest) -> Checked {
    tested.attempt_optional(|engine| {
        engine.send("frobnicate now")?;
        match engine.synchronize() {
            Ok(()) | Err(ClientError::Refused(_)) => Ok("it carries on".into()),
            Err(error) => Err(error.into()),
        }
    })
}

fn quit(tested: &mut EngineUnderTest) -> Checked {
    let stall = tested.conditions.stall;
    tested.attempt_optional(|engine| {
        engine.send("quit")?;
        match tested::wait_for(engine, stall, |_| None::<()>) {
            Err(ClientError::Exited { .. }) => Ok("it exits".into()),
            _ => Err("it does not exit, so a referee has to kill it".into()),
        }
    })
}
