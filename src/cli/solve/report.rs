//! What `sower solve` prints for a position.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use crate::cli::work_unit::{WorkUnit, rules_of};
use crate::engine::PvLine;
use crate::rules::{Move, Position, Rules};
use crate::search::MoveBounds;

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

impl Value {
    fn solved(margin: i32, outcome_only: bool) -> Value {
        let outcome = ["loss", "draw", "win"][(margin.signum() + 1) as usize];
        Value::Solved { margin: (!outcome_only).then_some(margin), outcome }
    }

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
        }
    }

    /// `lines` are the solver's last, by rank. A finished game has none.
    pub(super) fn solved(
        position: &Position,
        lines: &[PvLine],
        all_moves: bool,
        outcome_only: bool,
    ) -> SolveReport {
        let value = |line: &PvLine| Value::solved(line.centiseeds / 100, outcome_only);
        let best = lines.first();
        let finished = Value::solved(position.margin(position.mover()), outcome_only);
        let report = SolveReport::new(position, best.map_or(finished, value));
        SolveReport {
            moves: all_moves.then(|| by_pit(lines.iter().map(|line| (line.moves[0], value(line))))),
            ..report.with_line(best.map_or(&[], |line| &line.moves))
        }
    }

    pub(in crate::cli) fn exact(position: &Position, margin: i32, line: &[Move]) -> SolveReport {
        SolveReport::new(position, Value::solved(margin, false)).with_line(line)
    }

    pub(in crate::cli) fn bounds(position: &Position, bounds: [i32; 2]) -> SolveReport {
        SolveReport::new(position, Value::Bounds { at_least: bounds[0], at_most: bounds[1] })
    }

    fn with_line(self, line: &[Move]) -> SolveReport {
        SolveReport { line: Some(line.iter().map(Move::to_string).collect()), ..self }
    }

    pub(super) fn with_move_bounds(self, moves: &[MoveBounds]) -> SolveReport {
        let bounds = |it: &MoveBounds| {
            (it.moves[0], Value::Bounds { at_least: it.at_least, at_most: it.at_most })
        };
        SolveReport { moves: Some(by_pit(moves.iter().map(bounds))), ..self }
    }

    pub(in crate::cli) fn with_work(self, nodes: u64, time: Duration) -> SolveReport {
        SolveReport { nodes, time_ms: time.as_millis(), ..self }
    }

    pub(super) fn with_unit(self, unit: WorkUnit) -> SolveReport {
        SolveReport { unit: Some(unit), ..self }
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
