//! The solver's two main calls: solve a position, and decide one bound.

use super::error::{Halt, SearchError};
use super::mtdf::Mtdf;
use super::oracle::Oracle;
use super::parallel::ParallelSearch;
use super::progress::{Activity, Progress};
use super::value::{Goal, MoveBounds, Value};
use super::workspace::Solver;
use crate::rules::with_game;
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
                let (guesses, stats) =
                    job.guess(context, 1 << (position.seeds_in_play() / 3).clamp(4, 22));
                let mut mtdf = Mtdf::new(&request.game, &guesses, goal);
                let mut search = ParallelSearch::new(game, job, tablebases, progress);
                search.guessed(guesses, stats);
                let is_settled = Halt::unless_failed(mtdf.settle(&mut search, request.lines))?;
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
        self.run(&solving(request), |job, tablebases| {
            with_game!(request.position(), |game| {
                let mut search = ParallelSearch::new(game, job, tablebases, progress);
                search.begin(Activity::Testing(None, target), &[]);
                let bounds = match Halt::unless_failed(search.reaches(&request.game, target))? {
                    Some(bound) if bound.margin >= target => [bound.margin, at_most],
                    Some(bound) => [at_least, bound.margin],
                    None => [at_least, at_most],
                };
                Ok((bounds, search.stats()))
            })
        })
    }
}

/// With no limit given, a solve takes as long as it needs.
pub(super) fn solving(request: &Request) -> Request {
    let mut request = request.clone();
    request.limits.solve = true;
    request
}
