//! The playing search of one thread: selective alpha-beta, guided by the evaluation's policy.
//!
//! A value is the margin that the mover can expect from the seeds still in play.

use super::crowd::Crowd;
use super::hash::{Entry, Hash};
use super::outlook::{Outlook, outlook};
use super::parameters::TUNED;
use super::watch::{Halted, Meter};
use crate::eval::effort::Judges;
use crate::eval::{Assessment, Evaluator, SEED, prefetch};
use crate::rules::MAX_PITS;
use crate::rules::fast::{Game, Played};
use crate::tables::TableView;

/// Past every value.
pub(super) const INFINITY: i32 = 1 << 20;
/// The depth that a move costs. It has fractions, for extensions and reductions.
pub(super) const PLY: i32 = 16;
/// The promise of a move that another thread is in.
const PUT_OFF: i32 = -2 * INFINITY;
/// The longest line that is searched.
const MAX_PLY: usize = 255;

/// What the threads of a search share.
pub(super) struct Tools<'a, G> {
    pub game: &'a G,
    pub evaluator: Evaluator<'a>,
    /// Orders the solver's moves, where the game has such a network.
    pub judges: Option<Judges<'a>>,
    pub table: TableView<'a>,
    pub hash: &'a Hash,
}

impl<G> Clone for Tools<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Tools<'_, G> {}

/// How the lines of a search ended.
#[derive(Clone, Copy, Default)]
pub(super) struct Leaves {
    pub exact: u64,
    pub guessed: u64,
}

pub(super) struct AlphaBeta<'a, G> {
    pub tools: Tools<'a, G>,
    pub meter: Meter<'a>,
    /// The depth that a move costs if its maker moves again.
    pub extra_turn_depth: i32,
    /// Where the other threads are, if there are any.
    pub crowd: Option<&'a Crowd>,
    pub leaves: Leaves,
    pub deepest_ply: usize,
    /// The best line from each ply. Each has its full capacity from the start.
    lines: Vec<Vec<u8>>,
}

impl<'a, G: Game> AlphaBeta<'a, G> {
    pub(super) fn new(tools: Tools<'a, G>, meter: Meter<'a>) -> Self {
        let lines = (0..=MAX_PLY).map(|ply| Vec::with_capacity(MAX_PLY - ply)).collect();
        AlphaBeta {
            tools,
            meter,
            extra_turn_depth: PLY,
            crowd: None,
            leaves: Leaves::default(),
            deepest_ply: 0,
            lines,
        }
    }

    /// The pits of the best line from `ply`, after a `MAIN` search there.
    pub(super) fn line(&self, ply: usize) -> &[u8] {
        &self.lines[ply]
    }

    /// The board's value if that lies strictly between `alpha` and `beta`; otherwise a bound on
    /// it from that side. Only a `MAIN` search may have a window wider than one, and it is never
    /// cut short by a guess.
    pub(super) fn search<const MAIN: bool>(
        &mut self,
        board: &G::Board,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> Result<i32, Halted> {
        self.meter.tick()?;
        if MAIN {
            self.lines[ply].clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        let Tools { game, evaluator, table, hash, .. } = self.tools;
        let [mine, theirs] = G::totals(board);
        let stake = (mine + theirs) as i32 * SEED;
        if !MAIN && (stake <= alpha || -stake >= beta) {
            self.leaves.exact += 1;
            return Ok(if stake <= alpha { stake } else { -stake });
        }
        if let Some(take) = table.take(game, board) {
            self.leaves.exact += 1;
            self.meter.table_hits += u64::from(!G::is_over(board));
            if MAIN {
                self.follow_table(*board, depth, ply);
            }
            return Ok(2 * take as i32 * SEED - stake);
        }
        if depth <= 0 || ply == MAX_PLY {
            self.leaves.guessed += 1;
            return Ok(evaluator.value(game, board));
        }

        // Near the leaves a cache miss costs more than the hash saves.
        let key = (MAIN || depth > TUNED.hash_depth).then(|| G::hash(board));
        key.inspect(|&key| prefetch(hash.bucket(key)));
        let assessment = evaluator.assess(game, board);
        let known = key.and_then(|key| hash.probe(key));
        let mut reduced = depth;
        if !MAIN {
            match outlook(&assessment, known, beta, depth) {
                Outlook::Foregone(value) => {
                    self.leaves.guessed += u64::from(known.is_none());
                    return Ok(value);
                }
                Outlook::Open { reduction } => reduced -= reduction,
            }
        }
        let _visit = self.crowd_at(depth).zip(key).map(|(crowd, key)| crowd.enter(key));
        let hint = known.map(|entry| entry.pit);
        let (value, pit) =
            self.search_moves::<MAIN>(board, &assessment, hint, [alpha, beta], reduced, ply)?;
        if let Some(key) = key {
            hash.store(
                key,
                Entry { value, depth, at_least: value > alpha, at_most: value < beta, pit },
            );
        }
        Ok(value)
    }

    /// The best value and its pit. If no move beats `alpha`, the pit is the one tried first.
    #[inline(always)]
    fn search_moves<const MAIN: bool>(
        &mut self,
        board: &G::Board,
        assessment: &Assessment,
        hint: Option<usize>,
        [mut alpha, beta]: [i32; 2],
        depth: i32,
        ply: usize,
    ) -> Result<(i32, usize), Halted> {
        // Each is a move's promise above its pit, so that the largest is the next to try.
        let (mut waiting, mut count) = ([0; MAX_PITS], 0);
        for pit in G::moves(board) {
            let promise = if hint == Some(pit) { INFINITY } else { assessment.policy[pit] };
            waiting[count] = promise << 4 | pit as i32;
            count += 1;
        }
        let (mut best, mut best_pit) = (-INFINITY, 0);
        let (crowd, mut index) = (self.crowd_at(depth - PLY), 0);
        while index < count {
            for later in index + 1..count {
                let (first, second) = (waiting[index], waiting[later]);
                (waiting[index], waiting[later]) = (first.max(second), first.min(second));
            }
            let pit = (waiting[index] & 0xf) as usize;
            let played = self.tools.game.play(board, pit);
            if index == 0 {
                best_pit = pit;
            } else if crowd.is_some_and(|crowd| crowd.is_in(G::hash(&played.board)))
                && waiting[index] >> 4 != PUT_OFF
            {
                waiting[index] = PUT_OFF << 4 | pit as i32;
                continue;
            }
            let depth = depth - if played.again { self.extra_turn_depth } else { PLY };
            let mut value = INFINITY;
            if !MAIN || index > 0 {
                value = self.after::<false>(&played, alpha, alpha + 1, depth, ply)?;
            }
            if MAIN && value > alpha {
                value = self.after::<true>(&played, alpha, beta, depth, ply)?;
            }
            index += 1;
            best = best.max(value);
            if value > alpha {
                (alpha, best_pit) = (value, pit);
                if MAIN {
                    self.extend_line(pit, ply);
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
    fn after<const MAIN: bool>(
        &mut self,
        played: &Played<G::Board>,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> Result<i32, Halted> {
        let gain = played.gain as i32 * SEED;
        let (sign, alpha, beta) = if played.again {
            (1, alpha - gain, beta - gain)
        } else {
            (-1, gain - beta, gain - alpha)
        };
        Ok(gain + sign * self.search::<MAIN>(&played.board, alpha, beta, depth, ply + 1)?)
    }

    /// The crowd, where a search of this depth is worth sharing out.
    #[inline(always)]
    fn crowd_at(&self, depth: i32) -> Option<&'a Crowd> {
        self.crowd.filter(|_| depth >= TUNED.shared_depth)
    }

    fn extend_line(&mut self, pit: usize, ply: usize) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(pit as u8);
            line.extend_from_slice(rest);
        }
    }

    /// Carries the line on through the table, as deep as it was to be searched.
    fn follow_table(&mut self, mut board: G::Board, depth: i32, ply: usize) {
        let Tools { game, table, .. } = self.tools;
        let moves = (depth.max(0) as usize).div_ceil(PLY as usize).min(MAX_PLY - ply);
        while self.lines[ply].len() < moves && !G::is_over(&board) {
            let total: u32 = G::totals(&board).iter().sum();
            let take = |played: &Played<_>| {
                table
                    .take(game, &played.board)
                    .map(|next| if played.again { played.gain + next } else { total - next })
            };
            let options = G::moves(&board).map(|pit| (pit, game.play(&board, pit)));
            let Some((pit, played)) = options.max_by_key(|(_, played)| take(played)) else { break };
            self.lines[ply].push(pit as u8);
            board = played.board;
        }
    }
}
