//! A certificate's body: a strategy for each side.
//!
//! The file holds only the prover's moves. Writer and checker walk the same tree in the same order,
//! so neither boards nor replies need be written.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::file::{REMEMBERED_MOVES, header};
use crate::rules::Position;
use crate::rules::fast::{FastGame, Played};
use crate::search::SearchContext;
use crate::solver::error::{Halt, SearchError};
use crate::solver::job::Job;
use crate::solver::null_window::{NodeType, NullWindow};
use crate::solver::progress::{Activity, LineProgress, Publisher};
use crate::solver::proof_search::ProofSearch;
use crate::solver::threads::{MAX_PLY, first_result};
use crate::tables::rank::compositions_up_to;

/// The checker has two bytes for each endgame: 28 seeds on six pits.
const MOST_ENDGAMES: u64 = 6_000_000_000;

/// The file for a position whose margin is proven. The strategies are read off what the solve has
/// left in the tables, or found again.
pub(super) fn write<G: FastGame>(
    job: Job,
    context: SearchContext<G>,
    margin: i32,
    mut publisher: Publisher,
) -> Result<Vec<u8>, Halt> {
    let position = job.request.position();
    let endgame_seeds = endgame_seeds(position, context.table.layers());
    let context = SearchContext { table: context.table.first(endgame_seeds + 1), ..context };
    let (board, total) = (context.game.board(position), position.seeds_in_play());
    let score = (margin - position.margin(position.mover()) + total as i32) as u32 / 2;
    let (line, is_second) = (LineProgress::default(), AtomicBool::new(false));
    let work = |cancelled: &AtomicBool| {
        let mut walk = StrategyWalk {
            solver: job.proof_search(context, cancelled),
            line: &line,
            endgame_seeds,
            shown: HashMap::new(),
            moves: 0,
            bytes: header(position, margin, endgame_seeds),
            spare_bits: 0,
        };
        for (node_type, threshold) in [(NodeType::Cut, score), (NodeType::All, total - score)] {
            is_second.store(node_type == NodeType::All, Relaxed);
            walk.shown.clear();
            walk.walk(Turn { board, node_type }, threshold, total, 0)?;
        }
        let checksum = crc32fast::hash(&walk.bytes);
        walk.bytes.extend(checksum.to_le_bytes());
        Ok(walk.bytes)
    };
    let mut heartbeat = || {
        let side = if is_second.load(Relaxed) { !position.mover() } else { position.mover() };
        let now_at = (Activity::Certifying(side), line.share_done());
        publisher.update(|now| (now.activity, now.share_done) = now_at);
        true
    };
    heartbeat();
    first_result(1, work, heartbeat)?
}

/// Where the strategies stop. Each seed more takes about a quarter off the file, and adds to the
/// checker's own search.
fn endgame_seeds(position: &Position, layers: u32) -> u32 {
    let wanted = (position.seeds_in_play() * 2 / 5).min(layers.saturating_sub(1));
    let fits = |&seeds: &u32| compositions_up_to(2 * position.width(), seeds) <= MOST_ENDGAMES;
    (0..=wanted).rfind(fits).unwrap_or(0)
}

/// A board, and whether the prover or the refuter is to move.
struct Turn<G: FastGame> {
    board: G::Board,
    node_type: NodeType,
}

impl<G: FastGame> Turn<G> {
    fn after(node_type: NodeType, played: &Played<G::Board>) -> Turn<G> {
        Turn { board: played.board, node_type: node_type.after(played) }
    }
}

impl<G: FastGame> PartialEq for Turn<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.node_type) == (other.board, other.node_type)
    }
}

impl<G: FastGame> Eq for Turn<G> {}

impl<G: FastGame> Hash for Turn<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(G::hash(&self.board));
    }
}

struct StrategyWalk<'a, G: FastGame> {
    solver: ProofSearch<'a, G>,
    line: &'a LineProgress,
    endgame_seeds: u32,
    /// What the checker will remember: the seeds that the prover has been shown to take.
    shown: HashMap<Turn<G>, u32>,
    moves: u64,
    bytes: Vec<u8>,
    /// The unused bits of the last byte.
    spare_bits: u32,
}

impl<G: FastGame> StrategyWalk<'_, G> {
    /// Writes how the prover takes `threshold` of the `total` seeds in play.
    fn walk(&mut self, turn: Turn<G>, threshold: u32, total: u32, ply: usize) -> Result<(), Halt> {
        let Turn { board, node_type } = turn;
        let is_endgame =
            total <= self.endgame_seeds || self.solver.search.context.game.is_over(&board);
        if threshold == 0 || is_endgame || self.is_shown(&turn, threshold) {
            return Ok(());
        }
        self.solver.search.counter.tick()?;
        if ply == MAX_PLY {
            return Err(SearchError::TooDeep.into());
        }
        let (game, moves_before) = (self.solver.search.context.game, self.moves);
        if node_type == NodeType::Cut {
            let pit = self.choose(&board, NullWindow { threshold, total })?;
            self.write_move(&board, pit);
            self.line.note_branch(ply, 0, 1);
            let played = game.play(&board, pit);
            let threshold = threshold.saturating_sub(played.gain);
            self.walk(Turn::after(node_type, &played), threshold, total - played.gain, ply + 1)?;
        } else {
            for (done, pit) in G::moves(&board).enumerate() {
                self.line.note_branch(ply, done, G::moves(&board).len());
                let played = game.play(&board, pit);
                self.walk(
                    Turn::after(node_type, &played),
                    threshold,
                    total - played.gain,
                    ply + 1,
                )?;
            }
        }
        if self.moves - moves_before >= REMEMBERED_MOVES.into() {
            self.shown.insert(turn, threshold);
        }
        Ok(())
    }

    fn is_shown(&self, turn: &Turn<G>, threshold: u32) -> bool {
        self.shown.get(turn).is_some_and(|&shown| shown >= threshold)
    }

    /// The move with the shortest proof of those that are known to do, or else the solver's.
    fn choose(&mut self, board: &G::Board, window: NullWindow) -> Result<usize, Halt> {
        let game = self.solver.search.context.game;
        let priced = |pit| Some((self.price(&game.play(board, pit), window)?, pit));
        if let Some((_, pit)) = G::moves(board).filter_map(priced).min() {
            return Ok(pit);
        }
        if window.threshold <= window.total {
            let found = self.solver.null_window(board, window.threshold)?;
            if found.fails_high(window) {
                return Ok(found.pit.into());
            }
        }
        Err(SearchError::Contradiction.into())
    }

    /// A rank for the work that a move leaves to the checker, if it is known to be good enough.
    fn price(&self, played: &Played<G::Board>, window: NullWindow) -> Option<i32> {
        let SearchContext { game, table, .. } = self.solver.search.context;
        if played.gain >= window.threshold {
            return Some(i32::MIN);
        }
        let next = window.after(played);
        if let Some(score) = table.score(game, &played.board) {
            // The checker's search is the shorter for each seed to spare.
            let spare = window.score(played, score).checked_sub(window.threshold)?;
            return Some(-1 - 2 * spare as i32 - played.gain as i32);
        }
        let proof = self.solver.recall(played, window.total)?;
        if window.score(played, proof.bound(next.threshold)?) < window.threshold {
            return None;
        }
        let turn = Turn::after(NodeType::Cut, played);
        Some(if self.is_shown(&turn, window.threshold - played.gain) {
            0
        } else {
            proof.work.into()
        })
    }

    fn write_move(&mut self, board: &G::Board, pit: usize) {
        self.moves += 1;
        let index = G::moves(board).take_while(|&legal| legal < pit).count();
        for bit in 0..G::moves(board).len().next_power_of_two().ilog2() {
            if self.spare_bits == 0 {
                self.bytes.push(0);
                self.spare_bits = 8;
            }
            let last = self.bytes.len() - 1;
            self.bytes[last] |= u8::from(index >> bit & 1 == 1) << (8 - self.spare_bits);
            self.spare_bits -= 1;
        }
    }
}
