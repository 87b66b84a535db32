//! Answering one position or work unit after another, with one solver.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::flags::Args;
use super::interrupt::Interrupt;
use super::progress::ProgressDisplay;
use super::report::SolveReport;
use crate::cli::work_unit::UnitLine;
use crate::rules::{Game, Position, Rules};
use crate::search::Request;
use crate::solver::certificate::CertificateFile;
use crate::solver::{Goal, Provision, Solver, Value};

pub(super) struct Answerer<'a> {
    args: &'a Args,
    solver: Solver,
    pub interrupt: Interrupt,
    /// A position has had `--certificate` to itself.
    is_certificate_taken: bool,
    /// The certificate that is yet to be written, with its position and margin.
    due: Option<(CertificateFile, Position, i32)>,
    /// The answers that a limit cut short.
    pub unsolved: u64,
}

impl<'a> Answerer<'a> {
    pub(super) fn new(args: &'a Args) -> anyhow::Result<Answerer<'a>> {
        let mut solver = Solver::default();
        solver.set_table_path(args.tables.as_deref())?;
        let interrupt = Interrupt::listen();
        Ok(Answerer {
            args,
            solver,
            interrupt,
            is_certificate_taken: false,
            due: None,
            unsolved: 0,
        })
    }

    pub(super) fn solve(&mut self, game: Game) -> anyhow::Result<SolveReport> {
        let (position, &Args { all_moves, outcome, .. }) = (*game.position(), self.args);
        ensure!(!self.is_certificate_taken, "--certificate is for one position alone");
        let file = self.args.certificate.as_deref();
        let file = file.map(|path| CertificateFile::reserve(path, &position)).transpose()?;
        self.is_certificate_taken = file.is_some();
        self.provide(&position)?;
        let request = self.request(game).with_lines(if all_moves { usize::MAX } else { 1 });
        let goal = if outcome { Goal::Outcome } else { Goal::Margin };
        let display = ProgressDisplay::start();
        let solved = self.solver.solve(&request, goal, &mut |now| display.update(now))?;
        match solved.value {
            Value::Margin(margin) => self.due = file.map(|file| (file, position, margin)),
            Value::Outcome(_) => {}
            Value::Bounds(_) => self.unsolved += 1,
        }
        Ok(SolveReport::of_solve(&position, &solved, goal, all_moves))
    }

    pub(super) fn solve_unit(
        &mut self,
        line: UnitLine,
        rules: Rules,
    ) -> anyhow::Result<SolveReport> {
        ensure!(self.args.certificate.is_none(), "a work unit has no certificate");
        let position = *line.path(rules)?.last().expect("a path has its root");
        self.provide(&position)?;
        let (request, target) = (self.request(position), line.unit.target.into());
        let display = ProgressDisplay::start();
        let (bounds, stats) =
            self.solver.decide(&request, target, &mut |now| display.update(now))?;
        self.unsolved += u64::from(bounds[0] < target && bounds[1] >= target);
        let report = SolveReport::bounds(&position, bounds).with_unit(line.unit);
        Ok(report.with_work(stats.nodes, stats.elapsed))
    }

    /// Writes the certificate, if one is due. It comes after the answer, which need not wait for it.
    pub(super) fn certify(&mut self) -> anyhow::Result<()> {
        let Some((file, position, margin)) = self.due.take() else { return Ok(()) };
        let (request, display) = (self.request(position), ProgressDisplay::start());
        let bytes = self.solver.certify(&request, margin, &mut |now| display.update(now))?;
        Ok(file.write(&bytes.context("the certificate was stopped before it was whole")?)?)
    }

    fn request(&self, game: impl Into<Game>) -> Request {
        let mut request = Request::new(game)
            .with_threads(self.args.threads.count())
            .with_stop(&self.interrupt.stop);
        request.limits.nodes = self.args.nodes;
        request.limits.movetime = self.args.movetime.map(Duration::from_millis);
        request
    }

    fn provide(&mut self, position: &Position) -> anyhow::Result<()> {
        let Args { memory, threads, journal, .. } = self.args;
        let mib = memory.map(|mib| mib as usize);
        let provision = Provision { mib, threads: threads.count(), journal: journal.as_deref() };
        if let restored @ 1.. = self.solver.provide(position, provision)? {
            let _ = writeln!(io::stderr(), "going on from {restored} proofs in the journal");
        }
        Ok(())
    }
}
