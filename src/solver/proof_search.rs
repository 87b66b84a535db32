//! The exact null-window search of one thread: does the mover score so many of the seeds in play?
//!
//! Nothing here prunes on a guess. The evaluation only decides the order of the moves.
//!
//! A depth-first search would spend most of its time waiting for memory, since every node reads the
//! tables at random. So this one keeps a few nodes in a pipeline: one is expanded and its reads are
//! started, and others have their turns until those arrive. Every move of an all-node must be
//! searched, so near the table they run side by side, and keep the pipeline full.

use std::collections::VecDeque;

use super::effort::EffortModel;
use super::error::{Halt, SearchError};
use super::journal::Journal;
use super::memory::HashTables;
use super::node::{Child, Expander, Node};
use super::null_window::{NullWindow, ScoreBound};
use super::order::order;
use super::progress::{LineProgress, WATCHED_PLIES};
use super::proof_store::ProofStore;
use super::proof_table::Proof;
use super::row_bound::RowBounds;
use super::table_guard::TableGuard;
use super::threads::MAX_PLY;
use crate::platform::Prefetches;
use crate::rules::fast::{FastGame, Played};
use crate::search::{AbdadaTable, Aborted, AlphaBeta};

/// The nodes in the pipeline. More would lose more work whenever an all-node fails high after all.
const PIPELINE: usize = 8;
/// Below this gap an all-node's moves run side by side. From it up, they are shared among threads.
const FORK_GAP: i32 = 9;
/// From this gap a move is worth a second look for a proof, just before it is started.
const SECOND_LOOK_GAP: i32 = 6;
/// The rank of a move that is left until last.
const DEFERRED: i32 = i32::MIN;
const ROOT: usize = 0;

/// What the threads of a proof share, besides the search context.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub hash: &'a HashTables,
    /// Orders the moves, where the game has an effort network.
    pub effort_model: Option<EffortModel<'a>>,
    pub row_bounds: &'a RowBounds,
    pub abdada: Option<&'a AbdadaTable>,
    pub journal: Option<(&'a Journal, TableGuard<'a>)>,
    /// Given to the one thread whose progress is shown.
    pub line: Option<&'a LineProgress>,
    /// Its number among the threads, from 0.
    pub thread: usize,
}

impl Shared<'_> {
    #[inline(always)]
    fn order<G: FastGame>(
        self,
        node: &mut Node<G>,
        search: &mut AlphaBeta<G>,
    ) -> Result<(), Aborted> {
        order(node, search, self.effort_model, self.hash, self.thread)
    }
}

pub(super) struct ProofSearch<'a, G: FastGame> {
    /// Counts the nodes, and orders the moves far from the table where there is no effort network.
    pub search: AlphaBeta<'a, G>,
    pub shared: Shared<'a>,
    proofs: ProofStore<'a, G>,
    /// The unfinished nodes, which the lists below refer to by index.
    nodes: Vec<Node<'a, G>>,
    unused: Vec<usize>,
    /// Expanded, and waiting for memory. The oldest is first.
    pipeline: VecDeque<usize>,
    /// Those whose open moves may be started at any time. The newest is last.
    forks: Vec<usize>,
    burst: Prefetches,
}

impl<'a, G: FastGame> ProofSearch<'a, G> {
    pub(super) fn new(search: AlphaBeta<'a, G>, shared: Shared<'a>) -> Self {
        ProofSearch {
            search,
            shared,
            proofs: ProofStore::new(&shared.hash.proofs),
            nodes: vec![Node::unused()],
            unused: Vec::new(),
            pipeline: VecDeque::new(),
            forks: Vec::new(),
            burst: Prefetches::new(),
        }
    }

    /// Searches an unfinished board, where `threshold` is from 1 to the seeds in play.
    pub(super) fn null_window(
        &mut self,
        board: &G::Board,
        threshold: u32,
    ) -> Result<ScoreBound, Halt> {
        self.search.counter.tick()?;
        self.set_root(board, threshold);
        self.pipeline.push_back(ROOT);
        self.run().inspect_err(|_| self.cancel_below(ROOT))?;
        match self.shared.hash.proofs.is_contradicted() {
            true => Err(SearchError::Contradiction.into()),
            false => Ok(self.nodes[ROOT].best),
        }
    }

    /// The pits that `null_window` would search, in its order, without those that need no search.
    pub(super) fn ordered_pits(
        &mut self,
        board: &G::Board,
        threshold: u32,
    ) -> Result<Vec<usize>, Halt> {
        self.set_root(board, threshold);
        let root = &mut self.nodes[ROOT];
        self.shared.order(root, &mut self.search)?;
        let take_best = || root.best_move().inspect(|&pit| root.open.remove(pit));
        Ok(std::iter::from_fn(take_best).collect())
    }

    /// What is still held of the board after a move from one with `total` seeds.
    pub(super) fn recall(&self, played: &Played<G::Board>, total: u32) -> Option<Proof> {
        let Played { board, gain, .. } = played;
        let key = self.proofs.key(self.search.context.game, board, total - gain, self.gap(total));
        self.proofs.probe(board, key)
    }

    #[inline(always)]
    fn expander(&self) -> Expander<'a, G> {
        let (context, Shared { row_bounds, effort_model, .. }) = (self.search.context, self.shared);
        Expander {
            game: context.game,
            table: context.table,
            row_bounds,
            trusts_order: effort_model.is_some(),
        }
    }

    fn gap(&self, total: u32) -> i32 {
        total as i32 - self.search.context.table.layers() as i32
    }

    fn set_root(&mut self, board: &G::Board, threshold: u32) {
        let (context, total) = (self.search.context, G::totals(board).iter().sum());
        let key = self.proofs.key(context.game, board, total, self.gap(total));
        let tt_move = self.proofs.probe(board, key).map(|proof| proof.pit);
        let (root, window) =
            (Child { key, tt_move, ..Child::root(board) }, NullWindow { threshold, total });
        let expander = self.expander();
        self.nodes[ROOT].expand(root, window, expander, &self.proofs, &mut self.burst);
    }

    /// Goes on until the root has its bound.
    fn run(&mut self) -> Result<(), Halt> {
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
            if !node.fails_high() && !node.open.is_empty() {
                if is_fork(node) {
                    self.forks.push(index);
                } else if node.is_cut_node() && node.open.has_several() {
                    self.shared.order(node, &mut self.search)?;
                }
            }
            let mut next = self.back_up(index);
            while let Some((parent, pit)) = next.take().or_else(|| self.next_of_a_fork()) {
                self.start(parent, pit)?;
            }
        }
        Ok(())
    }

    /// Passes bounds up the tree as far as they go. Returns the node and the move to start next, if
    /// that does not wait on other moves.
    #[inline(always)]
    fn back_up(&mut self, mut index: usize) -> Option<(usize, usize)> {
        loop {
            let node = &self.nodes[index];
            if !node.fails_high() {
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
            if let Some(((journal, guard), key)) = self.shared.journal.zip(key) {
                journal.note(key, proof, guard);
            }
            if index == ROOT {
                return None;
            }
            index = self.release(index);
            self.nodes[index].update(pit, best, work);
        }
    }

    /// The best open move that is still unknown, unless the node fails high. After the first, a move that
    /// another thread is in waits until the rest are done, by when its bound is usually known.
    #[inline(always)]
    fn next_move(&mut self, index: usize) -> Option<usize> {
        let (node, Shared { abdada, line, .. }) = (&mut self.nodes[index], self.shared);
        let may_be_known =
            node.started > 0 && (G::HAS_NO_CAPTURE_LIMIT || node.gap >= SECOND_LOOK_GAP);
        while !node.fails_high()
            && let Some(pit) = node.best_move()
        {
            let Child { key, priority, .. } = node.child(pit);
            if may_be_known
                && priority.rank != DEFERRED
                && abdada.zip(*key).is_some_and(|(abdada, key)| abdada.is_marked(key.0))
            {
                priority.rank = DEFERRED;
                continue;
            }
            if let Some(line) = line.filter(|_| node.ply < WATCHED_PLIES) {
                let done = node.started.into();
                let all = if node.is_cut_node() && done == 0 { 1 } else { done + node.open.len() };
                line.note_branch(node.ply, done, all);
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
        let pit = node.best_move()?;
        node.open.remove(pit);
        if node.open.is_empty() {
            self.forks.pop();
        }
        Some((fork, pit))
    }

    /// Puts the node after a move into the pipeline.
    #[inline(always)]
    fn start(&mut self, parent: usize, pit: usize) -> Result<(), Halt> {
        self.search.counter.tick()?;
        let above = &mut self.nodes[parent];
        if above.ply == MAX_PLY {
            return Err(SearchError::TooDeep.into());
        }
        (above.started, above.running) = (above.started + 1, above.running + 1);
        let child = *above.child(pit);
        let (window, ply) = (above.window.after(&child.played), above.ply + 1);
        let abdada = self.shared.abdada.filter(|_| above.gap >= FORK_GAP);
        let index = self.unused.pop().unwrap_or_else(|| {
            self.nodes.push(Node::unused());
            self.nodes.len() - 1
        });
        let (expander, node) = (self.expander(), &mut self.nodes[index]);
        (node.parent, node.ply, node.pit) = (parent, ply, pit);
        node.mark = abdada.zip(child.key).map(|(abdada, key)| abdada.mark(key.0));
        node.expand(child, window, expander, &self.proofs, &mut self.burst);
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
    !node.is_cut_node() && node.gap < FORK_GAP && !G::HAS_NO_CAPTURE_LIMIT
}
