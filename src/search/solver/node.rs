//! The exact search of one thread: can the mover take so many of the seeds in play?
//!
//! Nothing here prunes on a guess. The evaluation only decides the order of the moves.

use super::crowd::Crowd;
use super::journal::Journal;
use super::proofs::{Key, Proof, Proofs};
use crate::eval::{SEED, prefetch};
use crate::rules::MAX_PITS;
use crate::rules::fast::{Game, Played};
use crate::search::alpha_beta::{AlphaBeta, INFINITY, Tools};
use crate::search::parameters::{PLY, TUNED};
use crate::search::watch::Halted;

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

/// The answer to a question: a bound on the seeds that the mover takes. It is a lower bound if it
/// reaches the number asked for, and `pit` then gets there; otherwise it is an upper bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub take: u32,
    pub pit: usize,
}

/// A move whose outcome is still open.
#[derive(Clone, Copy)]
struct Child<'a, B> {
    played: Played<B>,
    pit: u8,
    /// Its best reply in an earlier proof.
    hint: Option<u8>,
    key: Option<Key>,
    entry: Option<&'a u8>,
    promise: i32,
    /// The evaluation is sure that the move succeeds.
    safe: bool,
}

/// A node's question: whether the mover takes `need` of `total` seeds, where `0 < need <= total`.
#[derive(Clone, Copy)]
struct Question {
    need: u32,
    total: u32,
}

impl Question {
    /// The question to put after a move that has not answered it already.
    #[inline(always)]
    fn after<B>(self, played: &Played<B>) -> Question {
        let need = if played.again { self.need - played.gain } else { self.total + 1 - self.need };
        Question { need, total: self.total - played.gain }
    }

    /// What the mover takes if whoever moves next takes `next`.
    #[inline(always)]
    fn take<B>(self, played: &Played<B>, next: u32) -> u32 {
        std::hint::select_unpredictable(played.again, played.gain + next, self.total - next)
    }
}

pub(in crate::search) struct Solver<'a, G: Game> {
    /// Orders the moves far from the table, and counts the nodes.
    pub guide: AlphaBeta<'a, G>,
    records: Records<'a>,
    /// The open moves of every node on the current line.
    children: Vec<Child<'a, G::Board>>,
    /// Whether a line was too long for the stack.
    pub(super) overflowed: bool,
}

impl<'a, G: Game> Solver<'a, G> {
    pub(in crate::search) fn new(guide: AlphaBeta<'a, G>, records: Records<'a>) -> Self {
        Solver { guide, records, children: Vec::with_capacity(128 * MAX_PITS), overflowed: false }
    }

    /// Answers for an unfinished board, where `need` is from 1 to the seeds in play.
    pub(super) fn answer(&mut self, board: &G::Board, need: u32) -> Result<Answer, Halted> {
        let total = G::totals(board).iter().sum();
        let proofs = self.records.proofs;
        let key = proofs.key(self.guide.tools.game, board, total);
        let hint = key.and_then(|key| proofs.probe(key)).map(|proof| proof.pit);
        self.children.clear();
        self.prove(board, key, hint, false, Question { need, total }, 0)
    }

    fn prove(
        &mut self,
        board: &G::Board,
        key: Option<Key>,
        hint: Option<u8>,
        lost: bool,
        question: Question,
        ply: usize,
    ) -> Result<Answer, Halted> {
        self.guide.meter.tick()?;
        if ply == self.records.max_ply {
            self.overflowed = true;
            return Err(Halted);
        }
        let (first, nodes_before) = (self.children.len(), self.guide.meter.nodes);
        let mut best = self.expand(board, question);
        if best.take < question.need {
            best = self.look_up(board, first, best, question, lost);
        }
        if best.take < question.need && self.children.len() > first {
            if !lost {
                self.order(first, hint, question)?;
            }
            best = self.try_children(first, best, question, ply)?;
        }
        self.children.truncate(first);
        if let Some(key) = key {
            let (take, work) =
                (best.take as u8, (self.guide.meter.nodes - nodes_before + 1).ilog2() as u8 + 1);
            let (at_least, at_most) =
                if best.take >= question.need { (take, u8::MAX) } else { (0, take) };
            let proof = Proof { at_least, at_most, pit: best.pit as u8, work };
            self.records.proofs.store(key, proof);
            if let Some(journal) = self.records.journal {
                journal.note(key, proof);
            }
        }
        Ok(best)
    }

    /// Makes every move, and starts to fetch what is known of each. Returns the best of those that
    /// need no look-up.
    #[inline(always)]
    fn expand(&mut self, board: &G::Board, question: Question) -> Answer {
        let (Tools { game, table, .. }, proofs) = (self.guide.tools, self.records.proofs);
        let mut best = Answer { take: 0, pit: 0 };
        for pit in G::moves(board) {
            let played = game.play(board, pit);
            let over = G::is_over(&played.board);
            if over || played.gain >= question.need {
                let take = if over {
                    question.take(&played, G::totals(&played.board)[0])
                } else {
                    played.gain
                };
                if take >= best.take {
                    best = Answer { take, pit };
                }
                continue;
            }
            let (entry, mut key) = (table.locate(game, &played.board), None);
            if let Some(entry) = entry {
                prefetch(entry);
            } else if G::IS_KIOTHI
                || (question.total - played.gain) as i32 >= table.layers() as i32 + TUNED.s_hash_gap
            {
                key = proofs.key(game, &played.board, question.total - played.gain);
                key.inspect(|&key| prefetch(proofs.place(key).0));
            }
            self.children.push(Child {
                played,
                pit: pit as u8,
                hint: None,
                key,
                entry,
                promise: 0,
                safe: false,
            });
        }
        best
    }

    /// Drops the children that the table or an earlier proof settles.
    #[inline(always)]
    fn look_up(
        &mut self,
        board: &G::Board,
        first: usize,
        mut best: Answer,
        question: Question,
        lost: bool,
    ) -> Answer {
        let Tools { game, evaluator, .. } = self.guide.tools;
        // The policy is worked out while the memory is on its way.
        let unknown = self.children[first..].iter().filter(|child| child.entry.is_none()).count();
        let policy = if !lost
            && unknown > 1
            && (question.total as i32) < self.guide.tools.table.layers() as i32 + TUNED.s_mode
        {
            evaluator.assess(game, board).policy
        } else {
            [0; MAX_PITS]
        };
        let mut open = first;
        for index in first..self.children.len() {
            let mut child = self.children[index];
            if let Some(take) = self.settled(&mut child, question) {
                if take >= best.take {
                    best = Answer { take, pit: child.pit.into() };
                }
                if take >= question.need {
                    break;
                }
            } else {
                self.children[open] = Child {
                    promise: policy[usize::from(child.pit) % MAX_PITS]
                        + TUNED.s_pgain * child.played.gain as i32,
                    ..child
                };
                open += 1;
            }
        }
        self.children.truncate(open);
        best
    }

    /// A bound on the move's take that answers the question, if one is known.
    #[inline(always)]
    fn settled(&mut self, child: &mut Child<G::Board>, question: Question) -> Option<u32> {
        if let Some(&next) = child.entry {
            self.guide.meter.table_hits += 1;
            return Some(question.take(&child.played, next.into()));
        }
        let proof = self.records.proofs.probe(child.key?)?;
        child.hint = (proof.at_least > 0).then_some(proof.pit);
        let need = question.after(&child.played).need;
        let next = if u32::from(proof.at_least) >= need {
            proof.at_least
        } else if u32::from(proof.at_most) < need {
            proof.at_most
        } else {
            return None;
        };
        Some(question.take(&child.played, next.into()))
    }

    /// Sorts the open children, the likeliest to give a short proof first. The further the table
    /// is, the more a mistake costs, and the deeper the guide looks.
    #[inline(always)]
    fn order(&mut self, first: usize, hint: Option<u8>, question: Question) -> Result<(), Halted> {
        if self.children.len() == first + 1 {
            return Ok(());
        }
        let gap = question.total as i32 - self.guide.tools.table.layers() as i32;
        if gap >= TUNED.s_value_gap && !(G::IS_KIOTHI && gap < 8) {
            let depth =
                ((gap - TUNED.s_search_gap) * TUNED.s_depth_per_gap).min(TUNED.s_max_depth * PLY);
            for index in first..self.children.len() {
                let Child { played, promise, .. } = self.children[index];
                let Tools { game, evaluator, .. } = self.guide.tools;
                let next = if depth > 0 {
                    self.guide.search::<true>(&played.board, -INFINITY, INFINITY, depth, 0)?
                } else {
                    evaluator.value(game, &played.board)
                };
                let gain = played.gain as i32;
                let value = gain * SEED + if played.again { next } else { -next };
                let slack = value - (2 * question.need as i32 - 1 - question.total as i32) * SEED;
                let [next_row, other_row] = G::totals(&played.board).map(|seeds| seeds as i32);
                let (theirs, replies) = if played.again {
                    (other_row, TUNED.s_again)
                } else {
                    (next_row, G::moves(&played.board).len() as i32 * 16)
                };
                self.children[index].safe = slack > TUNED.s_safe;
                self.children[index].promise =
                    slack - (slack - TUNED.s_knee).max(0) * TUNED.s_flat / 16 + gain * TUNED.s_gain
                        - theirs * TUNED.s_theirs
                        - TUNED.s_replies * replies / 16
                        + promise * TUNED.s_policy / 16;
            }
        }
        let children = &mut self.children[first..];
        if let Some(child) = children.iter_mut().find(|child| Some(child.pit) == hint) {
            child.promise += TUNED.s_hint;
        }
        Ok(())
    }

    /// Searches the open children until one answers yes. A child that another thread is in waits
    /// until the rest are done, by when its answer is usually in the hash.
    #[inline(always)]
    fn try_children(
        &mut self,
        first: usize,
        mut best: Answer,
        question: Question,
        ply: usize,
    ) -> Result<Answer, Halted> {
        const PUT_OFF: i32 = -4 * INFINITY;
        let gap = question.total as i32 - self.guide.tools.table.layers() as i32;
        let crowd = self.records.crowd.filter(|_| gap >= TUNED.s_crowd_gap);
        let mut eldest = true;
        while let Some(index) =
            (first..self.children.len()).max_by_key(|&index| self.children[index].promise)
        {
            let mut child = self.children[index];
            let shared = crowd.zip(child.key);
            if !eldest
                && child.promise > PUT_OFF
                && shared.is_some_and(|(crowd, key)| crowd.is_in(key))
            {
                self.children[index].promise += 2 * PUT_OFF;
                continue;
            }
            self.children.swap_remove(index);
            let known = if eldest || gap < TUNED.s_reprobe_gap {
                None
            } else {
                self.settled(&mut child, question)
            };
            let take = match known {
                Some(take) => take,
                None => {
                    let _visit = shared.map(|(crowd, key)| crowd.enter(key));
                    let Child { played, key, hint, safe, .. } = child;
                    question.take(
                        &played,
                        self.prove(
                            &played.board,
                            key,
                            hint,
                            safe && !played.again,
                            question.after(&played),
                            ply + 1,
                        )?
                        .take,
                    )
                }
            };
            if take >= best.take {
                best = Answer { take, pit: child.pit.into() };
            }
            if take >= question.need {
                break;
            }
            eldest = false;
        }
        Ok(best)
    }
}
