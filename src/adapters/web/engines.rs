//! Answers a page's questions. Each kind of work has engines of its own, so that rules never wait
//! for advice, nor advice for a move.

use std::fmt::Display;
use std::sync::Arc;

use serde_json::{Value, json};

use super::error::AnswerError;
use super::exchange::{Exchange, MOST_CHOICES};
use super::limits::{self, ADVISERS, ARBITERS, HASH_MIB, PLAYERS, TABLE_MIB, TEACHERS};
use super::pool::{Pool, Tab};
use super::question::{Computer, PageQuestion, SearchScope, UncheckedGame};
use super::records;
use crate::protocol::{ClientError, Engine, GameHistory, Launch, Level};
use crate::rules::{Move, Position, Rules};

/// A long game is replayed this many moves at a time, with other tabs served in between.
const MOVES_A_TURN: usize = 32;
/// The longest name shown for the guest, in characters.
const NAME_LENGTH: usize = 40;

/// Someone else's engine.
struct Guest {
    name: String,
    pool: Arc<Pool>,
}

pub(super) struct Engines {
    /// The game that a new page starts with.
    rules: Rules,
    arbiters: Arc<Pool>,
    players: Arc<Pool>,
    advisers: Arc<Pool>,
    teachers: Arc<Pool>,
    guest: Option<Guest>,
}

impl Engines {
    /// Tries the guest once, so that one that cannot play is reported before any page opens.
    pub(super) fn new(rules: Rules, guest: Option<Launch>) -> Result<Engines, ClientError> {
        let sower = Launch::this_binary()?;
        let pool = |size, hash_mib: u32| {
            let launch = sower.clone().with_argument(format!("--hash={hash_mib}"));
            Pool::new(launch.with_argument(format!("--option=TableMemory={TABLE_MIB}")), size)
        };
        let guest = guest.map(|launch| {
            let mut engine = Engine::start(&launch)?;
            engine.set_rules(rules)?;
            let name = engine.name().unwrap_or("Guest").chars().take(NAME_LENGTH).collect();
            Ok::<_, ClientError>(Guest { name, pool: Pool::new(launch, PLAYERS) })
        });
        Ok(Engines {
            rules,
            arbiters: pool(ARBITERS, 1),
            players: pool(PLAYERS, HASH_MIB),
            advisers: pool(ADVISERS, HASH_MIB),
            teachers: pool(TEACHERS, 1),
            guest: guest.transpose()?,
        })
    }

    /// Ends a closed tab's engines, and waits for them to exit.
    pub(super) fn dismiss(&self, tab: &Arc<Tab>) {
        let own = [&self.players, &self.advisers, &self.teachers, &self.arbiters];
        for pool in own.into_iter().chain(self.guest.as_ref().map(|guest| &guest.pool)) {
            pool.dismiss(tab);
        }
    }

    /// The answer, as JSON. What an engine wrote as JSON is passed on without being parsed.
    pub(super) async fn answer(
        &self,
        tab: &Arc<Tab>,
        asked: PageQuestion,
    ) -> Result<String, AnswerError> {
        let guest = self.guest.as_ref().map(|guest| guest.name.as_str());
        match asked {
            PageQuestion::Welcome {} => Ok(json!({
                "rules": self.rules,
                "guest": guest,
                "tree_depth": limits::TREE_DEPTH,
                "count_depth": limits::COUNT_DEPTH,
            })
            .to_string()),
            PageQuestion::Open { game } => self.open(tab, game).await,
            PageQuestion::Read { text, rules } => {
                let read = GameHistory::read(&text, rules)?;
                Ok(json!({"fen": read.game.position().to_string(), "note": read.note}).to_string())
            }
            PageQuestion::Play { position, played } => self.play(tab, position, played.0).await,
            PageQuestion::Think { game, player, level } => {
                self.think(tab, game, player, level).await
            }
            PageQuestion::Advice { position, level, scope } => {
                self.advise(tab, position, level, scope).await
            }
            PageQuestion::Values { position, scope } => self.weigh(tab, position, scope).await,
            PageQuestion::Tree { position, depth } => {
                query(&self.teachers, tab, position, format!("tree {}", depth.0)).await
            }
            PageQuestion::Counts { position, depth } => {
                query(&self.teachers, tab, position, format!("counts {}", depth.0)).await
            }
            PageQuestion::Eval { position } => query(&self.teachers, tab, position, "eval").await,
            PageQuestion::Record { game, seats, forecasts, names } => {
                Ok(json!(records::write(game, seats, names, forecasts, guest)?).to_string())
            }
        }
    }

    async fn open(&self, tab: &Arc<Tab>, game: UncheckedGame) -> Result<String, AnswerError> {
        let rules = game.rules();
        // Asked of the whole game, so that a refusal names the bad move by its true number.
        query(&self.arbiters, tab, game.clone(), "fen").await?;
        let mut reached = UncheckedGame { start: game.start, moves: Vec::new() };
        let mut boards = vec![query(&self.arbiters, tab, reached.clone(), "board").await?];
        for moves in game.moves.chunks(MOVES_A_TURN).map(<[Move]>::to_vec) {
            let replay = move |talk: &mut Exchange| {
                talk.engine.send(&reached)?;
                let boards = moves.iter().map(|next| talk.query(format!("moves {next}"), "board"));
                boards.collect::<Result<Vec<_>, _>>()
            };
            boards.extend(self.arbiters.insist(tab, rules, replay).await?);
            reached = position_on(&boards[boards.len() - 1], rules)?;
        }
        let moves: Vec<_> = game.moves.iter().map(Move::to_string).collect();
        let (rules, fen, moves) = (json!(rules), json!(game.fen()), json!(moves));
        let boards = boards.join(",");
        Ok(format!(r#"{{"rules":{rules},"fen":{fen},"moves":{moves},"boards":[{boards}]}}"#))
    }

    async fn play(
        &self,
        tab: &Arc<Tab>,
        game: UncheckedGame,
        played: Move,
    ) -> Result<String, AnswerError> {
        let rules = game.rules();
        let job = move |talk: &mut Exchange| {
            let trace = talk.query(&game, format_args!("trace {played}"))?;
            let board = talk.query(format_args!("moves {played}"), "board")?;
            Ok(format!(r#"{{"trace":{trace},"board":{board}}}"#))
        };
        self.arbiters.insist(tab, rules, job).await
    }

    async fn think(
        &self,
        tab: &Arc<Tab>,
        game: UncheckedGame,
        player: Computer,
        level: Level,
    ) -> Result<String, AnswerError> {
        let (rules, position) = (game.rules(), game.clone());
        let search = move |talk: &mut Exchange| {
            take_seat(talk, &position, level)?;
            talk.search(&position, "go")
        };
        let found = match player {
            Computer::Sower => self.players.run(tab, rules, search).await?,
            // A guest is never shown an illegal or finished game, nor trusted to play legally.
            Computer::Guest => {
                let guest = self.guest.as_ref().ok_or(AnswerError::NoGuest)?;
                if query(&self.arbiters, tab, game.clone(), "gameover").await? == "true" {
                    return Err(AnswerError::GameOver);
                }
                let found = guest.pool.run(tab, rules, search).await?;
                match self.play(tab, game, found.best).await {
                    Err(AnswerError::Refused(_)) => {
                        return Err(AnswerError::IllegalMove(found.best));
                    }
                    checked => checked.map(|_| found)?,
                }
            }
        };
        let centiseeds = found.lines.get(&1).map(|value| value.centiseeds);
        Ok(json!({"move": found.best.to_string(), "centiseeds": centiseeds}).to_string())
    }

    async fn advise(
        &self,
        tab: &Arc<Tab>,
        game: UncheckedGame,
        level: Level,
        scope: SearchScope,
    ) -> Result<String, AnswerError> {
        let rules = game.rules();
        let search = move |talk: &mut Exchange| talk.search(game, format!("advice {level}{scope}"));
        let found = self.advisers.run(tab, rules, search).await?;
        let values = Vec::from_iter(found.lines.into_values());
        let advised = found.best.to_string();
        Ok(json!({"move": advised, "reason": found.reason, "values": values}).to_string())
    }

    async fn weigh(
        &self,
        tab: &Arc<Tab>,
        game: UncheckedGame,
        scope: SearchScope,
    ) -> Result<String, AnswerError> {
        let rules = game.rules();
        let search = move |talk: &mut Exchange| {
            talk.engine.set_option("MultiPV", MOST_CHOICES)?;
            talk.search(game, format!("go{scope}"))
        };
        let found = self.advisers.run(tab, rules, search).await?;
        Ok(json!(Vec::from_iter(found.lines.into_values())).to_string())
    }
}

/// A query about the end of a game.
async fn query(
    pool: &Arc<Pool>,
    tab: &Arc<Tab>,
    game: UncheckedGame,
    query: impl Display,
) -> Result<String, AnswerError> {
    let (rules, lines) = (game.rules(), (game.to_string(), query.to_string()));
    let job = move |talk: &mut Exchange| talk.query(lines.0, lines.1);
    pool.insist(tab, rules, job).await
}

fn position_on(board: &str, rules: Rules) -> Result<UncheckedGame, AnswerError> {
    let unreadable = |cause: &dyn Display| AnswerError::Unreadable(cause.to_string());
    let board: Value = serde_json::from_str(board).map_err(|error| unreadable(&error))?;
    let start = Position::from_fen(board["fen"].as_str().unwrap_or_default(), rules);
    Ok(UncheckedGame { start: start.map_err(|error| unreadable(&error))?, moves: Vec::new() })
}

/// Readies a player for a move. One that has no such levels gets less time at the lower ones.
fn take_seat(talk: &mut Exchange, game: &UncheckedGame, level: Level) -> Result<(), AnswerError> {
    if talk.engine.set_option("Level", level).is_err() {
        talk.time /= 3u32.pow(Level::Wise as u32 - level as u32);
    }
    let previous = talk.last_game.replace(game.clone());
    if previous.is_some_and(|old| old.start != game.start || !game.moves.starts_with(&old.moves)) {
        talk.engine.new_game()?;
    }
    Ok(())
}
