//! Answering one position or work unit after another, with one solver.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::flags::Args;
use super::interrupt::Interrupt;
use super::progress::ProgressDisplay;
use super::report::SolveReport;
use crate::cli::work_unit::UnitLine;
use crate::files::is_same_file;
use crate::rules::{Game, Position, Rules};
use crate::search::Request;
use crate::solver::certificate::{Certificate, CertificateFile, check_certifiable};
use crate::solver::{Goal, Provision, Solver, Value};

pub(super) struct Answerer<'a> {
    args: &'a Args,
    solver: Solver,
    pub interrupt: Interrupt,
    /// A position has had `--certificate` to itself.
    is_certificate_taken: bool,
    /// The certificate that is yet to be written, with its position and bounds.
    due: Option<(CertificateFile, Position, [i32; 2])>,
    /// The answers that a limit cut short.
    pub unsolved: u64,
}

impl<'a> Answerer<'a> {
    pub(super) fn new(args: &'a Args) -> anyhow::Result<Answerer<'a>> {
        if let Some((journal, certificate)) = args.journal.as_ref().zip(args.certificate.as_ref()) {
            ensure!(!is_same_file(journal, certificate), "the certificate needs a file of its own");
        }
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
        self.unsolved += u64::from(matches!(solved.value, Value::Bounds(_)));
        let bounds = match solved.value {
            Value::Margin(margin) => [margin; 2],
            Value::Outcome(Ordering::Less) => [i32::MIN, -1],
            Value::Outcome(Ordering::Equal) => [0, 0],
            Value::Outcome(Ordering::Greater) => [1, i32::MAX],
            Value::Bounds(bounds) => bounds,
        };
        self.due = file.map(|file| (file, position, bounds));
        Ok(SolveReport::of_solve(&position, &solved, goal, all_moves))
    }

    pub(super) fn solve_unit(
        &mut self,
        line: UnitLine,
        rules: Rules,
    ) -> anyhow::Result<SolveReport> {
        ensure!(
            self.args.certificate.is_none(),
            "a work unit carries its certificate in its answer: see `sower split --certify`"
        );
        let path = line.path(rules)?;
        let (root, position) = (path[0], path[path.len() - 1]);
        if line.unit.certify {
            check_certifiable(&root)?;
        }
        self.provide(&position)?;
        let (request, target) = (self.request(position), line.unit.target.into());
        let display = ProgressDisplay::start();
        let (mut bounds, stats) =
            self.solver.decide(&request, target, &mut |now| display.update(now))?;
        drop(display);
        let is_open = |[at_least, at_most]: [i32; 2]| at_least < target && at_most >= target;
        let (mut certificate, decided) = (None, Instant::now());
        if line.unit.certify && !is_open(bounds) {
            // A closer bound than was asked for would only have a longer proof.
            let asked =
                if bounds[0] >= target { [target, i32::MAX] } else { [i32::MIN, target - 1] };
            certificate = self.certificate(&root, position, asked)?;
            bounds = certificate.as_ref().map_or(position.possible_margins(), Certificate::bounds);
        }
        self.unsolved += u64::from(is_open(bounds));
        let report = SolveReport::bounds(&position, bounds).with_unit(line.unit, certificate);
        Ok(report.with_work(stats.nodes, stats.elapsed + decided.elapsed()))
    }

    /// Writes the certificate, if one is due. It comes after the answer, which need not wait for it.
    pub(super) fn certify(&mut self) -> anyhow::Result<()> {
        let Some((file, position, bounds)) = self.due.take() else { return Ok(()) };
        let certificate = match self.interrupt.stop.is_stopped() {
            true => None,
            false => self.certificate(&position, position, bounds)?,
        };
        Ok(file.write(&certificate.context("no certificate is written after a signal")?)?)
    }

    /// `None` after a signal. No budget applies, since half a certificate proves nothing.
    fn certificate(
        &mut self,
        root: &Position,
        position: Position,
        bounds: [i32; 2],
    ) -> anyhow::Result<Option<Certificate>> {
        let (mut request, display) = (self.request(position), ProgressDisplay::start());
        (request.limits.nodes, request.limits.movetime) = (None, None);
        Ok(self.solver.certify(&request, root, bounds, &mut |now| display.update(now))?)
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
