//! Writing out a proof for `sower-verify`: a strategy for each side, as `docs/formats.md` gives it.
//!
//! The file holds only the prover's moves. Writer and checker walk the same tree in the same order,
//! so neither boards nor replies need be written.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::atomic::AtomicBool;

use super::error::SolverError;
use super::proof_table::ProofTable;
use super::prove::{Solver, SolverShared};
use super::status::{Activity, SolveStatus};
use super::threads::{MAX_PLY, first_answer};
use crate::eval::{Question, Role};
use crate::rules::fast::{FastGame, Played};
use crate::rules::{GameId, Phase, Position, Side};
use crate::search::{Aborted, AlphaBeta, NodeCounter, SearchContext, SearchLimits};
use crate::tables::rank::compositions_up_to;

pub(crate) const CERTIFICATE_MAGIC: &[u8; 8] = b"SOWERCT\n";
const VERSION: u32 = 1;
/// A board whose proof took this many moves is not proven again. To remember every board would
/// take several times the memory, and save little.
const REMEMBERED_MOVES: u8 = 32;
/// The checker has two bytes for each endgame: 28 seeds on six pits.
const MOST_ENDGAMES: u64 = 6_000_000_000;

/// Why a position can have no certificate, if it cannot.
pub(crate) fn why_uncertifiable(position: &Position) -> Option<&'static str> {
    if position.rules().definition().can_repeat() {
        Some("there are certificates only for Kalah and Avalanche")
    } else if position.phase() == Phase::Pie {
        Some("there is no certificate while the pie rule is open")
    } else if position.seeds_in_play() > u8::MAX.into() {
        Some("there is no certificate for more than 255 seeds in play")
    } else {
        None
    }
}

/// What a solve leaves behind, from which its strategies are read off or found again.
pub(crate) struct Certifier<'a, G> {
    pub context: SearchContext<'a, G>,
    pub proofs: &'a ProofTable,
    pub limits: &'a SearchLimits<'a>,
    pub status: &'a SolveStatus,
}

impl<G: FastGame> Certifier<'_, G> {
    /// The file for a position whose margin is proven, or `None` if it was stopped.
    pub(crate) fn certify(
        self,
        position: &Position,
        margin: i32,
    ) -> Result<Option<Vec<u8>>, SolverError> {
        let Certifier { context, proofs, limits, status } = self;
        let endgame_seeds = endgame_seeds(position, context.table.layers());
        let context = SearchContext { table: context.table.first(endgame_seeds + 1), ..context };
        let (board, total) = (context.game.board(position), position.seeds_in_play());
        let take = (margin - position.margin(position.mover()) + total as i32) as u32 / 2;
        let work = |cancelled: &AtomicBool| {
            let search = AlphaBeta::new(context, NodeCounter::new(limits, cancelled));
            let mut walk = StrategyWalk {
                solver: Solver::new(search, SolverShared::alone(proofs)),
                status,
                endgame_seeds,
                shown: HashMap::new(),
                moves: 0,
                bytes: header(position, margin, endgame_seeds),
                spare_bits: 0,
            };
            let (mover, shares) = (position.mover(), [take, total - take]);
            for (side, need) in [mover, !mover].into_iter().zip(shares) {
                status.begin(Activity::Certifying(side));
                walk.shown.clear();
                let role = if side == mover { Role::Prover } else { Role::Refuter };
                if walk.walk(Turn { board, role }, need, total, 0).is_err() {
                    return walk.solver.failure.map_or(Ok(None), Err);
                }
            }
            let checksum = crc32fast::hash(&walk.bytes);
            walk.bytes.extend(checksum.to_le_bytes());
            Ok(Some(walk.bytes))
        };
        let heartbeat = || {
            status.lock().nodes = limits.nodes();
            true
        };
        first_answer(1, work, heartbeat).unwrap_or(Err(SolverError::NoThread))
    }
}

/// Where the strategies stop. Each seed more takes about a quarter off the file, and adds to the
/// checker's own search.
fn endgame_seeds(position: &Position, layers: u32) -> u32 {
    let wanted = (position.seeds_in_play() * 2 / 5).min(layers.saturating_sub(1));
    let fits = |&seeds: &u32| compositions_up_to(2 * position.width(), seeds) <= MOST_ENDGAMES;
    (0..=wanted).rfind(fits).unwrap_or(0)
}

fn header(position: &Position, margin: i32, endgame_seeds: u32) -> Vec<u8> {
    let sides = [Side::South, Side::North];
    let mut bytes =
        [&CERTIFICATE_MAGIC[..], &VERSION.to_le_bytes(), &GameId::of(position).to_bytes()].concat();
    bytes.extend((margin as i16).to_le_bytes());
    bytes.extend(sides.iter().flat_map(|&side| (position.store(side) as u16).to_le_bytes()));
    bytes.extend([(position.mover() == Side::North).into(), endgame_seeds as u8, REMEMBERED_MOVES]);
    bytes.extend(sides.iter().flat_map(|&side| position.row(side)).map(|&seeds| seeds as u8));
    bytes
}

/// A board, and the part that its mover has in the proof.
struct Turn<G: FastGame> {
    board: G::Board,
    role: Role,
}

impl<G: FastGame> Turn<G> {
    fn after(role: Role, played: &Played<G::Board>) -> Turn<G> {
        Turn { board: played.board, role: role.after(played) }
    }
}

impl<G: FastGame> PartialEq for Turn<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.role) == (other.board, other.role)
    }
}

impl<G: FastGame> Eq for Turn<G> {}

impl<G: FastGame> Hash for Turn<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(G::hash(&self.board));
    }
}

struct StrategyWalk<'a, G: FastGame> {
    solver: Solver<'a, G>,
    status: &'a SolveStatus,
    endgame_seeds: u32,
    /// What the checker will remember: the seeds that the prover has been shown to take.
    shown: HashMap<Turn<G>, u8>,
    moves: u64,
    bytes: Vec<u8>,
    /// The unused bits of the last byte.
    spare_bits: u32,
}

impl<G: FastGame> StrategyWalk<'_, G> {
    /// Writes how the prover takes `need` of the `total` seeds in play.
    fn walk(&mut self, turn: Turn<G>, need: u32, total: u32, ply: usize) -> Result<(), Aborted> {
        let Turn { board, role } = turn;
        let is_endgame =
            total <= self.endgame_seeds || self.solver.search.context.game.is_over(&board);
        if need == 0 || is_endgame || self.is_shown(&turn, need) {
            return Ok(());
        }
        self.solver.search.counter.tick()?;
        if ply == MAX_PLY {
            return Err(self.solver.fail(SolverError::TooDeep));
        }
        let (game, moves_before) = (self.solver.search.context.game, self.moves);
        if role == Role::Prover {
            let pit = self.choose(&board, Question { need, total })?;
            self.write_move(&board, pit);
            self.status.note_branch(ply, 0, 1);
            let played = game.play(&board, pit);
            let need = need.saturating_sub(played.gain);
            self.walk(Turn::after(role, &played), need, total - played.gain, ply + 1)?;
        } else {
            for (done, pit) in G::moves(&board).enumerate() {
                self.status.note_branch(ply, done, G::moves(&board).len());
                let played = game.play(&board, pit);
                self.walk(Turn::after(role, &played), need, total - played.gain, ply + 1)?;
            }
        }
        if self.moves - moves_before >= REMEMBERED_MOVES.into() {
            self.shown.insert(turn, need as u8);
        }
        Ok(())
    }

    fn is_shown(&self, turn: &Turn<G>, need: u32) -> bool {
        self.shown.get(turn).is_some_and(|&shown| u32::from(shown) >= need)
    }

    /// The move with the shortest proof of those that are known to do, or else the solver's.
    fn choose(&mut self, board: &G::Board, question: Question) -> Result<usize, Aborted> {
        let game = self.solver.search.context.game;
        let priced = |pit| Some((self.price(&game.play(board, pit), question)?, pit));
        if let Some((_, pit)) = G::moves(board).filter_map(priced).min() {
            return Ok(pit);
        }
        if question.need <= question.total {
            let answer = self.solver.answer(board, question.need)?;
            if answer.is_yes(question) {
                return Ok(answer.pit.into());
            }
        }
        Err(self.solver.fail(SolverError::Contradiction))
    }

    /// A rank for the work that a move leaves to the checker, if it is known to be good enough.
    fn price(&self, played: &Played<G::Board>, question: Question) -> Option<i32> {
        let SearchContext { game, table, .. } = self.solver.search.context;
        if played.gain >= question.need {
            return Some(i32::MIN);
        }
        let next = question.after(played);
        if let Some(take) = table.take(game, &played.board) {
            // The checker's search is the shorter for each seed to spare.
            let spare = question.take(played, take).checked_sub(question.need)?;
            return Some(-1 - 2 * spare as i32 - played.gain as i32);
        }
        let proof = self.solver.recall(played, question.total)?;
        if question.take(played, proof.bound(next.need)?) < question.need {
            return None;
        }
        let turn = Turn::after(Role::Prover, played);
        Some(if self.is_shown(&turn, question.need - played.gain) { 0 } else { proof.work.into() })
    }

    fn write_move(&mut self, board: &G::Board, pit: usize) {
        self.moves += 1;
        let index = G::moves(board).take_while(|&legal| legal < pit).count();
        for bit in 0..G::moves(board).len().next_power_of_two().ilog2() {
            if self.spare_bits == 0 {
                self.bytes.push(0);
                self.spare_bits = 8;
            }
            let last = self.bytes.len() - 1;
            self.bytes[last] |= (index as u8 >> bit & 1) << (8 - self.spare_bits);
            self.spare_bits -= 1;
        }
    }
}
