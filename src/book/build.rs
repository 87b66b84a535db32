//! Making a book with the solver: every move's value, in the positions where that saves the most.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::time::Duration;

use anyhow::{Context, Result};

use super::contents::Contents;
use super::key::key;
use super::workshop::Workshop;
use crate::rules::{Move, Position};
use crate::search::Request;
use crate::solver::{
    BatchSolver, Goal, MoveBounds, Progress, Provision, SharedTable, Solver, default_solving_mib,
    expected_nodes,
};

/// Positions are chosen this many at a time, whatever the threads, so that a build repeats.
pub(super) const ROUND: usize = 256;
/// A thread's hash has one part in so many of the memory, up to the second number of MiB.
const HASH_SHARE: (usize, usize) = (32, 256);
/// The time that the shared table may take, for each node that its positions would cost without it.
const TABLE_WORTH: f32 = 5e-9;
/// The odds given to a position that only the pie rule leads to.
const PIE_ODDS: f32 = 0.05;

pub(crate) struct BuildSettings<'a> {
    /// The most positions to give every move's value in.
    pub positions: usize,
    /// A position whose proof takes fewer nodes is left to the solver.
    pub cost: u64,
    /// Whether to add South's strategy for the start's value.
    pub strategy: bool,
    /// Its memory is for the tables, and its journal for the proofs that take longest.
    pub provision: Provision<'a>,
}

/// How far a build has got.
pub(crate) enum Stage<'a> {
    /// One large proof is under way.
    Proving(&'a Progress),
    /// There are new entries, and so many positions are known to be waiting.
    Grown(&'a Contents, usize),
}

pub(crate) struct BookBuilder<'a> {
    pub contents: Contents,
    /// In ordinary play.
    pub start: Position,
    pub settings: BuildSettings<'a>,
    /// An error from it ends the build.
    pub observe: &'a mut dyn FnMut(Stage) -> Result<()>,
}

/// A position that the book could have next.
struct Candidate {
    position: Position,
    /// The probability that a game comes here.
    odds: f32,
}

impl<'a> BookBuilder<'a> {
    /// Adds what the settings ask for and the contents lack.
    pub(crate) fn run(&mut self) -> Result<()> {
        // The start and the strategy need all threads on one proof, and its table is then freed.
        let mut solver = Solver::default();
        if self.contents.margins(&self.start).is_none() {
            self.solve_start(&mut solver)?;
        }
        if self.settings.strategy {
            self.add_strategy(&mut solver)?;
        }
        drop(solver);
        self.add_values()
    }

    pub(super) fn provide(&self, solver: &mut Solver) -> Result<()> {
        solver.provide(&self.start, self.settings.provision)?;
        Ok(())
    }

    pub(super) fn request(&self, position: Position) -> Request {
        Request::new(position).with_threads(self.settings.provision.threads)
    }

    fn solve_start(&mut self, solver: &mut Solver) -> Result<()> {
        self.provide(solver)?;
        let request = self.request(self.start).with_lines(usize::MAX);
        let mut progress = |now: &Progress| drop((self.observe)(Stage::Proving(now)));
        let solved = solver.solve(&request, Goal::Margin, &mut progress)?;
        let exact =
            |it: &MoveBounds| (it.at_least == it.at_most).then_some((it.moves[0], it.at_least));
        let margins: Option<Vec<_>> = solved.moves.iter().map(exact).collect();
        self.contents.set_margins(&self.start, &margins.context("the start was not solved")?);
        (self.observe)(Stage::Grown(&self.contents, 0))
    }

    /// Takes positions by the time that they save, which is their proof's cost times their odds.
    fn add_values(&mut self) -> Result<()> {
        let mut queue = Queue { cost: self.settings.cost as f32, ..Queue::default() };
        let (mut round, mut taken) = (vec![Candidate { position: self.start, odds: 1.0 }], 1);
        // Under the pie rule a first move earns no extra turn.
        let first_moves = self.start.choices().map(|choice| self.start.after(choice));
        for extra_turn in first_moves.filter(|next| next.mover() == self.start.mover()) {
            queue.add(extra_turn.with_turn_passed(), PIE_ODDS);
        }
        let mut workshop = None;
        while !round.is_empty() {
            let positions = round.iter().map(|candidate| candidate.position);
            let new: Vec<_> = positions.filter(|it| self.contents.margins(it).is_none()).collect();
            if !new.is_empty() {
                let workshop = workshop.get_or_insert_with(|| self.values_workshop());
                let solve = |solver: &mut BatchSolver, table: &SharedTable, position: &Position| {
                    solver.solve(table, *position, u64::MAX).context("a position was not solved")
                };
                for (position, margins) in new.iter().zip(workshop.map(&new, solve)?) {
                    self.contents.set_margins(position, &margins);
                }
                let waiting = queue.heap.len().min(self.settings.positions - taken);
                (self.observe)(Stage::Grown(&self.contents, waiting))?;
            }
            for candidate in &round {
                queue.follow(
                    candidate,
                    &self.contents.margins(&candidate.position).unwrap_or_default(),
                );
            }
            // A small book's first rounds are short, so that a better position can still get in.
            round = queue.take(ROUND.min(taken).min(self.settings.positions.saturating_sub(taken)));
            taken += round.len();
        }
        Ok(())
    }

    fn values_workshop(&self) -> Workshop {
        let Provision { mib, threads, .. } = self.settings.provision;
        let mib = mib.unwrap_or_else(default_solving_mib);
        let nodes = expected_nodes(&self.start, usize::MAX).unwrap_or_default();
        // Most of a book's positions are much smaller than its start.
        let hash_mib = ((nodes / 2e5) as usize)
            .clamp(1, HASH_SHARE.1)
            .min(mib / HASH_SHARE.0 / threads)
            .max(1);
        let seconds = nodes * self.settings.positions as f32 * TABLE_WORTH;
        let work = Duration::try_from_secs_f32(seconds).unwrap_or(Duration::MAX);
        Workshop::new(&self.start, work, mib.saturating_sub(hash_mib * threads), hash_mib, threads)
    }
}

#[derive(Default)]
struct Queue {
    cost: f32,
    /// By what each saves, whose bits are in the order of its values, and then the oldest first.
    heap: BinaryHeap<(u32, Reverse<usize>)>,
    candidates: Vec<Option<Box<Candidate>>>,
    seen: HashSet<u64>,
}

impl Queue {
    /// Adds the positions after each move. People play a move more often the fewer seeds it loses.
    fn follow(&mut self, from: &Candidate, margins: &[(Move, i32)]) {
        let best = margins.iter().map(|&(_, margin)| margin).max().unwrap_or(0);
        let weight = |margin: i32| 1.0 / (4 + (best - margin).min(12)) as f32;
        let total: f32 = margins.iter().map(|&(_, margin)| weight(margin)).sum();
        for &(choice, margin) in margins {
            self.add(from.position.after(choice), from.odds * weight(margin) / total);
        }
    }

    fn add(&mut self, position: Position, odds: f32) {
        let nodes = expected_nodes(&position, usize::MAX).filter(|&nodes| nodes >= self.cost);
        if let Some((nodes, key)) = nodes.zip(key(&position))
            && self.seen.insert(key)
        {
            self.heap.push(((nodes * odds).to_bits(), Reverse(self.candidates.len())));
            self.candidates.push(Some(Box::new(Candidate { position, odds })));
        }
    }

    fn take(&mut self, count: usize) -> Vec<Candidate> {
        let next = || Some(*self.candidates[self.heap.pop()?.1.0].take()?);
        std::iter::from_fn(next).take(count).collect()
    }
}
