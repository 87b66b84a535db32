//! What to ask an engine for each question, and the JSON that the page gets back.

use std::fmt::Display;

use serde_json::{Value, json};

use super::error::AnswerError;
use super::exchange::{Exchange, MOST_CHOICES};
use super::question::{Computer, PageQuestion, SearchScope, UncheckedGame};
use super::{limits, records};
use crate::notation;
use crate::protocol::Level;
use crate::rules::{Move, Position, Rules};

/// A long game is replayed this many moves at a time, with other tabs served in between.
const MOVES_A_TURN: usize = 32;

/// The kinds of work that should not wait for one another.
#[derive(Clone, Copy)]
pub(crate) enum Duty {
    Rules,
    Play,
    /// A move by the engine given with `--engine`.
    Guest,
    Advice,
    Teaching,
}

/// The engines behind a page.
pub(crate) trait Engines {
    /// The game that a new page starts with.
    fn starting_rules(&self) -> Rules;

    fn guest_name(&self) -> Option<&str>;

    /// Runs `job` on an engine that is set to `rules`.
    async fn run<T: Send + 'static>(
        &self,
        duty: Duty,
        rules: Rules,
        job: impl FnOnce(&mut Exchange) -> Result<T, AnswerError> + Clone + Send + 'static,
    ) -> Result<T, AnswerError>;
}

/// The answer, as JSON. What an engine wrote as JSON is passed on without being parsed.
pub(crate) async fn answer(
    engines: &impl Engines,
    asked: PageQuestion,
) -> Result<String, AnswerError> {
    let guest = engines.guest_name();
    match asked {
        PageQuestion::Welcome {} => Ok(json!({
            "rules": engines.starting_rules(),
            "guest": guest,
            "level_elos": Level::ALL.map(Level::elo),
            "tree_depth": limits::TREE_DEPTH,
            "count_depth": limits::COUNT_DEPTH,
        })
        .to_string()),
        PageQuestion::Open { game } => open(engines, game).await,
        PageQuestion::Read { text, rules } => {
            let read = notation::read(&text, rules)?;
            Ok(json!({"fen": read.game.position().to_string(), "note": read.note}).to_string())
        }
        PageQuestion::Play { position, played } => play(engines, position, played.0).await,
        PageQuestion::Deal { rules, kind, seed } => {
            let usual = UncheckedGame { start: Position::start(rules), moves: Vec::new() };
            let fen = query(engines, Duty::Teaching, usual, format!("start {kind} {seed}")).await?;
            Ok(json!({"fen": fen}).to_string())
        }
        PageQuestion::Think { game, player, level, elo } => {
            think(engines, game, player, level, elo).await
        }
        PageQuestion::Advice { position, level, scope } => {
            advise(engines, position, level, scope).await
        }
        PageQuestion::Values { position, scope } => weigh(engines, position, scope).await,
        PageQuestion::Tree { position, depth } => {
            query(engines, Duty::Teaching, position, format!("tree {}", depth.0)).await
        }
        PageQuestion::Counts { position, depth } => {
            query(engines, Duty::Teaching, position, format!("counts {}", depth.0)).await
        }
        PageQuestion::Eval { position } => query(engines, Duty::Teaching, position, "eval").await,
        PageQuestion::Record { game, seats, forecasts, names, forfeit } => {
            Ok(json!(records::write(game, seats, names, forecasts, forfeit, guest)?).to_string())
        }
    }
}

async fn open(engines: &impl Engines, game: UncheckedGame) -> Result<String, AnswerError> {
    let rules = game.rules();
    // Asked of the whole game, so that a refusal names the bad move by its true number.
    query(engines, Duty::Rules, game.clone(), "fen").await?;
    let mut reached = UncheckedGame { start: game.start, moves: Vec::new() };
    let mut boards = vec![query(engines, Duty::Rules, reached.clone(), "board").await?];
    for (turn, moves) in (1..).zip(game.moves.chunks(MOVES_A_TURN).map(<[Move]>::to_vec)) {
        let replay = move |talk: &mut Exchange| {
            talk.query(&reached, "fen")?;
            let boards = moves.iter().map(|next| talk.query(format!("moves {next}"), "board"));
            boards.collect::<Result<Vec<_>, _>>()
        };
        boards.extend(engines.run(Duty::Rules, rules, replay).await?);
        reached = if rules.definition().ends_on_repetition {
            let moves = game.moves.iter().take(turn * MOVES_A_TURN).copied().collect();
            UncheckedGame { start: game.start, moves }
        } else {
            position_on(&boards[boards.len() - 1], rules)?
        };
    }
    let moves: Vec<_> = game.moves.iter().map(Move::to_string).collect();
    let (rules, fen, moves) = (json!(rules), json!(game.fen()), json!(moves));
    let boards = boards.join(",");
    Ok(format!(r#"{{"rules":{rules},"fen":{fen},"moves":{moves},"boards":[{boards}]}}"#))
}

async fn play(
    engines: &impl Engines,
    game: UncheckedGame,
    played: Move,
) -> Result<String, AnswerError> {
    let rules = game.rules();
    let job = move |talk: &mut Exchange| {
        let trace = talk.query(&game, format_args!("trace {played}"))?;
        let board = talk.query(format_args!("moves {played}"), "board")?;
        Ok(format!(r#"{{"trace":{trace},"board":{board}}}"#))
    };
    engines.run(Duty::Rules, rules, job).await
}

async fn think(
    engines: &impl Engines,
    game: UncheckedGame,
    player: Computer,
    level: Level,
    elo: Option<u32>,
) -> Result<String, AnswerError> {
    let (rules, position) = (game.rules(), game.clone());
    let search = move |talk: &mut Exchange| {
        take_seat(talk, &position, level, elo)?;
        talk.search(&position, "go")
    };
    let found = match player {
        Computer::Sower => engines.run(Duty::Play, rules, search).await?,
        // A guest is never shown an illegal or finished game, nor trusted to play legally.
        Computer::Guest => {
            engines.guest_name().ok_or(AnswerError::NoGuest)?;
            if query(engines, Duty::Rules, game.clone(), "gameover").await? == "true" {
                return Err(AnswerError::GameOver);
            }
            let found = engines.run(Duty::Guest, rules, search).await?;
            match play(engines, game, found.best).await {
                Err(AnswerError::Refused(_)) => {
                    return Err(AnswerError::IllegalMove(found.best));
                }
                checked => checked.map(|_| found)?,
            }
        }
    };
    let best = found.lines.get(&1);
    let (centiseeds, wdl) = (best.map(|value| value.centiseeds), best.and_then(|value| value.wdl));
    Ok(json!({"move": found.best.to_string(), "centiseeds": centiseeds, "wdl": wdl}).to_string())
}

async fn advise(
    engines: &impl Engines,
    game: UncheckedGame,
    level: Level,
    scope: SearchScope,
) -> Result<String, AnswerError> {
    let rules = game.rules();
    let search = move |talk: &mut Exchange| talk.search(game, format!("advice {level}{scope}"));
    let found = engines.run(Duty::Advice, rules, search).await?;
    let values = Vec::from_iter(found.lines.into_values());
    let advised = found.best.to_string();
    Ok(json!({"move": advised, "reason": found.reason, "values": values}).to_string())
}

async fn weigh(
    engines: &impl Engines,
    game: UncheckedGame,
    scope: SearchScope,
) -> Result<String, AnswerError> {
    let rules = game.rules();
    let search = move |talk: &mut Exchange| {
        talk.engine.set_option("MultiPV", &MOST_CHOICES.to_string());
        talk.search(game, format!("go{scope}"))
    };
    let found = engines.run(Duty::Advice, rules, search).await?;
    Ok(json!(Vec::from_iter(found.lines.into_values())).to_string())
}

/// A query about the end of a game.
async fn query(
    engines: &impl Engines,
    duty: Duty,
    game: UncheckedGame,
    query: impl Display,
) -> Result<String, AnswerError> {
    let (rules, lines) = (game.rules(), (game.to_string(), query.to_string()));
    let job = move |talk: &mut Exchange| talk.query(lines.0, lines.1);
    engines.run(duty, rules, job).await
}

fn position_on(board: &str, rules: Rules) -> Result<UncheckedGame, AnswerError> {
    let unreadable = |cause: &dyn Display| AnswerError::Unreadable(cause.to_string());
    let board: Value = serde_json::from_str(board).map_err(|error| unreadable(&error))?;
    let start = Position::from_fen(board["fen"].as_str().unwrap_or_default(), rules);
    Ok(UncheckedGame { start: start.map_err(|error| unreadable(&error))?, moves: Vec::new() })
}

/// Readies a player for a move. One that has no such levels gets less time at the lower ones.
fn take_seat(
    talk: &mut Exchange,
    game: &UncheckedGame,
    level: Level,
    elo: Option<u32>,
) -> Result<(), AnswerError> {
    let is_rated = elo.is_some_and(|elo| talk.engine.set_option("UCI_Elo", &elo.to_string()));
    talk.engine.set_option("UCI_LimitStrength", &is_rated.to_string());
    if !talk.engine.set_option("Level", &level.to_string()) && !is_rated {
        talk.time /= 3u32.pow(Level::Wise as u32 - level as u32);
    }
    let previous = talk.last_game.replace(game.clone());
    if previous.is_some_and(|old| old.start != game.start || !game.moves.starts_with(&old.moves)) {
        talk.engine.new_game()?;
    }
    Ok(())
}
