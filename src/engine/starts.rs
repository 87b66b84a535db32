//! Other starts: a random deal, or one that is proven to be a draw.

use super::searcher::Searcher;
use crate::rules::{Position, Rules, StartKind};
use crate::search::{Bound, Request};
use crate::solver::SearchError;

const HASH_MIB: usize = 4;
/// The search for a fair start gives up after so many deals, or nodes in all.
const MOST_DEALS: usize = 5000;
const MOST_NODES: u64 = 8_000_000;
/// A deal of more seeds than this is not proven soon enough to try.
const MOST_SEEDS: u32 = 48;
/// Each search of a deal has so many nodes, and must find it within so many centiseeds of level.
const STAGES: [(u64, i32); 3] = [(1000, 300), (20_000, 100), (600_000, 0)];

#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error("{0} has only one start")]
    OneStart(&'static str),
    #[error(
        "no deal was proven a draw: expected fewer pits or seeds. Near Kalah(6,6), another seed may do"
    )]
    NoneFair,
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl Searcher {
    /// A searcher with just enough memory for [`deal`](Searcher::deal).
    pub(crate) fn for_dealing() -> Result<Searcher, SearchError> {
        let mut searcher = Searcher::new();
        // A seed must give the same start whatever the books hold.
        searcher.set_own_book(false);
        searcher.set_hash(HASH_MIB).map(|()| searcher)
    }

    /// The start for this seed, which is the same on every machine.
    pub(crate) fn deal(
        &mut self,
        rules: Rules,
        kind: StartKind,
        seed: u64,
    ) -> Result<Position, StartError> {
        let deals =
            Position::deals(rules, seed).ok_or(StartError::OneStart(rules.definition().title))?;
        let mut nodes = 0;
        for deal in deals.take(MOST_DEALS) {
            if kind == StartKind::Random || self.is_proven_draw(deal, &mut nodes)? {
                return Ok(deal);
            }
        }
        Err(StartError::NoneFair)
    }

    fn is_proven_draw(&mut self, deal: Position, spent: &mut u64) -> Result<bool, SearchError> {
        if deal.seeds_in_play() > MOST_SEEDS || *spent > MOST_NODES {
            return Ok(false);
        }
        self.clear();
        for (nodes, margin) in STAGES {
            let found = self.search(Request::new(deal).with_nodes(nodes))?;
            let best = &found.lines[0];
            *spent += best.nodes;
            if best.bound == Bound::Proven || best.centiseeds.abs() > margin {
                return Ok(best.bound == Bound::Proven && best.centiseeds == 0);
            }
        }
        Ok(false)
    }
}
