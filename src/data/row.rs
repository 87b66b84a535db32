//! A labelled position as a flat row, with the same columns in JSON Lines and in CSV.

use std::io::{self, Write};

use serde::Serializer;
use serde_json::{Value, json};

use super::label::Labelled;
use super::sample::pits;
use crate::rules::{Move, RuleOption};

/// All rows must be of the same rules and board size. The first of a CSV file get its header.
pub(crate) fn write_rows(
    mut out: impl Write,
    rows: &[Labelled],
    as_csv: bool,
    are_first: bool,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    for (index, cells) in rows.iter().map(cells).enumerate() {
        if as_csv {
            let mut csv = csv::Writer::from_writer(&mut bytes);
            if are_first && index == 0 {
                csv.write_record(cells.iter().map(|(title, _)| title))?;
            }
            csv.write_record(cells.into_iter().map(|(_, value)| match value {
                Value::Null => String::new(),
                Value::String(text) => text,
                other => other.to_string(),
            }))?;
            csv.flush()?;
        } else {
            serde_json::Serializer::new(&mut bytes).collect_map(cells)?;
            bytes.push(b'\n');
        }
    }
    out.write_all(&bytes).and_then(|()| out.flush())
}

fn cells(row: &Labelled) -> Vec<(String, Value)> {
    let (sample, position) = (&row.sample, &row.sample.position);
    let (mover, rules) = (position.mover(), position.rules());
    let has = |option| rules.variant().has_option(option);
    let swap = (has(RuleOption::PieRule) && rules.pie_rule()).then_some(Move::Swap);
    let choices: Vec<_> = pits(position).map(Move::Sow).chain(swap).collect();
    let label = |choice: &Move| row.moves.iter().find(|label| label.played == *choice);
    let seeds = |centiseeds: i32| f64::from(centiseeds) / 100.0;
    // Of equal moves, the first.
    let best = choices.iter().rev().filter_map(label).max_by_key(|label| label.centiseeds);
    let name =
        |played: Move| played.pit().map_or(json!(played.to_string()), |pit| json!(pit.number()));

    let mut cells = Vec::new();
    let mut add = |title: &str, value: Value| cells.push((title.to_owned(), value));
    add("game", json!(sample.game));
    add("ply", json!(sample.ply));
    add("fen", json!(position.to_string()));
    add("mover", json!(mover.to_string().to_lowercase()));
    for (side, whose) in [(mover, ""), (!mover, "opponent_")] {
        for (pit, seeds) in pits(position).zip(position.row(side)) {
            add(&format!("{whose}pit_{pit}"), json!(seeds));
        }
        add(&format!("{whose}store"), json!(position.store(side)));
        if let Some(mark) = rules.definition().mark {
            for pit in pits(position) {
                let is_marked = position.mark(side, pit).is_some();
                add(&format!("{whose}{}_{pit}", mark.name()), json!(is_marked));
            }
        }
    }
    if has(RuleOption::NoCaptureLimit) {
        add("moves_since_capture", json!(position.moves_since_capture()));
    }
    for choice in &choices {
        add(&format!("value_{choice}"), json!(label(choice).map(|label| seeds(label.centiseeds))));
    }
    for choice in &choices {
        add(&format!("proven_{choice}"), json!(label(choice).is_some_and(|label| label.proven)));
    }
    add("value", json!(best.map(|best| seeds(best.centiseeds))));
    add("proven", json!(row.is_proven()));
    add("best", json!(best.map(|best| name(best.played))));
    add("played", name(sample.played));
    add("result", json!(sample.final_margin.map(i32::signum)));
    add("final_margin", json!(sample.final_margin));
    add("rules", json!(rules.to_string()));
    cells
}
