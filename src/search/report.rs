//! Turning what a search knows into lines for its caller.

use std::time::Duration;

use super::root::Standing;
use super::solver::Candidate;
use super::watch::Watch;
use super::{Bound, Line, Verdict};
use crate::eval::centiseeds;
use crate::rules::{Move, Position};

/// How far a search has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub depth: u32,
    pub seldepth: u32,
    pub hashfull: u32,
}

pub(super) struct Reporter<'a> {
    watch: &'a Watch<'a>,
    sink: &'a mut dyn FnMut(Line),
    /// How many ranks the caller wants.
    lines: usize,
    reach: Reach,
    /// The last line of rank 1.
    leader: Option<Line>,
    /// The bounds that have been told, so that each is told once.
    told: [Option<i32>; 2],
}

impl<'a> Reporter<'a> {
    pub(super) fn new(watch: &'a Watch<'a>, lines: usize, sink: &'a mut dyn FnMut(Line)) -> Self {
        Reporter {
            watch,
            sink,
            lines: lines.max(1),
            reach: Reach::default(),
            leader: None,
            told: [None; 2],
        }
    }

    pub(super) fn estimates(&mut self, standings: &[Standing], reach: Reach) {
        self.reach = reach;
        for (rank, standing) in (1..).zip(standings.iter().take(self.lines)) {
            self.send(rank, centiseeds(standing.value), Bound::Estimate, &standing.moves);
        }
    }

    /// Ranks that are final: exact margins, or bounds that fix the outcome.
    pub(super) fn settled(&mut self, candidates: &[Candidate], hashfull: u32) {
        self.reach.hashfull = hashfull;
        for (rank, Candidate { at_least, at_most, moves, .. }) in (1..).zip(candidates) {
            let (margin, bound) = match (*at_least, *at_most) {
                (least, most) if least == most => (least, Bound::Proven),
                (least, _) if least > 0 => (least, Bound::Lower),
                (_, most) => (most, Bound::Upper),
            };
            self.reach.seldepth = self.reach.seldepth.max(moves.len() as u32);
            self.reach.depth = self.reach.depth.max(moves.len() as u32);
            self.send(rank, 100 * margin, bound, moves);
        }
    }

    /// Tells any new bound on the position's value.
    pub(super) fn bounds(&mut self, position: &Position, candidates: &[Candidate], hashfull: u32) {
        self.reach.hashfull = hashfull;
        let (stored, seeds) = (position.margin(position.mover()), position.seeds_in_play() as i32);
        let [told_least, told_most] = self.told;
        if let Some(best) = candidates.iter().rev().max_by_key(|candidate| candidate.at_least)
            && best.at_least > told_least.unwrap_or(stored - seeds)
        {
            self.told[0] = Some(best.at_least);
            self.send(1, 100 * best.at_least, Bound::Lower, &best.moves);
        }
        if let Some(most) = candidates.iter().map(|candidate| candidate.at_most).max()
            && most < told_most.unwrap_or(stored + seeds)
            && let Some(leader) = self.leader.take()
        {
            self.told[1] = Some(most);
            self.send(1, 100 * most, Bound::Upper, &leader.moves[..1]);
        }
    }

    /// Repeats the leading line with the latest totals, if nothing has been said for `silence`.
    pub(super) fn pulse(&mut self, silence: Duration, hashfull: u32) {
        self.reach.hashfull = hashfull;
        if let Some(line) =
            self.leader.take_if(|line| self.watch.elapsed() >= line.elapsed + silence)
        {
            self.send(1, line.centiseeds, line.bound, &line.moves);
        }
    }

    pub(super) fn verdict(&self) -> Verdict {
        let moves = self.leader.as_ref().map_or(&[][..], |line| &line.moves);
        Verdict { best: moves.first().copied(), ponder: moves.get(1).copied() }
    }

    fn send(&mut self, rank: usize, centiseeds: i32, bound: Bound, moves: &[Move]) {
        let Reach { depth, seldepth, hashfull } = self.reach;
        let line = Line {
            depth,
            seldepth: seldepth.max(depth),
            rank,
            centiseeds,
            bound,
            nodes: self.watch.nodes(),
            hashfull,
            table_hits: self.watch.table_hits(),
            elapsed: self.watch.elapsed(),
            moves: moves.to_vec(),
        };
        if rank == 1 {
            self.leader = Some(line.clone());
        }
        (self.sink)(line);
    }
}
