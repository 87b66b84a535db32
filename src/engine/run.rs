//! The three kinds of search that a request can get, once its game is chosen.

use std::sync::atomic::AtomicBool;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::error::SearchError;
use super::memory::HashTables;
use crate::eval::{Evaluation, Evaluator};
use crate::platform::random_seed;
use crate::rules::fast::FastGame;
use crate::rules::{GameId, Move};
use crate::search::{
    AlphaBeta, Conclusion, Deepening, HANDICAP_NODES, NodeCounter, PLAIN, Parameters, Rating,
    Reporter, Request, SearchContext, SearchLimits, TranspositionTable,
};
use crate::solver::{InlineProver, Journal, ParallelSolver, Ranking, SolveStatus};
use crate::tables::{TableView, Tablebases};

/// The transposition table of a level below wise, which starts empty so that nothing deeper leaks in.
const HANDICAP_TT_BYTES: usize = 64 << 10;

pub(super) struct SearchRun<'a, 'r, G> {
    pub game: &'a G,
    pub request: &'a Request,
    pub choices: &'a [Move],
    pub limits: &'a SearchLimits<'a>,
    pub reporter: &'a mut Reporter<'r>,
}

impl<'a, G: FastGame> SearchRun<'a, '_, G> {
    /// Plays at full strength, with proofs tried along the way.
    pub(super) fn play(self, hash: &'a HashTables, tablebases: &'a mut Tablebases) {
        let SearchRun { request, choices, limits, .. } = self;
        let (game_id, seeds) = (GameId::of(request.position()), request.position().seeds_in_play());
        let table =
            tablebases.for_play(game_id, seeds, limits.time_for_tables(), &|| limits.is_expired());
        let mut context = self.context(table, &hash.tt);
        context.eval_cache = context.evaluator.network().and(hash.eval_cache.as_ref());
        let never = AtomicBool::new(false);
        let search = AlphaBeta::new(context, NodeCounter::new(limits, &never));
        let mut prover = InlineProver::new(request, search, &hash.proofs);
        match Deepening::new(request, choices, context, limits)
            .run(Some(&mut prover), Some(self.reporter))
        {
            Conclusion::Estimated(scores, stats) => self.reporter.estimates(&scores, stats),
            Conclusion::Proven(moves) => self.reporter.settled(&moves, hash.tt.permille()),
        }
    }

    pub(super) fn play_handicapped(self, rating: Rating) -> Result<(), SearchError> {
        let SearchRun { request, choices, limits, .. } = self;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(match request.random_seed {
            0 => random_seed(),
            seed => {
                seed.rotate_left(32)
                    ^ u64::from(crc32fast::hash(request.position().to_string().as_bytes()))
            }
        });
        let handicap = rating.handicap(request.position().rules().variant(), &mut rng);
        let tt = TranspositionTable::new(HANDICAP_TT_BYTES)?;
        let mut context = self.context(TableView::default(), &tt);
        if handicap.evaluation == Evaluation::Material {
            context.evaluator = Evaluator::Material;
        }
        let full = Deepening::new(request, choices, context, limits);
        let deepening = Deepening {
            lines: choices.len(),
            max_depth: full.max_depth.min(handicap.depth),
            enough_nodes: HANDICAP_NODES,
            parameters: Parameters { longest_stride: 1, ..PLAIN },
            threads: 1,
            seed: rng.next_u64(),
            ..full
        };
        if let Conclusion::Estimated(mut scores, stats) = deepening.run(None, None) {
            scores.iter_mut().for_each(|score| score.value += handicap.misjudgement(&mut rng));
            scores.sort_by_key(|score| -score.value);
            self.reporter.estimates(&scores, stats);
        }
        Ok(())
    }

    pub(super) fn solve(
        self,
        hash: &'a HashTables,
        tablebases: &'a mut Tablebases,
        journal: Option<&'a Journal>,
        status: &'a SolveStatus,
    ) -> Result<(), SearchError> {
        let SearchRun { request, choices, limits, .. } = self;
        let (root, context) = (*request.position(), self.context(TableView::default(), &hash.tt));
        status.reset();
        // A short playing search orders the moves and guesses their values.
        let with_table = SearchContext { table: tablebases.largest(GameId::of(&root)), ..context };
        let survey = Deepening {
            lines: choices.len(),
            enough_nodes: 1 << (root.seeds_in_play() / 3).clamp(4, 22),
            threads: 1,
            ..Deepening::new(request, choices, with_table, limits)
        };
        let Conclusion::Estimated(scores, stats) = survey.run(None, None) else {
            unreachable!("nothing was to be proven");
        };
        self.reporter.estimates(&scores, stats);
        let solver = ParallelSolver {
            context,
            request,
            limits,
            proofs: &hash.proofs,
            journal,
            status,
            tablebases,
            reporter: self.reporter,
            table_is_final: false,
            failure: None,
        };
        Ok(solver.solve(Ranking::new(&request.game, &scores, request.outcome_only))?)
    }

    fn context<'t>(&self, table: TableView<'t>, tt: &'t TranspositionTable) -> SearchContext<'t, G>
    where
        'a: 't,
    {
        context(self.game, self.request, table, tt)
    }
}

pub(super) fn context<'a, G>(
    game: &'a G,
    request: &'a Request,
    table: TableView<'a>,
    tt: &'a TranspositionTable,
) -> SearchContext<'a, G> {
    let (Request { networks, evaluation, .. }, position) = (request, request.position());
    let (evaluator, effort_model) = match evaluation {
        Evaluation::Network => (networks.evaluator(position), networks.effort_model(position)),
        Evaluation::Material => (Evaluator::Material, None),
    };
    SearchContext { game, evaluator, effort_model, table, tt, eval_cache: None }
}
