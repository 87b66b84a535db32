//! The explorer against a plain enumeration of turns, with every end solved on its own.

use std::collections::HashMap;
use std::convert::Infallible;

use futures_util::FutureExt;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::traps::WEAK_LEVELS;
use super::*;
use crate::coach::teaching::lead_after;
use crate::coach::{MoveScore, Outlook};
use crate::engine::{Request, Searcher};
use crate::rules::samples::position;
use crate::rules::{Game, Move, Position, Rules, Side, Variant};
use crate::search::Level;

/// Proves so many searches, and then calls its scores estimates. Its lines have one move.
struct Solving {
    searcher: Searcher,
    proofs_left: usize,
    margins: HashMap<Position, i32>,
}

impl Analyst for Solving {
    type Error = Infallible;

    async fn search(&mut self, game: &Game, _: Search) -> Result<Vec<ScoredLine>, Infallible> {
        let proven = self.proofs_left > 0;
        self.proofs_left = self.proofs_left.saturating_sub(1);
        let line = |choice| {
            let centiseeds = 100 * self.margin(&game.after(choice), game.position().mover());
            ScoredLine { score: MoveScore { centiseeds, proven }, moves: vec![choice] }
        };
        let mut lines: Vec<_> = game.position().choices().map(line).collect();
        lines.sort_by_key(|line| -line.score.centiseeds);
        Ok(lines)
    }
}

impl Solving {
    fn new(proofs_left: usize) -> Solving {
        Solving { searcher: Searcher::new(), proofs_left, margins: HashMap::new() }
    }

    fn margin(&mut self, game: &Game, side: Side) -> i32 {
        let position = game.position();
        if position.is_over() {
            return position.margin(side);
        }
        let solve = || self.searcher.solve(*position).unwrap().margin;
        *self.margins.entry(*position).or_insert_with(solve)
            * if position.mover() == side { 1 } else { -1 }
    }

    fn list(&mut self, game: &Game, most: usize) -> Vec<ListedTurn> {
        done(list_turns(self, game, most))
    }
}

fn done<T>(work: impl Future<Output = Result<T, Infallible>>) -> T {
    work.now_or_never().unwrap().unwrap()
}

/// The game after each whole turn.
fn ends(game: &Game) -> Vec<Game> {
    let ends_of = |choice| match game.after(choice) {
        end if end.position().is_over() || end.position().mover() != game.position().mover() => {
            vec![end]
        }
        begun => ends(&begun),
    };
    game.position().choices().flat_map(ends_of).collect()
}

fn samples() -> Vec<Game> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let small = |variant| Rules::new(variant).with_pits(4).unwrap().with_seeds(2).unwrap();
    let kalah = small(Variant::Kalah);
    let mut games = Vec::new();
    for rules in [kalah, kalah, kalah.with_pie_rule(true), small(Variant::Avalanche)] {
        let mut position = Position::start(rules);
        while let Some(played) = position.random_move(&mut rng) {
            games.push(Game::new(position));
            position = position.after(played);
        }
    }
    games
}

fn text(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_turn_has_its_value_its_replies_and_a_perfect_line() {
    let (mut solving, mut mixed) = (Solving::new(usize::MAX), 0);
    for game in samples() {
        let (mover, turns) = (game.position().mover(), solving.list(&game, usize::MAX));
        let mut listed: Vec<_> = turns.iter().map(|turn| text(&turn.moves)).collect();
        let mut expected: Vec<_> = ends(&game).iter().map(|end| text(&end.moves())).collect();
        listed.sort();
        expected.sort();
        assert_eq!(listed, expected, "{game}");
        assert!(turns.is_sorted_by_key(|turn| -turn.score.centiseeds));
        for turn in turns {
            let margin = solving.margin(&turn.after, mover);
            assert_eq!((turn.is_whole, turn.score.centiseeds), (true, 100 * margin));

            let line = done(perfect_line(&mut solving, &turn.after, turn.line.clone()));
            let end = line.iter().fold(turn.after.clone(), |game, &played| game.after(played));
            assert_eq!((end.position().is_over(), end.position().margin(mover)), (true, margin));

            let signs: Vec<_> =
                ends(&turn.after).iter().map(|end| solving.margin(end, mover).signum()).collect();
            let [win, draw, loss] =
                [-1, 0, 1].map(|sign| signs.iter().filter(|&&it| it == sign).count() as u32);
            let replies = done(count_replies(&mut solving, &turn.after, turn.outcome().unwrap()));
            assert_eq!(replies, (!signs.is_empty()).then_some(Replies { win, draw, loss }));
            mixed += usize::from(win > 0 && loss > 0);
        }
    }
    assert!(mixed > 10, "{mixed}");
}

#[test]
fn a_short_list_covers_each_turn_once() {
    let (mut solving, mut cut) = (Solving::new(usize::MAX), 0);
    for game in samples() {
        let turns = solving.list(&game, 5);
        assert!(turns.len() <= 5);
        for end in ends(&game) {
            let begins = turns.iter().filter(|turn| end.moves().starts_with(&turn.moves));
            assert_eq!(begins.count(), 1, "{end}");
        }
        cut += turns.iter().filter(|turn| !turn.is_whole).count();
    }
    assert!(cut > 0);
}

#[test]
fn a_proof_is_not_given_up_for_estimates_and_an_estimate_claims_nothing() {
    let game = Game::new(position("kalah", "2,2,2,2/2,2,2,2"));
    let turns = Solving::new(1).list(&game, USUAL_TURNS);
    let begun: Vec<_> = turns.iter().filter(|it| !it.is_whole).map(|it| text(&it.moves)).collect();
    assert_eq!((turns.len(), begun), (4, vec!["3".to_owned()]));
    assert!(turns.iter().all(|turn| turn.score.proven));

    let guessing = &mut Solving::new(0);
    let turns = guessing.list(&game, USUAL_TURNS);
    assert_eq!(turns.len(), ends(&game).len());
    assert!(turns.iter().all(|turn| turn.outcome().is_none() && turn.traps().is_empty()));
    assert_eq!(done(count_replies(guessing, &turns[0].after, Outlook::Draw)), None);
    assert_eq!(done(perfect_line(guessing, &game, Vec::new())), []);
}

#[test]
fn a_trap_gives_up_the_outcome_and_its_level_falls_for_it() {
    let (mut solving, mut found) = (Solving::new(usize::MAX), 0);
    for game in samples() {
        let turns = solving.list(&game, usize::MAX);
        for turn in &turns {
            for level in turn.traps() {
                assert!(turn.outcome() < turns[0].outcome(), "{}", turn.after);
                let mut plays = |seed| {
                    turn.after.turns().all(|(before, played)| {
                        let request = Request::new(before.clone()).with_level(level);
                        let result = solving.searcher.search(request.with_random_seed(seed));
                        result.unwrap().best_move() == Some(*played)
                    })
                };
                assert!((1..=200).any(&mut plays), "{level} never plays {}", turn.after);
                found += 1;
            }
        }
    }
    assert!(found > 3, "{found}");
}

#[test]
fn a_weak_level_sees_what_the_traps_take_it_to_see() {
    const TRIES: i32 = 300;
    let game = Game::new(position("kalah", "3,1,0,4,2,0/2,5,0,1,7,3 9 11 s"));
    let mut searcher = Searcher::new();
    for (level, depth) in WEAK_LEVELS {
        let mut errors = [0; 6];
        for seed in 1..=TRIES as u64 {
            let request = Request::new(game.clone()).with_level(level).with_random_seed(seed);
            for line in searcher.search(request.with_lines(usize::MAX)).unwrap().lines {
                let error = line.centiseeds - 100 * lead_after(&game, line.moves[0], depth);
                errors[line.moves[0].pit().unwrap().index()] += error;
            }
        }
        let tolerance = if level == Level::Foolish { 80 } else { 40 };
        assert!(errors.iter().all(|sum| (sum / TRIES).abs() < tolerance), "{level}: {errors:?}");
    }
}
