//! South's strategy for the value of the start, down to where play can prove the rest.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::build::{BookBuilder, ROUND, Stage};
use super::contents::StrategyMove;
use super::key::{self, key};
use super::workshop::Workshop;
use crate::rules::{Move, Position};
use crate::solver::{BatchSolver, NODE_COST, Progress, SharedTable, Solver};

/// A proof is tried with what an engine has soon after it starts: a small hash, and a table that
/// takes no longer than the proof may.
const TRIAL_TABLE_MIB: usize = 128;
const TRIAL_HASH_MIB: usize = 16;

/// The strategy's side is to move, and must reach this margin.
pub(super) type Duty = (Position, i32);

/// Where the same side next has a choice that matters after this move, for every way that the
/// opponent can play. `None` if one of those ways ends the game short of the margin.
pub(super) fn duties_after((position, margin): Duty, chosen: Move) -> Option<Vec<Duty>> {
    let (side, mut open, mut duties) = (position.mover(), vec![position.after(chosen)], Vec::new());
    while let Some(next) = open.pop() {
        if next.margin(side) - next.seeds_in_play() as i32 >= margin {
            continue;
        }
        match next.mover() == side {
            _ if next.is_over() => return None,
            true => duties.push((next, margin)),
            false => open.extend(next.choices().map(|reply| next.after(reply))),
        }
    }
    Some(duties)
}

impl BookBuilder<'_> {
    pub(super) fn add_strategy(&mut self, solver: &mut Solver) -> Result<()> {
        let margins = self.contents.margins(&self.start).unwrap_or_default();
        self.contents.promise = margins.iter().map(|&(_, margin)| margin).max().unwrap_or(0);
        let mut open = vec![(self.start, self.contents.promise)];
        // The greatest score for which each board's replies have been followed.
        let mut followed = HashMap::new();
        let (cost, threads) = (self.settings.cost, self.settings.provision.threads);
        let work = NODE_COST.saturating_mul(cost.try_into().unwrap_or(u32::MAX));
        let workshop = Workshop::new(&self.start, work, TRIAL_TABLE_MIB, TRIAL_HASH_MIB, threads);
        while !open.is_empty() {
            // Depth first, so that the proofs which the solver holds are those that it needs next.
            let round = open.split_off(open.len().saturating_sub(ROUND));
            let is_new =
                |(position, margin): &Duty| self.contents.step(position, *margin).is_none();
            let new: Vec<_> = round.iter().copied().filter(is_new).collect();
            let trial = |solver: &mut BatchSolver, table: &SharedTable, duty: &Duty| {
                solver.clear();
                Ok(solver.witness(table, duty.0, duty.1, cost))
            };
            for (&duty, cheap) in new.iter().zip(workshop.map(&new, trial)?) {
                self.add_step(solver, duty, cheap)?;
            }
            for (position, margin) in round {
                let step = self.contents.step(&position, margin).context("a move was lost")?;
                if step.continues && followed.insert(key(&position), step.score) != Some(step.score)
                {
                    let duty = (position, key::margin(&position, step.score));
                    let duties = duties_after(duty, Move::Sow(step.pit));
                    open.extend(duties.context("a move of the strategy falls short")?);
                }
            }
            if !new.is_empty() {
                (self.observe)(Stage::Grown(&self.contents, open.len()))?;
            }
        }
        Ok(())
    }

    /// `cheap` is the move, if its proof took less than the cost at which the book ends.
    fn add_step(&mut self, solver: &mut Solver, duty: Duty, cheap: Option<Move>) -> Result<()> {
        let (position, margin) = duty;
        if self.contents.step(&position, margin).is_some() {
            return Ok(());
        }
        let chosen = match cheap {
            Some(chosen) => Some(chosen),
            None => {
                self.provide(solver)?;
                let request = self.request(position);
                let mut progress = |now: &Progress| drop((self.observe)(Stage::Proving(now)));
                solver.witness(&request, margin, &mut progress)?
            }
        };
        let pit = chosen.and_then(|chosen| chosen.pit());
        let pit = pit.with_context(|| format!("no move gives {margin} in {position}"))?;
        let step =
            StrategyMove { pit, score: key::score(&position, margin), continues: cheap.is_none() };
        self.contents.strategy.extend(key(&position).map(|key| (key, step)));
        Ok(())
    }
}
