//! `go solve`: each question on all threads, with the endgame table growing as far as it pays.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;

use super::answer::Answer;
use super::journal::Journal;
use super::node::{Records, Solver};
use super::proofs::Proofs;
use super::ranking::{Candidate, Oracle};
use crate::eval::effort::Judges;
use crate::eval::{Cpu, Evaluator};
use crate::rules::GameId;
use crate::rules::Position;
use crate::rules::fast::Game;
use crate::search::SettingError;
use crate::search::alpha_beta::{AlphaBeta, Tools};
use crate::search::crowd::Crowd;
use crate::search::hash::Hash;
use crate::search::report::Reporter;
use crate::search::stock::Stock;
use crate::search::watch::{Halted, Meter, Watch};
use crate::tables::Crew;

/// A question this small is answered before threads could start.
const QUICK_NODES: u64 = 2000;
/// A question that may take this long is worth huge pages.
const LONG_NODES: u64 = 1 << 19;
/// What a node is taken to cost, to set searching against building. A fixed figure keeps the
/// solve the same on every machine.
const NODE_COST: Duration = Duration::from_nanos(300);
const STACK_BYTES: usize = 64 << 20;
const STACK_BYTES_PER_PLY: usize = 2048;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

pub(in crate::search) struct Campaign<'a, 'r, G> {
    pub game: &'a G,
    pub root: Position,
    pub evaluator: Evaluator<'a>,
    pub judges: Option<Judges<'a>>,
    pub hash: &'a Hash,
    pub proofs: &'a Proofs,
    pub journal: Option<&'a Journal>,
    pub stock: &'a mut Stock,
    pub watch: &'a Watch<'a>,
    pub threads: usize,
    pub reporter: &'a mut Reporter<'r>,
    pub progress: Progress,
}

/// What a campaign has learned about its own course.
#[derive(Default)]
pub(in crate::search) struct Progress {
    table_is_final: bool,
    /// Why it cannot go on.
    pub failure: Option<SettingError>,
}

impl<G: Game> Oracle for Campaign<'_, '_, G> {
    fn takes(&mut self, position: &Position, need: u32) -> Result<(u32, usize), Halted> {
        let board = self.game.board(position);
        let never = AtomicBool::new(false);
        let mut attempt =
            self.solver(Records::alone(self.proofs), &never, QUICK_NODES).answer(&board, need);
        while attempt.is_err() {
            self.go_on()?;
            match self.nodes_before_growth() {
                0 => self.grow(),
                budget => {
                    let before = self.watch.nodes();
                    attempt = self.together(&board, need, budget.max(QUICK_NODES));
                    self.stock.nodes_since_growth += self.watch.nodes() - before;
                }
            }
        }
        attempt.map(|answer| (answer.take, answer.pit.into()))
    }

    fn narrowed(&mut self, rank: usize, candidates: &[Candidate]) {
        if rank == 0 {
            self.reporter.bounds(&self.root, candidates, self.proofs.permille());
        }
    }

    fn go_on(&mut self) -> Result<(), Halted> {
        if let Some(Err(error)) = self.journal.map(|journal| journal.check(GameId::of(&self.root)))
        {
            self.progress.failure = Some(error.into());
        }
        if self.progress.failure.is_some() || self.watch.is_expired() {
            Err(Halted)
        } else {
            Ok(())
        }
    }
}

impl<G: Game> Campaign<'_, '_, G> {
    fn solver<'s>(
        &'s self,
        records: Records<'s>,
        dismissed: &'s AtomicBool,
        budget: u64,
    ) -> Solver<'s, G> {
        let Campaign { game, evaluator, judges, hash, .. } = *self;
        let table = self.stock.largest(GameId::of(&self.root));
        let tools = Tools { game, evaluator, judges, table, hash };
        solver(tools, records, Meter::new(self.watch, dismissed), budget)
    }

    /// How long to search before the next layer is worth building. A layer takes about a third off
    /// the search. Searching is soon cut short while the table is small for the position, because
    /// that work is largely done again.
    fn nodes_before_growth(&mut self) -> u64 {
        let game_id = GameId::of(&self.root);
        let (seeds, next) = (self.root.seeds_in_play(), self.stock.largest(game_id).layers());
        let cost = self.stock.growth_cost(game_id, self.threads);
        let Some(cost) = cost.filter(|_| !self.progress.table_is_final && next <= seeds) else {
            return u64::MAX;
        };
        let nodes = (cost.as_nanos() / NODE_COST.as_nanos()) as u64;
        // What pays on six pits: 20 seeds for a position of 48, and 27 for one of 60.
        let surely_pays = 12 * (next + 8) <= 7 * seeds;
        let nodes = if surely_pays { nodes / 16 } else { nodes * 4 };
        nodes.saturating_sub(self.stock.nodes_since_growth)
    }

    fn grow(&mut self) {
        let watch = self.watch;
        let crew =
            Crew { threads: self.threads, cpu: Cpu::best(), stopped: &|| watch.is_expired() };
        let game_id = GameId::of(&self.root);
        let grown = self.stock.grow(game_id, crew);
        log::info!(
            "{} layers after {:?} and {} nodes: {grown:?}",
            self.stock.largest(game_id).layers(),
            watch.elapsed(),
            watch.nodes()
        );
        self.progress.table_is_final = grown.is_err();
        self.reporter.pulse(PROGRESS_INTERVAL, self.proofs.permille());
    }

    /// Puts one question to every thread, and takes the first answer.
    fn together(&mut self, board: &G::Board, need: u32, budget: u64) -> Result<Answer, Halted> {
        let Campaign { game, evaluator, judges, hash, proofs, journal, watch, threads, .. } = *self;
        let game_id = GameId::of(&self.root);
        let tools = Tools { game, evaluator, judges, table: self.stock.largest(game_id), hash };
        let (crowd, dismissed) = ((threads > 1).then(Crowd::new), AtomicBool::new(false));
        let records = Records {
            proofs,
            crowd: crowd.as_ref(),
            journal,
            max_ply: STACK_BYTES / STACK_BYTES_PER_PLY,
        };
        if budget >= LONG_NODES {
            proofs.prefer_huge_pages();
        }
        let (sender, results) = crossbeam_channel::unbounded();
        let (outcome, failure) = std::thread::scope(|scope| {
            for _ in 0..threads {
                let (sender, meter) = (sender.clone(), Meter::new(watch, &dismissed));
                let work = move || {
                    let mut solver = solver(tools, records, meter, budget.div_ceil(threads as u64));
                    let answer = solver.answer(board, need);
                    let _ =
                        sender.send((answer, solver.overflowed.then_some(SettingError::TooDeep)));
                };
                if let Err(error) =
                    std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
                {
                    log::warn!("a solver thread did not start: {error}");
                }
            }
            drop(sender);
            let first = loop {
                match results.recv_timeout(PROGRESS_INTERVAL) {
                    Ok(result) => break result,
                    Err(RecvTimeoutError::Disconnected) => {
                        break (Err(Halted), Some(SettingError::NoThread));
                    }
                    Err(RecvTimeoutError::Timeout)
                        if journal.is_some_and(|j| j.check(game_id).is_err()) =>
                    {
                        break (Err(Halted), None);
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        self.reporter.pulse(Duration::ZERO, proofs.permille())
                    }
                }
            };
            dismissed.store(true, Relaxed);
            first
        });
        self.progress.failure = failure;
        outcome
    }
}

fn solver<'a, G: Game>(
    tools: Tools<'a, G>,
    records: Records<'a>,
    mut meter: Meter<'a>,
    budget: u64,
) -> Solver<'a, G> {
    meter.set_budget(budget);
    Solver::new(AlphaBeta::new(tools, meter), records)
}
