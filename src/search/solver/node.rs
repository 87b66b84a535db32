//! The exact search of one thread: can the mover take so many of the seeds in play?
//!
//! Nothing here prunes on a guess. The evaluation only decides the order of the moves.

use super::answer::Answer;
use super::journal::Journal;
use super::order::{Policy, Promise, forecasts_at};
use super::proofs::{Key, Proof, Proofs};
use crate::eval::effort::Role;
use crate::eval::{Question, prefetch};
use crate::rules::fast::{Game, MINE, Played};
use crate::search::alpha_beta::{AlphaBeta, Tools};
use crate::search::crowd::Crowd;
use crate::search::watch::Halted;

/// Closer than this to the table, in seeds, a proof is too short for threads to share, or for its
/// board to be worth a second look in the hash.
const SHARED_GAP: i32 = 6;
/// The rank of a move that is left until last.
const PUT_OFF: i32 = i32::MIN;

/// What the threads of a proof share, besides their tools.
#[derive(Clone, Copy)]
pub(in crate::search) struct Records<'a> {
    pub proofs: &'a Proofs,
    pub(super) crowd: Option<&'a Crowd>,
    pub(super) journal: Option<&'a Journal>,
    /// The longest line that the thread's stack can hold.
    pub(super) max_ply: usize,
}

impl<'a> Records<'a> {
    /// For one thread, on a stack of unknown size.
    pub(in crate::search) fn alone(proofs: &'a Proofs) -> Records<'a> {
        Records { proofs, crowd: None, journal: None, max_ply: 700 }
    }
}

/// A move, and the board that it leads to.
#[derive(Clone, Copy)]
struct Node<'a, B> {
    played: Played<B>,
    pit: u8,
    /// The move from here that proved a lower bound before.
    hint: Option<u8>,
    key: Option<Key>,
    /// Its place in the endgame table.
    entry: Option<&'a u8>,
    promise: Promise,
}

impl<B> Node<'_, B> {
    #[inline(always)]
    fn new(played: Played<B>, pit: usize, role: Role) -> Self {
        Node {
            played,
            pit: pit as u8,
            hint: None,
            key: None,
            entry: None,
            promise: Promise { rank: 0, role },
        }
    }
}

pub(in crate::search) struct Solver<'a, G: Game> {
    /// Orders the moves far from the table, and counts the nodes.
    pub guide: AlphaBeta<'a, G>,
    records: Records<'a>,
    /// The open moves of every node on the current line.
    open: Vec<Node<'a, G::Board>>,
    /// Whether a line was too long for the stack.
    pub(super) overflowed: bool,
}

impl<'a, G: Game> Solver<'a, G> {
    pub(in crate::search) fn new(guide: AlphaBeta<'a, G>, records: Records<'a>) -> Self {
        let open = Vec::with_capacity(records.max_ply * guide.tools.game.width());
        Solver { guide, records, open, overflowed: false }
    }

    /// Answers for an unfinished board, where `need` is from 1 to the seeds in play.
    pub(super) fn answer(&mut self, board: &G::Board, need: u32) -> Result<Answer, Halted> {
        let (proofs, total) = (self.records.proofs, G::totals(board).iter().sum());
        let key = proofs.key(self.guide.tools.game, board, total);
        let hint = key.and_then(|key| proofs.probe(key)).map(|proof| proof.pit);
        let root = Node {
            key,
            hint,
            ..Node::new(Played { board: *board, gain: 0, again: false }, 0, Role::Prover)
        };
        self.open.clear();
        self.prove(&root, Question { need, total }, 0)
    }

    fn prove(
        &mut self,
        node: &Node<G::Board>,
        question: Question,
        ply: usize,
    ) -> Result<Answer, Halted> {
        self.guide.meter.tick()?;
        if ply == self.records.max_ply {
            self.overflowed = true;
            return Err(Halted);
        }
        let (first, nodes_before) = (self.open.len(), self.guide.meter.nodes);
        let gap = question.total as i32 - self.guide.tools.table.layers() as i32;
        let mut best = self.expand(node, question, gap);
        let is_prover = node.promise.role == Role::Prover;
        if !best.is_yes(question) {
            // The policy is worked out while the memory is on its way.
            if is_prover {
                self.consult_policy(&node.played.board, question, first);
            }
            self.drop_settled(first, &mut best, question);
        }
        if !best.is_yes(question) {
            if is_prover && self.open.len() > first + 1 {
                self.order(first, node.hint, question, gap)?;
            }
            self.try_moves(first, &mut best, question, gap, ply)?;
        }
        self.open.truncate(first);
        if let Some(key) = node.key {
            let work = (self.guide.meter.nodes - nodes_before + 1).ilog2() as u8 + 1;
            let take = best.take as u8;
            let (at_least, at_most) =
                if best.is_yes(question) { (take, u8::MAX) } else { (0, take) };
            let proof = Proof { at_least, at_most, pit: best.pit, work };
            self.records.proofs.store(key, proof);
            self.records.journal.inspect(|journal| journal.note(key, proof));
        }
        Ok(best)
    }

    /// Makes every move, and starts to fetch what is known of each. Returns the best of those that
    /// need no look-up.
    #[inline(always)]
    fn expand(&mut self, node: &Node<G::Board>, question: Question, gap: i32) -> Answer {
        let (Tools { game, table, .. }, proofs) = (self.guide.tools, self.records.proofs);
        let (board, mut best) = (&node.played.board, Answer::default());
        for pit in G::moves(board) {
            let played = game.play(board, pit);
            if G::is_over(&played.board) {
                best.raise(question.take(&played, G::totals(&played.board)[MINE]), pit as u8);
            } else if played.gain >= question.need {
                best.raise(played.gain, pit as u8);
            } else {
                let role = node.promise.role_after(self.guide.tools, &played);
                let mut child = Node {
                    entry: table.locate(game, &played.board),
                    ..Node::new(played, pit, role)
                };
                if let Some(entry) = child.entry {
                    prefetch(entry);
                } else if G::CAN_REPEAT || gap > played.gain as i32 {
                    // One seed above the table, a cache miss in the hash costs more than it saves.
                    child.key = proofs.key(game, &played.board, question.total - played.gain);
                    child.key.inspect(|&key| prefetch(proofs.place(key).0));
                }
                self.open.push(child);
            }
        }
        best
    }

    #[inline(always)]
    fn consult_policy(&mut self, board: &G::Board, question: Question, first: usize) {
        let (tools, children) = (self.guide.tools, &mut self.open[first..]);
        if children.iter().filter(|child| child.entry.is_none()).count() < 2 {
            return;
        }
        let policy = Policy::of(tools, board, question);
        for child in children {
            child.promise.rank = policy.rank(child.pit, child.played.gain);
        }
    }

    /// Drops the moves that the table or an earlier proof settles.
    #[inline(always)]
    fn drop_settled(&mut self, first: usize, best: &mut Answer, question: Question) {
        for index in (first..self.open.len()).rev() {
            if let Some(take) = self.settled(index, question) {
                best.raise(take, self.open.swap_remove(index).pit);
                if best.is_yes(question) {
                    return;
                }
            }
        }
    }

    /// A bound on an open move's take that answers the question, if one is known.
    #[inline(always)]
    fn settled(&mut self, index: usize, question: Question) -> Option<u32> {
        let child = &mut self.open[index];
        if let Some(&next) = child.entry {
            self.guide.meter.table_hits += 1;
            return Some(question.take(&child.played, next.into()));
        }
        let proof = self.records.proofs.probe(child.key?)?;
        child.hint = (proof.at_least > 0).then_some(proof.pit);
        Some(question.take(&child.played, proof.bound(question.after(&child.played).need)?))
    }

    #[inline(always)]
    fn order(
        &mut self,
        first: usize,
        hint: Option<u8>,
        question: Question,
        gap: i32,
    ) -> Result<(), Halted> {
        let (children, mut best_rank) = (&mut self.open[first..], i32::MIN);
        if forecasts_at(self.guide.tools, gap) {
            // The policy's favourite goes first, so that the forecasts of the rest can be cut short.
            let favourite = (0..children.len()).max_by_key(|&index| children[index].promise.rank);
            children.swap(0, favourite.unwrap_or(0));
        }
        for Node { promise, played, pit, .. } in children {
            promise.refine(
                &mut self.guide,
                self.records.proofs,
                played,
                question,
                gap,
                best_rank,
            )?;
            best_rank = best_rank.max(promise.rank);
            if hint == Some(*pit) {
                promise.recall(self.guide.tools);
            }
        }
        Ok(())
    }

    /// Searches the open moves until one answers yes. After the first, a move that another thread
    /// is in waits until the rest are done, by when its answer is usually in the hash.
    #[inline(always)]
    fn try_moves(
        &mut self,
        first: usize,
        best: &mut Answer,
        question: Question,
        gap: i32,
        ply: usize,
    ) -> Result<(), Halted> {
        let crowd = self.records.crowd.filter(|_| gap >= SHARED_GAP);
        let mut eldest = true;
        while !best.is_yes(question)
            && let Some(index) =
                (first..self.open.len()).max_by_key(|&index| self.open[index].promise.rank)
        {
            let Node { key, promise, .. } = &mut self.open[index];
            let shared = crowd.zip(*key);
            if !eldest
                && promise.rank != PUT_OFF
                && shared.is_some_and(|(crowd, key)| crowd.is_in(key.0))
            {
                promise.rank = PUT_OFF;
                continue;
            }
            let known =
                if !eldest && gap >= SHARED_GAP { self.settled(index, question) } else { None };
            let child = self.open.swap_remove(index);
            let take = match known {
                Some(take) => take,
                None => {
                    let _visit = shared.map(|(crowd, key)| crowd.enter(key.0));
                    question.take(
                        &child.played,
                        self.prove(&child, question.after(&child.played), ply + 1)?.take,
                    )
                }
            };
            best.raise(take, child.pit);
            eldest = false;
        }
        Ok(())
    }
}
