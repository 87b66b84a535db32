//! Proving a position before playing in it: from the book, or by a solve that fits the time.

use super::error::Halt;
use super::job::Job;
use super::known::{BookOracle, OpeningBook};
use super::mtdf::Mtdf;
use super::oracle::{MarginBound, Oracle};
use super::parallel::ParallelSearch;
use super::pitfalls::trickiest;
use super::reach::ProofPlan;
use super::solve::guess_nodes;
use super::value::{Goal, MoveBounds};
use crate::eval::SEED;
use crate::rules::fast::FastGame;
use crate::rules::{Move, Phase};
use crate::search::{Reporter, Request, RootScore};
use crate::tables::Tablebases;

/// Play builds no larger table than this, since many engines may share a machine.
const PLAY_TABLE_BYTES: u64 = 256 << 20;
/// The nodes for following lines to the end, besides a share of those that their values took.
const LINE_NODES: u64 = 100_000;
/// The nodes for raising a promised margin, once it is secured.
const RAISING_NODES: u64 = 400_000;
/// A promised margin is tried unless the estimate is lower by this many seeds, as it is when
/// someone else has played the opening.
const HOPELESS: i32 = 6;

pub(super) enum Proven {
    /// The best moves, in order, with their exact values.
    Exact(Vec<MoveBounds>),
    /// The move gives at least this margin, and is to be played.
    Promised(Move, i32),
    /// The playing search must choose. The move, if any, gives at least this margin.
    Open(Option<(Move, i32)>),
}

/// What the book alone says.
pub(super) fn from_book(request: &Request, book: &dyn OpeningBook) -> Proven {
    let (position, choices) = (request.position(), request.choices());
    let surest = book.surest(position);
    // Under the pie rule the book begins a move or two later.
    if surest.is_none() && position.phase() != Phase::Pie {
        return Proven::Open(None);
    }
    let unknown = |&choice: &Move| RootScore { value: 0, moves: vec![choice] };
    let unknown: Vec<_> = choices.iter().map(unknown).collect();
    let mut mtdf = Mtdf::new(&request.game, &unknown, Goal::Margin);
    let mut oracle = BookOracle { book, search: None };
    if mtdf.settle(&mut oracle, request.lines).is_ok() {
        // The lines end where the book does.
        let _ = mtdf.extend_lines(&mut oracle);
        return Proven::Exact(mtdf.into_settled());
    }
    let wants_one_move = request.lines == 1 && !request.limits.infinite;
    match surest.filter(|(surest, _)| choices.contains(surest)) {
        Some((surest, margin)) if wants_one_move => Proven::Promised(surest, margin),
        surest => Proven::Open(surest),
    }
}

/// A solve, up to the plan's deadline.
pub(super) struct ProofAttempt<'a> {
    pub job: Job<'a>,
    pub book: &'a dyn OpeningBook,
    pub plan: ProofPlan,
    /// The margin to secure before anything else.
    pub promise: Option<i32>,
}

impl ProofAttempt<'_> {
    /// Adds to what the book has said. An estimate is reported first, in case of a `stop`.
    pub(super) fn run<G: FastGame>(
        &self,
        game: &G,
        tablebases: &mut Tablebases,
        from_book: Proven,
        reporter: &mut Reporter,
    ) -> Proven {
        let (job, request) = (self.job, self.job.request);
        let is_worth_trying = self.plan.is_within_reach || self.promise.is_some();
        let guesses = (matches!(from_book, Proven::Open(_)) && is_worth_trying).then(|| {
            let context = job.context(game, tablebases.largest(job.game_id()));
            let (guesses, stats) = job.guess(context, guess_nodes(request).min(self.guess_limit()));
            reporter.estimates(&guesses, stats);
            reporter.least_depth = stats.depth;
            guesses
        });
        let mut silent = |_: &_| ();
        let mut search = ParallelSearch::new(game, job, tablebases, &mut silent);
        search.end_by(self.plan.deadline, PLAY_TABLE_BYTES);
        let mut proven = match guesses {
            Some(guesses) => self.solve(&mut search, &guesses, from_book),
            None => from_book,
        };
        if let Proven::Exact(moves) = &mut proven
            && request.perfect
            && request.search_moves.is_empty()
        {
            // If the time runs out, the move in hand is as good.
            let _ = self.break_tie(&mut search, moves);
        }
        proven
    }

    /// A promise is kept by its proof, so a long guess would only take time from that.
    fn guess_limit(&self) -> u64 {
        let in_time = u64::try_from(self.plan.deadline.as_micros() / 16).unwrap_or(u64::MAX);
        if self.plan.is_within_reach { in_time } else { in_time.min(1 << 15) }
    }

    fn oracle<'a>(&'a self, search: &'a mut dyn Oracle) -> BookOracle<'a> {
        BookOracle { book: self.book, search: Some(search) }
    }

    fn solve<G: FastGame>(
        &self,
        search: &mut ParallelSearch<G>,
        guesses: &[RootScore],
        from_book: Proven,
    ) -> Proven {
        let (request, estimate) = (self.job.request, guesses[0].value / SEED);
        let promise = self.promise.filter(|promise| estimate > promise - HOPELESS);
        let mut promised = promise.and_then(|margin| self.secure(search, margin));
        let mut mtdf = Mtdf::new(&request.game, guesses, Goal::Margin);
        if !self.plan.is_within_reach {
            search.pause.0 = search.nodes() + RAISING_NODES;
            while let Some((_, margin)) = promised.filter(|&(_, margin)| margin + 1 < estimate)
                && let Some(raised) = self.secure(search, (margin + estimate) / 2)
            {
                promised = Some(raised);
            }
        } else if mtdf.settle(&mut self.oracle(search), request.lines).is_ok() {
            search.pause.0 = search.nodes() + search.nodes() / 8 + LINE_NODES;
            // A line that is cut short is still perfect as far as it goes.
            if !matches!(mtdf.extend_lines(&mut self.oracle(search)), Err(Halt::Failed(_))) {
                return Proven::Exact(mtdf.into_settled());
            }
        }
        let surest = mtdf.candidates.iter().map(|it| (it.moves[0], it.at_least));
        match (surest.chain(promised).max_by_key(|&(_, margin)| margin), from_book) {
            _ if self.job.hash.proofs.is_contradicted() => Proven::Open(None),
            (Some((surest, margin)), _) if promised.is_some() => Proven::Promised(surest, margin),
            (Some((surest, margin)), Proven::Open(None)) if margin > 0 => {
                Proven::Open(Some((surest, margin)))
            }
            (_, from_book) => from_book,
        }
    }

    /// A move that gives at least `target`, and its bound.
    fn secure(&self, search: &mut dyn Oracle, target: i32) -> Option<(Move, i32)> {
        let found = self.oracle(search).reaches(&self.job.request.game, target).ok()?;
        let MarginBound { margin, witness } = found;
        witness.zip((margin >= target).then_some(margin))
    }

    /// Brings the perfect move that is hardest to answer to the front.
    fn break_tie<G: FastGame>(
        &self,
        search: &mut ParallelSearch<G>,
        moves: &mut [MoveBounds],
    ) -> Result<(), Halt> {
        let (root, margin) = (&self.job.request.game, moves[0].at_least);
        search.pause.0 = u64::MAX;
        let chosen = trickiest(&mut self.oracle(search), root, margin)?;
        match moves.iter().position(|line| line.moves[0] == chosen) {
            Some(rank) => moves[..=rank].rotate_right(1),
            None => {
                moves.rotate_right(1);
                (moves[0].at_least, moves[0].at_most) = (margin, margin);
                moves[0].moves = vec![chosen];
                search.pause.0 = search.nodes() + LINE_NODES;
                moves[0].extend_line(root, &mut self.oracle(search))?;
            }
        }
        Ok(())
    }
}
