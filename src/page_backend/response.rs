//! The JSON response to each request. The rules answer some directly, and an engine the rest.

use std::cmp::Reverse;
use std::fmt::Display;

use serde::Serialize;
use serde_json::{Value, json};

use super::engines::{Engines, Workload};
use super::error::RequestError;
use super::exchange::{Exchange, MoveValue, Patience, SearchOutput};
use super::request::{Computer, PageGame, PageRequest, SearchScope};
use super::{explorer, limits, records};
use crate::coach::teaching::BoardReport;
use crate::coach::{MISTAKE_CENTISEEDS, MoveScore, Verdict};
use crate::notation;
use crate::protocol::{ELO, Level};
use crate::rules::{Game, Move, Position, Rules};

/// The response, as JSON. What an engine wrote as JSON is passed on without being parsed.
/// `starting_rules` are those of a new page, and `guest` names the engine given with `--engine`.
pub(crate) async fn respond(
    engines: &impl Engines,
    starting_rules: Rules,
    guest: Option<&str>,
    request: PageRequest,
) -> Result<String, RequestError> {
    let response = match request {
        PageRequest::Welcome {} => json!({
            "rules": starting_rules,
            "guest": guest,
            "level_elos": (Level::ALL.into_iter().filter(|&level| level <= Level::Wise))
                .map(Level::elo)
                .collect::<Vec<_>>(),
            "tree_depth": limits::TREE_DEPTH,
            "count_depth": limits::COUNT_DEPTH,
        }),
        PageRequest::Open { game } => return Ok(open(&game.0)),
        PageRequest::Read { text, rules } => {
            let read = notation::read_pasted(&text, rules)?;
            let (first, moves) = (read.game.first_position(), read.game.moves());
            let game = json!({"rules": first.rules(), "fen": first.to_string(), "moves": moves});
            json!({"fen": read.game.position().to_string(), "note": read.note, "game": game})
        }
        PageRequest::Play { position: PageGame(game), played } => {
            let trace = game.trace(played).map_err(|cause| RequestError::Illegal(played, cause))?;
            json!({"trace": trace, "board": BoardReport::of(game.after(played).position())})
        }
        PageRequest::Deal { rules, kind, seed } => {
            json!({"fen": query(engines, Game::start(rules), format!("start {kind} {seed}")).await?})
        }
        PageRequest::Think { game, player, level, elo } => {
            think(engines, game.0, player, level, elo).await?
        }
        PageRequest::Advice { position, level, scope } => {
            let found = advise(engines, position.0, level, &scope, Patience::AwaitProof).await?;
            let values = if level < Level::Wise { Vec::new() } else { found.values };
            json!({"move": found.best, "reason": found.reason, "values": values})
        }
        PageRequest::Values { position, scope } => {
            json!(values(engines, position.0, &scope, Patience::Usual).await?)
        }
        PageRequest::Proof { position } => {
            let scope = SearchScope::default();
            let values = values(engines, position.0, &scope, Patience::OnlyProof).await?;
            json!(values.iter().all(|value| value.proven).then_some(values))
        }
        PageRequest::Turns { position } => explorer::turns(engines, &position.0).await?,
        PageRequest::Sequel { position, turn, outcome, line } => {
            explorer::sequel(engines, &position.0, turn, outcome, line).await?
        }
        PageRequest::Tree { position, depth } => {
            return query(engines, position.0, format!("tree {}", depth.0)).await;
        }
        PageRequest::Counts { position, depth } => {
            return query(engines, position.0, format!("counts {}", depth.0)).await;
        }
        PageRequest::Eval { position } => return query(engines, position.0, "eval").await,
        PageRequest::Record { game, names, forecasts } => {
            json!(records::write(&game.0, names, forecasts)?)
        }
        PageRequest::Export { format, game, names, ending } => {
            json!(records::export(format, &game.0, names, ending)?)
        }
    };
    Ok(response.to_string())
}

fn open(game: &Game) -> String {
    /// Not a `json!` value, which for a long game takes many times the memory.
    #[derive(Serialize)]
    struct Opened {
        rules: Rules,
        fen: Option<String>,
        moves: Vec<Move>,
        boards: Vec<BoardReport>,
    }
    let (first, rules) = (*game.first_position(), game.position().rules());
    let stages = game.turns().map(|(before, _)| before).chain([game]);
    let opened = Opened {
        rules,
        fen: (first != Position::start(rules)).then(|| first.to_string()),
        moves: game.moves(),
        boards: stages.map(|stage| BoardReport::of(stage.position())).collect(),
    };
    serde_json::to_string(&opened).expect("every key is a string")
}

async fn think(
    engines: &impl Engines,
    game: Game,
    player: Computer,
    level: Level,
    elo: Option<u32>,
) -> Result<Value, RequestError> {
    let position = *game.position();
    let workload = match player {
        Computer::Sower => Workload::Play,
        // Another engine may not cope with a finished game.
        Computer::Guest if position.is_over() => return Err(RequestError::GameOver),
        Computer::Guest => Workload::Guest,
    };
    let search = move |exchange: &mut Exchange| {
        let is_noisy = set_strength(exchange, level, elo);
        if player == Computer::Guest {
            exchange.follow(&game)?;
        }
        let patience = if level > Level::Wise { Patience::AwaitProof } else { Patience::Usual };
        Ok((exchange.search(&game, "go", patience)?, is_noisy))
    };
    let (found, is_noisy) = engines.run(workload, position.rules(), search).await?;
    position.check(found.best).map_err(|_| RequestError::IllegalChoice(found.best))?;
    let best = found.values.first().filter(|_| !is_noisy);
    let (centiseeds, wdl) = (best.map(|value| value.centiseeds), best.and_then(|value| value.wdl));
    let proven = best.is_some_and(|value| value.proven || value.is_lower_bound);
    Ok(json!({"move": found.best, "centiseeds": centiseeds, "wdl": wdl, "proven": proven}))
}

/// Returns whether an option has weakened the engine, which makes its scores noisy. An engine with
/// neither option gets less time at the lower levels.
fn set_strength(exchange: &mut Exchange, level: Level, elo: Option<u32>) -> bool {
    let elo = elo.filter(|elo| exchange.engine.set_option("UCI_Elo", &elo.to_string()));
    exchange.engine.set_option("UCI_LimitStrength", &elo.is_some().to_string());
    // A guest may know no level above wise.
    let mut set_level = |level: Level| exchange.engine.set_option("Level", &level.to_string());
    let has_level = set_level(level) || (level > Level::Wise && set_level(Level::Wise));
    match (elo, has_level) {
        (Some(elo), _) => elo < *ELO.end(),
        (None, true) => level < Level::Wise,
        (None, false) => {
            exchange.time /= 3u32.pow((Level::Wise as u32).saturating_sub(level as u32));
            false
        }
    }
}

async fn advise(
    engines: &impl Engines,
    game: Game,
    level: Level,
    scope: &SearchScope,
    patience: Patience,
) -> Result<SearchOutput, RequestError> {
    let (rules, command) = (game.position().rules(), format!("advice {level}{scope}"));
    let search = move |exchange: &mut Exchange| exchange.search(&game, &command, patience);
    engines.run(Workload::Advice, rules, search).await
}

async fn values(
    engines: &impl Engines,
    game: Game,
    scope: &SearchScope,
    patience: Patience,
) -> Result<Vec<MoveValue>, RequestError> {
    let position = *game.position();
    Ok(judged(&position, advise(engines, game, Level::Wise, scope, patience).await?.values))
}

/// Sorts the values, best first. If every choice has one, each also gets the coach's verdict.
fn judged(position: &Position, mut values: Vec<MoveValue>) -> Vec<MoveValue> {
    values.sort_by_key(|value| Reverse(value.centiseeds));
    let score = |it: &MoveValue| MoveScore { centiseeds: it.centiseeds, proven: it.proven };
    let scores: Vec<_> = values.iter().map(score).collect();
    if scores.len() == position.choices().count() {
        for value in &mut values {
            value.verdict = Some(Verdict::new(position, score(value), &scores, MISTAKE_CENTISEEDS));
        }
    }
    values
}

async fn query(
    engines: &impl Engines,
    game: Game,
    query: impl Display,
) -> Result<String, RequestError> {
    let (rules, command) = (game.position().rules(), format!("query {query}"));
    let job = move |exchange: &mut Exchange| exchange.query(&game, &command);
    engines.run(Workload::Teaching, rules, job).await
}
