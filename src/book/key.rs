//! A book's view of a position: its board as a number, and margins as scores.
//!
//! Neither the stores nor the mover's colour change what is left to win, so one entry serves every
//! position with the same two rows.

use crate::rules::{GameId, Phase, Position};
use crate::tables::rank::{MAX_SEEDS, Ranker, compositions_up_to};

/// How many boards have at most so many seeds, if they can all be numbered.
pub(super) fn boards(game_id: GameId, seeds: u32) -> Option<u64> {
    let count = (seeds <= MAX_SEEDS).then(|| compositions_up_to(2 * game_id.width(), seeds));
    count.filter(|&count| count < u64::MAX)
}

/// The board's rank among all boards, with the mover's row first. Only ordinary play has one.
pub(super) fn key(position: &Position) -> Option<u64> {
    boards(GameId::of(position), position.seeds_in_play())?;
    let rows = [position.mover(), !position.mover()].map(|side| position.row(side));
    let over = |ranker: Ranker, row: &[u16]| ranker.over(row.len(), |pit| row[pit].into());
    (position.phase() == Phase::Play).then(|| rows.into_iter().fold(Ranker::default(), over).rank())
}

/// The position of a key below [`boards`], with South to move and empty stores.
#[cfg(feature = "cli")]
pub(super) fn position(game_id: GameId, mut key: u64) -> Option<Position> {
    let mut totals = vec![0; 2 * game_id.width() + 1];
    for pits in (1..totals.len()).rev() {
        let total = (0..MAX_SEEDS).take_while(|&it| compositions_up_to(pits, it) <= key).count();
        key -= total.checked_sub(1).map_or(0, |fewer| compositions_up_to(pits, fewer as u32));
        totals[pits] = total;
    }
    let seeds: Vec<_> = totals.windows(2).map(|pair| (pair[1] - pair[0]).to_string()).collect();
    let rows: Vec<_> = seeds.chunks(game_id.width()).map(|row| row.join(",")).collect();
    Position::from_fen(&format!("{} 0 0 s", rows.join("/")), game_id.rules()).ok()
}

/// The mover's final margin, if they take `score` of the seeds in play.
pub(super) fn margin(position: &Position, score: u8) -> i32 {
    position.margin(position.mover()) + 2 * i32::from(score) - position.seeds_in_play() as i32
}

/// The least score that gives `margin`.
#[cfg(feature = "cli")]
pub(super) fn score(position: &Position, margin: i32) -> u8 {
    crate::solver::threshold_for(position, margin).clamp(0, u8::MAX.into()) as u8
}
