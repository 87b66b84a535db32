//! Answering one position or work unit after another, with one searcher.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use super::flags::Args;
use super::interrupt::Interrupt;
use super::progress::SolveProgress;
use super::report::SolveReport;
use crate::cli::work_unit::UnitLine;
use crate::engine::{Activity, Request, Searcher, why_uncertifiable};
use crate::platform::memory_limit;
use crate::rules::{Game, Position, Rules};

const DEFAULT_MEMORY_MIB: u64 = 8192;

pub(super) struct Answerer<'a> {
    args: &'a Args,
    searcher: Searcher,
    pub interrupt: Interrupt,
    /// The most seeds in play that the memory has been laid out for.
    sized_for: Option<u32>,
    /// The position that the certificate is for, with its margin until the file is written.
    certified: Option<(Position, Option<i32>)>,
    /// The answers that a limit cut short.
    pub unsolved: u64,
}

impl<'a> Answerer<'a> {
    pub(super) fn new(args: &'a Args) -> anyhow::Result<Answerer<'a>> {
        let mut searcher = Searcher::new();
        args.certificate.as_deref().map(super::certificate::check_writable).transpose()?;
        searcher.set_table_path(args.tables.as_deref())?;
        let interrupt = Interrupt::listen();
        Ok(Answerer { args, searcher, interrupt, sized_for: None, certified: None, unsolved: 0 })
    }

    pub(super) fn solve(&mut self, game: Game) -> anyhow::Result<SolveReport> {
        let position = *game.position();
        let &Args { all_moves, outcome, .. } = self.args;
        if self.args.certificate.is_some() {
            ensure!(self.certified.is_none(), "--certificate is for one position alone");
            if let Some(cause) = why_uncertifiable(&position) {
                bail!(cause);
            }
            self.certified = Some((position, None));
        }
        self.prepare(&position)?;
        let mut request = self.request(game).with_lines(if all_moves { usize::MAX } else { 1 });
        request.outcome_only = outcome;
        let (started, _progress) = (Instant::now(), self.show_progress());
        let lines = self.searcher.search(request)?.lines;
        let end = self.searcher.status().lock().clone();
        let report = if position.is_over() || matches!(end.activity, Activity::Following) {
            let stored = position.margin(position.mover());
            if let Some((_, margin)) = &mut self.certified {
                *margin = Some(lines.first().map_or(stored, |line| line.centiseeds / 100));
            }
            SolveReport::solved(&position, &lines, all_moves, outcome)
        } else {
            self.unsolved += 1;
            let report =
                SolveReport::bounds(&position, end.bounds().unwrap_or(position.possible_margins()));
            if all_moves { report.with_move_bounds(&end.moves) } else { report }
        };
        Ok(report.with_work(end.nodes, started.elapsed()))
    }

    pub(super) fn solve_unit(&mut self, text: &str, rules: Rules) -> anyhow::Result<SolveReport> {
        ensure!(self.args.certificate.is_none(), "a work unit has no certificate");
        let line: UnitLine = serde_json::from_str(text).context("it is not a whole work unit")?;
        let position = *line.path(rules)?.last().expect("a path has its root");
        self.prepare(&position)?;
        let (started, _progress) = (Instant::now(), self.show_progress());
        let target = line.unit.target.into();
        let bounds = self.searcher.decide(&self.request(position), target)?;
        self.unsolved += u64::from(bounds[0] < target && bounds[1] >= target);
        let nodes = self.searcher.status().lock().nodes;
        let report = SolveReport::bounds(&position, bounds).with_unit(line.unit);
        Ok(report.with_work(nodes, started.elapsed()))
    }

    /// Writes the certificate, if one is due. It comes after the answer, which need not wait for it.
    pub(super) fn certify(&mut self) -> anyhow::Result<()> {
        let due = self.certified.as_mut().and_then(|(at, margin)| Some((*at, margin.take()?)));
        let Some((path, (position, margin))) = self.args.certificate.as_ref().zip(due) else {
            return Ok(());
        };
        let progress = self.show_progress();
        let bytes = self.searcher.certify(&self.request(position), margin)?;
        drop(progress);
        let bytes = bytes.context("the certificate was stopped before it was whole")?;
        super::certificate::write(path, &bytes)
    }

    fn show_progress(&self) -> SolveProgress {
        self.searcher.status().reset();
        SolveProgress::show(self.searcher.status())
    }

    fn request(&self, game: impl Into<Game>) -> Request {
        let mut request = Request::new(game)
            .with_threads(self.args.threads.count())
            .with_stop(&self.interrupt.stop);
        request.limits.solve = true;
        request.limits.nodes = self.args.nodes;
        request.limits.movetime = self.args.movetime.map(Duration::from_millis);
        request
    }

    fn prepare(&mut self, position: &Position) -> anyhow::Result<()> {
        if let Some(misfit) = self.searcher.table_misfit(position) {
            return Err(misfit.into());
        }
        if !position.is_over() {
            self.searcher.check_journal(position)?;
        }
        let seeds = position.seeds_in_play();
        if self.sized_for < Some(seeds) {
            // If what follows fails, the next position must open the journal again.
            self.sized_for = None;
            let mib = self.args.memory.unwrap_or(DEFAULT_MEMORY_MIB.min(memory_limit() >> 21));
            self.searcher.set_solving_memory(mib as usize, position, self.args.threads.count())?;
            if let Some(path) = &self.args.journal {
                let restored = self.searcher.open_journal(path, position)?;
                if restored > 0 {
                    let _ =
                        writeln!(io::stderr(), "going on from {restored} proofs in the journal");
                }
            }
            self.sized_for = Some(seeds);
        }
        Ok(())
    }
}
