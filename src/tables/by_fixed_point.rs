//! Building Oware's layers, whose [guarantees](super::guarantee) are two fixed points.
//!
//! A node is a board with one side as the prover, and holds the seeds that the prover is sure of, for
//! all the stores at once. The safe values fall from the prover's own row until they hold. They then
//! rise, a move further from safety in each sweep.

use std::array::from_fn;

use super::guarantee::{Guarantee, board_rank, entry};
use super::lanes::{LANES, NO_MAJORITY, lanes, opposite};
use super::narrow::narrow;
use super::pool::{BuildError, BuildPool};
use super::rank::{compositions, each_composition};
use super::table::TableView;
use crate::rules::OWARE_PITS;
use crate::rules::fast::{FastGame, MINE, Oware, THEIRS};

const PITS: usize = 2 * OWARE_PITS;
/// The nodes in one thread's job.
const JOB: usize = 1 << 15;

/// By the seeds that the prover's store lacks.
type Values = [u8; LANES];

/// A board's two nodes are at twice its rank: the mover is the prover, and then the other side is.
#[derive(Default)]
struct Graph {
    /// What the prover gets by the mover's best capture, or because the mover has no move.
    by_leaving: Vec<Values>,
    /// What the prover gets if the game ends here.
    own_row: Vec<u8>,
    /// The ranks of the boards after the other moves, and where each board's begin.
    quiet: Vec<u32>,
    quiet_starts: Vec<u32>,
}

impl Graph {
    fn new(done: TableView, pool: &BuildPool) -> Result<Graph, BuildError> {
        let (game, total) = (Oware::new(), done.layers());
        let mut graph = Graph { quiet_starts: vec![0], ..Graph::default() };
        for (rank, pits) in each_composition::<PITS>(PITS, total).enumerate() {
            if rank % 1024 == 0 {
                pool.check_stop()?;
            }
            let word = |row: &[u8]| row.iter().rev().fold(0, |word, &it| word << 8 | u64::from(it));
            let board = [word(&pits[..OWARE_PITS]), word(&pits[OWARE_PITS..])];
            let rows = Oware::totals(&board);
            let start = if game.is_over(&board) { rows } else { [0, total] };
            let [mut moving, mut waiting] = start.map(|seeds| [narrow(seeds); LANES]);
            for played in Oware::moves(&board).map(|pit| game.play(&board, pit)) {
                let (gain, next) = (played.gain, board_rank::<Oware>(&played.board));
                if gain == 0 {
                    graph.quiet.push(narrow(next));
                    continue;
                }
                for (lane, best) in moving[..lanes(total)].iter_mut().enumerate() {
                    let other = opposite(lane, total);
                    let after = match lane != NO_MAJORITY && gain as usize >= lane {
                        true => Oware::totals(&played.board),
                        false => done.in_lane(total - gain, next, other).map(|it| it.seeds),
                    };
                    *best = u8::max(*best, narrow(gain + after[THEIRS]));
                    waiting[other] = u8::min(waiting[other], narrow(after[MINE]));
                }
            }
            graph.by_leaving.extend([moving, waiting]);
            graph.own_row.extend(rows.map(narrow::<u32, u8>));
            graph.quiet_starts.push(narrow(graph.quiet.len()));
        }
        Ok(graph)
    }

    fn successors(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        let [first, end] = [node / 2, node / 2 + 1].map(|board| self.quiet_starts[board] as usize);
        self.quiet[first..end].iter().map(move |&board| 2 * board as usize + 1 - node % 2)
    }

    /// What the prover is sure of by looking one move ahead.
    fn step(&self, values: &[Values], node: usize) -> Values {
        let replies = self.successors(node).map(|next| values[next]);
        match node % 2 {
            0 => replies.fold(self.by_leaving[node], greater),
            _ => replies.fold(self.by_leaving[node], lesser),
        }
    }

    /// Joins every node's values with its step, all at once, until nothing changes or the sweeps
    /// run out. `changed` is told the sweep, the node, and its old and new values.
    fn iterate(
        &self,
        values: &mut [Values],
        join: impl Fn(Values, Values) -> Values + Sync,
        sweeps: u32,
        pool: &BuildPool,
        mut changed: impl FnMut(u32, usize, Values, Values),
    ) -> Result<(), BuildError> {
        let mut is_new = vec![true; values.len()];
        let mut updates = vec![Vec::new(); values.len().div_ceil(JOB)];
        for sweep in 1..=sweeps {
            pool.for_each((0..).step_by(JOB).zip(&mut updates), |(first, updates)| {
                let is_due =
                    |&node: &usize| sweep == 1 || self.successors(node).any(|it| is_new[it]);
                for node in (first..values.len().min(first + JOB)).filter(is_due) {
                    let joined = join(values[node], self.step(values, node));
                    updates.extend(
                        (joined != values[node]).then_some((narrow::<_, u32>(node), joined)),
                    );
                }
                Ok(())
            })?;
            if updates.iter().all(Vec::is_empty) {
                break;
            }
            is_new.fill(false);
            for (node, joined) in updates.iter_mut().flat_map(|updates| updates.drain(..)) {
                let node = node as usize;
                changed(sweep, node, values[node], joined);
                (values[node], is_new[node]) = (joined, true);
            }
        }
        Ok(())
    }
}

fn greater(one: Values, other: Values) -> Values {
    from_fn(|lane| one[lane].max(other[lane]))
}

fn lesser(one: Values, other: Values) -> Values {
    from_fn(|lane| one[lane].min(other[lane]))
}

pub(super) fn fill(layer: &mut [u8], done: TableView, pool: &BuildPool) -> Result<(), BuildError> {
    let (graph, total) = (Graph::new(done, pool)?, done.layers());
    let mut values: Vec<Values> = graph.own_row.iter().map(|&seeds| [seeds; LANES]).collect();
    graph.iterate(&mut values, lesser, u32::MAX, pool, |_, _, _, _| ())?;
    // Stopping early only leaves a guarantee smaller than it could be.
    let mut moves = vec![[0u8; LANES]; values.len()];
    graph.iterate(&mut values, greater, u8::MAX.into(), pool, |sweep, node, old, new| {
        let (before, sweep) = (moves[node], narrow(sweep));
        moves[node] = from_fn(|lane| if new[lane] > old[lane] { sweep } else { before[lane] });
    })?;
    let guarantee = |node: usize, lane: usize| Guarantee {
        seeds: values[node][lane].into(),
        moves: moves[node][lane].into(),
    };
    for (rank, entries) in layer.as_chunks_mut().0.chunks_mut(lanes(total)).enumerate() {
        for (lane, bytes) in entries.iter_mut().enumerate() {
            *bytes =
                entry([guarantee(2 * rank, lane), guarantee(2 * rank + 1, opposite(lane, total))]);
        }
    }
    Ok(())
}

/// The memory needed beside the table, for the graph, its values and their updates.
pub(super) fn working_bytes(seeds: u32) -> u64 {
    compositions(PITS, seeds).saturating_mul(200)
}
