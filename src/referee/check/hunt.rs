//! Puts a question to an engine throughout random games, and shortens a game that it fails in.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::questions::Question;
use super::subject::Subject;
use super::{Failure, Verdict};
use crate::referee::path::Path;
use crate::rules::Phase;

/// The positions nearest the start that are tried, in order, for a shorter failure.
const NEAREST_POSITIONS: usize = 2000;
/// The further random games that are tried after those.
const FURTHER_GAMES: u32 = 300;
/// The time that each of those two searches may take.
const SHORTENING_TIME: Duration = Duration::from_secs(3);

struct Hunt<'a> {
    subject: &'a mut Subject,
    question: Question,
    rng: Xoshiro256PlusPlus,
    positions: u64,
    /// When the present stage gives up, so that a slow engine does not take all day.
    deadline: Option<Instant>,
}

/// A position that the engine gets wrong.
struct Catch {
    path: Path,
    failure: Failure,
}

pub(super) fn hunt(subject: &mut Subject, question: Question) -> Verdict {
    let conditions = &subject.conditions;
    let (rules, stall, games) = (conditions.rules, conditions.stall, conditions.games);
    let deadline = conditions.time_for_games.map(|time| Instant::now() + time);
    let rng = Xoshiro256PlusPlus::seed_from_u64(conditions.seed);
    if let Err(failure) = subject.attempt(|engine| question.try_out(engine, rules, stall)) {
        return Verdict::optional(failure);
    }
    let mut hunt = Hunt { subject, question, rng, positions: 0, deadline };
    match (0..games).try_for_each(|_| hunt.random_game(usize::MAX)) {
        Ok(()) => Verdict::Passed(format!("{} positions of random games", hunt.positions)),
        Err(catch) => Verdict::Failed(hunt.shorten(*catch)),
    }
}

impl Hunt<'_> {
    fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    fn ask(&mut self, path: &Path) -> Result<(), Box<Catch>> {
        let (question, stall) = (self.question, self.subject.conditions.stall);
        self.positions += 1;
        let outcome = self.subject.attempt(|engine| question.ask(engine, path, stall));
        outcome.map_err(|failure| Box::new(Catch { path: path.clone(), failure }))
    }

    /// Asks about each position of one game that is fewer than `length` moves in.
    fn random_game(&mut self, length: usize) -> Result<(), Box<Catch>> {
        let mut path = Path::startpos(self.subject.conditions.rules);
        while path.length() < length && self.has_time() {
            self.ask(&path)?;
            let Some(next) = path.position().random_move(&mut self.rng) else { break };
            path.push(next);
        }
        Ok(())
    }

    /// Asks about the positions fewer than `length` moves in, nearest first. Returns whether that
    /// was all of them.
    fn nearest_positions(&mut self, length: usize) -> Result<bool, Box<Catch>> {
        self.deadline = Some(Instant::now() + SHORTENING_TIME);
        let mut queue = VecDeque::from([Path::startpos(self.subject.conditions.rules)]);
        for _ in 0..NEAREST_POSITIONS {
            let Some(path) = queue.pop_front().filter(|path| path.length() < length) else {
                return Ok(true);
            };
            // Kiothi's setups are too many to list.
            if !self.has_time() || path.position().phase() == Phase::Setup {
                break;
            }
            self.ask(&path)?;
            queue.extend(path.position().choices().map(|choice| {
                let mut next = path.clone();
                next.push(choice);
                next
            }));
        }
        Ok(false)
    }

    fn shorten(&mut self, mut shortest: Catch) -> Failure {
        match self.nearest_positions(shortest.path.length()) {
            Err(catch) => shortest = *catch,
            Ok(true) => {}
            Ok(false) => {
                self.deadline = Some(Instant::now() + SHORTENING_TIME);
                for _ in 0..FURTHER_GAMES {
                    if let Err(catch) = self.random_game(shortest.path.length()) {
                        shortest = *catch;
                    }
                }
            }
        }
        self.subject.restart();
        if self.ask(&shortest.path).is_ok() {
            shortest.failure.cause +=
                " (a new process got it right: look for chance, or state kept from earlier)";
        }
        shortest.failure
    }
}
