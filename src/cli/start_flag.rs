//! The starts behind `--start`.

use crate::engine::Searcher;
use crate::referee::openings::{DealtOpenings, Source};
use crate::rules::{Rules, StartKind};

pub(super) fn dealt_openings(
    rules: Rules,
    kind: StartKind,
    seed: u64,
) -> anyhow::Result<impl Source> {
    let mut searcher = Searcher::for_dealing()?;
    Ok(DealtOpenings::new(kind, seed, move |seed| searcher.deal(rules, kind, seed))?)
}
