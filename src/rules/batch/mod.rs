//! Many games that move together, for training an agent.

mod packed;
mod plain;
mod stepper;
#[cfg(test)]
mod tests;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Encoding, Game, IllegalMove};
use packed::PackedGames;
use plain::PlainGames;
pub use stepper::BatchStep;
use stepper::Stepper;

/// Why a batch did not step. None of its games has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// There is not one action for each game.
    #[error("got {0} actions, expected {1}")]
    Count(usize, usize),
    /// The encoding has no such action.
    #[error("game {game} got the action {action}, expected 0 to {last}")]
    NoSuchAction {
        /// Its index.
        game: usize,
        /// What it got.
        action: i64,
        /// The highest action.
        last: usize,
    },
    /// The action is not legal in its game.
    #[error("game {game} got the action {action}, which is illegal: {cause}")]
    Illegal {
        /// Its index.
        game: usize,
        /// What it got.
        action: i64,
        /// Why it cannot be played.
        cause: IllegalMove,
    },
}

/// Games that each make one move a step, in the numbers of an [`Encoding`]. One that ends starts again.
///
/// ```
/// use sower::rules::{Batch, Game, Rules};
///
/// let mut batch = Batch::new(&Game::start(Rules::default()), 1000, 7)?;
/// let actions = batch.random_actions();
/// assert_eq!(batch.step(&actions)?.observations.len(), 1000 * batch.encoding().features());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Batch {
    games: Box<dyn Stepper>,
    encoding: Encoding,
    /// For each game, a bit for each legal action.
    legal: Vec<u32>,
    legal_at_start: u32,
    rng: Xoshiro256PlusPlus,
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batch").field("size", &self.size()).finish_non_exhaustive()
    }
}

impl Batch {
    /// So many games from `start`, which must not be over. `seed` is for [`random_actions`](Self::random_actions).
    pub fn new(start: &Game, size: usize, seed: u64) -> Result<Batch, IllegalMove> {
        let (position, encoding) = (start.position(), Encoding::of(start.position()));
        if position.is_over() {
            return Err(IllegalMove::GameOver);
        }
        let games: Box<dyn Stepper> = match PackedGames::new(position, size) {
            Some(packed) => Box::new(packed),
            None => Box::new(PlainGames::new(start, size)),
        };
        let (legal_at_start, rng) =
            (encoding.legal_actions(position), Xoshiro256PlusPlus::seed_from_u64(seed));
        Ok(Batch { games, encoding, legal: vec![legal_at_start; size], legal_at_start, rng })
    }

    /// The number of games.
    pub fn size(&self) -> usize {
        self.legal.len()
    }

    /// What its observations and actions mean.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// One game as it stands, with as much of its past as can be repeated.
    pub fn game(&self, index: usize) -> Option<Game> {
        (index < self.size()).then(|| self.games.game(index))
    }

    /// Starts every game again.
    pub fn reset(&mut self) -> BatchStep {
        self.games.reset();
        self.legal.fill(self.legal_at_start);
        self.observed(BatchStep::new(self.size(), self.encoding))
    }

    /// Plays one action in each game.
    pub fn step(&mut self, actions: &[i64]) -> Result<BatchStep, StepError> {
        if actions.len() != self.size() {
            return Err(StepError::Count(actions.len(), self.size()));
        }
        let is_illegal = |(&action, &legal): (&i64, &u32)| {
            !(0..32).contains(&action) || legal >> action & 1 == 0
        };
        if let Some(game) = actions.iter().zip(&self.legal).position(is_illegal) {
            return Err(self.refusal(game, actions[game]));
        }
        let mut step = BatchStep::new(self.size(), self.encoding);
        self.games.play(actions, &mut self.legal, &mut step);
        Ok(self.observed(step))
    }

    /// A legal action for each game, each as likely as any other.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let actions = self.encoding.actions();
        let choose = |&legal: &u32| {
            let rank = (u64::from(self.rng.next_u32()) * u64::from(legal.count_ones())) >> 32;
            // Counts the actions that come before the legal one of this rank, without a branch.
            let (mut seen, mut before) = (0, 0);
            for action in 0..actions {
                seen += u64::from(legal >> action & 1);
                before += i64::from(seen <= rank);
            }
            before
        };
        self.legal.iter().map(choose).collect()
    }

    fn observed(&self, mut step: BatchStep) -> BatchStep {
        self.games.observe(&mut step);
        let masks = step.masks.chunks_exact_mut(self.encoding.actions());
        for (mask, legal) in masks.zip(&self.legal) {
            mask.iter_mut().enumerate().for_each(|(action, to)| *to = legal >> action & 1 == 1);
        }
        step
    }

    fn refusal(&self, game: usize, action: i64) -> StepError {
        let position = *self.games.game(game).position();
        let chosen = action.try_into().ok().and_then(|it| self.encoding.move_of(&position, it));
        match chosen.and_then(|chosen| position.check(chosen).err()) {
            Some(cause) => StepError::Illegal { game, action, cause },
            None => StepError::NoSuchAction { game, action, last: self.encoding.actions() - 1 },
        }
    }
}
