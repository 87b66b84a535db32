//! Runs a check on each position of random games, and shrinks a failure to a short game.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::positions::PositionCheck;
use super::result::{Checked, Finding};
use super::tested::{Conditions, EngineUnderTest};
use crate::rules::{Game, Phase};

/// The positions nearest the start that are tried, in order, for a shorter failure.
const NEAREST_POSITIONS: usize = 2000;
/// The further random games that are tried after those.
const FURTHER_GAMES: u32 = 300;
/// The time that each of those two searches may take.
const SHORTENING_TIME: Duration = Duration::from_secs(3);

struct FaultSearch<'a> {
    tested: &'a mut EngineUnderTest,
    check: PositionCheck,
    rng: Xoshiro256PlusPlus,
    positions: u64,
    /// When the present stage gives up, so that a slow engine does not take all day.
    deadline: Option<Instant>,
}

/// A position that the engine gets wrong.
struct Counterexample {
    game: Game,
    failure: Finding,
}

pub(super) fn check(tested: &mut EngineUnderTest, check: PositionCheck) -> Checked {
    let Conditions { rules, stall, games, time_for_games, seed, .. } = tested.conditions;
    let deadline = time_for_games.map(|time| Instant::now() + time);
    let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    tested.attempt_optional(|engine| check.try_out(engine, rules, stall))?;
    let mut search = FaultSearch { tested, check, rng, positions: 0, deadline };
    match (0..games).try_for_each(|_| search.random_game(usize::MAX)) {
        Ok(()) => Ok(format!("{} positions of random games", search.positions)),
        Err(found) => Err(search.shorten(*found)),
    }
}

impl FaultSearch<'_> {
    fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    fn ask(&mut self, game: &Game) -> Result<(), Box<Counterexample>> {
        let (check, stall) = (self.check, self.tested.conditions.stall);
        self.positions += 1;
        let outcome = self.tested.attempt(|engine| check.ask(engine, game, stall));
        outcome.map_err(|failure| Box::new(Counterexample { game: game.clone(), failure }))
    }

    /// Asks about each position of one game that is fewer than `length` moves in.
    fn random_game(&mut self, length: usize) -> Result<(), Box<Counterexample>> {
        let mut game = Game::start(self.tested.conditions.rules);
        while game.length() < length && self.has_time() {
            self.ask(&game)?;
            let Some(next) = game.position().random_move(&mut self.rng) else { break };
            game.push(next);
        }
        Ok(())
    }

    /// Asks about the positions fewer than `length` moves in, nearest first. Returns whether that
    /// was all of them.
    fn nearest_positions(&mut self, length: usize) -> Result<bool, Box<Counterexample>> {
        self.deadline = Some(Instant::now() + SHORTENING_TIME);
        let mut queue = VecDeque::from([Game::start(self.tested.conditions.rules)]);
        for _ in 0..NEAREST_POSITIONS {
            let Some(game) = queue.pop_front().filter(|game| game.length() < length) else {
                return Ok(true);
            };
            // Kiothi's setups are too many to list.
            if !self.has_time() || game.position().phase() == Phase::Setup {
                break;
            }
            self.ask(&game)?;
            queue.extend(game.position().choices().map(|choice| game.after(choice)));
        }
        Ok(false)
    }

    fn shorten(&mut self, mut shortest: Counterexample) -> Finding {
        match self.nearest_positions(shortest.game.length()) {
            Err(found) => shortest = *found,
            Ok(true) => {}
            Ok(false) => {
                self.deadline = Some(Instant::now() + SHORTENING_TIME);
                for _ in 0..FURTHER_GAMES {
                    if let Err(found) = self.random_game(shortest.game.length()) {
                        shortest = *found;
                    }
                }
            }
        }
        self.tested.restart();
        if self.ask(&shortest.game).is_ok() {
            shortest.failure.detail +=
                " (a new process got it right: look for chance, or state kept from earlier)";
        }
        shortest.failure
    }
}
