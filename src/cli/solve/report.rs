//! What `sower solve` prints for a position.

use std::io::{self, Write};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::cli::work_unit::{WorkUnit, rules_of};
use crate::rules::{Move, Position, Rules};
use crate::solver::certificate::Certificate;
use crate::solver::{self, Goal, MoveBounds, SolveResult};

/// What is proven for the side to move.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Value {
    /// The margin is left out when only the outcome was asked.
    Solved {
        #[serde(skip_serializing_if = "Option::is_none")]
        margin: Option<i32>,
        outcome: &'static str,
    },
    Bounds {
        at_least: i32,
        at_most: i32,
    },
}

impl From<solver::Value> for Value {
    fn from(value: solver::Value) -> Value {
        let outcome = |sign: i32| ["loss", "draw", "win"][(sign + 1) as usize];
        match value {
            solver::Value::Margin(it) => {
                Value::Solved { margin: Some(it), outcome: outcome(it.signum()) }
            }
            solver::Value::Outcome(it) => {
                Value::Solved { margin: None, outcome: outcome(it as i32) }
            }
            solver::Value::Bounds([at_least, at_most]) => Value::Bounds { at_least, at_most },
        }
    }
}

impl Value {
    /// Its name and its text.
    fn words(self) -> (&'static str, String) {
        match self {
            Value::Solved { margin: Some(margin), .. } => ("margin", margin.to_string()),
            Value::Solved { outcome, .. } => ("outcome", outcome.into()),
            Value::Bounds { at_least, at_most } => ("bounds", format!("{at_least}..{at_most}")),
        }
    }
}

#[derive(Serialize)]
struct MoveReport {
    #[serde(rename = "move")]
    played: String,
    #[serde(flatten)]
    value: Value,
}

#[derive(Serialize)]
pub(in crate::cli) struct SolveReport {
    fen: String,
    #[serde(flatten)]
    value: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveReport>>,
    nodes: u64,
    time_ms: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<WorkUnit>,
    rules: Rules,
    version: &'static str,
    /// Of a unit, in Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<String>,
}

impl SolveReport {
    fn new(position: &Position, value: Value) -> SolveReport {
        SolveReport {
            fen: position.to_string(),
            value,
            line: None,
            moves: None,
            nodes: 0,
            time_ms: 0,
            unit: None,
            rules: rules_of(position),
            version: env!("CARGO_PKG_VERSION"),
            certificate: None,
        }
    }

    pub(super) fn of_solve(
        position: &Position,
        solved: &SolveResult,
        goal: Goal,
        all_moves: bool,
    ) -> SolveReport {
        let is_solved = !matches!(solved.value, solver::Value::Bounds(_));
        let of_move = |it: &MoveBounds| {
            let proven = goal.value_within(it.bounds()).filter(|_| is_solved);
            (it.moves[0], proven.unwrap_or(solver::Value::Bounds(it.bounds())).into())
        };
        let report = SolveReport {
            moves: all_moves.then(|| by_pit(solved.moves.iter().map(of_move))),
            ..SolveReport::new(position, solved.value.into())
        };
        let line = solved.moves.first().map_or(&[][..], |best| &best.moves);
        let report = if is_solved { report.with_line(line) } else { report };
        report.with_work(solved.stats.nodes, solved.stats.elapsed)
    }

    pub(in crate::cli) fn exact(position: &Position, margin: i32, line: &[Move]) -> SolveReport {
        SolveReport::new(position, solver::Value::Margin(margin).into()).with_line(line)
    }

    pub(in crate::cli) fn bounds(position: &Position, bounds: [i32; 2]) -> SolveReport {
        SolveReport::new(position, solver::Value::Bounds(bounds).into())
    }

    fn with_line(self, line: &[Move]) -> SolveReport {
        SolveReport { line: Some(line.iter().map(Move::to_string).collect()), ..self }
    }

    pub(in crate::cli) fn with_work(self, nodes: u64, time: Duration) -> SolveReport {
        SolveReport { nodes, time_ms: time.as_millis(), ..self }
    }

    pub(super) fn with_unit(self, unit: WorkUnit, certificate: Option<Certificate>) -> SolveReport {
        let certificate = certificate.map(|it| BASE64_STANDARD.encode(it.to_bytes()));
        SolveReport { unit: Some(unit), certificate, ..self }
    }

    /// A unit's answer is always JSON, for `sower merge` to read.
    pub(in crate::cli) fn write(&self, json: bool) -> io::Result<()> {
        let text =
            if json || self.unit.is_some() { serde_json::to_string(self)? } else { self.text() };
        // One write, so that processes can append to one file.
        io::stdout().write_all((text + "\n").as_bytes())
    }

    fn text(&self) -> String {
        let list =
            |words: &[String]| if words.is_empty() { "none".into() } else { words.join(" ") };
        let (label, value) = self.value.words();
        let mut text = format!("{}\t{label} {value}", self.fen);
        text +=
            &self.line.as_ref().map_or("\tunsolved".into(), |it| format!("\tline {}", list(it)));
        if let Some(moves) = &self.moves {
            let values: Vec<_> =
                moves.iter().map(|it| format!("{}={}", it.played, it.value.words().1)).collect();
            text += &format!("\tmoves {}", list(&values));
        }
        text
    }
}

fn by_pit(values: impl Iterator<Item = (Move, Value)>) -> Vec<MoveReport> {
    let mut values: Vec<_> = values.collect();
    values.sort_by_key(|(played, _)| (played.pit().is_none(), played.pit()));
    values.iter().map(|&(played, value)| MoveReport { played: played.to_string(), value }).collect()
}

/// Stands in for the solution of a bad line, so that answers keep their places.
pub(super) fn write_refusal(error: &anyhow::Error, json: bool) -> io::Result<()> {
    let cause = format!("{error:#}");
    if json {
        writeln!(io::stdout(), "{}", serde_json::json!({ "error": cause }))
    } else {
        writeln!(io::stdout(), "error: {cause}")
    }
}
