//! What `sower solve` prints for a position.

use std::io::{self, Write};

use serde::Serialize;

use crate::engine::PvLine;
use crate::rules::Position;

/// A proven result for the side to move. The margin is left out when only the outcome was asked.
#[derive(Serialize)]
struct Value {
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<i32>,
    outcome: &'static str,
}

#[derive(Serialize)]
struct MoveValue {
    #[serde(rename = "move")]
    played: String,
    #[serde(flatten)]
    value: Value,
}

#[derive(Serialize)]
pub(super) struct SolutionReport {
    fen: String,
    #[serde(flatten)]
    value: Value,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveValue>>,
    nodes: u64,
    time_ms: u128,
}

impl SolutionReport {
    /// `lines` are the solver's last, by rank. A finished game has none.
    pub(super) fn new(
        position: &Position,
        lines: &[PvLine],
        all_moves: bool,
        outcome_only: bool,
    ) -> SolutionReport {
        let value = |margin: i32| Value {
            margin: (!outcome_only).then_some(margin),
            outcome: ["loss", "draw", "win"][(margin.signum() + 1) as usize],
        };
        let best = lines.first();
        let mut by_pit: Vec<_> = lines.iter().collect();
        by_pit.sort_by_key(|line| (line.moves[0].pit().is_none(), line.moves[0].pit()));
        let move_value = |line: &PvLine| MoveValue {
            played: line.moves[0].to_string(),
            value: value(line.centiseeds / 100),
        };
        SolutionReport {
            fen: position.to_string(),
            value: value(
                best.map_or(position.margin(position.mover()), |line| line.centiseeds / 100),
            ),
            line: best.iter().flat_map(|line| &line.moves).map(ToString::to_string).collect(),
            moves: all_moves.then(|| by_pit.into_iter().map(move_value).collect()),
            nodes: best.map_or(0, |line| line.nodes),
            time_ms: best.map_or(0, |line| line.elapsed.as_millis()),
        }
    }

    pub(super) fn write(&self, json: bool) -> io::Result<()> {
        if json {
            return writeln!(io::stdout(), "{}", serde_json::to_string(self)?);
        }
        let shown =
            |value: &Value| value.margin.map_or(value.outcome.into(), |margin| margin.to_string());
        let label = if self.value.margin.is_some() { "margin" } else { "outcome" };
        let list =
            |words: &[String]| if words.is_empty() { "none".into() } else { words.join(" ") };
        let mut text =
            format!("{}\t{label} {}\tline {}", self.fen, shown(&self.value), list(&self.line));
        if let Some(moves) = &self.moves {
            let values: Vec<_> =
                moves.iter().map(|m| format!("{}={}", m.played, shown(&m.value))).collect();
            text += &format!("\tmoves {}", list(&values));
        }
        writeln!(io::stdout(), "{text}")
    }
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
