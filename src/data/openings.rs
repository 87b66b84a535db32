//! The referee's random openings, filtered by the engine's score.

use anyhow::Result;

use super::workers::{WorkerEngine, Workers};
use crate::engine::Request;
use crate::referee::openings::Source;
use crate::rules::Game;

/// Candidates in a row that are not balanced, after which there are taken to be no more.
const FRUITLESS_CANDIDATES: usize = 2000;
const CANDIDATES_A_THREAD: usize = 16;
/// A first search with this share of the nodes drops what is so many centiseeds past the margin.
const FIRST_SHARE: u64 = 16;
const FIRST_ALLOWANCE: i32 = 150;

/// Gives `keep` up to `count` openings that are within `margin` centiseeds of level.
///
/// Returns how many that was, and the least margin that any candidate had.
pub(crate) fn balanced_openings(
    source: &mut impl Source,
    (count, margin, nodes): (usize, i32, u64),
    workers: &Workers,
    mut keep: impl FnMut(&Game) -> Result<()>,
) -> Result<(usize, i32)> {
    let judge = |engine: &mut WorkerEngine, opening: Game| {
        let mut lead = |nodes| {
            engine.searcher.clear();
            let found = engine.searcher.search(Request::new(*opening.position()).with_nodes(nodes));
            found.map(|found| found.lines.first().map_or(i32::MAX, |line| line.centiseeds.abs()))
        };
        let rough = lead(nodes / FIRST_SHARE)?;
        Ok((if rough > margin + FIRST_ALLOWANCE { rough } else { lead(nodes)? }, opening))
    };
    let (mut kept, mut least, mut fruitless) = (0, i32::MAX, 0);
    loop {
        let batch = std::iter::from_fn(|| source.next_opening());
        let batch: Vec<_> = batch.take(CANDIDATES_A_THREAD * workers.threads()).collect();
        if batch.is_empty() {
            return Ok((kept, least));
        }
        for (lead, opening) in workers.map(batch, judge)? {
            (least, fruitless) = (least.min(lead), fruitless + 1);
            if lead <= margin {
                keep(&opening)?;
                (kept, fruitless) = (kept + 1, 0);
            }
            if kept == count || fruitless == FRUITLESS_CANDIDATES {
                return Ok((kept, least));
            }
        }
    }
}
