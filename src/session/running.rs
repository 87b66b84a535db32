//! One `go` or `advice` as the session sees it, from its first `info` to its closing line.

use super::action::ActionQueue;
use super::task::Completion;
use crate::coach::Advice;
use crate::engine::{PvLine, SearchResult, StopToken};
use crate::protocol::{Info, NO_PROOF, Reply, Score};
use crate::rules::{Move, Position};
use crate::search::{Bound, Limits};

/// The command behind a search, which decides how its events are written.
#[derive(Default)]
pub(super) enum Origin {
    Go {
        position: Position,
        names_ponder_move: bool,
    },
    Advice(Advice),
    #[default]
    Perft,
}

/// A search that has not had its closing line yet.
#[derive(Default)]
pub(super) struct Running {
    pub line: usize,
    pub stop: StopToken,
    pub limits: Limits,
    pub origin: Origin,
    pub show_wdl: bool,
    /// Whether the level promises a proven move, so that the lack of one must be said.
    pub perfect: bool,
    /// Held back while the search is unbounded, so that the task's thread need not wait.
    pub completion: Option<Completion>,
}

impl Running {
    /// Whether only a `stop` or a `ponderhit` can close it.
    pub(super) fn is_unbounded(&self) -> bool {
        let ponders = self.limits.ponder && self.stop.ponder_hit_at().is_none();
        (self.limits.infinite || ponders) && !self.stop.is_stopped()
    }

    /// Bounded advice gives each move one line, at its end. Unbounded advice shows its progress.
    fn shows_progress(&self) -> bool {
        !matches!(self.origin, Origin::Advice(_)) || self.limits.infinite || self.limits.ponder
    }

    pub(super) fn observe(&mut self, line: PvLine, output: &mut ActionQueue) {
        if self.shows_progress() {
            output.send(info(&line, line.rank, self.show_wdl));
        }
        if let Origin::Advice(advice) = &mut self.origin {
            advice.update(line);
        }
    }

    /// Writes the closing line if it is due, and tells whether it was.
    pub(super) fn close_if_due(&mut self, output: &mut ActionQueue) -> bool {
        let held = self.is_unbounded();
        match self.completion.take_if(|_| !held) {
            None => return false,
            Some(Completion::Perft(nodes)) => output.send(Reply::PerftNodes(nodes)),
            Some(Completion::Search(result)) => {
                let result = result.inspect_err(|cause| output.error(self.line, cause));
                self.close(&result.unwrap_or_default(), output);
            }
        }
        true
    }

    /// The opponent's expected reply. After an extra turn there is none: the next move is our own.
    fn ponder_move(&self, result: &SearchResult) -> Option<Move> {
        let Origin::Go { position, names_ponder_move: true } = &self.origin else { return None };
        let [best, reply, ..] = result.lines.first()?.moves[..] else { return None };
        (position.after(best).mover() != position.mover()).then_some(reply)
    }

    fn close(&self, result: &SearchResult, output: &mut ActionQueue) {
        let best = result.best_move();
        if self.perfect && result.lines.first().is_some_and(|it| it.bound == Bound::Estimate) {
            output.send(Reply::InfoString(NO_PROOF.into()));
        }
        let Origin::Advice(advice) = &self.origin else {
            return output.send(Reply::BestMove { best, ponder: self.ponder_move(result) });
        };
        if let Some(advised) = best {
            if !self.shows_progress() {
                (1..)
                    .zip(advice.lines())
                    .for_each(|(rank, line)| output.send(info(line, rank, self.show_wdl)));
            }
            let reason = advice.reason(advised);
            output.send(Reply::InfoString(format!("reason {}: {}", reason.tag, reason.words)));
        }
        output.send(Reply::Advice(best));
    }
}

fn info(line: &PvLine, rank: usize, show_wdl: bool) -> Reply {
    Reply::Info(Info {
        depth: Some(line.depth),
        seldepth: Some(line.seldepth),
        multipv: Some(rank as u32),
        score: Some(Score { centiseeds: line.centiseeds, bound: line.bound }),
        wdl: show_wdl.then_some(line.wdl),
        nodes: Some(line.nodes),
        nps: Some((u128::from(line.nodes) * 1_000_000 / line.elapsed.as_micros().max(1)) as u64),
        hashfull: Some(line.hashfull),
        tbhits: Some(line.table_hits),
        time: Some(line.elapsed.as_millis() as u64),
        pv: line.moves.clone(),
        mate: None,
    })
}
