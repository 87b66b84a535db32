//! The exact search of one thread: can the mover take so many of the seeds in play?
//!
//! Nothing here prunes on a guess. The evaluation only decides the order of the moves.

use super::answer::Answer;
use super::error::SolverError;
use super::journal::Journal;
use super::order::{MoveScore, Policy, forecasts_at};
use super::proof_table::{Key, Proof, ProofTable};
use super::status::{SolveStatus, WATCHED_PLIES};
use crate::eval::{Question, Role};
use crate::platform::prefetch;
use crate::rules::fast::{Game, MINE, Played};
use crate::search::{AbdadaTable, Aborted, AlphaBeta, SearchContext};

/// Closer than this to the table, in seeds, a proof is too short for threads to share, or for its
/// board to be worth a second look in the proof table.
const SHARED_GAP: i32 = 6;
/// The rank of a move that is left until last.
const DEFERRED: i32 = i32::MIN;

/// What the threads of a proof share, besides the search context.
#[derive(Clone, Copy)]
pub(super) struct SolverShared<'a> {
    pub proofs: &'a ProofTable,
    pub(super) abdada: Option<&'a AbdadaTable>,
    pub(super) journal: Option<&'a Journal>,
    /// Given to the one thread whose progress is shown.
    pub(super) status: Option<&'a SolveStatus>,
    /// The longest line that the thread's stack can hold.
    pub(super) max_ply: usize,
}

impl<'a> SolverShared<'a> {
    /// For one thread, on a stack of unknown size.
    pub(super) fn alone(proofs: &'a ProofTable) -> SolverShared<'a> {
        SolverShared { proofs, abdada: None, journal: None, status: None, max_ply: 700 }
    }
}

/// A move, and the board that it leads to.
#[derive(Clone, Copy)]
struct Child<'a, B> {
    played: Played<B>,
    pit: u8,
    /// The move from here that proved a lower bound before.
    tt_move: Option<u8>,
    key: Option<Key>,
    /// Its place in the endgame table.
    entry: Option<&'a u8>,
    score: MoveScore,
}

impl<B: Copy> Child<'_, B> {
    fn root(board: &B) -> Self {
        Child::new(Played { board: *board, gain: 0, again: false }, 0, Role::Prover)
    }

    #[inline(always)]
    fn new(played: Played<B>, pit: usize, role: Role) -> Self {
        Child {
            played,
            pit: pit as u8,
            tt_move: None,
            key: None,
            entry: None,
            score: MoveScore { rank: 0, role },
        }
    }
}

pub(super) struct Solver<'a, G: Game> {
    /// Orders the moves far from the table, and counts the nodes.
    pub search: AlphaBeta<'a, G>,
    shared: SolverShared<'a>,
    /// The open moves of every node on the current line.
    open: Vec<Child<'a, G::Board>>,
    /// Why it halted, if not for a limit.
    pub(super) failure: Option<SolverError>,
}

impl<'a, G: Game> Solver<'a, G> {
    pub(super) fn new(search: AlphaBeta<'a, G>, shared: SolverShared<'a>) -> Self {
        let open = Vec::with_capacity(shared.max_ply * search.context.game.width());
        Solver { search, shared, open, failure: None }
    }

    #[cold]
    pub(super) fn fail(&mut self, failure: SolverError) -> Aborted {
        self.failure = Some(failure);
        Aborted
    }

    /// Answers for an unfinished board, where `need` is from 1 to the seeds in play.
    pub(super) fn answer(&mut self, board: &G::Board, need: u32) -> Result<Answer, Aborted> {
        let (proofs, total) = (self.shared.proofs, G::totals(board).iter().sum());
        let key = proofs.key(self.search.context.game, board, total);
        let tt_move = key.and_then(|key| proofs.probe(key)).map(|proof| proof.pit);
        let root = Child { key, tt_move, ..Child::root(board) };
        self.open.clear();
        let answer = self.prove(&root, Question { need, total }, 0)?;
        match proofs.is_contradicted() {
            true => Err(self.fail(SolverError::Contradiction)),
            false => Ok(answer),
        }
    }

    /// The pits that `answer` would search, in its order, without those that win at once.
    pub(super) fn ordered_pits(&mut self, board: &G::Board, need: u32) -> Result<Vec<u8>, Aborted> {
        let question = Question { need, total: G::totals(board).iter().sum() };
        let gap = question.total as i32 - self.search.context.table.layers() as i32;
        self.open.clear();
        self.expand(&Child::root(board), question, gap);
        self.consult_policy(board, question, 0);
        if self.open.len() > 1 {
            self.order(0, None, question, gap)?;
        }
        self.open.sort_by_key(|child| child.score.rank);
        Ok(self.open.iter().rev().map(|child| child.pit).collect())
    }

    fn prove(
        &mut self,
        node: &Child<G::Board>,
        question: Question,
        ply: usize,
    ) -> Result<Answer, Aborted> {
        self.search.counter.tick()?;
        if ply == self.shared.max_ply {
            return Err(self.fail(SolverError::TooDeep));
        }
        let (first, nodes_before) = (self.open.len(), self.search.counter.nodes);
        let gap = question.total as i32 - self.search.context.table.layers() as i32;
        let mut best = self.expand(node, question, gap);
        let is_prover = node.score.role == Role::Prover;
        if !best.is_yes(question) {
            // The policy is worked out while the memory is on its way.
            if is_prover {
                self.consult_policy(&node.played.board, question, first);
            }
            self.drop_settled(first, &mut best, question);
        }
        if !best.is_yes(question) {
            if is_prover && self.open.len() > first + 1 {
                self.order(first, node.tt_move, question, gap)?;
            }
            self.try_moves(first, &mut best, question, gap, ply, is_prover)?;
        }
        self.open.truncate(first);
        if let Some(key) = node.key {
            let work = (self.search.counter.nodes - nodes_before + 1).ilog2() as u8 + 1;
            let take = best.take as u8;
            let (at_least, at_most) =
                if best.is_yes(question) { (take, u8::MAX) } else { (0, take) };
            let proof = Proof { at_least, at_most, pit: best.pit, work };
            self.shared.proofs.store(key, proof);
            self.shared.journal.inspect(|journal| journal.note(key, proof));
        }
        Ok(best)
    }

    /// Makes every move, and starts to fetch what is known of each. Returns the best of those that
    /// need no look-up.
    #[inline(always)]
    fn expand(&mut self, node: &Child<G::Board>, question: Question, gap: i32) -> Answer {
        let (SearchContext { game, table, .. }, proofs) = (self.search.context, self.shared.proofs);
        let (board, mut best) = (&node.played.board, Answer::default());
        for pit in G::moves(board) {
            let played = game.play(board, pit);
            if G::is_over(&played.board) {
                best.raise(question.take(&played, G::totals(&played.board)[MINE]), pit as u8);
            } else if played.gain >= question.need {
                best.raise(played.gain, pit as u8);
            } else {
                let role = node.score.role_after(self.search.context, &played);
                let mut child = Child {
                    entry: table.locate(game, &played.board),
                    ..Child::new(played, pit, role)
                };
                if let Some(entry) = child.entry {
                    prefetch(entry);
                } else if G::CAN_REPEAT || gap > played.gain as i32 {
                    // One seed above the table, a cache miss in the proof table costs more than it saves.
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
        let (context, children) = (self.search.context, &mut self.open[first..]);
        if children.iter().filter(|child| child.entry.is_none()).count() < 2 {
            return;
        }
        let policy = Policy::of(context, board, question);
        for child in children {
            child.score.rank = policy.rank(child.pit, child.played.gain);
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
            self.search.counter.table_hits += 1;
            // A table file that is being overwritten may hold any byte.
            let next = u32::from(next).min(question.total - child.played.gain);
            return Some(question.take(&child.played, next));
        }
        let proof = self.shared.proofs.probe(child.key?)?;
        child.tt_move = (proof.at_least > 0).then_some(proof.pit);
        Some(question.take(&child.played, proof.bound(question.after(&child.played).need)?))
    }

    #[inline(always)]
    fn order(
        &mut self,
        first: usize,
        tt_move: Option<u8>,
        question: Question,
        gap: i32,
    ) -> Result<(), Aborted> {
        let (children, mut best_rank) = (&mut self.open[first..], i32::MIN);
        if forecasts_at(self.search.context, gap) {
            // The policy's favourite goes first, so that the forecasts of the rest can be cut short.
            let favourite = (0..children.len()).max_by_key(|&index| children[index].score.rank);
            children.swap(0, favourite.unwrap_or(0));
        }
        for Child { score, played, pit, .. } in children {
            score.refine(&mut self.search, self.shared.proofs, played, question, gap, best_rank)?;
            best_rank = best_rank.max(score.rank);
            if tt_move == Some(*pit) {
                score.recall(self.search.context);
            }
        }
        Ok(())
    }

    /// Searches the open moves until one answers yes. After the first, a move that another thread
    /// is in waits until the rest are done, by when its answer is usually in the proof table.
    #[inline(always)]
    fn try_moves(
        &mut self,
        first: usize,
        best: &mut Answer,
        question: Question,
        gap: i32,
        ply: usize,
        is_prover: bool,
    ) -> Result<(), Aborted> {
        let moves = self.open.len() - first;
        let abdada = self.shared.abdada.filter(|_| gap >= SHARED_GAP);
        let mut is_first = true;
        while !best.is_yes(question)
            && let Some(index) =
                (first..self.open.len()).max_by_key(|&index| self.open[index].score.rank)
        {
            let Child { key, score, .. } = &mut self.open[index];
            let marks = abdada.zip(*key);
            if !is_first
                && score.rank != DEFERRED
                && marks.is_some_and(|(abdada, key)| abdada.is_marked(key.0))
            {
                score.rank = DEFERRED;
                continue;
            }
            let known =
                if !is_first && gap >= SHARED_GAP { self.settled(index, question) } else { None };
            if ply < WATCHED_PLIES
                && let Some(status) = self.shared.status
            {
                let done = moves - (self.open.len() - first);
                status.note_branch(ply, done, if is_prover && is_first { 1 } else { moves });
            }
            let child = self.open.swap_remove(index);
            let take = match known {
                Some(take) => take,
                None => {
                    let _mark = marks.map(|(abdada, key)| abdada.mark(key.0));
                    question.take(
                        &child.played,
                        self.prove(&child, question.after(&child.played), ply + 1)?.take,
                    )
                }
            };
            best.raise(take, child.pit);
            is_first = false;
        }
        Ok(())
    }
}
