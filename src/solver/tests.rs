//! The solver against the plain rules, on boards of every size that a position may have.

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rules::{Position, Rules, samples};
use crate::search::Request;

/// Null-window minimax by the plain rules, which gives up after so many nodes.
struct Reference {
    known: HashMap<(Position, i32), bool>,
    nodes_left: u32,
}

impl Reference {
    fn reaches(&mut self, position: &Position, target: i32, ply: u32) -> Option<bool> {
        let [least, most] = position.possible_margins();
        if least >= target || most < target {
            return Some(least >= target);
        } else if let Some(&known) = self.known.get(&(*position, target)) {
            return Some(known);
        }
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| ply < 200)?;
        let mut reaches = false;
        for after in position.choices().map(|choice| position.after(choice)) {
            reaches = reaches
                || match after.mover() == position.mover() {
                    true => self.reaches(&after, target, ply + 1)?,
                    false => !self.reaches(&after, 1 - target, ply + 1)?,
                };
        }
        self.known.insert((*position, target), reaches);
        Some(reaches)
    }
}

/// A few seeds anywhere and a heap of any size, which keeps many proofs short.
fn heaped(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Position {
    let width = if rng.random() { rng.random_range(1..=6) } else { rng.random_range(1..=16) };
    let few = samples::scattered(rules, width, rng.random_range(2..=12), rng);
    let room = rules.definition().seed_limit - 12;
    let (heap, fen) = (rng.random_range(0..=room), few.to_string());
    let (pits, rest) = fen.split_once(' ').unwrap();
    let mut pits: Vec<_> = pits.split([',', '/']).map(String::from).collect();
    let last = few.width() * (1 + few.mover().index()) - 1;
    let pit = if rng.random_bool(0.7) { last } else { rng.random_range(0..pits.len()) };
    pits[pit] = heap.to_string();
    let rows: Vec<_> = pits.chunks(few.width()).map(|row| row.join(",")).collect();
    Position::from_fen(&format!("{} {rest}", rows.join("/")), rules).unwrap()
}

#[test]
fn every_proven_bound_holds_on_boards_of_every_size() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(11);
    let (mut solver, mut checked, mut beyond_a_byte) = (Solver::default(), 0, 0);
    solver.set_hash(1).unwrap();
    solver.set_table_memory(0);
    for rules in samples::GAMES.map(samples::rules) {
        for _ in 0..150 {
            let position = heaped(rules, &mut rng);
            let [least, most] = position.possible_margins();
            // Near either end a proof is short enough for the reference.
            let step = rng.random_range(0..=14).min(most - least);
            let target = if rng.random_bool(0.8) { most - step } else { least + step };
            let request = Request::new(position).with_nodes(1500);
            let ([at_least, at_most], _) = solver.decide(&request, target, &mut |_| ()).unwrap();
            let mut reference = Reference { known: HashMap::new(), nodes_left: 1500 };
            let claims = [(at_least, true, at_least > least), (at_most + 1, false, at_most < most)];
            for (target, claim, is_new) in claims {
                if let Some(truth) = reference.reaches(&position, target, 0).filter(|_| is_new) {
                    assert_eq!(claim, truth, "{position} under {rules:?}: {target}");
                    checked += 1;
                    beyond_a_byte += u32::from(position.seeds_in_play() > 255);
                }
            }
        }
    }
    assert!(checked > 400 && beyond_a_byte > 200, "{checked}, {beyond_a_byte}");
}

#[test]
fn a_heap_of_more_than_a_byte_is_solved_rightly() {
    let solve = |fen, goal| {
        let request = Request::new(samples::position("kalah", fen));
        Solver::default().solve(&request, goal, &mut |_| ()).unwrap().value
    };
    let win = Value::Outcome(std::cmp::Ordering::Greater);
    assert_eq!(solve("0,3,3,0,260/0,0,1,0,2 0 266 s", Goal::Outcome), win);
    let request = Request::new(samples::position("kalah", "0,3,3,0,300/0,0,1,0,2"));
    let ([at_least, _], _) = Solver::default().decide(&request, 307, &mut |_| ()).unwrap();
    assert_eq!(at_least, 307);
}
