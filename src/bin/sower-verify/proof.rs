//! Checking all parts on all threads, and that together they leave nothing unproven.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use crate::certificate::{Certificate, Part};
use crate::endgame;
use crate::rules::{Board, Claim, Game};
use crate::strategy::Strategy;
use crate::table::Table;

/// A strategy is checked by recursion, once for each move of a game.
const STACK_BYTES: usize = 256 << 20;
/// Endgames are searched in batches of this many.
const BATCH: usize = 4096;
const REPORT_INTERVAL: Duration = Duration::from_secs(10);

/// What the parts owe one another.
#[derive(Default)]
struct Ledger {
    /// The greatest need that was cited, for a board and whether its prover is to move.
    cited: HashMap<(Board, bool), i32>,
    proven: Vec<((Board, bool), u8)>,
}

impl Ledger {
    fn cite(&mut self, claims: &[Claim]) {
        for claim in claims {
            let most = self.cited.entry((claim.board, claim.to_move)).or_default();
            *most = claim.need.max(*most);
        }
    }

    /// A claim that was cited, and that no part has proven.
    fn unproven(mut self) -> Option<Claim> {
        for (key, proven) in self.proven {
            if let Some(need) = self.cited.get_mut(&key).filter(|need| **need <= proven.into()) {
                *need = 0;
            }
        }
        let ((board, to_move), need) = self.cited.into_iter().find(|&(_, need)| need > 0)?;
        Some(Claim { board, to_move, need })
    }
}

struct Checker<'a> {
    certificate: &'a Certificate<'a>,
    game: Game,
    table: Table<'a>,
    next_part: AtomicUsize,
    ledger: Mutex<Ledger>,
    /// The first that any thread finds.
    failure: OnceLock<String>,
    moves: AtomicU64,
    nodes: AtomicU64,
}

/// Succeeds only if the certificate's bounds are true. Returns the moves played and the nodes searched.
pub fn check(
    certificate: &Certificate,
    threads: usize,
    progress: fn(&str),
) -> Result<[u64; 2], String> {
    let (claims, mut memory) = (certificate.claims()?, None);
    let table = Table::new(certificate, &mut memory)?;
    let (next_part, ledger, failure, moves, nodes) = Default::default();
    let game = Game::new(certificate.rules);
    let checker = Checker { certificate, game, table, next_part, ledger, failure, moves, nodes };
    checker.run(threads, progress)?;
    let mut ledger = checker.ledger.into_inner().expect("no thread panicked");
    ledger.cite(&claims);
    match ledger.unproven() {
        Some(claim) => Err(format!("no part proves that {}", words(certificate, claim))),
        None => Ok([checker.moves.into_inner(), checker.nodes.into_inner()]),
    }
}

impl Checker<'_> {
    fn run(&self, threads: usize, progress: fn(&str)) -> Result<(), String> {
        let (offer, offered) = crossbeam_channel::bounded(threads);
        let (alive, ended) = crossbeam_channel::bounded::<()>(0);
        thread::scope(|scope| {
            for (offer, alive) in std::iter::repeat_n((offer, alive), threads) {
                let work = || {
                    let _alive = alive;
                    self.work(offer, &offered).map_err(|cause| self.failure.set(cause))
                };
                if let Err(cause) =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
                {
                    let _ = self.failure.set(format!("cannot start {threads} threads: {cause}"));
                }
            }
            while ended.recv_timeout(REPORT_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let (parts, nodes) = (self.certificate.parts.len(), self.nodes.load(Relaxed));
                let part = self.next_part.load(Relaxed).min(parts);
                progress(&format!("part {part} of {parts}, after {nodes} nodes of endgames"));
            }
        });
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Checks parts while there are any. Then it searches the endgames that other threads offer.
    fn work(
        &self,
        offer: Sender<Vec<Claim>>,
        offered: &Receiver<Vec<Claim>>,
    ) -> Result<(), String> {
        let mut batch = Vec::new();
        let mut endgame = |claim| {
            batch.push(claim);
            if batch.len() == BATCH
                && let Err(unsent) = offer.try_send(std::mem::take(&mut batch))
            {
                return self.search(&unsent.into_inner());
            }
            Ok(())
        };
        while let index = self.next_part.fetch_add(1, Relaxed)
            && let Some(part) = self.certificate.parts.get(index)
            && self.failure.get().is_none()
        {
            self.check_part(index, part, &mut endgame)?;
        }
        drop(offer);
        std::iter::once(batch).chain(offered).try_for_each(|batch| self.search(&batch))
    }

    /// Notes a failure itself, since the false claim may be from an earlier part.
    fn search(&self, claims: &[Claim]) -> Result<(), String> {
        if self.failure.get().is_none() {
            match endgame::check(&self.game, &self.table, claims) {
                Ok(nodes) => _ = self.nodes.fetch_add(nodes, Relaxed),
                Err(claim) => {
                    let claim = words(self.certificate, claim);
                    _ = self.failure.set(format!(
                        "a strategy fails in the endgame, where it is not true that {claim}"
                    ));
                }
            }
        }
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn check_part(
        &self,
        index: usize,
        part: &Part,
        endgame: &mut dyn FnMut(Claim) -> Result<(), String>,
    ) -> Result<(), String> {
        let (certificate, number) = (self.certificate, index + 1);
        let mut strategy = Strategy::new(certificate, part, &self.game, endgame);
        for &claim in &part.claims {
            strategy.shown.clear();
            strategy.check(claim).map_err(|cause| {
                let line: String = strategy.line.iter().map(|pit| format!(" {pit}")).collect();
                let after = if line.is_empty() { "at once" } else { "after the moves" };
                let claim = words(certificate, claim);
                format!("part {number}, that {claim}, fails {after}{line}: {cause}")
            })?;
        }
        let mut ledger = self.ledger.lock().expect("no thread panicked");
        ledger.cite(&strategy.cited);
        let own = part.claims.iter().filter(|it| it.need > 0);
        ledger.proven.extend(own.map(|it| ((it.board, it.to_move), it.need as u8)));
        // Version 1 has no citations.
        if certificate.version > 1 {
            ledger.proven.extend(strategy.shown.drain());
        }
        self.moves.fetch_add(strategy.moves, Relaxed);
        match strategy.finish() {
            true => Ok(()),
            false => Err(format!("part {number} goes on after its strategy has ended")),
        }
    }
}

/// A board has no sides, so the mover is taken as South, unless it is the certificate's own.
fn words(certificate: &Certificate, Claim { board, to_move, need }: Claim) -> String {
    let (fen, mover) = match board == certificate.board {
        true => (certificate.fen(), certificate.mover),
        false => (certificate.rules.rows(&board) + " 0 0 s", 0),
    };
    let prover = ["South", "North"][mover ^ usize::from(!to_move)];
    format!("{prover} takes {need} of the seeds in '{fen}'")
}
