//! Choosing a round of work units: the open leaves of the proof that looks most likely.
//!
//! For a guessed margin there are two claims, that the mover reaches it and that they reach no more.
//! A claim of yes needs one move, and a claim of no needs them all. Guesses here decide only what
//! is asked: [`ProofTree`] believes nothing but results.

use std::collections::{HashMap, HashSet};

use super::proof_tree::{LONGEST_PATH, ProofTree, target_after};
use crate::rules::fast::FastGame;
use crate::rules::{Move, Phase, Position, with_game};
use crate::search::Request;
use crate::solver::error::{Halt, SearchError};
use crate::solver::job::ALONE;
use crate::solver::known::NoBook;
use crate::solver::oracle::threshold_for;
use crate::solver::workspace::Solver;

pub(crate) struct Round {
    /// The moves to each unit's position, and the margin to ask of it. The largest come first.
    pub units: Vec<(Vec<Move>, i32)>,
    /// What it took to choose them.
    pub nodes: u64,
}

/// That the mover's margin is at least `target`, or that it is not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Claim {
    position: Position,
    target: i32,
    reaches: bool,
}

impl Claim {
    /// What must hold after a move, for that move to bear the claim out.
    fn after(&self, choice: Move) -> Claim {
        let position = self.position.after(choice);
        let reaches = self.reaches == (position.mover() == self.position.mover());
        Claim { position, target: target_after(&self.position, &position, self.target), reaches }
    }
}

struct Leaf {
    claim: Claim,
    moves: Vec<Move>,
    /// A rank for the work that it will take.
    size: i32,
    /// It is split no further once it is this many moves from the root.
    deepest: usize,
}

struct Splitter<'a> {
    tree: &'a ProofTree,
    solver: Solver,
    /// For each guess but the root's.
    search_nodes: u64,
    nodes: u64,
    guesses: HashMap<Position, i32>,
    plausible: HashMap<Claim, bool>,
    seen: HashSet<Claim>,
    leaves: Vec<Leaf>,
}

/// About `units` open claims, or none if the root is settled.
pub(crate) fn split(tree: &ProofTree, units: usize) -> Result<Round, SearchError> {
    let (root, seeds) = (tree.root, tree.root.seeds_in_play());
    let (guesses, plausible, seen, leaves) = Default::default();
    let (solver, search_nodes) = (Solver::default(), 1 << (seeds / 3).clamp(4, 22));
    let mut it =
        Splitter { tree, solver, search_nodes, nodes: 0, guesses, plausible, seen, leaves };
    let [at_least, at_most] = tree.bounds(&root);
    if at_least < at_most {
        let mut margin = it.guess(&root)?.clamp(at_least, at_most);
        it.search_nodes = 1 << (seeds / 4).clamp(4, 20);
        let claim = |target, reaches| Claim { position: root, target, reaches };
        // Results that went against the guess move it.
        if !it.is_plausible(claim(margin, true))? {
            margin -= 2;
        } else if !it.is_plausible(claim(margin + 2, false))? {
            margin += 2;
        }
        // Later rounds keep to the grain of the first.
        let deepest = tree.mean_depth().unwrap_or(LONGEST_PATH);
        it.descend(claim(margin, true), Vec::new(), deepest)?;
        it.descend(claim(margin + 2, false), Vec::new(), deepest)?;
        while it.leaves.len() < units && it.split_largest()? {}
    }
    it.leaves.sort_by_key(|leaf| -leaf.size);
    let units = it.leaves.into_iter().map(|leaf| (leaf.moves, leaf.claim.target)).collect();
    Ok(Round { units, nodes: it.nodes })
}

impl Splitter<'_> {
    /// Follows a claim through the work that has been done on it, and adds its open leaves.
    fn descend(
        &mut self,
        claim: Claim,
        moves: Vec<Move>,
        deepest: usize,
    ) -> Result<(), SearchError> {
        if self.verdict(claim).is_some() || !self.seen.insert(claim) {
            return Ok(());
        }
        if !self.was_asked(claim) || moves.len() == LONGEST_PATH {
            // Each seed to spare is worth about two off the board.
            let size = claim.position.seeds_in_play() as i32 - self.slack(claim)?.abs();
            self.leaves.push(Leaf { claim, moves, size, deepest });
            return Ok(());
        }
        // A unit that ran out of its budget was too large for that grain.
        let is_unit = claim.position.choices().all(|choice| !self.was_asked(claim.after(choice)));
        self.expand(claim, &moves, if is_unit { LONGEST_PATH } else { deepest })
    }

    fn expand(&mut self, claim: Claim, moves: &[Move], deepest: usize) -> Result<(), SearchError> {
        let needed = match claim.reaches {
            true => Vec::from_iter(self.choose(claim)?),
            false => claim.position.choices().collect(),
        };
        needed.into_iter().try_for_each(|choice| {
            self.descend(claim.after(choice), [moves, &[choice]].concat(), deepest)
        })
    }

    /// Returns whether any leaf could be tried.
    fn split_largest(&mut self) -> Result<bool, SearchError> {
        let splittable =
            self.leaves.iter().enumerate().filter(|(_, it)| it.moves.len() < it.deepest);
        let Some((index, _)) = splittable.max_by_key(|(_, leaf)| leaf.size) else {
            return Ok(false);
        };
        let claim = self.leaves[index].claim;
        let verdicts: Vec<_> =
            claim.position.choices().map(|choice| self.verdict(claim.after(choice))).collect();
        // One move settles it, so it stays a unit: only a result will tell the tree so.
        if verdicts.contains(&Some(claim.reaches)) || !verdicts.contains(&None) {
            self.leaves[index].deepest = 0;
        } else {
            let leaf = self.leaves.swap_remove(index);
            self.expand(claim, &leaf.moves, leaf.deepest)?;
        }
        Ok(true)
    }

    /// The move for a claim of yes: a plausible one, or else the best that is not yet refuted.
    fn choose(&mut self, claim: Claim) -> Result<Option<Move>, SearchError> {
        if let Some(choice) = self.plausible_move(claim)? {
            return Ok(Some(choice));
        }
        let mut open = Vec::new();
        for choice in claim.position.choices() {
            if self.verdict(claim.after(choice)).is_none() {
                open.push((self.slack(claim.after(choice))?, choice));
            }
        }
        Ok(open.into_iter().max_by_key(|&(slack, _)| slack).map(|(_, choice)| choice))
    }

    /// A move that has had work, or else the first in the solver's order that looks good enough.
    fn plausible_move(&mut self, claim: Claim) -> Result<Option<Move>, SearchError> {
        let mut order = self.solvers_order(claim)?;
        order.sort_by_key(|&choice| !self.was_asked(claim.after(choice)));
        for choice in order {
            let after = claim.after(choice);
            if self.is_plausible(after)? && (self.was_asked(after) || self.slack(after)? >= 0) {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }

    /// The choices, in the order in which the solver would try them for a claim of yes.
    fn solvers_order(
        &mut self,
        Claim { position, target, .. }: Claim,
    ) -> Result<Vec<Move>, SearchError> {
        let (mut choices, threshold) =
            (Vec::from_iter(position.choices()), threshold_for(&position, target));
        let is_open = (1..=position.seeds_in_play() as i32).contains(&threshold);
        if position.phase() == Phase::Play && is_open {
            let pits = self.solver.run(&Request::new(position), |job, tablebases| {
                let table = tablebases.largest(job.game_id());
                let pits = with_game!(&position, |game| {
                    let mut search = job.proof_search(job.context(game, table), &ALONE);
                    search.ordered_pits(&game.board(&position), threshold as u32)
                });
                self.nodes += job.control.nodes();
                Halt::unless_failed(pits).map(Option::unwrap_or_default)
            })?;
            let index = |choice: &Move| choice.pit().map(|pit| pit.index());
            choices.sort_by_key(|choice| pits.iter().position(|&pit| Some(pit) == index(choice)));
        }
        Ok(choices)
    }

    /// A claim stands until results leave no likely way to prove it.
    fn is_plausible(&mut self, claim: Claim) -> Result<bool, SearchError> {
        if let Some(known) = self.verdict(claim).or(self.plausible.get(&claim).copied()) {
            return Ok(known);
        }
        let mut plausible = true;
        if self.was_asked(claim) && claim.reaches {
            plausible = self.plausible_move(claim)?.is_some();
        } else if self.was_asked(claim) {
            for choice in claim.position.choices() {
                plausible = plausible && self.is_plausible(claim.after(choice))?;
            }
        }
        self.plausible.insert(claim, plausible);
        Ok(plausible)
    }

    fn verdict(&self, claim: Claim) -> Option<bool> {
        self.tree.answer(&claim.position, claim.target).map(|reaches| reaches == claim.reaches)
    }

    fn was_asked(&self, claim: Claim) -> bool {
        self.tree.was_asked(&claim.position, claim.target)
    }

    /// By how much the guess bears a claim out. It is negative if the guess goes against it.
    fn slack(&mut self, claim: Claim) -> Result<i32, SearchError> {
        let lead = self.guess(&claim.position)? - claim.target;
        Ok(if claim.reaches { lead } else { -1 - lead })
    }

    /// The playing search's estimate, as the nearest margin that the seeds allow.
    fn guess(&mut self, position: &Position) -> Result<i32, SearchError> {
        if let Some(&guess) = self.guesses.get(position) {
            return Ok(guess);
        }
        let result = self.solver.play(
            &Request::new(*position).with_nodes(self.search_nodes),
            &NoBook,
            &mut |_| (),
        )?;
        let least = position.possible_margins()[0];
        let best = result.lines.first();
        self.nodes += best.map_or(0, |line| line.nodes);
        let seeds = best.map_or(0, |line| (line.centiseeds - 100 * least + 100).div_euclid(200));
        self.guesses.insert(*position, least + 2 * seeds);
        Ok(least + 2 * seeds)
    }
}
