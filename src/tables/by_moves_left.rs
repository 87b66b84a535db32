//! Building Kiothi's layers. Positions repeat, so values are worked out for one move left, then
//! two, and so on up to the no-capture limit.

use super::narrow::narrow;
use super::pool::{BuildError, BuildPool};
use super::rank::{Ranker, compositions, each_composition};
use super::table::TableView;
use crate::rules::GameId;
use crate::rules::KIOTHI_PITS;
use crate::rules::fast::{FastGame, Kiothi, KiothiBoard, MINE, THEIRS};

const PITS: usize = 2 * KIOTHI_PITS;
/// The boards in one thread's job.
const JOB: usize = 1 << 16;

/// What each board's moves lead to, whatever the count.
#[derive(Default)]
struct Graph {
    /// The most that the mover takes by a capture.
    by_capture: Vec<u8>,
    /// What the mover takes if the game ends here.
    own_row: Vec<u8>,
    /// The ranks of the boards after the other moves, and where each board's begin.
    quiet: Vec<u32>,
    quiet_starts: Vec<usize>,
}

impl Graph {
    fn new(game_id: GameId, done: TableView, pool: &BuildPool) -> Result<Graph, BuildError> {
        let (game, total) = (Kiothi::new(game_id.rules()), done.layers());
        let mut graph = Graph { quiet_starts: vec![0], ..Graph::default() };
        for (rank, pits) in each_composition::<PITS>(PITS, total).enumerate() {
            if rank % 1024 == 0 {
                pool.check_stop()?;
            }
            let board = KiothiBoard::unmarked(&pits, 1);
            let mut by_capture = 0;
            for played in Kiothi::moves(&board).map(|pit| game.play(&board, pit)) {
                if played.gain > 0 {
                    let reply = done
                        .score(&game, &played.board)
                        .expect("a capture leads to a finished layer");
                    by_capture = by_capture.max(total - reply);
                } else {
                    let pit_of = |row| move |pit| Kiothi::seeds(&played.board, row, pit);
                    let ranker = Ranker::default().over(KIOTHI_PITS, pit_of(MINE));
                    graph.quiet.push(narrow(ranker.over(KIOTHI_PITS - 1, pit_of(THEIRS)).rank()));
                }
            }
            graph.by_capture.push(narrow(by_capture));
            graph.own_row.push(narrow(Kiothi::totals(&board)[MINE]));
            graph.quiet_starts.push(graph.quiet.len());
        }
        Ok(graph)
    }
}

pub(super) fn fill(
    layer: &mut [u8],
    game_id: GameId,
    done: TableView,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    let graph = Graph::new(game_id, done, pool)?;
    let total: u8 = narrow(done.layers());
    let mut one_move_fewer = &graph.own_row[..];
    for values in layer.chunks_mut(graph.own_row.len()) {
        let jobs = (0..).step_by(JOB).zip(values.chunks_mut(JOB)).collect();
        pool.threads.try_for_each(jobs, |_: &mut (), (first, values): (usize, &mut [u8])| {
            for (rank, value) in (first..).zip(values) {
                let quiet = &graph.quiet[graph.quiet_starts[rank]..graph.quiet_starts[rank + 1]];
                let takes = quiet.iter().map(|&next| total - one_move_fewer[next as usize]);
                *value = takes.fold(graph.by_capture[rank], u8::max);
            }
            pool.check_stop()
        })?;
        one_move_fewer = values;
    }
    Ok(())
}

/// The memory needed beside the table, for the graph of moves.
pub(super) fn working_bytes(seeds: u32) -> u64 {
    compositions(PITS, seeds).saturating_mul(16 + 4 * u64::from(seeds))
}
