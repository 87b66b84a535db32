//! Turning scores into lines for the caller of a search.

use std::time::Duration;

use super::control::SearchControl;
use super::request::Request;
use super::result::{Bound, PvLine, SearchResult};
use super::root::RootScore;
use super::wdl::wdl;
use crate::eval::{SEED, centiseeds};
use crate::rules::{Move, Position};

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SearchStats {
    pub depth: u32,
    pub seldepth: u32,
    pub hashfull: u32,
    pub nodes: u64,
    pub table_hits: u64,
    pub elapsed: Duration,
}

impl SearchStats {
    /// With the totals as they are now.
    pub(crate) fn with_totals(self, control: &SearchControl) -> SearchStats {
        let (nodes, table_hits) = (control.nodes(), control.table_hits());
        SearchStats { nodes, table_hits, elapsed: control.elapsed(), ..self }
    }
}

pub(crate) struct Reporter<'a> {
    sink: &'a mut dyn FnMut(&PvLine),
    /// How many ranks the caller wants.
    lines: usize,
    position: Position,
    /// What the next line will say.
    pub stats: SearchStats,
    /// What a weaker level has added to the score of each rank. The WDL leaves it out.
    pub noise: Vec<i32>,
    /// Estimates from a shallower search than this would replace better ones, and are dropped.
    pub least_depth: u32,
    /// The last line of each rank.
    pub result: SearchResult,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(request: &Request, sink: &'a mut dyn FnMut(&PvLine)) -> Self {
        let (stats, noise, least_depth, result) = Default::default();
        let (lines, position) = (request.lines, *request.position());
        Reporter { sink, lines, position, stats, noise, least_depth, result }
    }

    pub(crate) fn estimates(&mut self, scores: &[RootScore], stats: SearchStats) {
        if stats.depth < self.least_depth {
            return;
        }
        self.stats = stats;
        // A level's noise, or a network's error, can pass what there is to win.
        let [least, most] = self.position.possible_margins().map(|margin| margin * SEED);
        for (rank, score) in (1..).zip(scores.iter().take(self.lines)) {
            let value = score.value.clamp(least, most);
            self.send(rank, centiseeds(value), Bound::Estimate, &score.moves);
        }
    }

    /// A move's exact margin. Its depth is at least the length of its line.
    pub(crate) fn proven(&mut self, rank: usize, margin: i32, moves: &[Move]) {
        self.stats.depth = self.stats.depth.max(moves.len() as u32);
        self.send(rank, 100 * margin, Bound::Proven, moves);
    }

    pub(crate) fn send(&mut self, rank: usize, centiseeds: i32, bound: Bound, moves: &[Move]) {
        let SearchStats { depth, seldepth, hashfull, nodes, table_hits, elapsed } = self.stats;
        let noise = self.noise.get(rank - 1).map_or(0, |&noise| crate::eval::centiseeds(noise));
        let line = PvLine {
            depth,
            seldepth: seldepth.max(depth),
            rank,
            centiseeds,
            bound,
            wdl: match self.position.is_won_by(moves[0]) {
                true => [1000, 0, 0],
                false => wdl(&self.position, centiseeds - noise, bound, nodes),
            },
            nodes,
            hashfull,
            table_hits,
            elapsed,
            moves: moves.to_vec(),
        };
        (self.sink)(&line);
        self.result.lines.truncate(rank - 1);
        self.result.lines.push(line);
    }
}
