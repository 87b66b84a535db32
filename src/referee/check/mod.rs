//! Tells an engine's author what is wrong with it.

mod hunt;
mod positions;
mod tested;
mod timing;
mod whole_games;

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::play::takes_openings;
use crate::protocol::{ClientError, Launch};
use crate::rules::{Rules, printable};
use positions::PositionCheck;
use tested::EngineUnderTest;

/// How an engine is checked.
pub(crate) struct Conditions {
    pub rules: Rules,
    pub options: Vec<(String, String)>,
    /// Random games for each check.
    pub games: u32,
    /// Cuts those games short.
    pub time_for_games: Option<Duration>,
    pub seed: u64,
    /// How late an answer may be.
    pub grace: Duration,
    /// How long an answer that is overdue is waited for.
    pub stall: Duration,
}

/// A fault, with the dialogue that shows it.
#[derive(Debug)]
struct CheckFailure {
    cause: String,
    transcript: Vec<String>,
}

#[derive(Debug)]
enum CheckStatus {
    Passed(String),
    /// An optional feature is missing.
    Absent(String),
    Failed(CheckFailure),
}

/// The result of one check.
#[derive(Debug)]
pub(crate) struct CheckResult {
    pub name: &'static str,
    status: CheckStatus,
}

impl CheckResult {
    pub(crate) fn failed_to_start(cause: String) -> CheckResult {
        let status = CheckStatus::Failed(CheckFailure { cause, transcript: Vec::new() });
        CheckResult { name: "handshake", status }
    }

    fn parts(&self) -> (&str, &str, &[String]) {
        match &self.status {
            CheckStatus::Passed(text) => ("ok", text, &[]),
            CheckStatus::Absent(text) => ("absent", text, &[]),
            CheckStatus::Failed(failure) => ("FAILED", &failure.cause, &failure.transcript),
        }
    }

    pub(crate) fn is_failure(&self) -> bool {
        matches!(self.status, CheckStatus::Failed(_))
    }
}

impl fmt::Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mark, text, transcript) = self.parts();
        writeln!(f, "{mark:<7} {:<15} {}", self.name, printable(text))?;
        transcript.iter().try_for_each(|line| writeln!(f, "          {}", printable(line)))
    }
}

impl Serialize for CheckResult {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (mark, detail, transcript) = self.parts();
        let (name, status) = (self.name, mark.to_lowercase());
        serde_json::json!({"name": name, "status": status, "detail": detail, "transcript": transcript})
            .serialize(out)
    }
}

type Check = fn(&mut EngineUnderTest) -> CheckStatus;

const CHECKS: [(&str, Check); 16] = [
    ("legal moves", |tested| hunt::hunt(tested, PositionCheck::Move)),
    ("go movetime", timing::movetime),
    ("clocks", timing::clocks),
    ("go depth", |tested| timing::ends_by_itself(tested, "go depth 2")),
    ("go nodes", |tested| timing::ends_by_itself(tested, "go nodes 100")),
    ("stop", timing::stop),
    ("position fen", |tested| hunt::hunt(tested, PositionCheck::MoveFromFen)),
    ("query p1turn", |tested| hunt::hunt(tested, PositionCheck::SouthToMove)),
    ("query gameover", |tested| hunt::hunt(tested, PositionCheck::GameOver)),
    ("query result", |tested| hunt::hunt(tested, PositionCheck::Result)),
    ("query fen", |tested| hunt::hunt(tested, PositionCheck::Fen)),
    ("query moves", |tested| hunt::hunt(tested, PositionCheck::Moves)),
    ("query trace", |tested| hunt::hunt(tested, PositionCheck::Trace)),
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

impl CheckStatus {
    /// A failure of something that a match does not need.
    fn optional(failure: CheckFailure) -> CheckStatus {
        CheckStatus::Absent(failure.cause)
    }
}
