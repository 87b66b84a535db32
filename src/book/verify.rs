//! Checking a book: that its entries agree with the rules and each other, and with new solves.

use anyhow::{Context, Result, bail, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::contents::{Contents, StrategyMove};
use super::format::{Book, NO_MOVE};
use super::key::{self, key};
use super::strategy::duties_after;
use crate::rules::{Move, Position};
use crate::search::Request;
use crate::solver::{Goal, Solver};

/// Fails at the first entry that cannot be right. A wrong value with no neighbour in the book passes.
pub(crate) fn check_consistency(book: &Book) -> Result<()> {
    let contents = Contents::of(book);
    ensure!(contents.header() == book.header, "its header does not describe its positions");
    for (&key, scores) in &contents.values {
        let position = contents.position(key)?;
        check_values(&contents, &position, scores).with_context(|| format!("in {position}"))?;
    }
    for (&key, &step) in &contents.strategy {
        let position = contents.position(key)?;
        check_step(&contents, &position, step).with_context(|| format!("in {position}"))?;
    }
    let keeps_promise = contents.step(&book.start(), contents.promise).is_some();
    ensure!(contents.strategy.is_empty() || keeps_promise, "its strategy has no first move");
    Ok(())
}

fn check_values(contents: &Contents, position: &Position, scores: &[u8]) -> Result<()> {
    let margins = contents.margins(position).unwrap_or_default();
    let given = scores.iter().filter(|&&score| score != NO_MOVE).count();
    ensure!(given == margins.len(), "{given} moves have values, expected {}", margins.len());
    for (choice, margin) in margins {
        let next = position.after(choice);
        let [at_least, at_most] = contents.bounds(&next);
        let for_next = if next.mover() == position.mover() { margin } else { -margin };
        ensure!(
            (at_least..=at_most).contains(&for_next),
            "{choice} is worth {margin}, which disagrees with the position after it"
        );
    }
    Ok(())
}

fn check_step(contents: &Contents, position: &Position, step: StrategyMove) -> Result<()> {
    let (chosen, margin) = (Move::Sow(step.pit), key::margin(position, step.score));
    position.check(chosen).with_context(|| format!("the strategy's move {chosen} is illegal"))?;
    let exact = contents.margins(position).into_iter().flatten().find(|it| it.0 == chosen);
    let most = exact.map_or(position.possible_margins()[1], |(_, exact)| exact);
    let duties = duties_after((*position, margin), chosen).filter(|_| margin <= most);
    let duties = duties.with_context(|| format!("{chosen} does not give {margin}"))?;
    match duties.iter().find(|(next, margin)| contents.step(next, *margin).is_none()) {
        Some((next, _)) if step.continues => {
            bail!(
                "the strategy has no move for {next}, which can follow; a build that was cut short resumes"
            )
        }
        _ => Ok(()),
    }
}

impl Contents {
    fn position(&self, key: u64) -> Result<Position> {
        let position = key::position(self.game_id, key).filter(|it| self::key(it) == Some(key));
        position.context("it has an entry for a finished game")
    }

    /// What the rules and the book say of the mover's final margin.
    fn bounds(&self, position: &Position) -> [i32; 2] {
        let [at_least, at_most] = position.possible_margins();
        let exact = self.margins(position).into_iter().flatten().map(|(_, margin)| margin).max();
        let sure = self.step(position, at_least).map(|step| key::margin(position, step.score));
        exact.map_or([sure.unwrap_or(at_least), at_most], |exact| [exact; 2])
    }
}

/// Solves `count` entries afresh, each within the limits of `request`. Returns how many were chosen,
/// and how many of those were solved in time.
pub(crate) fn solve_sample(
    book: &Book,
    solver: &mut Solver,
    request: impl Fn(Position) -> Request,
    (count, seed): (usize, u64),
) -> Result<[usize; 2]> {
    let contents = Contents::of(book);
    let values = contents.values.keys().map(|key| (key, None));
    let entries = values.chain(contents.strategy.iter().map(|(key, step)| (key, Some(step))));
    let count = count.min(contents.values.len() + contents.strategy.len());
    let sample = entries.sample(&mut Xoshiro256PlusPlus::seed_from_u64(seed), count);
    let mut solved = 0;
    for &(&key, step) in &sample {
        let position = contents.position(key)?;
        let (claims, found) = match step {
            None => {
                let request = request(position).with_lines(usize::MAX);
                let found = solver.solve(&request, Goal::Margin, &mut |_| ())?.moves;
                let margins = contents.margins(&position).unwrap_or_default().into_iter();
                let found = found.into_iter().map(|it| (it.moves[0], it.bounds())).collect();
                (margins.map(|(choice, margin)| (choice, [margin; 2])).collect(), found)
            }
            Some(step) => {
                let (chosen, margin) = (Move::Sow(step.pit), key::margin(&position, step.score));
                let next = position.after(chosen);
                let is_ours = next.mover() == position.mover();
                let target = if is_ours { margin } else { 1 - margin };
                let ([least, most], _) = solver.decide(&request(next), target, &mut |_| ())?;
                let found = if is_ours { [least, most] } else { [-most, -least] };
                (vec![(chosen, [margin, i32::MAX])], vec![(chosen, found)])
            }
        };
        solved += usize::from(confirms(&found, &claims).with_context(|| format!("in {position}"))?);
    }
    Ok([sample.len(), solved])
}

type Claim = (Move, [i32; 2]);

/// Whether what was found proves every claim. It is an error if it refutes one.
fn confirms(found: &[Claim], claims: &[Claim]) -> Result<bool> {
    let mut is_proven = true;
    for &(choice, [at_least, at_most]) in claims {
        let found = found.iter().find(|it| it.0 == choice);
        let [least, most] = found.map_or([i32::MIN, i32::MAX], |it| it.1);
        ensure!(most >= at_least, "{choice} gives at most {most}, and the book says {at_least}");
        ensure!(least <= at_most, "{choice} gives at least {least}, and the book says {at_most}");
        is_proven &= least >= at_least && most <= at_most;
    }
    Ok(is_proven)
}
