//! The answers to `query`.

use serde::Serialize;

use crate::coach::teaching::{self, result};
use crate::engine::Searcher;
use crate::eval::Networks;
use crate::protocol::command::Query;
use crate::rules::{Game, Side, excerpt};

/// Whether the answer takes a search or a network, and so is left to a task.
pub(super) fn is_slow(query: Query) -> bool {
    matches!(query, Query::Tree(_) | Query::Counts(_) | Query::Eval | Query::Start(..))
}

/// The text after `response`.
pub(super) fn answer(query: Query, game: &Game, networks: &Networks) -> Result<String, String> {
    let position = game.position();
    match query {
        Query::SouthToMove => Ok((position.mover() == Side::South).to_string()),
        Query::GameOver => Ok(position.is_over().to_string()),
        Query::Result => Ok(result(position)),
        Query::Fen => Ok(position.to_string()),
        Query::Moves if position.is_over() => Ok("none".into()),
        Query::Moves => Ok(Vec::from_iter(position.choices().map(|it| it.to_string())).join(" ")),
        Query::Trace(traced) => {
            json(game.trace(traced).map_err(|cause| {
                format!("'{}' is illegal: {cause}", excerpt(&traced.to_string()))
            })?)
        }
        Query::Board => json(teaching::BoardReport::of(position)),
        Query::Tree(depth) => json(teaching::Tree::grow(game, depth)?),
        Query::Counts(depth) => json(teaching::Counts::up_to(game, depth)?),
        Query::Eval => json(teaching::EvalReport::of(position, networks)),
        Query::Start(kind, seed) => {
            let mut dealer = Searcher::for_dealing().map_err(|error| error.to_string())?;
            let start = dealer.deal(position.rules(), kind, seed);
            start.map(|start| start.to_string()).map_err(|error| error.to_string())
        }
    }
}

fn json(value: impl Serialize) -> Result<String, String> {
    serde_json::to_string(&value).map_err(|error| error.to_string())
}
