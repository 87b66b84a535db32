//! The check of an engine that plays only whole games from the start position.

use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::result::Checked;
use super::tested::{Conditions, EngineUnderTest};
use crate::referee::limits::STALL_UNTIMED;
use crate::referee::play::obeys_limit;
use crate::referee::thinking::think;
use crate::rules::{Game, Side};

/// It plays each side in turn against random moves. Its time is not judged.
pub(super) fn whole_games(tested: &mut EngineUnderTest) -> Checked {
    let Conditions { rules, games, stall, time_for_games, seed, .. } = tested.conditions;
    let time_a_game = time_for_games.map(|time| time / 2);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let games = if time_a_game.is_some() { 2 } else { games as usize };
    let mut moves = 0;
    for side in Side::BOTH.into_iter().cycle().take(games) {
        tested.attempt(|engine| {
            let go = if obeys_limit(engine, "depth") { "go depth 2" } else { "go movetime 100" };
            let (mut game, start) = (Game::start(rules), Instant::now());
            while let Some(mut next) = game.position().random_move(&mut rng)
                && time_a_game.is_none_or(|time| start.elapsed() < time)
            {
                if game.position().mover() == side {
                    next = think(engine, &game, go, stall.max(STALL_UNTIMED), drop)?.played?;
                    moves += 1;
                }
                game.push(next);
            }
            Ok(())
        })?;
        tested.restart();
    }
    Ok(format!("{moves} moves in games from the start, the only kind that it plays"))
}
