//! Turning what a search knows into lines for its caller.

use std::time::Duration;

use super::chances::chances;
use super::limits::SearchLimits;
use super::request::Request;
use super::result::{MoveBounds, PvLine, SearchResult};
use super::root::RootScore;
use crate::eval::{SEED, centiseeds};
use crate::protocol::Bound;
use crate::rules::{Move, Position};

/// How far a search has got.
#[derive(Clone, Copy, Default)]
pub(crate) struct SearchStats {
    pub depth: u32,
    pub seldepth: u32,
    pub hashfull: u32,
}

pub(crate) struct Reporter<'a> {
    limits: &'a SearchLimits<'a>,
    sink: &'a mut dyn FnMut(&PvLine),
    /// How many ranks the caller wants.
    lines: usize,
    position: Position,
    stats: SearchStats,
    /// The last line of each rank.
    latest: Vec<PvLine>,
    /// The bounds that have been told, so that each is told once.
    told: [Option<i32>; 2],
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(
        limits: &'a SearchLimits<'a>,
        request: &Request,
        sink: &'a mut dyn FnMut(&PvLine),
    ) -> Self {
        Reporter {
            limits,
            sink,
            lines: request.lines,
            position: *request.position(),
            stats: SearchStats::default(),
            latest: Vec::new(),
            told: [None; 2],
        }
    }

    pub(crate) fn estimates(&mut self, scores: &[RootScore], stats: SearchStats) {
        self.stats = stats;
        // A level's misjudgement, or a network's, can pass what there is to win.
        let [least, most] = self.position.possible_margins().map(|margin| margin * SEED);
        for (rank, score) in (1..).zip(scores.iter().take(self.lines)) {
            self.send(
                rank,
                centiseeds(score.value.clamp(least, most)),
                Bound::Estimate,
                &score.moves,
            );
        }
    }

    /// Ranks that are final: exact margins, or bounds that fix the outcome.
    pub(crate) fn settled(&mut self, candidates: &[MoveBounds], hashfull: u32) {
        self.stats.hashfull = hashfull;
        for (rank, MoveBounds { at_least, at_most, moves, .. }) in (1..).zip(candidates) {
            let (margin, bound) = match (*at_least, *at_most) {
                (least, most) if least == most => (least, Bound::Proven),
                (least, _) if least > 0 => (least, Bound::Lower),
                (_, most) => (most, Bound::Upper),
            };
            self.stats.seldepth = self.stats.seldepth.max(moves.len() as u32);
            self.stats.depth = self.stats.depth.max(moves.len() as u32);
            self.send(rank, 100 * margin, bound, moves);
        }
    }

    /// Tells any new bound on the position's value.
    pub(crate) fn bounds(&mut self, candidates: &[MoveBounds], hashfull: u32) {
        self.stats.hashfull = hashfull;
        let [least_possible, most_possible] = self.position.possible_margins();
        let [told_least, told_most] = self.told;
        if let Some(best) = candidates.iter().rev().max_by_key(|candidate| candidate.at_least)
            && best.at_least > told_least.unwrap_or(least_possible)
        {
            self.told[0] = Some(best.at_least);
            self.send(1, 100 * best.at_least, Bound::Lower, &best.moves);
        }
        if let Some(most) = candidates.iter().map(|candidate| candidate.at_most).max()
            && most < told_most.unwrap_or(most_possible)
            && let Some(leader) = self.latest.first().cloned()
        {
            self.told[1] = Some(most);
            self.send(1, 100 * most, Bound::Upper, &leader.moves[..1]);
        }
    }

    /// Repeats the leading line with the latest totals, if nothing has been said for `silence`.
    pub(crate) fn heartbeat(&mut self, silence: Duration, hashfull: u32) {
        self.stats.hashfull = hashfull;
        if let Some(line) = self
            .latest
            .first()
            .filter(|line| self.limits.elapsed() >= line.elapsed + silence)
            .cloned()
        {
            self.send(1, line.centiseeds, line.bound, &line.moves);
        }
    }

    pub(crate) fn finish(self) -> SearchResult {
        SearchResult { lines: self.latest }
    }

    fn send(&mut self, rank: usize, centiseeds: i32, bound: Bound, moves: &[Move]) {
        let SearchStats { depth, seldepth, hashfull } = self.stats;
        let line = PvLine {
            depth,
            seldepth: seldepth.max(depth),
            rank,
            centiseeds,
            bound,
            wdl: chances(&self.position, centiseeds, bound, self.limits.nodes()),
            nodes: self.limits.nodes(),
            hashfull,
            table_hits: self.limits.table_hits(),
            elapsed: self.limits.elapsed(),
            moves: moves.to_vec(),
        };
        (self.sink)(&line);
        self.latest.truncate(rank - 1);
        self.latest.push(line);
    }
}
