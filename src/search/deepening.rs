//! Iterative deepening, with helper threads and with proofs tried along the way.

use std::sync::atomic::AtomicBool;

use super::alpha_beta::{AlphaBeta, LeafCounts};
use super::context::SearchContext;
use super::depth_schedule::DepthSchedule;
use super::helpers::Helpers;
use super::limits::{NodeCounter, SearchLimits};
use super::parameters::TUNED;
use super::report::{Reporter, SearchStats};
use super::request::Request;
use super::result::MoveBounds;
use super::root::{ListedRoot, Root, RootScore};
use super::setup::SetupRoot;
use super::units::MAX_DEPTH;
use crate::eval::Evaluator;
use crate::rules::fast::Game;
use crate::rules::{Move, Phase, Position};

/// The work of the depth that has just been searched.
pub(crate) struct Iteration {
    pub nodes: u64,
    pub leaves: LeafCounts,
    pub finished: bool,
    /// No depth is left, and none was asked for.
    pub exhausted: bool,
}

/// An exact search that takes turns with the depths of a playing one.
pub(crate) trait Prover {
    /// The exact values of the best moves, if they come cheaply enough. Short of that, it may bring
    /// a move that is sure to win to the head of `scores`.
    fn prove(&mut self, scores: &mut [RootScore], iteration: Iteration) -> Option<Vec<MoveBounds>>;
}

/// One playing search.
pub(crate) struct Deepening<'a, G> {
    pub context: SearchContext<'a, G>,
    pub limits: &'a SearchLimits<'a>,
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
pub(crate) enum Conclusion {
    Estimated(Vec<RootScore>, SearchStats),
    Proven(Vec<MoveBounds>),
}

impl<'a, G: Game> Deepening<'a, G> {
    /// The search that `request` asks for, at full strength.
    pub(crate) fn new(
        request: &Request,
        choices: &'a [Move],
        context: SearchContext<'a, G>,
        limits: &'a SearchLimits<'a>,
    ) -> Self {
        Deepening {
            context,
            limits,
            position: request.position,
            choices,
            lines: request.lines,
            max_depth: request.limits.depth.unwrap_or(MAX_DEPTH),
            open_ended: request.limits.depth.is_none(),
            enough_nodes: u64::MAX,
            plain: false,
            threads: request.threads,
            seed: 0,
        }
    }

    /// Searches, telling `reporter` of each depth but the last.
    pub(crate) fn run(
        &self,
        prover: Option<&mut dyn Prover>,
        reporter: Option<&mut Reporter>,
    ) -> Conclusion {
        let (never, helpers) =
            (AtomicBool::new(false), Helpers::new(self.threads.saturating_sub(1)));
        let mut search = AlphaBeta::new(self.context, NodeCounter::new(self.limits, &never));
        if self.position.phase() == Phase::Setup {
            let mut root = SetupRoot::new(&search, self.position, self.choices, self.seed);
            return self.iterate(
                &mut root,
                search,
                DepthSchedule::new(1),
                &helpers,
                prover,
                reporter,
            );
        }
        let mut root = ListedRoot::new(&search, self.position, self.choices, self.lines);
        search.abdada = helpers.abdada.as_ref();
        let learned = matches!(self.context.evaluator, Evaluator::Network(..));
        if learned && !self.plain && !self.position.rules().definition().has_relays {
            search.extra_turn_depth = TUNED.extra_turn_depth;
        }
        // Whoever asks for a depth expects to hear of each one on the way.
        let skips = self.open_ended && !self.plain;
        let schedule = DepthSchedule::new(if skips { TUNED.longest_stride as u32 } else { 1 });
        std::thread::scope(|scope| {
            helpers.start(scope, &search, self.limits, &root, self.max_depth);
            let conclusion = self.iterate(&mut root, search, schedule, &helpers, prover, reporter);
            helpers.stop();
            conclusion
        })
    }

    fn iterate(
        &self,
        root: &mut dyn Root<G>,
        mut search: AlphaBeta<G>,
        mut schedule: DepthSchedule,
        helpers: &Helpers,
        mut prover: Option<&mut dyn Prover>,
        mut reporter: Option<&mut Reporter>,
    ) -> Conclusion {
        let (mut scores, mut stats, mut stable_depths) = (root.scores(), SearchStats::default(), 0);
        while stats.depth < self.max_depth {
            let depth = schedule.next_depth(search.counter.nodes).min(self.max_depth);
            helpers.set_depth(depth);
            let (leader, nodes_before) = (scores[0].moves[0], search.counter.nodes);
            search.leaves = Default::default();
            let finished = root.deepen(&mut search, depth).is_ok();
            search.counter.flush();
            scores = root.scores();
            stable_depths =
                if scores[0].moves[0] == leader { stable_depths + depth - stats.depth } else { 0 };
            stats = SearchStats {
                depth: if finished { depth } else { stats.depth },
                seldepth: search.deepest_ply as u32,
                hashfull: self.context.tt.permille(),
            };
            let iteration = Iteration {
                nodes: search.counter.nodes - nodes_before,
                leaves: search.leaves,
                finished,
                exhausted: depth == self.max_depth && self.open_ended,
            };
            if let Some(proven) = prover.as_mut().and_then(|it| it.prove(&mut scores, iteration)) {
                return Conclusion::Proven(proven);
            }
            if !finished || depth == self.max_depth || !self.wants_depth(stable_depths) {
                break;
            }
            if let Some(reporter) = &mut reporter {
                reporter.estimates(&scores, stats);
            }
        }
        Conclusion::Estimated(scores, stats)
    }

    fn wants_depth(&self, stable_depths: u32) -> bool {
        let forced = self.choices.len() == 1 && self.position.phase() != Phase::Setup;
        let in_time = self.limits.on_clock().is_none_or(|(time_manager, spent)| {
            time_manager.permits_depth(if forced { spent * 16 } else { spent }, stable_depths)
        });
        in_time && self.limits.nodes() < self.enough_nodes
    }
}
