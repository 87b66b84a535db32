//! The solver against the plain rules, on boards of every size that a position may have.

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::oracle::Oracle;
use super::*;
use crate::rules::{Position, Rules, samples, with_game};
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

/// The bounds from testing the margins around `target`, on one thread with one cache.
fn after_several_tests(solver: &mut Solver, request: &Request, target: i32) -> [i32; 2] {
    let [mut at_least, mut at_most] = request.position().possible_margins();
    let work = |job: job::Job, _: &mut _| {
        with_game!(request.position(), |game| {
            let mut search = job.proof_search(job.context(game, Default::default()), &job::ALONE);
            for target in [4, -4, 2, -2, 0].map(|step| target + step) {
                match search.reaches(&request.game, target).map(|bound| bound.margin) {
                    Ok(margin) if margin >= target => at_least = at_least.max(margin),
                    Ok(margin) => at_most = at_most.min(margin),
                    Err(_) => break,
                }
            }
        });
        Ok(())
    };
    solver.run(request, work).unwrap();
    [at_least, at_most]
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
            let (decided, _) = solver.decide(&request, target, &mut |_| ()).unwrap();
            // One search that tests several margins meets its own earlier proofs.
            let [at_least, at_most] = match rng.random() {
                true => decided,
                false => after_several_tests(&mut solver, &request, target),
            };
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
    for (fen, margin) in [("0,3,3,0,260/0,0,1,0,2 0 266 s", 1), ("0,3,3,0,300/0,0,1,0,2", 307)] {
        let request = Request::new(samples::position("kalah", fen));
        let ([at_least, _], _) = Solver::default().decide(&request, margin, &mut |_| ()).unwrap();
        assert_eq!(at_least, margin);
    }
}
