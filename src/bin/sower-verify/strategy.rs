//! Playing one part's strategy against every reply.

use std::collections::HashMap;

use crate::certificate::{Bits, Certificate, Part, take_number};
use crate::rules::{Board, Claim, Game, moves, total};

pub struct Strategy<'a> {
    game: &'a Game,
    endgame_seeds: i32,
    remembered_moves: u64,
    bits: Bits<'a>,
    /// The numbers not yet read.
    citations: &'a [u8],
    /// The boards to be played before the next citation, once its number has been read.
    until_citation: Option<usize>,
    /// Takes each claim that is left to the checker's own search.
    endgame: &'a mut dyn FnMut(Claim) -> Result<(), String>,
    /// The claims that are left to other parts.
    pub cited: Vec<Claim>,
    /// The seeds that the prover has been shown to take from a board, with or without the move.
    pub shown: HashMap<(Board, bool), u8>,
    /// The pits played since the part's board, from 1. After a failure, they lead to it.
    pub line: Vec<usize>,
    /// The prover's moves so far.
    pub moves: u64,
}

impl<'a> Strategy<'a> {
    pub fn new(
        certificate: &Certificate,
        part: &Part<'a>,
        game: &'a Game,
        endgame: &'a mut dyn FnMut(Claim) -> Result<(), String>,
    ) -> Self {
        Strategy {
            game,
            endgame_seeds: part.endgame_seeds.into(),
            remembered_moves: certificate.remembered_moves,
            bits: Bits { bytes: part.moves, read: 0 },
            citations: part.citations,
            until_citation: None,
            endgame,
            cited: Vec::new(),
            shown: HashMap::new(),
            line: Vec::new(),
            moves: 0,
        }
    }

    /// Succeeds only if the claim is true, given that those passed to `endgame` and `cited` are.
    pub fn check(&mut self, claim: Claim) -> Result<(), String> {
        let (Claim { board, to_move, need }, total) = (claim, total(&claim.board));
        if need <= 0 {
            return Ok(());
        }
        if need > total {
            return Err(format!("it needs {need} more seeds, and only {total} are in play"));
        }
        if let Some(takes) = self.game.ending(&board) {
            return match takes[usize::from(!to_move)] >= need {
                true => Ok(()),
                false => Err(format!("the game ends, and it does not get {need} more seeds")),
            };
        }
        if total <= self.endgame_seeds {
            return (self.endgame)(claim);
        }
        if self.shown.get(&(board, to_move)).is_some_and(|&shown| i32::from(shown) >= need) {
            return Ok(());
        }
        // Only a later board is ever cited, and no board comes twice in a game, so no claim can rest
        // on itself.
        if !self.line.is_empty() && self.is_cited()? {
            self.cited.push(claim);
            return Ok(());
        }
        let moves_before = self.moves;
        if to_move {
            let pit = self.read_move(&board)?;
            self.check_move(claim, pit)?;
        } else {
            moves(&board).try_for_each(|pit| self.check_move(claim, pit))?;
        }
        if self.moves - moves_before >= self.remembered_moves {
            self.shown.insert((board, to_move), need as u8);
        }
        Ok(())
    }

    fn check_move(&mut self, claim: Claim, pit: usize) -> Result<(), String> {
        self.line.push(pit + 1);
        self.check(claim.after(self.game.play(&claim.board, pit)))?;
        self.line.pop();
        Ok(())
    }

    fn is_cited(&mut self) -> Result<bool, String> {
        let left = match self.until_citation {
            Some(left) => left,
            None if self.citations.is_empty() => return Ok(false),
            None => take_number(&mut self.citations)?,
        };
        self.until_citation = left.checked_sub(1);
        Ok(left == 0)
    }

    /// A move is its index among the legal ones, in as few bits as will tell those apart.
    fn read_move(&mut self, board: &Board) -> Result<usize, String> {
        self.moves += 1;
        let bits = moves(board).count().next_power_of_two().ilog2();
        let index = self.bits.take(bits).ok_or("its reply is missing: the moves end")?;
        moves(board).nth(index).ok_or_else(|| "its move is not a legal one".into())
    }

    /// Whether all of the part has been used.
    pub fn finish(self) -> bool {
        self.bits.finish() && self.citations.is_empty() && self.until_citation.is_none()
    }
}
