//! One `go` or `advice` as the session sees it, from its first `info` to its closing line.

use std::sync::Arc;

use super::options::parse_level;
use super::output::Output;
use super::state::State;
use super::worker::{Ending, Event, Job};
use super::{Failure, reason};
use crate::protocol::command::Go;
use crate::protocol::{self, Info, Reply, Score};
use crate::rules::{Phase, Position};
use crate::search::{Bound, Control, Level, Limits, Line, MAX_DEPTH, Verdict};

/// A job for the worker, and how to word its events.
pub(super) struct Plan {
    pub job: Job,
    pub wording: Wording,
}

pub(super) enum Wording {
    Go { names_ponder_move: bool },
    Advice { position: Position, level: Level, weighed: Vec<Line> },
    Perft,
}

impl Plan {
    pub(super) fn go(state: &State, go: &Go) -> Result<Plan, String> {
        let wording = Wording::Go { names_ponder_move: state.options.ponder };
        Ok(Plan { job: Job::Search(Box::new(state.request(go)?)), wording })
    }

    pub(super) fn advice(state: &State, level: Option<&str>, go: &Go) -> Result<Plan, String> {
        let level = level.map(parse_level).transpose()?;
        let mut request = state.request(go)?;
        request.level = level.unwrap_or(request.level);
        request.lines = request.position.choices().count().max(1);
        let wording = Wording::Advice {
            position: request.position,
            level: request.level,
            weighed: Vec::new(),
        };
        Ok(Plan { job: Job::Search(Box::new(request)), wording })
    }

    pub(super) fn perft(state: &State, depth: u32) -> Result<Plan, String> {
        let position = state.position()?;
        if position.phase() == Phase::Setup {
            Err("Kiothi's setup has too many moves to list, expected a position in play".into())
        } else if depth > MAX_DEPTH {
            Err(format!("the perft is too deep, expected a depth of at most {MAX_DEPTH}"))
        } else {
            Ok(Plan { job: Job::Perft(position, depth), wording: Wording::Perft })
        }
    }
}

/// A search that has not had its closing line yet.
pub(super) struct Running {
    line: usize,
    pub control: Arc<Control>,
    limits: Limits,
    wording: Wording,
    /// Kept here until it is due, so that the worker can sleep.
    ending: Option<Ending>,
}

impl Running {
    pub(super) fn new(line: usize, control: Arc<Control>, job: &Job, wording: Wording) -> Running {
        let limits = match job {
            Job::Search(request) => request.limits,
            Job::Perft(..) => Limits::default(),
        };
        Running { line, control, limits, wording, ending: None }
    }

    /// Whether only a `stop` or a `ponderhit` can close it.
    pub(super) fn is_unbounded(&self) -> bool {
        let ponders = self.limits.ponder && self.control.ponder_hit_at().is_none();
        (self.limits.infinite || ponders) && !self.control.is_stopped()
    }

    /// Bounded advice gives each move one line, at its end. Unbounded advice shows its progress.
    fn shows_progress(&self) -> bool {
        !matches!(self.wording, Wording::Advice { .. })
            || self.limits.infinite
            || self.limits.ponder
    }

    pub(super) fn observe(&mut self, event: Event, output: &mut Output) -> Result<(), Failure> {
        match event {
            Event::Line(line) => {
                if self.shows_progress() {
                    output.send(info(&line, line.rank))?;
                }
                if let Wording::Advice { weighed, .. } = &mut self.wording {
                    weighed.retain(|older| older.moves[0].pit() != line.moves[0].pit());
                    weighed.insert((line.rank - 1).min(weighed.len()), line);
                }
            }
            Event::PerftMove(first, count) => output.send(Reply::PerftMove(first, count))?,
            Event::Finished(ending) => self.ending = Some(ending),
        }
        Ok(())
    }

    /// Writes the closing line if it is due, and tells whether it was.
    pub(super) fn close_if_due(&mut self, output: &mut Output) -> Result<bool, Failure> {
        let held = self.is_unbounded();
        let verdict = match self.ending.take_if(|_| !held) {
            None => return Ok(false),
            Some(Ending::Perft(nodes)) => {
                return output.send(Reply::PerftNodes(nodes)).map(|()| true);
            }
            Some(Ending::Search(Ok(verdict))) => verdict,
            Some(Ending::Search(Err(cause))) => {
                output.error(self.line, &cause)?;
                Verdict::default()
            }
        };
        if let Wording::Advice { position, level, weighed } = &self.wording {
            if let Some(advised) = verdict.best {
                if !self.shows_progress() {
                    (1..)
                        .zip(weighed)
                        .try_for_each(|(rank, line)| output.send(info(line, rank)))?;
                }
                let reason = reason::explain(position, advised, weighed, *level);
                output
                    .send(Reply::InfoString(format!("reason {}: {}", reason.tag, reason.words)))?;
            }
            output.send(Reply::Advice(verdict.best))?;
        } else {
            let names_it = matches!(self.wording, Wording::Go { names_ponder_move: true });
            let ponder = verdict.ponder.filter(|_| names_it);
            output.send(Reply::BestMove { best: verdict.best, ponder })?;
        }
        Ok(true)
    }
}

fn info(line: &Line, rank: usize) -> Reply {
    let bound = match line.bound {
        Bound::Estimate => protocol::Bound::Estimate,
        Bound::Lower => protocol::Bound::Lower,
        Bound::Upper => protocol::Bound::Upper,
        Bound::Proven => protocol::Bound::Proven,
    };
    Reply::Info(Info {
        depth: Some(line.depth),
        seldepth: Some(line.seldepth),
        multipv: Some(rank as u32),
        score: Some(Score { centiseeds: line.centiseeds, bound }),
        nodes: Some(line.nodes),
        nps: Some((u128::from(line.nodes) * 1_000_000 / line.elapsed.as_micros().max(1)) as u64),
        hashfull: Some(line.hashfull),
        tbhits: Some(line.table_hits),
        time: Some(line.elapsed.as_millis() as u64),
        pv: line.moves.clone(),
    })
}
