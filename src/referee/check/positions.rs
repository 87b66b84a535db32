//! What an engine is asked about one position, and the answers that the rules allow.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::Value;

use super::result::Checked;
use super::tested::{EngineFault, EngineUnderTest, until_ready, wait_for};
use crate::notation;
use crate::protocol::{Engine, Info, Reply, position_command};
use crate::referee::thinking::{BadMove, think};
use crate::rules::{Game, Position, Rules, Side, excerpt};

/// Two limits, so that an engine which knows only one of them is still quick.
const QUICK_GO: &str = "go movetime 10 depth 2";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PositionCheck {
    Move,
    MoveFromFen,
    SouthToMove,
    GameOver,
    Result,
    Fen,
    Moves,
    Trace,
}

impl PositionCheck {
    /// Fails if the engine does not know the question, which only `Move` requires of it.
    pub(super) fn try_out(
        self,
        engine: &mut Engine,
        rules: Rules,
        stall: Duration,
    ) -> Result<(), EngineFault> {
        let start = Game::start(rules);
        if let Some((query, _)) = self.query(&start) {
            engine.send_all(&[position_command(&start).as_str(), &query])?;
            let (mut answered, mut refused) = (false, false);
            until_ready(engine, stall, |reply| {
                answered |= matches!(reply, Reply::Response(_));
                refused |= matches!(reply, Reply::Error(_));
            })?;
            return if answered && !refused { Ok(()) } else { Err("it is not answered".into()) };
        }
        if self == PositionCheck::MoveFromFen {
            // An engine that ignores FENs cannot find the only move of both.
            let width = start.position().width();
            for only in [0, width - 1] {
                let row: Vec<_> =
                    (0..width).map(|pit| if pit == only { "2" } else { "0" }).collect();
                let game = notation::parse(&format!("{0}/{0} 0 0 s", row.join(",")), rules)?;
                ask_move(engine, &game, stall).map_err(|_| "openings must be lists of moves")?;
            }
        }
        Ok(())
    }

    pub(super) fn ask(
        self,
        engine: &mut Engine,
        game: &Game,
        stall: Duration,
    ) -> Result<(), EngineFault> {
        let position = game.position();
        let Some((query, expected)) = self.query(game) else {
            return match self {
                _ if position.is_over() => Ok(()),
                PositionCheck::Move => ask_move(engine, game, stall),
                _ => ask_move(engine, &Game::new(*position), stall),
            };
        };
        engine.send_all(&[position_command(game).as_str(), &query])?;
        let response = |reply| if let Reply::Response(text) = reply { Some(text) } else { None };
        match wait_for(engine, stall, response)? {
            Some((found, _)) if self.agrees(&found, &expected, position) => Ok(()),
            Some((found, _)) => {
                Err(format!("answered '{}' in {position}, expected '{expected}'", excerpt(&found))
                    .into())
            }
            None => Err(format!("sent no response within {} ms", stall.as_millis()).into()),
        }
    }

    /// The query with its right answer, or `None` where there is nothing to ask but a move.
    fn query(self, game: &Game) -> Option<(String, String)> {
        let position = game.position();
        let or_none = |text: String| if text.is_empty() { "none".into() } else { text };
        let (name, answer) = match self {
            PositionCheck::Move | PositionCheck::MoveFromFen => return None,
            // Engines differ, harmlessly, on whose turn it is in a finished game.
            PositionCheck::SouthToMove if position.is_over() => return None,
            PositionCheck::SouthToMove => ("p1turn", (position.mover() == Side::South).to_string()),
            PositionCheck::GameOver => ("gameover", position.is_over().to_string()),
            PositionCheck::Result => {
                ("result", or_none(position.outcome().iter().map(ToString::to_string).collect()))
            }
            PositionCheck::Fen => ("fen", position.to_string()),
            PositionCheck::Moves => {
                let choices: Vec<_> = position.choices().map(|choice| choice.to_string()).collect();
                ("moves", or_none(choices.join(" ")))
            }
            PositionCheck::Trace => {
                // The same position always gets the same move, so that a failure can be repeated.
                let seed = crc32fast::hash(position.to_string().as_bytes()).into();
                let traced = position.random_move(&mut Xoshiro256PlusPlus::seed_from_u64(seed))?;
                let trace = serde_json::to_string(&game.trace(traced).ok()?).ok()?;
                return Some((format!("query trace {traced}"), trace));
            }
        };
        Some((format!("query {name}"), answer))
    }

    fn agrees(self, found: &str, expected: &str, position: &Position) -> bool {
        let json = |text| serde_json::from_str::<Value>(text).ok();
        match self {
            PositionCheck::Fen => {
                Position::from_fen(found, position.rules()) == Ok(position.as_written())
            }
            PositionCheck::Trace => json(found) == json(expected),
            _ => found.to_ascii_lowercase().split_whitespace().eq(expected.split(' ')),
        }
    }
}

/// One search must give one `bestmove`, and that and each `pv` must be legal.
fn ask_move(engine: &mut Engine, game: &Game, stall: Duration) -> Result<(), EngineFault> {
    let mut bad_line = None;
    let check_line = |info: Info| {
        let mut position = *game.position();
        for played in info.pv {
            if let Err(cause) = position.play(played) {
                bad_line.get_or_insert(format!("a pv plays {played} in {position}, but {cause}"));
                break;
            }
        }
    };
    think(engine, game, QUICK_GO, stall, check_line)?.played?;
    let mut repeated = false;
    until_ready(engine, stall, |reply| repeated |= matches!(reply, Reply::BestMove { .. }))?;
    if repeated {
        return Err("sent a second bestmove for one go".into());
    }
    bad_line.map_or(Ok(()), |cause| Err(cause.into()))
}

/// The referee never asks for a move in a finished game, but other front ends do.
pub(super) fn finished_game(tested: &mut EngineUnderTest) -> Checked {
    let mut game = Game::start(tested.conditions.rules);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(tested.conditions.seed);
    while let Some(next) = game.position().random_move(&mut rng) {
        game.push(next);
    }
    let stall = tested.conditions.stall;
    tested.attempt_optional(|engine| match think(engine, &game, QUICK_GO, stall, drop)?.played {
        Err(BadMove::Missing(_) | BadMove::Refused(_)) => Ok("it answers 'bestmove none'".into()),
        _ => Err("it does not answer 'bestmove none'".into()),
    })
}
