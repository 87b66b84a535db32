//! The exact search of one thread: can the mover take so many of the seeds in play?
//!
//! Nothing here prunes on a guess. The evaluation only decides the order of the moves.
//!
//! A depth-first search would spend most of its time waiting for memory, since every node reads the
//! tables at random. So this one keeps a few nodes in a pipeline: one is expanded and its reads are
//! started, and others have their turns until those arrive. All of a refuter's moves must be
//! searched, so near the table they run side by side, and keep the pipeline full.

use std::collections::VecDeque;

use super::answer::Answer;
use super::error::SolverError;
use super::journal::Journal;
use super::node::{Child, Node};
use super::order::order;
use super::proof_table::{Proof, ProofTable};
use super::proofs::Proofs;
use super::status::{SolveStatus, WATCHED_PLIES};
use super::threads::MAX_PLY;
use crate::eval::Question;
use crate::platform::Prefetches;
use crate::rules::fast::{FastGame, Played};
use crate::search::{AbdadaTable, Aborted, AlphaBeta};

/// The nodes in the pipeline. More would lose more work whenever a refuter's move succeeds.
const PIPELINE: usize = 8;
/// Below this gap a refuter's moves run side by side. From it up, they are shared among threads.
const FORK_GAP: i32 = 9;
/// From this gap a move is worth a second look for a proof, just before it is started.
const SECOND_LOOK_GAP: i32 = 6;
/// The rank of a move that is left until last.
const DEFERRED: i32 = i32::MIN;
const ROOT: usize = 0;

/// What the threads of a proof share, besides the search context.
#[derive(Clone, Copy)]
pub(super) struct SolverShared<'a> {
    pub proofs: &'a ProofTable,
    pub(super) abdada: Option<&'a AbdadaTable>,
    pub(super) journal: Option<&'a Journal>,
    /// Given to the one thread whose progress is shown.
    pub(super) status: Option<&'a SolveStatus>,
    /// Whether a playing search checks the costly choices, for a caller that runs none itself.
    pub(super) scouts: bool,
}

impl<'a> SolverShared<'a> {
    pub(super) fn alone(proofs: &'a ProofTable) -> SolverShared<'a> {
        SolverShared { proofs, abdada: None, journal: None, status: None, scouts: true }
    }
}

pub(super) struct Solver<'a, G: FastGame> {
    /// Orders the moves far from the table, and counts the nodes.
    pub search: AlphaBeta<'a, G>,
    shared: SolverShared<'a>,
    proofs: Proofs<'a, G>,
    /// The unanswered nodes, which the lists below refer to by index.
    nodes: Vec<Node<'a, G>>,
    unused: Vec<usize>,
    /// Expanded, and waiting for memory. The oldest is first.
    pipeline: VecDeque<usize>,
    /// Those whose open moves may be started at any time. The newest is last.
    forks: Vec<usize>,
    burst: Prefetches,
    /// Why it halted, if not for a limit.
    pub(super) failure: Option<SolverError>,
}

impl<'a, G: FastGame> Solver<'a, G> {
    pub(super) fn new(search: AlphaBeta<'a, G>, shared: SolverShared<'a>) -> Self {
        Solver {
            search,
            shared,
            proofs: Proofs::new(shared.proofs),
            nodes: vec![Node::unused()],
            unused: Vec::new(),
            pipeline: VecDeque::new(),
            forks: Vec::new(),
            burst: Prefetches::new(),
            failure: None,
        }
    }

    #[cold]
    pub(super) fn fail(&mut self, failure: SolverError) -> Aborted {
        self.failure = Some(failure);
        Aborted
    }

    /// Answers for an unfinished board, where `need` is from 1 to the seeds in play.
    pub(super) fn answer(&mut self, board: &G::Board, need: u32) -> Result<Answer, Aborted> {
        self.search.counter.tick()?;
        self.set_root(board, need);
        self.pipeline.push_back(ROOT);
        self.run().inspect_err(|_| self.cancel_below(ROOT))?;
        match self.shared.proofs.is_contradicted() {
            true => Err(self.fail(SolverError::Contradiction)),
            false => Ok(self.nodes[ROOT].best),
        }
    }

    /// The pits that `answer` would search, in its order, without those that need no search.
    pub(super) fn ordered_pits(&mut self, board: &G::Board, need: u32) -> Result<Vec<u8>, Aborted> {
        self.set_root(board, need);
        let root = &mut self.nodes[ROOT];
        order(root, &mut self.search, self.shared.proofs, self.shared.scouts)?;
        let take_favourite = || root.favourite().inspect(|&pit| root.open.remove(pit));
        Ok(std::iter::from_fn(take_favourite).map(|pit| pit as u8).collect())
    }

    /// What is still held of the board after a move from one with `total` seeds.
    pub(super) fn recall(&self, played: &Played<G::Board>, total: u32) -> Option<Proof> {
        let Played { board, gain, .. } = played;
        let key = self.proofs.key(self.search.context.game, board, total - gain, self.gap(total));
        self.proofs.probe(board, key)
    }

    fn gap(&self, total: u32) -> i32 {
        total as i32 - self.search.context.table.layers() as i32
    }

    fn set_root(&mut self, board: &G::Board, need: u32) {
        let (context, total) = (self.search.context, G::totals(board).iter().sum());
        let key = self.proofs.key(context.game, board, total, self.gap(total));
        let tt_move = self.proofs.probe(board, key).map(|proof| proof.pit);
        let (root, question) =
            (Child { key, tt_move, ..Child::root(board) }, Question { need, total });
        self.nodes[ROOT].expand(root, question, context, &self.proofs, &mut self.burst);
    }

    /// Goes on until the root is answered.
    fn run(&mut self) -> Result<(), Aborted> {
        // The nodes at the front of the pipeline whose memory has been asked for.
        let mut fetched = 0;
        while let Some(index) = self.pipeline.pop_front() {
            if fetched == 0 {
                self.burst.issue();
                fetched = self.pipeline.len() + 1;
            }
            fetched -= 1;
            let node = &mut self.nodes[index];
            self.search.counter.table_hits += node.drop_settled(&self.proofs);
            if !node.is_yes() && !node.open.is_empty() {
                if is_fork(node) {
                    self.forks.push(index);
                } else if node.is_prover() && node.open.has_several() {
                    order(node, &mut self.search, self.shared.proofs, self.shared.scouts)?;
                }
            }
            let mut next = self.back_up(index);
            while let Some((parent, pit)) = next.take().or_else(|| self.next_of_a_fork()) {
                self.start(parent, pit)?;
            }
        }
        Ok(())
    }

    /// Passes answers up the tree as far as they go. Returns the node and the move to start next, if
    /// that does not wait on other moves.
    #[inline(always)]
    fn back_up(&mut self, mut index: usize) -> Option<(usize, usize)> {
        loop {
            let node = &self.nodes[index];
            if !node.is_yes() {
                if node.running > 0 || (is_fork(node) && !node.open.is_empty()) {
                    return None;
                }
                if let Some(pit) = self.next_move(index) {
                    return Some((index, pit));
                }
            } else if node.started > 0 && is_fork(node) {
                self.cancel_below(index);
            }
            let Node { from: Child { played, key, .. }, pit, best, work, .. } = self.nodes[index];
            let proof = self.nodes[index].proof();
            self.proofs.store(&played.board, key, proof);
            if let Some((journal, key)) = self.shared.journal.zip(key) {
                journal.note(key, proof);
            }
            if index == ROOT {
                return None;
            }
            index = self.release(index);
            self.nodes[index].hear(pit, best, work);
        }
    }

    /// The best open move that is still unknown, unless a yes turns up. After the first, a move that
    /// another thread is in waits until the rest are done, by when its answer is usually known.
    #[inline(always)]
    fn next_move(&mut self, index: usize) -> Option<usize> {
        let (node, SolverShared { abdada, status, .. }) = (&mut self.nodes[index], self.shared);
        let may_be_known =
            node.started > 0 && (G::HAS_NO_CAPTURE_LIMIT || node.gap >= SECOND_LOOK_GAP);
        while !node.is_yes()
            && let Some(pit) = node.favourite()
        {
            let Child { key, score, .. } = node.child(pit);
            if may_be_known
                && score.rank != DEFERRED
                && abdada.zip(*key).is_some_and(|(abdada, key)| abdada.is_marked(key.0))
            {
                score.rank = DEFERRED;
                continue;
            }
            if let Some(status) = status.filter(|_| node.ply < WATCHED_PLIES) {
                let done = node.started.into();
                let all = if node.is_prover() && done == 0 { 1 } else { done + node.open.len() };
                status.note_branch(node.ply, done, all);
            }
            if !(may_be_known && node.recall(&self.proofs, pit)) {
                node.open.remove(pit);
                return Some(pit);
            }
            node.started += 1;
        }
        None
    }

    /// The newest fork and its next move, if the pipeline has room.
    #[inline(always)]
    fn next_of_a_fork(&mut self) -> Option<(usize, usize)> {
        let &fork = self.forks.last().filter(|_| self.pipeline.len() < PIPELINE)?;
        let node = &mut self.nodes[fork];
        let pit = node.favourite()?;
        node.open.remove(pit);
        if node.open.is_empty() {
            self.forks.pop();
        }
        Some((fork, pit))
    }

    /// Puts the node after a move into the pipeline.
    #[inline(always)]
    fn start(&mut self, parent: usize, pit: usize) -> Result<(), Aborted> {
        self.search.counter.tick()?;
        let above = &mut self.nodes[parent];
        if above.ply == MAX_PLY {
            return Err(self.fail(SolverError::TooDeep));
        }
        (above.started, above.running) = (above.started + 1, above.running + 1);
        let child = *above.child(pit);
        let (question, ply) = (above.question.after(&child.played), above.ply + 1);
        let abdada = self.shared.abdada.filter(|_| above.gap >= FORK_GAP);
        let index = self.unused.pop().unwrap_or_else(|| {
            self.nodes.push(Node::unused());
            self.nodes.len() - 1
        });
        let node = &mut self.nodes[index];
        (node.parent, node.ply, node.pit) = (parent, ply, pit as u8);
        node.mark = abdada.zip(child.key).map(|(abdada, key)| abdada.mark(key.0));
        node.expand(child, question, self.search.context, &self.proofs, &mut self.burst);
        self.pipeline.push_back(index);
        Ok(())
    }

    /// Frees a node that has no moves running. Returns its parent.
    #[inline(always)]
    fn release(&mut self, index: usize) -> usize {
        let Node { parent, ref mut mark, .. } = self.nodes[index];
        *mark = None;
        self.unused.push(index);
        self.nodes[parent].running -= 1;
        parent
    }

    /// Drops all work on a node's moves.
    fn cancel_below(&mut self, top: usize) {
        if top == ROOT {
            self.nodes.truncate(ROOT + 1);
            self.unused.clear();
            self.pipeline.clear();
            return self.forks.clear();
        }
        let (nodes, mut leaves) = (&self.nodes, Vec::new());
        let mut is_elsewhere = |&index: &usize| {
            let mut above = index;
            while nodes[above].ply > nodes[top].ply {
                above = nodes[above].parent;
            }
            if above == top && nodes[index].running == 0 {
                leaves.push(index);
            }
            above != top
        };
        self.pipeline.retain(&mut is_elsewhere);
        self.forks.retain(is_elsewhere);
        for mut index in leaves {
            while index != top && self.nodes[index].running == 0 {
                index = self.release(index);
            }
        }
    }
}

/// Whether the node's moves run side by side.
#[inline(always)]
fn is_fork<G: FastGame>(node: &Node<G>) -> bool {
    !node.is_prover() && node.gap < FORK_GAP && !G::HAS_NO_CAPTURE_LIMIT
}
