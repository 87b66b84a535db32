//! One question of a proof: its moves, and what is known of them.

use super::answer::Answer;
use super::proof_table::{Key, Proof};
use super::proofs::Proofs;
use crate::eval::{Question, Role};
use crate::platform::Prefetches;
use crate::rules::MAX_PITS;
use crate::rules::fast::{FastGame, Pits, Played};
use crate::search::{AbdadaMark, SearchContext};

/// What an extra turn is worth in the order of moves that nothing else ranks, in seeds or pits.
const EXTRA_TURN_RANK: i32 = 10;

/// How promising a move is.
#[derive(Clone, Copy)]
pub(super) struct MoveScore {
    pub rank: i32,
    /// Of whoever moves next. All of a refuter's moves must be searched, so order matters little.
    pub role: Role,
}

/// A move, and the board that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Child<B> {
    pub played: Played<B>,
    pub key: Option<Key>,
    /// The move from here that proved a lower bound before.
    pub tt_move: Option<u8>,
    pub score: MoveScore,
}

impl<B: Copy> Child<B> {
    pub(super) fn root(board: &B) -> Self {
        let played = Played { board: *board, gain: 0, again: false };
        Child { played, key: None, tt_move: None, score: MoveScore { rank: 0, role: Role::Prover } }
    }
}

pub(super) struct Node<'a, G: FastGame> {
    pub parent: usize,
    pub ply: usize,
    /// The parent's move that led here, and its pit.
    pub from: Child<G::Board>,
    pub pit: u8,
    pub question: Question,
    /// How far the seeds in play are above the first layer that the endgame table lacks.
    pub gap: i32,
    /// Of the moves that have been answered.
    pub best: Answer,
    /// The moves that have been neither answered nor started.
    pub open: Pits,
    /// The moves that lead into the endgame table.
    endgames: Pits,
    pub started: u8,
    /// How many moves have been started and not answered.
    pub running: u8,
    /// The nodes that have been spent on it.
    pub work: u64,
    pub mark: Option<AbdadaMark<'a>>,
    /// By pit, for the open moves and the endgames.
    children: [Child<G::Board>; MAX_PITS],
    table_entries: [&'a u8; MAX_PITS],
}

impl<'a, G: FastGame> Node<'a, G> {
    pub(super) fn unused() -> Self {
        let nothing = Child::root(&Default::default());
        Node {
            parent: 0,
            ply: 0,
            from: nothing,
            pit: 0,
            question: Question { need: 0, total: 0 },
            gap: 0,
            best: Answer::default(),
            open: Pits::default(),
            endgames: Pits::default(),
            started: 0,
            running: 0,
            work: 0,
            mark: None,
            children: [nothing; _],
            table_entries: [&0; _],
        }
    }

    #[inline(always)]
    pub(super) fn child(&mut self, pit: usize) -> &mut Child<G::Board> {
        &mut self.children[pit % MAX_PITS]
    }

    #[inline(always)]
    pub(super) fn is_prover(&self) -> bool {
        self.from.score.role == Role::Prover
    }

    #[inline(always)]
    pub(super) fn is_yes(&self) -> bool {
        self.best.is_yes(self.question)
    }

    /// Becomes the node after a move. It makes every move from there, and asks for the memory that
    /// [`drop_settled`](Self::drop_settled) will read. The moves are sorted into sets first, because
    /// a branch on each one's kind could not be predicted.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        from: Child<G::Board>,
        question: Question,
        SearchContext { game, table, effort_model, .. }: SearchContext<'a, G>,
        proofs: &Proofs<G>,
        burst: &mut Prefetches,
    ) {
        let (board, gap) = (&from.played.board, question.total as i32 - table.layers() as i32);
        let (mut best, [mut open, mut endgames]) = (Answer::default(), [Pits::default(); 2]);
        for pit in G::moves(board) {
            let played = game.play(board, pit);
            if game.is_over(&played.board) {
                best.raise(question.take(&played, game.final_take(&played.board)), pit as u8);
            } else if played.gain >= question.need {
                best.raise(played.gain, pit as u8);
            } else {
                let gain = played.gain as i32;
                let rank = pit as i32 + gain + EXTRA_TURN_RANK * i32::from(played.again);
                // Only an effort network's first choice is right so often that replies need no order.
                let role = effort_model.map_or(Role::Prover, |_| from.score.role.after(&played));
                *self.child(pit) =
                    Child { played, key: None, tt_move: None, score: MoveScore { rank, role } };
                open.insert_if(pit, gain <= gap);
                endgames.insert_if(pit, gain > gap);
            }
        }
        if best.is_yes(question) {
            (open, endgames) = Default::default();
        }
        for pit in endgames {
            if let Some(entry) = table.locate(game, &self.child(pit).played.board) {
                self.table_entries[pit % MAX_PITS] = entry;
                burst.push(entry);
            } else {
                endgames.remove(pit);
                open.insert_if(pit, true);
            }
        }
        for pit in open {
            let Child { played, key, .. } = self.child(pit);
            *key = proofs.key(game, &played.board, question.total - played.gain, gap);
            proofs.prefetch(&played.board, *key, burst);
        }
        (self.from, self.question, self.gap, self.best) = (from, question, gap, best);
        (self.open, self.endgames) = (open, endgames);
        (self.started, self.running, self.work) = (0, 0, 1);
    }

    /// Answers the moves that the table or an earlier proof settles. Returns the table's hits.
    #[inline(always)]
    pub(super) fn drop_settled(&mut self, proofs: &Proofs<G>) -> u64 {
        let (question, mut table_hits) = (self.question, 0);
        for pit in self.endgames {
            let (&next, played) = (self.table_entries[pit % MAX_PITS], self.child(pit).played);
            // A table file that is being overwritten may hold any byte.
            let next = u32::from(next).min(question.total - played.gain);
            self.best.raise(question.take(&played, next), pit as u8);
            table_hits += 1;
        }
        if !self.is_yes() {
            for pit in self.open {
                self.recall(proofs, pit);
            }
        }
        table_hits
    }

    /// Answers an open move from an earlier proof, if there is one that will do.
    #[inline(always)]
    pub(super) fn recall(&mut self, proofs: &Proofs<G>, pit: usize) -> bool {
        let Child { played, key, tt_move, .. } = &mut self.children[pit % MAX_PITS];
        let Some(proof) = proofs.probe(&played.board, *key) else { return false };
        *tt_move = (proof.at_least > 0).then_some(proof.pit);
        let Some(next) = proof.bound(self.question.after(played).need) else { return false };
        self.best.raise(self.question.take(played, next), pit as u8);
        self.open.remove(pit);
        true
    }

    /// The open move of the highest rank, and of those the nearest the store.
    #[inline(always)]
    pub(super) fn favourite(&self) -> Option<usize> {
        let ranked =
            |pit: usize| i64::from(self.children[pit % MAX_PITS].score.rank) << 8 | pit as i64;
        self.open.map(ranked).max().map(|best| (best & 0xff) as usize)
    }

    /// Counts in the answer to a move that was searched.
    #[inline(always)]
    pub(super) fn hear(&mut self, pit: u8, answer: Answer, work: u64) {
        let played = self.child(pit.into()).played;
        self.best.raise(self.question.take(&played, answer.take), pit);
        self.work += work;
        // Once the prover's first choice has failed, the opponent is as likely to be the prover.
        if self.is_prover() && self.started == 1 && !self.is_yes() {
            for pit in self.open {
                self.child(pit).score.role = Role::Prover;
            }
        }
    }

    /// What has been proven, once one move says yes or all say no.
    #[inline(always)]
    pub(super) fn proof(&self) -> Proof {
        let Answer { take, pit } = self.best;
        let (at_least, at_most) =
            if self.is_yes() { (take as u8, u8::MAX) } else { (0, take as u8) };
        Proof { at_least, at_most, pit, work: self.work.ilog2() as u8 + 1 }
    }
}
