//! The line that follows a turn.

use super::analyst::{Analyst, Search};
use crate::rules::{Game, Move};

/// Lengthens a perfect line from `game` until the game ends or no proof comes.
pub(crate) async fn perfect_line<A: Analyst>(
    analyst: &mut A,
    game: &Game,
    mut line: Vec<Move>,
) -> Result<Vec<Move>, A::Error> {
    let play = |game: Game, moves: &[Move]| moves.iter().fold(game, |game, &it| game.after(it));
    let mut end = play(game.clone(), &line);
    while !end.position().is_over() {
        let lines = analyst.search(&end, Search::ProveBest).await?;
        let Some(best) = lines.first().filter(|best| best.score.proven) else { break };
        end = play(end, &best.moves);
        line.extend(&best.moves);
    }
    Ok(line)
}

/// Parts a legal line from `game` wherever the other side comes to move.
pub(crate) fn by_turns(game: &Game, line: &[Move]) -> Vec<Vec<Move>> {
    let (mut game, mut mover, mut turns) = (game.clone(), None, Vec::<Vec<Move>>::new());
    for &played in line {
        let side = Some(game.position().mover());
        match turns.last_mut() {
            Some(turn) if side == mover => turn.push(played),
            _ => turns.push(vec![played]),
        }
        (mover, game) = (side, game.after(played));
    }
    turns
}
