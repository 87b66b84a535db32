//! Tells an engine's author what is wrong with it.

mod hunt;
mod questions;
mod subject;
mod timing;

use std::fmt;
use std::time::Duration;

use super::columns::printable;
use crate::protocol::{ClientError, Launch};
use crate::rules::Rules;
use questions::Question;
use subject::Subject;

/// How an engine is checked.
pub(crate) struct Conditions {
    pub rules: Rules,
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
struct Failure {
    cause: String,
    transcript: Vec<String>,
}

#[derive(Debug)]
enum Verdict {
    Passed(String),
    /// An optional feature is missing.
    Absent(String),
    Failed(Failure),
}

/// The result of one check.
#[derive(Debug)]
pub(crate) struct Finding {
    pub name: &'static str,
    verdict: Verdict,
}

impl Finding {
    pub(crate) fn is_failure(&self) -> bool {
        matches!(self.verdict, Verdict::Failed(_))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mark, text, transcript) = match &self.verdict {
            Verdict::Passed(text) => ("ok", text, &[][..]),
            Verdict::Absent(text) => ("absent", text, &[][..]),
            Verdict::Failed(failure) => ("FAILED", &failure.cause, &failure.transcript[..]),
        };
        writeln!(f, "{mark:<7} {:<15} {}", self.name, printable(text))?;
        transcript.iter().try_for_each(|line| writeln!(f, "          {}", printable(line)))
    }
}

type Check = fn(&mut Subject) -> Verdict;

const CHECKS: [(&str, Check); 17] = [
    ("handshake", handshake),
    ("legal moves", |subject| hunt::hunt(subject, Question::Move)),
    ("go movetime", timing::movetime),
    ("clocks", timing::clocks),
    ("go depth", |subject| timing::ends_by_itself(subject, "go depth 2")),
    ("go nodes", |subject| timing::ends_by_itself(subject, "go nodes 100")),
    ("stop", timing::stop),
    ("position fen", |subject| hunt::hunt(subject, Question::MoveFromFen)),
    ("query p1turn", |subject| hunt::hunt(subject, Question::SouthToMove)),
    ("query gameover", |subject| hunt::hunt(subject, Question::GameOver)),
    ("query result", |subject| hunt::hunt(subject, Question::Result)),
    ("query fen", |subject| hunt::hunt(subject, Question::Fen)),
    ("query moves", |subject| hunt::hunt(subject, Question::Moves)),
    ("query trace", |subject| hunt::hunt(subject, Question::Trace)),
    ("unknown words", unknown_words),
    ("finished game", questions::finished_game),
    ("quit", quit),
];

/// Runs the checks one at a time. If the handshake fails there are no others.
pub(crate) fn findings(launch: Launch, conditions: Conditions) -> impl Iterator<Item = Finding> {
    let mut subject = Subject::new(launch, conditions);
    let mut started = true;
    CHECKS.into_iter().enumerate().map_while(move |(index, (name, check))| {
        let finding = started.then(|| Finding { name, verdict: check(&mut subject) })?;
        started = index > 0 || !finding.is_failure();
        Some(finding)
    })
}

fn handshake(subject: &mut Subject) -> Verdict {
    let rules = subject.conditions.rules;
    subject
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
        .map_or_else(Verdict::Failed, Verdict::Passed)
}

fn unknown_words(subject: &mut Subject) -> Verdict {
    let outcome = subject.attempt(|engine| {
        engine.send("frobnicate now")?;
        match engine.synchronize() {
            Ok(()) | Err(ClientError::Refused(_)) => Ok("it carries on".into()),
            Err(error) => Err(error.into()),
        }
    });
    outcome.map_or_else(Verdict::optional, Verdict::Passed)
}

fn quit(subject: &mut Subject) -> Verdict {
    let stall = subject.conditions.stall;
    let outcome = subject.attempt(|engine| {
        engine.send("quit")?;
        match subject::wait_for(engine, stall, |_| None::<()>) {
            Err(ClientError::Exited { .. }) => Ok("it exits".into()),
            _ => Err("it does not exit, so a referee has to kill it".into()),
        }
    });
    outcome.map_or_else(Verdict::optional, Verdict::Passed)
}

impl Verdict {
    /// A failure of something that a match does not need.
    fn optional(failure: Failure) -> Verdict {
        Verdict::Absent(failure.cause)
    }
}
