//! One node of a proof: its moves, and what is known of them.

use super::null_window::{NodeType, NullWindow, ScoreBound, pit_byte};
use super::proof_store::ProofStore;
use super::proof_table::{Key, Proof};
use super::row_bound::RowBounds;
use crate::platform::Prefetches;
use crate::rules::MAX_PITS;
use crate::rules::fast::{FastGame, Pits, Played};
use crate::search::AbdadaMark;
use crate::tables::TableView;

/// What an extra turn is worth in the order of moves that nothing else ranks, in seeds or pits.
const EXTRA_TURN_RANK: i32 = 10;

/// How promising a move is.
#[derive(Clone, Copy)]
pub(super) struct Priority {
    pub rank: i32,
    /// Of the node that it leads to. The moves of an all-node are not worth ordering.
    pub node_type: NodeType,
}

/// A move, and the board that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Child<B> {
    pub played: Played<B>,
    pub key: Option<Key>,
    /// The move from here that proved a lower bound before.
    pub tt_move: Option<u8>,
    pub priority: Priority,
}

impl<B: Copy> Child<B> {
    pub(super) fn root(board: &B) -> Self {
        let played = Played { board: *board, gain: 0, again: false };
        Child {
            played,
            key: None,
            tt_move: None,
            priority: Priority { rank: 0, node_type: NodeType::Cut },
        }
    }
}

/// What makes a node's moves, and settles some at once.
pub(super) struct Expander<'a, G> {
    pub game: &'a G,
    pub table: TableView<'a>,
    pub row_bounds: &'a RowBounds,
    /// Only an effort network's first choice is right so often that replies need no order.
    pub trusts_order: bool,
}

pub(super) struct Node<'a, G: FastGame> {
    pub parent: usize,
    pub ply: usize,
    /// The parent's move that led here, and its pit.
    pub from: Child<G::Board>,
    pub pit: usize,
    pub window: NullWindow,
    /// How far the seeds in play are above the first layer that the endgame table lacks.
    pub gap: i32,
    /// Of the moves that have their bounds.
    pub best: ScoreBound,
    /// The moves that have been neither settled nor started.
    pub open: Pits,
    /// The moves that lead into the endgame table.
    endgames: Pits,
    pub started: u8,
    /// How many moves have been started and have no bound yet.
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
            window: NullWindow { threshold: 0, total: 0 },
            gap: 0,
            best: ScoreBound::default(),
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
    pub(super) fn is_cut_node(&self) -> bool {
        self.from.priority.node_type == NodeType::Cut
    }

    #[inline(always)]
    pub(super) fn fails_high(&self) -> bool {
        self.best.fails_high(self.window)
    }

    /// Becomes the node after a move. It makes every move from there, and asks for the memory that
    /// [`drop_settled`](Self::drop_settled) will read. The moves are sorted into sets first, because
    /// a branch on each one's kind could not be predicted.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        from: Child<G::Board>,
        window: NullWindow,
        Expander { game, table, row_bounds, trusts_order }: Expander<'a, G>,
        proofs: &ProofStore<G>,
        burst: &mut Prefetches,
    ) {
        let (board, gap) = (&from.played.board, window.total as i32 - table.layers() as i32);
        let (mut best, [mut open, mut endgames]) = (ScoreBound::default(), [Pits::default(); 2]);
        for pit in G::moves(board) {
            let played = game.play(board, pit);
            let (score, is_settled) = row_bounds.bound(game, &played, window);
            best.raise_if(is_settled, score, pit);
            let gain = played.gain as i32;
            let rank = i32::from(pit_byte(pit)) + gain + EXTRA_TURN_RANK * i32::from(played.again);
            let node_type =
                if trusts_order { from.priority.node_type.after(&played) } else { NodeType::Cut };
            *self.child(pit) =
                Child { played, key: None, tt_move: None, priority: Priority { rank, node_type } };
            open.insert_if(pit, !is_settled & (gain <= gap));
            endgames.insert_if(pit, !is_settled & (gain > gap));
        }
        if best.fails_high(window) {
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
            *key = proofs.key(game, &played.board, window.total - played.gain, gap);
            proofs.prefetch(&played.board, *key, burst);
        }
        (self.from, self.window, self.gap, self.best) = (from, window, gap, best);
        (self.open, self.endgames) = (open, endgames);
        (self.started, self.running, self.work) = (0, 0, 1);
    }

    /// Settles the moves that the table or an earlier proof decides. Returns the table's hits.
    #[inline(always)]
    pub(super) fn drop_settled(&mut self, proofs: &ProofStore<G>) -> u64 {
        let (window, mut table_hits) = (self.window, 0);
        for pit in self.endgames {
            let (&next, played) = (self.table_entries[pit % MAX_PITS], self.child(pit).played);
            // A table file that is being overwritten may hold any byte.
            let next = u32::from(next).min(window.total - played.gain);
            self.best.raise(window.score(&played, next), pit);
            table_hits += 1;
        }
        if !self.fails_high() {
            for pit in self.open {
                self.recall(proofs, pit);
            }
        }
        table_hits
    }

    /// Settles an open move from an earlier proof, if there is one that will do.
    #[inline(always)]
    pub(super) fn recall(&mut self, proofs: &ProofStore<G>, pit: usize) -> bool {
        let Child { played, key, tt_move, .. } = &mut self.children[pit % MAX_PITS];
        let Some(proof) = proofs.probe(&played.board, *key) else { return false };
        *tt_move = (proof.at_least > 0).then_some(proof.pit);
        let Some(next) = proof.bound(self.window.after(played).threshold) else { return false };
        self.best.raise(self.window.score(played, next), pit);
        self.open.remove(pit);
        true
    }

    /// The open move of the highest rank, and of those the nearest the store.
    #[inline(always)]
    pub(super) fn best_move(&self) -> Option<usize> {
        let ranked =
            |pit: usize| i64::from(self.children[pit % MAX_PITS].priority.rank) << 8 | pit as i64;
        self.open.map(ranked).max().map(|best| best.to_le_bytes()[0].into())
    }

    /// Counts in the bound of a move that was searched.
    #[inline(always)]
    pub(super) fn update(&mut self, pit: usize, found: ScoreBound, work: u64) {
        let played = self.child(pit).played;
        self.best.raise(self.window.score(&played, found.score), pit);
        self.work += work;
        // Once a cut-node's first move has failed, the next nodes are as likely to be cut-nodes.
        if self.is_cut_node() && self.started == 1 && !self.fails_high() {
            for pit in self.open {
                self.child(pit).priority.node_type = NodeType::Cut;
            }
        }
    }

    /// What has been proven, once one move fails high or all fail low.
    #[inline(always)]
    pub(super) fn proof(&self) -> Proof {
        Proof::new(self.best, self.window, self.work)
    }
}
