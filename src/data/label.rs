//! What each move of a position is worth.

use anyhow::Result;

use super::sample::GameSample;
use super::workers::{WorkerEngine, Workers};
use crate::engine::{Request, SharedTable};
use crate::protocol::Bound;
use crate::rules::Move;

/// The positions of a game that one thread labels together. Kiothi's games have hundreds.
const RUN_LENGTH: usize = 64;
/// After so many in a row, a run's earlier and harder positions are not given to the solver.
const FAILED_PROOFS: u32 = 3;

/// The work for each position.
pub(crate) struct LabelBudget {
    /// The solver's table and nodes, if it is to try first.
    pub proof: Option<(SharedTable, u64)>,
    /// For an estimate.
    pub nodes: u64,
}

pub(super) struct MoveLabel {
    pub played: Move,
    /// The mover's final margin, at 100 a seed.
    pub centiseeds: i32,
    pub proven: bool,
}

pub(crate) struct Labelled {
    pub(super) sample: GameSample,
    pub(super) moves: Vec<MoveLabel>,
}

impl Labelled {
    pub(crate) fn is_proven(&self) -> bool {
        self.moves.len() == self.sample.position.choices().count()
            && self.moves.iter().all(|label| label.proven)
    }
}

impl LabelBudget {
    /// Labels the samples of some games, and keeps their order.
    ///
    /// `go_on` is called before each position. Those for which it returns false are left out.
    pub(crate) fn label(
        &self,
        games: &[Vec<GameSample>],
        workers: &Workers,
        go_on: impl Fn() -> bool + Sync,
    ) -> Result<Vec<Labelled>> {
        let runs = games.iter().flat_map(|samples| samples.chunks(RUN_LENGTH)).collect();
        let labelled = workers.map(runs, |engine, run| self.label_run(run, engine, &go_on))?;
        Ok(labelled.into_iter().flatten().collect())
    }

    /// From the last position back, since the proof of each holds much of the one before.
    fn label_run(
        &self,
        run: &[GameSample],
        engine: &mut WorkerEngine,
        go_on: impl Fn() -> bool,
    ) -> Result<Vec<Labelled>> {
        engine.solver.clear();
        engine.searcher.clear();
        let (mut labelled, mut failures) = (Vec::new(), 0);
        for &sample in run.iter().rev().take_while(|_| go_on()) {
            let proof = self.proof.as_ref().filter(|_| failures < FAILED_PROOFS);
            let exact = proof
                .and_then(|(table, nodes)| engine.solver.solve(table, sample.position, *nodes));
            failures = if exact.is_some() { 0 } else { failures + 1 };
            let moves = if let Some(exact) = exact {
                let label =
                    |(played, margin)| MoveLabel { played, centiseeds: 100 * margin, proven: true };
                exact.into_iter().map(label).collect()
            } else {
                let request = Request::new(sample.position).with_lines(usize::MAX);
                let lines = engine.searcher.search(request.with_nodes(self.nodes))?.lines;
                let labels = lines.iter().map(|line| MoveLabel {
                    played: line.moves[0],
                    centiseeds: line.centiseeds,
                    proven: line.bound == Bound::Proven,
                });
                labels.collect()
            };
            labelled.push(Labelled { sample, moves });
        }
        labelled.reverse();
        Ok(labelled)
    }
}
