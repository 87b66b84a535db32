//! A batch of any game, by the seed-by-seed rules.

use super::stepper::{BatchStep, Stepper};
use crate::rules::{Encoding, Game};

pub(super) struct PlainGames {
    start: Game,
    encoding: Encoding,
    games: Vec<Game>,
}

impl PlainGames {
    pub(super) fn new(start: &Game, size: usize) -> PlainGames {
        let (start, encoding) = (start.repeatable_part(), Encoding::of(start.position()));
        PlainGames { games: vec![start.clone(); size], start, encoding }
    }
}

impl Stepper for PlainGames {
    fn reset(&mut self) {
        self.games.fill(self.start.clone());
    }

    fn play(&mut self, actions: &[i64], legal: &mut [u32], step: &mut BatchStep) {
        for (index, game) in self.games.iter_mut().enumerate() {
            let mover = game.position().mover();
            let chosen = self.encoding.move_of(game.position(), actions[index] as usize);
            *game = chosen.and_then(|it| game.successor(it).ok()).expect("the action is legal");
            if game.position().is_over() {
                step.dones[index] = true;
                step.margins[index] = game.position().margin(mover) as i16;
                *game = self.start.clone();
            }
            legal[index] = self.encoding.legal_actions(game.position());
        }
    }

    fn observe(&self, step: &mut BatchStep) {
        let observations = step.observations.chunks_exact_mut(self.encoding.features());
        for ((game, observation), turn) in self.games.iter().zip(observations).zip(&mut step.turns)
        {
            let mover = game.position().mover();
            self.encoding.observe(game.position(), mover, observation);
            *turn = mover.index() as i8;
        }
    }

    fn game(&self, index: usize) -> Game {
        self.games[index].clone()
    }
}
