//! Games of a network against itself, labelled by a short search and by the endgame table.
//!
//! The search here is its own, so that tuning the engine never changes what a command trains.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::sample::{HeldOut, Sample};
use crate::eval::features::{Encoding, Inputs};
use crate::eval::{Assessment, Evaluator, SEED};
use crate::rules::fast::{FastGame, Pits, Played, Repetitions};
use crate::rules::{MAX_PITS, Move, Phase, Position};
use crate::tables::TableView;

/// As in TD(λ): the weight in a label of the rest of the game, against the position's own search.
const TD_LAMBDA: f32 = 0.7;
/// The chances of a random move, one for each game in turn. A solver meets wild positions too.
const EXPLORATION: [f64; 4] = [0.02, 0.08, 0.15, 0.35];
/// A move this many seeds worse than the best is e times less likely in the policy's label.
const POLICY_TEMPERATURE: f32 = 0.75;
/// The search leaves out moves that the policy finds this much less likely than its best move.
const UNLIKELY: i32 = 3 * Assessment::LOGIT;
/// After this many moves with no gain, each may end the game early, so that Kiothi's long endings
/// do not swamp the rest.
const QUIET_MOVES: u32 = 16;
/// Where a repetition ends the game, most must get that far.
const QUIET_MOVES_WITH_REPETITION: u32 = 60;
const TRUNCATION_CHANCE: f64 = 0.012;

/// One move of a game.
struct LabelledMove {
    sample: Sample,
    predicted: f32,
    policy_was_right: bool,
    /// The move made, unless it was a random one or the value is exact already.
    followed: Option<(u32, bool)>,
}

pub(super) struct SelfPlay<'a, G> {
    pub game: &'a G,
    pub evaluator: Evaluator<'a>,
    pub encoding: Encoding,
    pub table: TableView<'a>,
    pub start: Position,
    pub depth: u32,
}

impl<G: FastGame> SelfPlay<'_, G> {
    /// Plays games until there are `count` samples or a few more.
    pub(super) fn samples(&self, count: usize, rng: &mut impl Rng) -> (Vec<Sample>, HeldOut) {
        let (mut samples, mut held_out) = (Vec::new(), HeldOut::default());
        for exploration in EXPLORATION.into_iter().cycle() {
            if samples.len() >= count {
                break;
            }
            let mut later: Option<f32> = None;
            for mut turn in self.play_game(exploration, rng).into_iter().rev() {
                if let (Some((gain, again)), Some(later)) = (turn.followed, later) {
                    let outcome = gain as f32 + if again { later } else { -later };
                    turn.sample.value += TD_LAMBDA * (outcome - turn.sample.value);
                }
                later = Some(turn.sample.value);
                held_out.record(turn.predicted - turn.sample.value, turn.policy_was_right);
                samples.push(turn.sample);
            }
        }
        (samples, held_out)
    }

    fn play_game(&self, exploration: f64, rng: &mut impl Rng) -> Vec<LabelledMove> {
        let opening = self.opening(rng);
        let mut board = G::without_majority(self.game.board(&opening));
        let mut line = Repetitions::new(self.game, &opening.into());
        let (mut turns, mut without_gain) = (Vec::new(), 0);
        let quiet_moves =
            if G::ENDS_ON_REPETITION { QUIET_MOVES_WITH_REPETITION } else { QUIET_MOVES };
        while !self.game.is_over(&board) && !line.enter::<G>(&board, turns.len()) {
            let (mut turn, best) = self.label(&board, &mut line, turns.len());
            // An opening needs more variety than the rest, and a long game less.
            let chance = if turns.len() < 4 {
                0.5
            } else {
                exploration / if G::HAS_EXTRA_TURNS { 1.0 } else { 2.0 }
            };
            let pit =
                G::moves(&board).choose(rng).filter(|_| rng.random_bool(chance)).unwrap_or(best);
            let played = self.game.play(&board, pit);
            let exact = self.table.locate(self.game, &board).is_some();
            turn.followed = (pit == best && !exact).then_some((played.gain, played.again));
            turns.push(turn);
            without_gain = if played.gain > 0 { 0 } else { without_gain + 1 };
            board = played.board;
            // The table answers from here on, so a few more samples are enough.
            if exact && rng.random_bool(0.25)
                || without_gain > quiet_moves && rng.random_bool(TRUNCATION_CHANCE)
            {
                break;
            }
        }
        turns
    }

    /// A start of up to the full number of seeds, or in Kiothi a position after the setup.
    fn opening(&self, rng: &mut impl Rng) -> Position {
        let rules = self.start.rules().with_pie_rule(false);
        if !rules.definition().has_setup {
            let seeds = rules.seeds()
                - rng.random_range(0..=rules.seeds() / 3) * u32::from(rng.random_bool(0.6));
            return Position::start(rules.with_seeds(seeds).unwrap_or(rules));
        }
        let mut position = self.start;
        let tries = [0, 4, 30, 150][rng.random_range(0..4)];
        while position.phase() == Phase::Setup {
            position = position.after(self.setup(&position, tries, rng));
        }
        position
    }

    /// A random setup, improved a little, so that the network meets those that a search would pick.
    fn setup(&self, position: &Position, tries: u32, rng: &mut impl Rng) -> Move {
        let worth = |setup| {
            let after = position.after(setup);
            -self.evaluator.value(self.game, &self.game.board(&after))
        };
        let Some(Move::Setup(mut best)) = position.random_move(rng) else {
            unreachable!("a setup is due");
        };
        let mut most = worth(Move::Setup(best));
        for _ in 0..tries {
            let tried = best.with_seed_moved(rng);
            let value = worth(Move::Setup(tried));
            if value > most {
                (best, most) = (tried, value);
            }
        }
        Move::Setup(best)
    }

    /// Labels a board, and returns its best move.
    fn label(&self, board: &G::Board, line: &mut Repetitions, ply: usize) -> (LabelledMove, usize) {
        let (moves, assessment) = (G::moves(board), self.evaluator.assess(self.game, board));
        let mut order = [0; MAX_PITS];
        let order = by_policy(moves, &assessment, &mut order);
        // Moves far below the best all get next to no share, so a bound on them is enough.
        let window = (4.0 * POLICY_TEMPERATURE) as i32 * SEED;
        let (mut values, mut best, mut floor) = ([0; MAX_PITS], order[0], -i32::MAX / 2);
        for &pit in order {
            let played = self.game.play(board, pit);
            values[pit] = self.after(played, [floor, i32::MAX / 2], self.depth - 1, line, ply);
            if values[pit] > values[best] {
                best = pit;
            }
            floor = values[best] - window;
        }
        let seeds = |value: i32| value as f32 / SEED as f32;
        let odds = |pit: usize| {
            if values[pit] <= floor {
                0.0
            } else {
                libm::expf(seeds(values[pit] - values[best]) / POLICY_TEMPERATURE)
            }
        };
        let mut inputs = Inputs::NONE;
        self.encoding.board(self.game, board, &mut inputs);
        let first = self.encoding.first_pit(self.game.width());
        let sample =
            Sample::new(inputs, seeds(values[best]), moves.shifted(first), |it| odds(it - first));
        let (predicted, policy_was_right) =
            (seeds(assessment.value), values[order[0]] == values[best]);
        (LabelledMove { sample, predicted, policy_was_right, followed: None }, best)
    }

    /// A move's value to its maker: exact inside the window, else a bound.
    fn after(
        &self,
        played: Played<G::Board>,
        [alpha, beta]: [i32; 2],
        depth: u32,
        line: &mut Repetitions,
        ply: usize,
    ) -> i32 {
        let gain = played.gain as i32 * SEED;
        if played.again {
            gain + self.search(&played.board, [alpha - gain, beta - gain], depth, line, ply + 1)
        } else {
            gain - self.search(&played.board, [gain - beta, gain - alpha], depth, line, ply + 1)
        }
    }

    fn search(
        &self,
        board: &G::Board,
        [alpha, beta]: [i32; 2],
        depth: u32,
        line: &mut Repetitions,
        ply: usize,
    ) -> i32 {
        let repeated = line.enter::<G>(board, ply).then(|| self.game.final_score(board));
        if let Some(take) = repeated.or_else(|| self.table.score(self.game, board)) {
            return (2 * take as i32 - G::totals(board).iter().sum::<u32>() as i32) * SEED;
        }
        if depth == 0 {
            return self.evaluator.value(self.game, board);
        }
        let assessment = self.evaluator.assess(self.game, board);
        let margin = 3 * assessment.spread;
        if assessment.value + margin < alpha || assessment.value - margin > beta {
            return assessment.value;
        }
        let mut order = [0; MAX_PITS];
        let order = by_policy(G::moves(board), &assessment, &mut order);
        let mut best = -i32::MAX / 2;
        for &pit in order {
            let played = self.game.play(board, pit);
            let unlikely = assessment.policy[order[0]] - assessment.policy[pit] > UNLIKELY;
            if !unlikely || played.gain > 1 || (!G::HAS_EXTRA_TURNS && played.gain > 0) {
                best = best.max(self.after(played, [alpha.max(best), beta], depth - 1, line, ply));
            }
            if best >= beta {
                break;
            }
        }
        best
    }
}

fn by_policy<'a>(
    moves: Pits,
    assessment: &Assessment,
    order: &'a mut [usize; MAX_PITS],
) -> &'a [usize] {
    order.iter_mut().zip(moves).for_each(|(slot, pit)| *slot = pit);
    let order = &mut order[..moves.len()];
    order.sort_unstable_by_key(|&pit| (-assessment.policy[pit], pit));
    order
}
