//! The playing search of one thread: selective alpha-beta, guided by the evaluation's policy.
//!
//! A value is the margin that the mover can expect from the seeds still in play.

use super::abdada::AbdadaTable;
use super::blend::Blend;
use super::context::SearchContext;
use super::control::{Aborted, NodeCounter};
use super::eval_cache::StaticEval;
use super::parameters::{PLAIN, Parameters};
use super::pruning::Pruning;
use super::transposition::TtEntry;
use super::units::{INFINITY, PLY};
use crate::eval::SEED;
use crate::platform::prefetch;
use crate::rules::MAX_PITS;
use crate::rules::fast::{FastGame, Played, Repetitions};

/// The score of a move that another thread is in.
const DEFERRED: i32 = -2 * INFINITY;
/// The longest line that is searched.
const MAX_PLY: usize = 255;

/// How the lines of a search ended.
#[derive(Clone, Copy, Default)]
pub(crate) struct LeafCounts {
    pub exact: u64,
    pub guessed: u64,
}

pub(crate) struct AlphaBeta<'a, G> {
    pub context: SearchContext<'a, G>,
    pub counter: NodeCounter<'a>,
    pub parameters: Parameters,
    pub repetitions: Repetitions,
    /// Where the other threads are, if there are any.
    pub abdada: Option<&'a AbdadaTable>,
    pub leaves: LeafCounts,
    pub deepest_ply: usize,
    /// The spread near the root. A position is quiet if its own is less.
    pub usual_spread: i32,
    cache_salt: u64,
    /// The principal variation from each ply. Each has its full capacity from the start.
    pv: Vec<Vec<u8>>,
}

impl<'a, G: FastGame> AlphaBeta<'a, G> {
    pub(crate) fn new(context: SearchContext<'a, G>, counter: NodeCounter<'a>) -> Self {
        let pv = (0..=MAX_PLY).map(|ply| Vec::with_capacity(MAX_PLY - ply)).collect();
        let network = context.evaluator.network().map_or(0, |it| std::ptr::from_ref(it).addr());
        AlphaBeta {
            cache_salt: (network + context.game.width()) as u64,
            usual_spread: SEED,
            context,
            counter,
            parameters: PLAIN,
            repetitions: Repetitions::default(),
            abdada: None,
            leaves: LeafCounts::default(),
            deepest_ply: 0,
            pv,
        }
    }

    /// The pits of the principal variation from `ply`, after a `PV` search there.
    pub(crate) fn pv(&self, ply: usize) -> &[u8] {
        &self.pv[ply]
    }

    /// The board's value if that lies strictly between `alpha` and `beta`; otherwise a bound on
    /// it from that side. Only a `PV` search may have a window wider than one, and it is never
    /// cut short by a guess.
    pub(crate) fn search<const PV: bool>(
        &mut self,
        board: &G::Board,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> Result<i32, Aborted> {
        self.counter.tick()?;
        if PV {
            self.pv[ply].clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        let SearchContext { game, table, tt, eval_cache, .. } = self.context;
        let [mine, theirs] = G::totals(board);
        let stake = (mine + theirs) as i32 * SEED;
        if !PV && (stake <= alpha || -stake >= beta) {
            self.leaves.exact += 1;
            return Ok(if stake <= alpha { stake } else { -stake });
        }
        if self.repetitions.enter::<G>(board, ply) {
            self.leaves.exact += 1;
            return Ok(2 * game.final_score(board) as i32 * SEED - stake);
        }
        if let Some(score) = table.score(game, board) {
            self.leaves.exact += 1;
            self.counter.table_hits += u64::from(!game.is_over(board));
            if PV {
                self.extend_pv_from_table(*board, depth, ply);
            }
            return Ok(2 * score as i32 * SEED - stake);
        }
        if G::ENDS_ON_REPETITION
            && self.repetitions.follows_capture()
            && let Some([mine, theirs]) = table.guarantees::<G>(board)
        {
            let low = 2 * mine.seeds as i32 * SEED - stake;
            let high = stake - 2 * theirs.seeds as i32 * SEED;
            if low == high || low >= beta || high <= alpha {
                self.leaves.exact += 1;
                self.counter.table_hits += 1;
                return Ok(if low >= beta { low } else { high });
            }
        }
        let hash = G::hash(board);
        if depth <= 0 && eval_cache.is_none() || ply == MAX_PLY {
            self.leaves.guessed += 1;
            return Ok(self.context.evaluator.value(game, board));
        }
        // Near the leaves a cache miss costs more than the transposition table saves.
        let is_deep = depth > if PV { 0 } else { self.parameters.tt_depth };
        if is_deep {
            prefetch(tt.bucket(hash));
        }
        let eval = self.evaluate(board, hash);
        let extension = self.parameters.quiescence_extension(eval.spread(), self.usual_spread);
        if depth + extension <= 0 && (!PV || depth <= 0) {
            self.leaves.guessed += 1;
            return Ok(eval.value());
        }
        let tt_entry = is_deep.then(|| tt.probe(hash)).flatten().or(eval.searched());
        let mut reduced = depth;
        if !PV {
            match self.parameters.prune_or_reduce(&eval, tt_entry, beta, depth) {
                Pruning::Cutoff(value) => {
                    self.leaves.guessed += u64::from(tt_entry.is_none());
                    return Ok(value);
                }
                Pruning::Search { reduction } => reduced -= reduction,
            }
        }
        let _mark = self.abdada_at(depth).map(|abdada| abdada.mark(hash));
        let tt_move = tt_entry.map(|entry| entry.pit);
        let blend = Blend { weight: self.parameters.blend_at(reduced), evaluation: eval.value() };
        let high = blend.least_for(beta.min(stake + 1));
        let low = if PV { blend.least_for(alpha.max(-stake - 1) + 1).min(high) } else { high } - 1;
        let (searched, pit) =
            self.search_moves::<PV>(board, &eval.costs, tt_move, [low, high], reduced, ply)?;
        let value = blend.of(searched);
        let entry = TtEntry {
            value,
            depth: depth.max(0),
            at_least: value > alpha,
            at_most: value < beta,
            pit,
        };
        if is_deep {
            tt.store(hash, entry);
        } else if let Some(cache) = eval_cache {
            cache.store(self.cache_key(board, hash), eval.with_search(entry));
        }
        Ok(value)
    }

    #[inline(always)]
    fn evaluate(&self, board: &G::Board, hash: u64) -> StaticEval {
        let SearchContext { game, ref evaluator, eval_cache, .. } = self.context;
        let key = self.cache_key(board, hash);
        if let Some(known) = eval_cache.and_then(|cache| cache.probe(key)) {
            return known;
        }
        let eval = StaticEval::of(evaluator, game, board);
        eval_cache.inspect(|cache| cache.store(key, eval));
        eval
    }

    /// The cache outlives a change of network or width, and a hash leaves out a long count.
    #[inline(always)]
    fn cache_key(&self, board: &G::Board, hash: u64) -> u64 {
        hash ^ self.cache_salt ^ u64::from(G::moves_left(board)) << 48
    }

    /// The best value and its pit. If no move beats `alpha`, the pit is the one tried first.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        board: &G::Board,
        costs: &[u8; MAX_PITS],
        tt_move: Option<usize>,
        [mut alpha, beta]: [i32; 2],
        depth: i32,
        ply: usize,
    ) -> Result<(i32, usize), Aborted> {
        // Each is a move's score above its pit, so that the largest is the next to try.
        let (mut moves, mut count) = ([0; MAX_PITS], 0);
        for pit in G::moves(board) {
            let score = if tt_move == Some(pit) { INFINITY } else { -i32::from(costs[pit]) };
            moves[count] = score << 4 | pit as i32;
            count += 1;
        }
        let (mut best, mut best_pit) = (-INFINITY, 0);
        let (abdada, mut index) = (self.abdada_at(depth - PLY), 0);
        while index < count {
            for later in index + 1..count {
                let (first, second) = (moves[index], moves[later]);
                (moves[index], moves[later]) = (first.max(second), first.min(second));
            }
            let pit = (moves[index] & 0xf) as usize;
            let reduction = if index == 0 {
                0
            } else {
                self.parameters.move_reduction::<PV>(costs[pit], depth)
            };
            let played = self.context.game.play(board, pit);
            let move_depth = if played.again { self.parameters.extra_turn_depth } else { PLY };
            let (depth, mut value) = (depth - move_depth, INFINITY);
            if index == 0 {
                best_pit = pit;
            } else if !PV && reduction > 0 && depth - reduction < -self.parameters.late_move_pruning
            {
                self.leaves.guessed += 1;
                index += 1;
                continue;
            } else if abdada.is_some_and(|abdada| abdada.is_marked(G::hash(&played.board)))
                && moves[index] >> 4 != DEFERRED
            {
                moves[index] = DEFERRED << 4 | pit as i32;
                continue;
            } else if reduction > 0 && depth > 0 {
                value = self.after::<false>(&played, alpha, alpha + 1, depth - reduction, ply)?;
            }
            if (!PV || index > 0) && value > alpha {
                value = self.after::<false>(&played, alpha, alpha + 1, depth, ply)?;
            }
            if PV && value > alpha {
                value = self.after::<true>(&played, alpha, beta, depth, ply)?;
            }
            index += 1;
            best = best.max(value);
            if value > alpha {
                (alpha, best_pit) = (value, pit);
                if PV {
                    self.update_pv(pit, ply);
                }
                if value >= beta {
                    break;
                }
            }
        }
        Ok((best, best_pit))
    }

    /// A move's value to its maker. The score and the window turn round only if the mover changes.
    #[inline(always)]
    pub(crate) fn after<const PV: bool>(
        &mut self,
        played: &Played<G::Board>,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> Result<i32, Aborted> {
        let gain = played.gain as i32 * SEED;
        let (sign, alpha, beta) = if played.again {
            (1, alpha - gain, beta - gain)
        } else {
            (-1, gain - beta, gain - alpha)
        };
        Ok(gain + sign * self.search::<PV>(&played.board, alpha, beta, depth, ply + 1)?)
    }

    /// The ABDADA table, where a search of this depth is worth sharing out.
    #[inline(always)]
    fn abdada_at(&self, depth: i32) -> Option<&'a AbdadaTable> {
        self.abdada.filter(|_| depth >= self.parameters.shared_depth)
    }

    fn update_pv(&mut self, pit: usize, ply: usize) {
        if let [line, rest, ..] = &mut self.pv[ply..] {
            line.clear();
            line.push(pit as u8);
            line.extend_from_slice(rest);
        }
    }

    /// Carries the line on through the table, as deep as it was to be searched.
    fn extend_pv_from_table(&mut self, mut board: G::Board, depth: i32, ply: usize) {
        let SearchContext { game, table, .. } = self.context;
        let moves = (depth.max(0) as usize).div_ceil(PLY as usize).min(MAX_PLY - ply);
        while self.pv[ply].len() < moves && !game.is_over(&board) {
            let total: u32 = G::totals(&board).iter().sum();
            let score = |played: &Played<_>| {
                table
                    .score(game, &played.board)
                    .map(|next| if played.again { played.gain + next } else { total - next })
            };
            let options = G::moves(&board).map(|pit| (pit, game.play(&board, pit)));
            let Some((pit, played)) = options.max_by_key(|(_, played)| score(played)) else {
                break;
            };
            self.pv[ply].push(pit as u8);
            board = played.board;
        }
    }
}
