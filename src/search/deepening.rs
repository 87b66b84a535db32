//! Iterative deepening, with helper threads and with proofs tried along the way.

use std::sync::atomic::AtomicBool;

use super::alpha_beta::{AlphaBeta, LeafCounts};
use super::context::SearchContext;
use super::control::{NodeCounter, SearchControl};
use super::depth_schedule::DepthSchedule;
use super::helpers::Helpers;
use super::parameters::Parameters;
use super::report::{Reporter, SearchStats};
use super::request::Request;
use super::root::{ListedRoot, Root, RootScore};
use super::setup::SetupRoot;
use super::units::MAX_DEPTH;
use crate::rules::fast::{FastGame, Repetitions};
use crate::rules::{Game, Move, Phase};

/// The work of the depth that has just been searched.
pub(crate) struct Iteration {
    pub nodes: u64,
    pub leaves: LeafCounts,
    pub finished: bool,
    /// No depth is left, and none was asked for.
    pub exhausted: bool,
}

/// An exact search that takes turns with the depths of a playing one.
pub(crate) trait ExactSearch {
    /// The exact values of the best moves, if they come cheaply enough. Short of that, it may bring
    /// a move that is sure to win to the head of `scores`.
    fn prove(&mut self, scores: &mut [RootScore], iteration: Iteration) -> Option<Vec<RootScore>>;
}

/// One playing search.
pub(crate) struct Deepening<'a, G> {
    pub context: SearchContext<'a, G>,
    pub control: &'a SearchControl<'a>,
    pub root: Game,
    pub choices: Vec<Move>,
    pub lines: usize,
    pub max_depth: u32,
    /// Whether no depth was asked for, so that the search goes on to a proof when none is left.
    pub open_ended: bool,
    /// No new depth starts after this many nodes.
    pub enough_nodes: u64,
    pub parameters: Parameters,
    pub threads: usize,
    /// Seeds the search of Kiothi's setup.
    pub seed: u64,
}

/// How a playing search ended.
pub(crate) enum Conclusion {
    Estimated(Vec<RootScore>, SearchStats),
    Proven(Vec<RootScore>),
}

impl<'a, G: FastGame> Deepening<'a, G> {
    /// The search that `request` asks for, at full strength.
    pub(crate) fn new(
        request: &Request,
        context: SearchContext<'a, G>,
        control: &'a SearchControl<'a>,
    ) -> Self {
        Deepening {
            context,
            control,
            root: request.game.clone(),
            choices: request.choices(),
            lines: request.lines,
            max_depth: request.limits.depth.unwrap_or(MAX_DEPTH),
            open_ended: request.limits.depth.is_none(),
            enough_nodes: u64::MAX,
            parameters: request.parameters(),
            threads: request.threads,
            seed: 0,
        }
    }

    /// An estimate for each choice, the best first. No depth starts after `nodes`.
    pub(crate) fn score_every_move(self, nodes: u64) -> (Vec<RootScore>, SearchStats) {
        let (lines, control) = (self.choices.len(), self.control);
        match (Deepening { lines, enough_nodes: nodes, ..self }).run(None, None) {
            Conclusion::Estimated(scores, stats) => (scores, stats.with_totals(control)),
            Conclusion::Proven(_) => unreachable!("there was no exact search"),
        }
    }

    /// Searches, telling `reporter` of each depth but the last.
    pub(crate) fn run(
        &self,
        exact: Option<&mut dyn ExactSearch>,
        reporter: Option<&mut Reporter>,
    ) -> Conclusion {
        let never = AtomicBool::new(false);
        let helpers = Helpers::new(self.threads.saturating_sub(1));
        let mut search = AlphaBeta::new(self.context, NodeCounter::new(self.control, &never));
        (search.parameters, search.abdada) = (self.parameters, helpers.abdada.as_ref());
        search.repetitions = Repetitions::new(self.context.game, &self.root);
        let Deepening { ref choices, lines, control, max_depth, .. } = *self;
        let position = *self.root.position();
        let is_setup = G::HAS_SETUP && position.phase() == Phase::Setup;
        if is_setup {
            search.parameters.quiescence = 0;
        } else if self.parameters.quiescence > 0 {
            search.usual_spread = self.usual_spread();
        }
        // A search to a fixed depth reports every depth on the way, so it skips none.
        let longest_depth_step =
            if self.open_ended && !is_setup { self.parameters.longest_depth_step } else { 1 };
        let schedule = DepthSchedule::new(Parameters { longest_depth_step, ..self.parameters });
        std::thread::scope(|scope| {
            let root: &mut dyn Root<G> = if G::HAS_SETUP && is_setup {
                let root = SetupRoot::new(&mut search, position, choices, lines, self.seed);
                helpers.start(scope, &search, control, &root, max_depth);
                &mut { root }
            } else {
                let root = ListedRoot::new(&search, &self.root, choices, lines);
                helpers.start(scope, &search, control, &root, max_depth);
                &mut { root }
            };
            let conclusion = self.iterate(root, search, schedule, &helpers, exact, reporter);
            helpers.stop();
            conclusion
        })
    }

    /// The mean spread after each of the root's moves that does not end the game.
    fn usual_spread(&self) -> i32 {
        let SearchContext { game, ref evaluator, .. } = self.context;
        let (board, pits) = (game.board(self.root.position()), self.choices.iter());
        let after = pits.filter_map(|it| it.pit()).map(|pit| game.play(&board, pit.index()).board);
        let open = after.filter(|board| !game.is_over(board));
        let spreads = open.map(|board| evaluator.assess(game, &board).spread);
        let (sum, count) = spreads.fold((0, 0), |(sum, count), spread| (sum + spread, count + 1));
        (sum / count.max(1)).clamp(8, 4096)
    }

    fn iterate(
        &self,
        root: &mut dyn Root<G>,
        mut search: AlphaBeta<G>,
        mut schedule: DepthSchedule,
        helpers: &Helpers,
        mut exact: Option<&mut dyn ExactSearch>,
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
                ..stats
            };
            let iteration = Iteration {
                nodes: search.counter.nodes - nodes_before,
                leaves: search.leaves,
                finished,
                exhausted: depth == self.max_depth && self.open_ended,
            };
            if let Some(proven) = exact.as_mut().and_then(|it| it.prove(&mut scores, iteration)) {
                return Conclusion::Proven(proven);
            }
            if !finished || depth == self.max_depth || !self.wants_depth(stable_depths) {
                break;
            }
            if let Some(reporter) = &mut reporter {
                reporter.estimates(&scores, stats.with_totals(self.control));
            }
        }
        Conclusion::Estimated(scores, stats)
    }

    fn wants_depth(&self, stable_depths: u32) -> bool {
        let forced = self.choices.len() == 1 && self.root.position().phase() != Phase::Setup;
        let in_time = self.control.on_clock().is_none_or(|(time_manager, spent)| {
            time_manager.permits_depth(if forced { spent * 16 } else { spent }, stable_depths)
        });
        in_time && self.control.nodes() < self.enough_nodes
    }
}
