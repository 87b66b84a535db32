//! The root of a playing search: the moves on offer, ranked a depth at a time.

use std::cmp::Reverse;

use super::alpha_beta::AlphaBeta;
use super::control::Aborted;
use super::units::{INFINITY, PLY};
use crate::eval::SEED;
use crate::rules::fast::FastGame;
use crate::rules::{Game, Move, Phase, Pit, Position};

/// Shallower values move too much for an aspiration window.
const ASPIRATION_DEPTH: i32 = 4;

/// A choice at the root, with its value to the mover, stores included, and the expected play.
#[derive(Clone, Debug)]
pub(crate) struct RootScore {
    pub value: i32,
    /// Never empty.
    pub moves: Vec<Move>,
}

impl RootScore {
    /// Puts the best first, and keeps the order of equals.
    pub(crate) fn sort(scores: &mut [RootScore]) {
        scores.sort_by_key(|score| Reverse(score.value));
    }
}

/// A way to rank the choices of a position.
pub(super) trait Root<G> {
    /// Searches to `depth` moves. If it halts, the scores are still the best that is known.
    fn deepen(&mut self, search: &mut AlphaBeta<G>, depth: u32) -> Result<(), Aborted>;

    /// Every choice, the best first.
    fn scores(&self) -> Vec<RootScore>;
}

impl<G: FastGame> AlphaBeta<'_, G> {
    /// [`search`](Self::search) for a position in ordinary play, counting the stores, to a depth
    /// in whole moves.
    pub(super) fn search_position<const PV: bool>(
        &mut self,
        position: &Position,
        [alpha, beta]: [i32; 2],
        depth: i32,
        ply: usize,
    ) -> Result<i32, Aborted> {
        let stored = position.margin(position.mover()) * SEED;
        let board = self.context.game.board(position);
        Ok(stored + self.search::<PV>(&board, alpha - stored, beta - stored, depth * PLY, ply)?)
    }

    /// The position's value with no search at all, counting the stores.
    pub(super) fn static_eval(&self, position: &Position) -> i32 {
        let game = self.context.game;
        position.margin(position.mover()) * SEED
            + self.context.evaluator.value(game, &game.board(position))
    }

    pub(super) fn moves_from(&self, ply: usize) -> impl Iterator<Item = Move> {
        self.pv(ply).iter().map(|&pit| Move::Sow(Pit::from_index(pit.into())))
    }
}

#[derive(Clone)]
struct RootMove {
    after: Position,
    score: RootScore,
}

/// In a generic function, a sort would be compiled again for every game.
fn sort_best_first(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse(root_move.score.value));
}

/// The root wherever the moves can be listed, which is everywhere but Kiothi's setup.
#[derive(Clone)]
pub(super) struct ListedRoot {
    game: Game,
    moves: Vec<RootMove>,
    /// How many of the best moves need an exact value.
    lines: usize,
}

impl ListedRoot {
    /// Ranks `choices` by static evaluation, which is depth 0.
    pub(super) fn new<G: FastGame>(
        search: &AlphaBeta<G>,
        game: &Game,
        choices: &[Move],
        lines: usize,
    ) -> Self {
        let static_eval = |&choice: &Move| {
            let after = *game.after(choice).position();
            let value = to_mover(game.position(), &after, search.static_eval(&after));
            RootMove { after, score: RootScore { value, moves: vec![choice] } }
        };
        let mut moves: Vec<_> = choices.iter().map(static_eval).collect();
        sort_best_first(&mut moves);
        ListedRoot { game: game.clone(), moves, lines: lines.min(choices.len()) }
    }

    /// Brings the best of the moves from `rank` on to that rank.
    fn search_rank<G: FastGame>(
        &mut self,
        search: &mut AlphaBeta<G>,
        rank: usize,
        depth: i32,
    ) -> Result<(), Aborted> {
        self.moves[rank].score = self.search_with_aspiration(search, &self.moves[rank], depth)?;
        for index in rank + 1..self.moves.len() {
            let (alpha, rival) = (self.moves[rank].score.value, &self.moves[index]);
            if self.search_root_move::<_, false>(search, rival, [alpha, alpha + 1], depth)?.value
                > alpha
            {
                let score =
                    self.search_root_move::<_, true>(search, rival, [alpha, INFINITY], depth)?;
                if score.value > alpha {
                    self.moves[index].score = score;
                    self.moves[rank..=index].rotate_right(1);
                }
            }
        }
        Ok(())
    }

    /// A move's exact value, from a window around its last one that widens until it holds it.
    fn search_with_aspiration<G: FastGame>(
        &self,
        search: &mut AlphaBeta<G>,
        first: &RootMove,
        depth: i32,
    ) -> Result<RootScore, Aborted> {
        let (mut reach, guess) = (search.parameters.aspiration, first.score.value);
        let [mut alpha, mut beta] = match reach > 0 && depth >= ASPIRATION_DEPTH {
            true => [guess - reach, guess + reach],
            false => [-INFINITY, INFINITY],
        };
        loop {
            let score = self.search_root_move::<_, true>(search, first, [alpha, beta], depth)?;
            reach = (2 * reach).min(INFINITY);
            if score.value <= alpha {
                alpha = (score.value - reach).max(-INFINITY);
            } else if score.value >= beta {
                beta = (score.value + reach).min(INFINITY);
            } else {
                return Ok(score);
            }
        }
    }

    /// One move's value to the mover, exact inside the window.
    fn search_root_move<G: FastGame, const PV: bool>(
        &self,
        search: &mut AlphaBeta<G>,
        RootMove { after, score }: &RootMove,
        [alpha, beta]: [i32; 2],
        depth: i32,
    ) -> Result<RootScore, Aborted> {
        let may_swap = after.phase() == Phase::Pie;
        let value = if may_swap {
            search.search_position::<true>(after, [-INFINITY, INFINITY], depth, 1)?
        } else {
            let window = if after.mover() == self.game.position().mover() {
                [alpha, beta]
            } else {
                [-beta, -alpha]
            };
            search.search_position::<PV>(after, window, depth, 1)?
        };
        let mut moves = Vec::new();
        if PV {
            moves.push(score.moves[0]);
            moves.extend((may_swap && value < 0).then_some(Move::Swap));
            moves.extend(search.moves_from(1));
            if G::ENDS_ON_REPETITION {
                // A fast board plays on past a majority.
                let mut reached = self.game.clone();
                moves.retain(|&next| reached.play(next).is_ok());
            }
        }
        Ok(RootScore { value: to_mover(self.game.position(), after, value), moves })
    }
}

/// Turns the value of `after` to its mover, who does not swap, into its value to the earlier mover.
fn to_mover(before: &Position, after: &Position, value: i32) -> i32 {
    if after.phase() == Phase::Pie {
        // A swap hands the same board to the other player, so North takes whichever side is better.
        -value.abs()
    } else if after.mover() == before.mover() {
        value
    } else {
        -value
    }
}

impl<G: FastGame> Root<G> for ListedRoot {
    fn deepen(&mut self, search: &mut AlphaBeta<G>, depth: u32) -> Result<(), Aborted> {
        let depth = depth as i32 - 1;
        let outcome = (0..self.lines).try_for_each(|rank| self.search_rank(search, rank, depth));
        sort_best_first(&mut self.moves[..self.lines]);
        outcome
    }

    fn scores(&self) -> Vec<RootScore> {
        self.moves.iter().map(|root_move| root_move.score.clone()).collect()
    }
}
