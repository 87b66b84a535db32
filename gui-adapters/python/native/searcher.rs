//! The engine of `sower.Searcher`.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread::available_parallelism;
use std::time::Duration;

use pyo3::prelude::*;
use sower::engine::{self, Budget, PvLine, Request, StopToken};
use sower::protocol::{Bound as ScoreBound, Level};
use sower::rules::{Encoding, Move};
use sower::scale;

use crate::errors::{EngineError, bad_value, failed_search};
use crate::interrupt::interruptible;
use crate::state::GameState;

/// What a search is asked, as a dictionary. Times are in seconds.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Query {
    time: Option<f64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    /// The mover's time, its increment, and the moves until it gets more.
    clock: Option<(f64, f64, Option<u32>)>,
    /// How much longer it may take for a proof.
    proof_time: f64,
    lines: usize,
    level: Option<String>,
    elo: Option<u32>,
    seed: u64,
}

/// The fields of `sower.Info`.
#[derive(IntoPyObject)]
struct Info {
    score: f64,
    bound: Option<&'static str>,
    proven: bool,
    wdl: Option<(u32, u32, u32)>,
    pv: Vec<String>,
    multipv: usize,
    depth: u32,
    seldepth: u32,
    nodes: u64,
    hashfull: u32,
    tbhits: u64,
    time: f64,
}

impl Info {
    /// A weaker level's score has noise in it, so no chances follow from it.
    fn of(line: &PvLine, is_weakened: bool) -> Info {
        Info {
            score: f64::from(line.centiseeds) / 100.0,
            bound: match line.bound {
                ScoreBound::Lower => Some("lower"),
                ScoreBound::Upper => Some("upper"),
                _ => None,
            },
            proven: line.bound == ScoreBound::Proven,
            wdl: (!is_weakened).then_some(line.wdl.into()),
            pv: names(&line.moves),
            multipv: line.rank,
            depth: line.depth,
            seldepth: line.seldepth,
            nodes: line.nodes,
            hashfull: line.hashfull,
            tbhits: line.table_hits,
            time: line.elapsed.as_secs_f64(),
        }
    }
}

#[pyclass(frozen, module = "sower._native")]
pub struct Searcher {
    engine: Mutex<engine::Searcher>,
    threads: usize,
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(
        threads: usize,
        hash: Option<usize>,
        table_memory: Option<usize>,
        tables: Option<PathBuf>,
        own_book: bool,
        book: Option<PathBuf>,
    ) -> PyResult<Searcher> {
        let mut engine = engine::Searcher::new();
        hash.map_or(Ok(()), |mib| engine.set_hash(mib)).map_err(failed_search)?;
        table_memory.into_iter().for_each(|mib| engine.set_table_memory(mib));
        engine.set_table_path(tables.as_deref()).map_err(failed_search)?;
        engine.set_own_book(own_book);
        engine.set_book_file(book.as_deref()).map_err(failed_search)?;
        Ok(Searcher { engine: Mutex::new(engine), threads })
    }

    fn clear(&self) -> PyResult<()> {
        self.engine().map(|mut engine| engine.clear())
    }

    fn search(&self, py: Python<'_>, state: &GameState, query: Query) -> PyResult<Vec<Info>> {
        let (stop, engine) = (StopToken::new(), &mut *self.engine()?);
        let mut request = self.request(state, &query, &stop).with_random_seed(query.seed);
        let level =
            query.level.as_deref().map(str::parse::<Level>).transpose().map_err(bad_value)?;
        request = level.into_iter().fold(request, Request::with_level);
        request = query.elo.into_iter().fold(request, Request::with_elo);
        let is_weakened = level.is_some_and(|level| level < Level::Wise)
            || query.elo.is_some_and(|elo| elo < *scale::RANGE.end());
        // A weaker level's search is too short to be worth a thread.
        let found = match is_weakened {
            true => py.detach(|| engine.search(request)),
            false => interruptible(py, &stop, || engine.search(request))?,
        };
        Ok(found.map_err(failed_search)?.lines.iter().map(|it| Info::of(it, is_weakened)).collect())
    }

    /// The value, a perfect line, and the nodes searched.
    fn solve(
        &self,
        py: Python<'_>,
        state: &GameState,
        query: Query,
    ) -> PyResult<(i32, Vec<String>, u64)> {
        let (stop, engine) = (StopToken::new(), &mut *self.engine()?);
        let request = self.request(state, &query, &stop);
        let solution =
            interruptible(py, &stop, || engine.solve(request))?.map_err(failed_search)?;
        let line = solution.moves.first().map(|best| names(&best.line));
        Ok((solution.margin, line.unwrap_or_default(), solution.nodes))
    }

    /// For each state, each legal action with its value, or None if the budget did not reach it.
    fn solve_many(
        &self,
        py: Python<'_>,
        states: Vec<PyRef<GameState>>,
        threads: Option<usize>,
        time: Option<f64>,
        nodes: Option<u64>,
    ) -> PyResult<Vec<Option<ActionValues>>> {
        let games: Vec<_> = states.iter().map(|state| state.game.clone()).collect();
        let threads = threads.unwrap_or_else(|| available_parallelism().map_or(1, usize::from));
        let budget = Budget { time: time.map(duration), nodes, threads, stop: StopToken::new() };
        let engine = &mut *self.engine()?;
        let found = interruptible(py, &budget.stop, || engine.solve_many(&games, &budget))?;
        let by_action = |encoding: Encoding, values: engine::MoveValues| {
            values.into_iter().map(|(played, value)| (encoding.action_of(played), value)).collect()
        };
        let found = found.map_err(failed_search)?.into_iter().zip(&states);
        Ok(found.map(|(values, state)| Some(by_action(state.encoding(), values?))).collect())
    }
}

type ActionValues = Vec<(usize, i32)>;

impl Searcher {
    fn engine(&self) -> PyResult<MutexGuard<'_, engine::Searcher>> {
        self.engine.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                EngineError::new_err("the searcher is busy with another call")
            }
            TryLockError::Poisoned(_) => {
                EngineError::new_err("the searcher has had an internal error")
            }
        })
    }

    fn request(&self, state: &GameState, query: &Query, stop: &StopToken) -> Request {
        let mut request = Request::new(state.game.clone()).with_lines(query.lines).with_stop(stop);
        request = query.time.map(duration).into_iter().fold(request, Request::with_time);
        request = query.nodes.into_iter().fold(request, Request::with_nodes);
        if let Some(depth) = query.depth {
            request = request.with_depth(depth.try_into().unwrap_or(u32::MAX));
        }
        if let Some((time, increment, moves_to_go)) = query.clock {
            request = request.with_clock(duration(time), duration(increment), moves_to_go);
        }
        request.with_proof_time(duration(query.proof_time)).with_threads(self.threads)
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
