//! The solver's two main calls: solve a position, and decide one bound.

use super::bracket::bound_ending;
use super::error::{Halt, SearchError};
use super::mtdf::Mtdf;
use super::oracle::{MarginBound, Oracle};
use super::parallel::ParallelSearch;
use super::progress::{Activity, Progress};
use super::resume::{note_bounds, recall_bounds};
use super::schedule::{FIRST_ROUND, settle};
use super::value::{Goal, MoveBounds, Value};
use super::workspace::Solver;
use crate::rules::{Move, with_game};
use crate::search::{Request, SearchStats};

pub(crate) struct SolveResult {
    /// The goal's value, or bounds if a limit came first.
    pub value: Value,
    /// As many moves as the request has lines, the best first, each with a perfect line as far as
    /// the limits allowed. With bounds for a value, what is known of every move.
    pub moves: Vec<MoveBounds>,
    pub stats: SearchStats,
}

impl Solver {
    /// Proves the value of the request's position and of its best moves.
    pub(crate) fn solve(
        &mut self,
        request: &Request,
        goal: Goal,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<SolveResult, SearchError> {
        let (request, position) = (&solving(request), request.position());
        let counted = position.possible_margins();
        if let Some(value) = goal.value_within(counted).filter(|_| position.is_over()) {
            return Ok(SolveResult { value, moves: Vec::new(), stats: SearchStats::default() });
        }
        self.run(request, |job, tablebases| {
            with_game!(position, |game| {
                let context = job.context(game, tablebases.largest(job.game_id()));
                let (guesses, stats) = job.guess(context, guess_nodes(request));
                let mut mtdf = Mtdf::new(&request.game, &guesses, goal);
                recall_bounds(job, game, &mut mtdf.candidates);
                let recalled = mtdf.candidates.clone();
                let mut search = ParallelSearch::new(game, job, tablebases, progress);
                search.guessed(guesses, stats);
                let settled = match settle(&mut mtdf, &mut search, request, FIRST_ROUND) {
                    Err(halt) if halt.is_out_of_reach() => {
                        bound_ending(&mut mtdf, &mut search, request).unwrap_or(Err(halt))
                    }
                    settled => settled,
                };
                let is_settled = Halt::unless_failed(settled)?;
                note_bounds(job, game, &mtdf.candidates, &recalled);
                if is_settled.is_some() {
                    // A line that is cut short is still perfect as far as it goes.
                    Halt::unless_failed(mtdf.extend_lines(&mut search))?;
                }
                let moves =
                    if is_settled.is_some() { mtdf.into_settled() } else { mtdf.candidates };
                let bounds = MoveBounds::of_best(&moves).unwrap_or(counted);
                let proven = is_settled.and(goal.value_within(bounds));
                let value = proven.unwrap_or(Value::Bounds(bounds));
                Ok(SolveResult { value, moves, stats: search.stats() })
            })
        })
    }

    /// Bounds on the margin that tell whether it is at least `target`, unless a limit comes first.
    pub(crate) fn decide(
        &mut self,
        request: &Request,
        target: i32,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<([i32; 2], SearchStats), SearchError> {
        let [at_least, at_most] = request.position().possible_margins();
        let (found, stats) = self.test(request, target, progress)?;
        let bounds = match found {
            Some(bound) if bound.margin >= target => [bound.margin, at_most],
            Some(bound) => [at_least, bound.margin],
            None => [at_least, at_most],
        };
        Ok((bounds, stats))
    }

    /// A move that gives at least `target`, unless there is none or a limit comes first.
    pub(crate) fn witness(
        &mut self,
        request: &Request,
        target: i32,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Option<Move>, SearchError> {
        let (found, _) = self.test(request, target, progress)?;
        Ok(found.filter(|bound| bound.margin >= target).and_then(|bound| bound.witness))
    }

    fn test(
        &mut self,
        request: &Request,
        target: i32,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<(Option<MarginBound>, SearchStats), SearchError> {
        self.run(&solving(request), |job, tablebases| {
            with_game!(request.position(), |game| {
                let mut search = ParallelSearch::new(game, job, tablebases, progress);
                search.begin(Activity::Testing(None, target), &[]);
                let found = Halt::unless_failed(search.reaches(&request.game, target))?;
                Ok((found, search.stats()))
            })
        })
    }
}

/// The nodes after which the guess starts no new depth. It must leave most of a budget for proving.
pub(super) fn guess_nodes(request: &Request) -> u64 {
    let usual = 1 << (request.position().seeds_in_play() / 3).saturating_sub(2).clamp(4, 22);
    let in_time =
        request.limits.movetime.map(|time| u64::try_from(time.as_micros() / 16).unwrap_or(usual));
    [request.limits.nodes.map(|nodes| nodes / 64), in_time]
        .into_iter()
        .flatten()
        .fold(usual, u64::min)
}

/// With no limit given, a solve takes as long as it needs.
pub(super) fn solving(request: &Request) -> Request {
    let mut request = request.clone();
    request.limits.solve = true;
    request
}
