//! The games that puzzles are taken from when none are given.

use std::ops::RangeInclusive;

use anyhow::Result;
use rand::{Rng, RngExt};

use crate::data::sample::{SelfPlayGames, SourceGame, game_rng};
use crate::data::workers::WorkerEngine;
use crate::protocol::Level;
use crate::rules::{Game, Position, Rules};

/// The lead at which a side plays only random moves.
const CARELESS_LEAD: f64 = 8.0;
const LEAST_RANDOM_SHARE: f64 = 0.1;
/// The seeds in play in a random ending, and the moves that are played from it.
const ENDING_SEEDS: RangeInclusive<u32> = 4..=7;
const ENDING_MOVES: usize = 8;

pub(super) fn self_play_game(
    rules: Rules,
    seed: u64,
    number: u64,
    engine: &mut WorkerEngine,
) -> Result<SourceGame> {
    match rules.definition().has_repeating_endings() {
        true => ending(rules, seed, number),
        false => close_game(rules, seed, number, engine),
    }
}

/// A whole game. The side that is ahead plays carelessly, so that the outcome is still open when
/// the end is near enough to prove.
fn close_game(
    rules: Rules,
    seed: u64,
    number: u64,
    engine: &mut WorkerEngine,
) -> Result<SourceGame> {
    let players = SelfPlayGames { rules, level: Level::Capable, random_share: 0.0, seed };
    players.game_with(number, engine, |position| {
        let lead = f64::from(position.margin(position.mover()));
        (lead / CARELESS_LEAD).clamp(LEAST_RANDOM_SHARE, 1.0)
    })
}

/// Random moves from a random ending. A game whose positions can repeat is provable only with so
/// few seeds that a whole game hardly ever gets there undecided.
fn ending(rules: Rules, seed: u64, number: u64) -> Result<SourceGame> {
    let mut rng = game_rng(seed, number);
    let (mut game, mut turns) = (Game::new(random_ending(rules, &mut rng)?), Vec::new());
    while turns.len() < ENDING_MOVES
        && let Some(chosen) = game.position().random_move(&mut rng)
    {
        turns.push((*game.position(), chosen));
        game.push(chosen);
    }
    Ok(SourceGame::new(number, turns, None))
}

fn random_ending(rules: Rules, rng: &mut impl Rng) -> Result<Position> {
    let start = Position::start(rules);
    let (width, in_play) = (start.width(), rng.random_range(ENDING_SEEDS));
    let mut rows = [vec![0u32; width], vec![0; width]];
    for _ in 0..in_play {
        // Mostly late in a row, where the race not to run out of seeds is short enough to follow.
        let pit = (0..width / 3).map(|_| rng.random_range(0..width)).max().unwrap_or(0);
        rows[usize::from(rng.random_bool(0.5))][pit] += 1;
    }
    let stored = start.total_seeds() - in_play;
    let south = (stored + rng.random_range(0..=in_play) - in_play / 2) / 2;
    let board = rows.map(|row| Vec::from_iter(row.iter().map(u32::to_string)).join(",")).join("/");
    Ok(Position::from_fen(&format!("{board} {south} {} s", stored - south), rules)?)
}
