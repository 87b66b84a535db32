use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rules::with_game;
use crate::rules::{Rules, Side, Variant, samples};

/// Checks every move of the position against the seed-by-seed rules.
fn assert_agrees<G: FastGame>(game: &G, position: &Position) {
    let board = game.board(position);
    let pits: Vec<_> = position.choices().map(|choice| choice.pit().unwrap().index()).collect();
    assert_eq!(G::moves(&board).collect::<Vec<_>>(), pits, "{position}");
    for (choice, pit) in position.choices().zip(pits) {
        let (played, after) = (game.play(&board, pit), position.after(choice));
        let mover = position.mover();
        let owed = G::owed(&played.board);
        assert_eq!(played.again, after.mover() == mover, "{position}: {choice}");
        assert_eq!(game.is_over(&played.board), after.is_over(), "{position}: {choice}");
        let mut gain = played.gain;
        if after.is_over() {
            let (left, take) = (G::totals(&played.board), game.final_score(&played.board));
            gain += if played.again { take } else { left[MINE] + left[THEIRS] - take };
        } else {
            assert_eq!(owed, after.store(!mover) - position.store(!mover), "{position}: {choice}");
            assert!(owed > 0 || played.board == game.board(&after), "{position}: {choice}");
        }
        if owed > 0 && !after.is_over() {
            // The next move collects those seeds, and is otherwise the same as without them.
            for pit in G::moves(&played.board) {
                let plain = game.play(&game.board(&after), pit);
                let expected = Played { gain: plain.gain + owed, ..plain };
                assert_eq!(game.play(&played.board, pit), expected, "{position}: {choice}");
            }
        }
        assert_eq!(gain, after.store(mover) - position.store(mover), "{position}: {choice}");
    }
}

/// Whether a move would end a game of Oware that its fast board plays on.
fn is_near_majority(position: &Position) -> bool {
    let has_majority = |after: Position| Side::BOTH.iter().any(|&side| after.store(side) > 24);
    position.rules().variant() == Variant::Oware
        && position.choices().map(|choice| position.after(choice)).any(has_majority)
}

#[test]
fn fast_boards_agree_with_plain_sowing() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for rules in samples::GAMES.map(samples::rules) {
        for round in 0..6000 {
            let most = [12, 60, 250, 1000][round % 4].min(rules.definition().seed_limit);
            let (width, seeds) = (rng.random_range(1..=16), rng.random_range(1..=most));
            let position = samples::scattered(rules, width, seeds, &mut rng);
            with_game!(&position, |game| assert_agrees(game, &position));
            if rules.definition().fixed_row.is_none() {
                assert_agrees(&Wide::new(rules, width), &position);
            }
        }
    }
}

#[test]
fn the_oware_board_agrees_with_plain_sowing() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..30_000 {
        let seeds = rng.random_range(1..=48);
        let position = samples::scattered(Rules::new(Variant::Oware), 6, seeds, &mut rng);
        if seeds < 25 || !is_near_majority(&position) {
            assert_agrees(&Oware::new(), &position);
        }
    }
}

#[test]
fn the_togyzkumalak_board_agrees_with_plain_sowing() {
    let (mut rng, rules) =
        (Xoshiro256PlusPlus::seed_from_u64(3), samples::rules("togyzkumalak+limit-20"));
    let game = &Togyzkumalak::new(rules);
    for _ in 0..5000 {
        assert_agrees(game, &samples::scattered(rules, 9, rng.random_range(1..=162), &mut rng));
        assert_agrees(game, &samples::togyzkumalak_ending(rng.random_range(2..=80), &mut rng));
    }
    for _ in 0..50 {
        let mut position = Position::start(rules);
        while let Some(chosen) = position.random_move(&mut rng) {
            assert_agrees(game, &position);
            position = position.after(chosen);
        }
    }
}

#[test]
fn fast_boards_agree_on_each_rule_example() {
    for row in samples::rows("moves.tsv") {
        let position = samples::position(&row[0], &row[1]);
        if position.phase() == crate::rules::Phase::Play && !is_near_majority(&position) {
            with_game!(&position, |game| assert_agrees(game, &position));
        }
    }
}

#[test]
fn both_perfts_give_the_known_counts() {
    for row in samples::rows("perft.tsv") {
        let position = crate::rules::Game::new(samples::position(&row[0], &row[1]));
        for (depth, count) in (1..).zip(row[2].split(' ')) {
            let count = count.parse().unwrap();
            assert_eq!(perft(&position, depth, &|| false), Some(count), "{position} at {depth}");
            assert_eq!(position.plain_perft(depth), count, "{position} at {depth}");
        }
    }
}
