use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rules::{Game, Position, samples};
use crate::search::Bound;

/// The mover's final margin, with nothing remembered. `None` if that takes too many positions.
fn minimax(game: &Game, budget: &mut u32) -> Option<i32> {
    let position = game.position();
    *budget = budget.checked_sub(1)?;
    if position.is_over() {
        return Some(position.margin(position.mover()));
    }
    position
        .choices()
        .try_fold(i32::MIN, |best, choice| Some(best.max(-minimax(&game.after(choice), budget)?)))
}

#[test]
fn what_is_proven_holds_for_the_game_as_played() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(9);
    let mut searcher = Searcher::new();
    searcher.set_hash(1).unwrap();
    let (mut checked, mut changed_by_history) = (0, 0);
    for _ in 0..1200 {
        let seeds = rng.random_range(2..=4);
        let rows = samples::scattered(samples::rules("oware"), 6, seeds, &mut rng).to_string();
        let fen = rows.replace(" 0 0 ", &format!(" {} 23 ", 25 - seeds));
        let Ok(mut game) = Position::from_fen(&fen, samples::rules("oware")).map(Game::new) else {
            continue;
        };
        for _ in 0..rng.random_range(0..60) {
            game.position().random_move(&mut rng).into_iter().for_each(|next| game.push(next));
        }
        let position = *game.position();
        let value = |game: &Game| minimax(game, &mut 3000);
        let Some(margin) = value(&game).filter(|_| !position.is_over()) else { continue };
        assert_eq!(searcher.solve(game.clone()).unwrap().margin, margin, "{fen} to {position}");
        let line = searcher
            .search(Request::new(game.clone()).with_nodes(100_000))
            .unwrap()
            .lines
            .remove(0);
        assert_eq!(
            (line.bound, line.centiseeds),
            (Bound::Proven, 100 * margin),
            "{fen} to {position}"
        );
        checked += 1;
        changed_by_history += u32::from(value(&Game::new(position)).is_some_and(|it| it != margin));
    }
    assert!(checked > 30 && changed_by_history > 0, "{checked}, {changed_by_history}");
}

#[test]
fn a_search_sees_a_repetition_of_the_game_so_far() {
    let mut game = Game::new(samples::position("oware", "0,0,0,0,0,1/0,0,0,0,0,1 24 22 s"));
    "6 6 1 1 2 2 3 3 4 4".split(' ').for_each(|next| game.play(next.parse().unwrap()).unwrap());
    let line =
        Searcher::new().search(Request::new(game.clone()).with_depth(2)).unwrap().lines.remove(0);
    assert_eq!((line.centiseeds, line.moves.len()), (200, 2));
}
