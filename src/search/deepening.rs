//! Iterative deepening, with helper threads and with proofs tried along the way.

use std::sync::atomic::AtomicBool;

use super::alpha_beta::{AlphaBeta, Tools};
use super::helpers::Helpers;
use super::parameters::TUNED;
use super::prover::{FREE_PROOF_NODES, Prover};
use super::report::{Reach, Reporter};
use super::root::{ListedRoot, Root, Standing};
use super::setup::SetupRoot;
use super::solver::{Proofs, Ranking};
use super::stride::Stride;
use super::watch::{Meter, Watch};
use crate::eval::Evaluator;
use crate::rules::fast::Game;
use crate::rules::{Move, Phase, Position};

/// One playing search.
pub(super) struct Deepening<'a, G> {
    pub tools: Tools<'a, G>,
    pub watch: &'a Watch<'a>,
    /// `None` if nothing is to be proven.
    pub proofs: Option<&'a Proofs>,
    pub position: Position,
    pub choices: &'a [Move],
    pub lines: usize,
    pub max_depth: u32,
    /// Whether no depth was asked for, so that the search goes on to a proof when none is left.
    pub open_ended: bool,
    /// No new depth starts after this many nodes.
    pub enough_nodes: u64,
    /// Whether to visit every depth and look no further than it, as the lower levels do.
    pub plain: bool,
    pub threads: usize,
    /// Seeds the search of Kiothi's setup.
    pub seed: u64,
}

/// How a playing search ended.
pub(super) enum Conclusion {
    Estimated(Vec<Standing>, Reach),
    Proven(Ranking),
}

impl<G: Game> Deepening<'_, G> {
    /// Searches, telling `reporter` of each depth but the last.
    pub(super) fn run(&self, reporter: Option<&mut Reporter>) -> Conclusion {
        let (never, helpers) =
            (AtomicBool::new(false), Helpers::new(self.threads.saturating_sub(1)));
        let mut search = AlphaBeta::new(self.tools, Meter::new(self.watch, &never));
        if self.position.phase() == Phase::Setup {
            let mut root = SetupRoot::new(&search, self.position, self.choices, self.seed);
            return self.lead(&mut root, search, Stride::new(1), &helpers, reporter);
        }
        let mut root = ListedRoot::new(&search, self.position, self.choices, self.lines);
        search.crowd = helpers.crowd.as_ref();
        let learned = matches!(self.tools.evaluator, Evaluator::Network(..));
        if learned && !self.plain && !self.position.rules().definition().has_relays {
            search.extra_turn_depth = TUNED.extra_turn_depth;
        }
        // Whoever asks for a depth expects to hear of each one on the way.
        let skips = self.open_ended && !self.plain;
        let stride = Stride::new(if skips { TUNED.longest_stride as u32 } else { 1 });
        std::thread::scope(|scope| {
            helpers.start(scope, &search, self.watch, &root, self.max_depth);
            let conclusion = self.lead(&mut root, search, stride, &helpers, reporter);
            helpers.dismiss();
            conclusion
        })
    }

    fn lead(
        &self,
        root: &mut dyn Root<G>,
        mut search: AlphaBeta<G>,
        mut stride: Stride,
        helpers: &Helpers,
        mut reporter: Option<&mut Reporter>,
    ) -> Conclusion {
        let never = AtomicBool::new(false);
        let mut prover = self
            .proofs
            .map(|proofs| Prover::new(self.tools, Meter::new(self.watch, &never), proofs));
        let (mut standings, mut reach, mut settled) = (root.standings(), Reach::default(), 0);
        while reach.depth < self.max_depth {
            let depth = stride.next_depth(search.meter.nodes).min(self.max_depth);
            helpers.call(depth);
            let (leader, nodes_before) = (standings[0].moves[0], search.meter.nodes);
            search.leaves = Default::default();
            let finished = root.deepen(&mut search, depth).is_ok();
            search.meter.flush();
            standings = root.standings();
            settled =
                if standings[0].moves[0] == leader { settled + depth - reach.depth } else { 0 };
            reach = Reach {
                depth: if finished { depth } else { reach.depth },
                seldepth: search.deepest_ply as u32,
                hashfull: self.tools.hash.permille(),
            };
            if let Some(prover) = &mut prover {
                let nodes = search.meter.nodes - nodes_before;
                // Where most lines reach an exact end, a proof is near. Past the last depth it is all that is left.
                let budget = match finished {
                    true if depth == self.max_depth && self.open_ended => u64::MAX,
                    true if search.leaves.exact * 16
                        >= search.leaves.guessed * TUNED.proof_exact_leaves as u64 =>
                    {
                        FREE_PROOF_NODES + nodes * TUNED.proof_nodes as u64 / 16
                    }
                    _ => 0,
                };
                if let Some(ranking) = prover.prove(self.position, &standings, self.lines, budget) {
                    return Conclusion::Proven(ranking);
                }
                if self.lines == 1 {
                    prover.secure_win(&self.position, &mut standings, nodes);
                }
            }
            if !finished || depth == self.max_depth || !self.wants_depth(settled) {
                break;
            }
            if let Some(reporter) = &mut reporter {
                reporter.estimates(&standings, reach);
            }
        }
        Conclusion::Estimated(standings, reach)
    }

    fn wants_depth(&self, settled: u32) -> bool {
        let forced = self.choices.len() == 1 && self.position.phase() != Phase::Setup;
        let in_time = self.watch.on_clock().is_none_or(|(allowance, spent)| {
            allowance.permits_depth(if forced { spent * 16 } else { spent }, settled)
        });
        in_time && self.watch.nodes() < self.enough_nodes
    }
}
