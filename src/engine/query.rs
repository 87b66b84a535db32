//! The answers to `query`.

use serde::Serialize;

use super::teaching;
use crate::eval::Networks;
use crate::protocol::command::Query;
use crate::rules::{Position, Side, excerpt};

/// Whether the answer takes a search of its own.
pub(super) fn is_slow(query: Query) -> bool {
    matches!(query, Query::Tree(_) | Query::Counts(_))
}

/// The text after `response`.
pub(super) fn answer(
    query: Query,
    position: &Position,
    networks: &Networks,
) -> Result<String, String> {
    match query {
        Query::SouthToMove => Ok((position.mover() == Side::South).to_string()),
        Query::GameOver => Ok(position.is_over().to_string()),
        Query::Result => Ok(result(position)),
        Query::Fen => Ok(position.to_string()),
        Query::Moves if position.is_over() => Ok("none".into()),
        Query::Moves => Ok(choices(position).join(" ")),
        Query::Trace(traced) => {
            json(position.trace(traced).map_err(|cause| {
                format!("'{}' is illegal: {cause}", excerpt(&traced.to_string()))
            })?)
        }
        Query::Board => json(teaching::Board::of(position)),
        Query::Tree(depth) => json(teaching::Tree::grow(position, depth)?),
        Query::Counts(depth) => json(teaching::Counts::up_to(position, depth)?),
        Query::Eval => json(teaching::Appraisal::of(position, networks)),
    }
}

pub(super) fn result(position: &Position) -> String {
    position.outcome().map_or("none".into(), |outcome| outcome.to_string())
}

pub(super) fn choices(position: &Position) -> Vec<String> {
    position.choices().map(|choice| choice.to_string()).collect()
}

fn json(value: impl Serialize) -> Result<String, String> {
    serde_json::to_string(&value).map_err(|error| error.to_string())
}
