//! Every move's value in many positions, the cheapest first, within one budget.
//!
//! Threads take a position each, over one endgame table and one hash. Those that are left after a
//! round get more nodes and a larger table in the next, and the hardest get all threads in turn.

use std::time::Duration;

use super::error::{Halt, SearchError};
use super::growth::TIME_SHARE;
use super::job::Job;
use super::known::OpeningBook;
use super::proof_first::{Proven, from_book};
use super::solve::solving;
use super::value::{Goal, Value};
use super::workspace::Solver;
use crate::platform::Instant;
use crate::rules::{Game, GameId, Move, Phase};
use crate::search::{Request, SearchControl, StopToken};
use crate::tables::{BuildPool, Tablebases};

/// The nodes that a position gets in each round.
const ROUNDS: [u32; 6] = [1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20, 1 << 22];
/// A layer is built if it takes no longer than this for each node that the round may search.
const LAYER_TIME_A_NODE: Duration = Duration::from_nanos(75);

/// Each legal move with the final store difference for its maker, the best first.
pub type MoveValues = Vec<(Move, i32)>;

/// What [`solve_many`](crate::engine::Searcher::solve_many) may spend. The default is one thread, and no limit.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// For all the positions together.
    pub time: Option<Duration>,
    /// For each attempt at one position.
    pub nodes: Option<u64>,
    /// How many threads work. 0 is taken as 1.
    pub threads: usize,
    /// Ends the work early.
    pub stop: StopToken,
}

/// A budget that is being spent.
#[derive(Clone, Copy)]
struct Allowance<'a> {
    budget: &'a Budget,
    started: Instant,
}

impl Allowance<'_> {
    fn time_left(self) -> Option<Duration> {
        self.budget.time.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    fn is_spent(self) -> bool {
        self.budget.stop.is_stopped() || self.time_left() == Some(Duration::ZERO)
    }

    fn request(self, game: &Game) -> Request {
        let request =
            Request::new(game.clone()).with_lines(usize::MAX).with_stop(&self.budget.stop);
        solving(&self.time_left().into_iter().fold(request, Request::with_time))
    }
}

/// A position, and what has come of it.
struct Task<'a> {
    game: &'a Game,
    values: &'a mut Option<MoveValues>,
    is_hopeless: bool,
}

impl Task<'_> {
    fn is_open(&self) -> bool {
        self.values.is_none() && !self.is_hopeless
    }

    fn record(
        &mut self,
        found: Result<Option<MoveValues>, SearchError>,
    ) -> Result<(), SearchError> {
        match found {
            Err(SearchError::OutOfReach(_) | SearchError::TooDeep) => self.is_hopeless = true,
            found => *self.values = found?,
        }
        Ok(())
    }
}

impl Solver {
    /// The values in each game, as far as the book and the budget go. A setup is left out.
    pub(crate) fn solve_many(
        &mut self,
        games: &[Game],
        book: &dyn OpeningBook,
        budget: &Budget,
    ) -> Result<Vec<Option<MoveValues>>, SearchError> {
        let allowance = Allowance { budget, started: Instant::now() };
        let mut values: Vec<_> = games.iter().map(|game| recall(book, game)).collect();
        let tasks = games.iter().zip(&mut values).map(|(game, values)| Task {
            game,
            values,
            is_hopeless: false,
        });
        let mut tasks: Vec<_> =
            tasks.filter(|it| it.is_open() && it.game.position().phase() != Phase::Setup).collect();
        // The proof of a later position holds much of an earlier one's.
        tasks.sort_by_key(|task| task.game.position().seeds_in_play());
        while let Some(game_id) = tasks.first().map(|task| GameId::of(task.game.position())) {
            let mut alike;
            (alike, tasks) =
                tasks.into_iter().partition(|it| GameId::of(it.game.position()) == game_id);
            self.solve_side_by_side(&mut alike, allowance)?;
            self.solve_in_turn(&mut alike, allowance)?;
        }
        Ok(values)
    }

    fn solve_side_by_side(
        &mut self,
        tasks: &mut [Task],
        allowance: Allowance,
    ) -> Result<(), SearchError> {
        let request = allowance.request(tasks[0].game).with_threads(allowance.budget.threads);
        let pool =
            BuildPool { stopped: &|| allowance.is_spent(), ..BuildPool::new(request.threads) };
        let most_nodes = allowance.budget.nodes.unwrap_or(u64::MAX);
        self.run(&request, |job, tablebases| {
            // This runs again if a table file has changed, and then nothing that it found holds.
            tasks.iter_mut().for_each(|task| (*task.values, task.is_hopeless) = (None, false));
            for round in ROUNDS {
                let nodes = u64::from(round).min(most_nodes);
                let open: Vec<_> = tasks.iter_mut().filter(|task| task.is_open()).collect();
                let Some(largest) = open.last().filter(|_| !allowance.is_spent()) else { break };
                let worth = (LAYER_TIME_A_NODE * round.min(nodes.try_into().unwrap_or(round)))
                    .saturating_mul(open.len().try_into().unwrap_or(u32::MAX));
                grow(tablebases, largest.game, worth, &pool, allowance);
                let table = tablebases.largest(job.game_id());
                pool.threads.try_for_each(open, |(): &mut (), task| {
                    if allowance.is_spent() {
                        return Ok(());
                    }
                    let request = &allowance.request(task.game).with_nodes(nodes);
                    let job = Job { request, control: &SearchControl::new(request), ..job };
                    task.record(Halt::unless_failed(job.solve_every_move(table, nodes / 8)))
                })?;
                if nodes == most_nodes {
                    tasks.iter_mut().for_each(|task| task.is_hopeless = true);
                }
            }
            Ok(())
        })
    }

    fn solve_in_turn(
        &mut self,
        tasks: &mut [Task],
        allowance: Allowance,
    ) -> Result<(), SearchError> {
        for task in tasks.iter_mut().filter(|task| task.is_open() && !allowance.is_spent()) {
            let mut request = allowance.request(task.game).with_threads(allowance.budget.threads);
            request.limits.nodes = allowance.budget.nodes;
            task.record(self.solve(&request, Goal::Margin, &mut |_| ()).map(|solved| {
                let values = solved.moves.iter().map(|found| (found.moves[0], found.at_least));
                matches!(solved.value, Value::Margin(_)).then(|| values.collect())
            }))?;
        }
        Ok(())
    }
}

/// Every move's value, if the book has them all. A finished game has no move to look up.
fn recall(book: &dyn OpeningBook, game: &Game) -> Option<MoveValues> {
    if game.position().is_over() {
        return Some(Vec::new());
    }
    match from_book(&Request::new(game.clone()).with_lines(usize::MAX), book) {
        Proven::Exact(moves) => Some(moves.iter().map(|it| (it.moves[0], it.at_least)).collect()),
        Proven::Promised(..) | Proven::Open(_) => None,
    }
}

/// Adds each layer that `largest` can use, that takes at most `worth` on one thread, and that there is time for.
fn grow(
    tablebases: &mut Tablebases,
    largest: &Game,
    worth: Duration,
    pool: &BuildPool,
    allowance: Allowance,
) {
    let (game_id, threads) = (GameId::of(largest.position()), pool.threads.count());
    let is_affordable = |cost: Duration| {
        let wait = cost / threads.try_into().unwrap_or(u32::MAX);
        cost <= worth && allowance.time_left().is_none_or(|left| wait <= left / TIME_SHARE)
    };
    while tablebases.largest(game_id).layers() <= largest.position().seeds_in_play()
        && tablebases.growth_cost(game_id, threads).is_some_and(is_affordable)
        && tablebases.grow(game_id, pool).is_ok()
    {}
}
