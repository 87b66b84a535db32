//! The agent's own copy of the game, held against what the referee reports.

use super::message::NextMover;
use crate::rules::{IllegalMove, Move, Position, Rules, Side};

/// The referee's pits a side, and its seeds a pit.
const SIZE: u32 = 7;

pub(super) fn rules() -> Rules {
    let rules = Rules::default().with_pits(SIZE).and_then(|rules| rules.with_seeds(SIZE));
    rules.expect("the size is within the limits").with_pie_rule(true)
}

/// Here `swap` exchanges the rows and the agent keeps its side. At the referee the rows stay and
/// the agents change sides. Pit numbers mean the same in both.
pub(super) struct ManKalahGame {
    pub position: Position,
    pub moves: Vec<Move>,
    side: Side,
}

impl ManKalahGame {
    pub fn new(side: Side) -> ManKalahGame {
        ManKalahGame { position: Position::start(rules()), moves: Vec::new(), side }
    }

    pub fn turn(&self) -> NextMover {
        if self.position.is_over() {
            NextMover::Nobody
        } else if self.position.mover() == self.side {
            NextMover::Agent
        } else {
            NextMover::Opponent
        }
    }

    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.position.play(played)?;
        self.moves.push(played);
        Ok(())
    }

    /// The referee's report of the move that has just been played.
    pub fn change(&self, played: Move) -> String {
        let board: Vec<_> = self.board().iter().map(u32::to_string).collect();
        let next = match self.turn() {
            NextMover::Agent => "YOU",
            NextMover::Opponent => "OPP",
            NextMover::Nobody => "END",
        };
        format!("CHANGE;{played};{};{next}", board.join(",")).to_uppercase()
    }

    /// The pits and store of the referee's North, then those of its South.
    pub fn board(&self) -> Vec<u32> {
        let north = if self.moves.contains(&Move::Swap) { Side::South } else { Side::North };
        let cells = |side| {
            let pits = self.position.row(side).iter().map(|&seeds| u32::from(seeds));
            pits.chain([self.position.store(side)])
        };
        cells(north).chain(cells(!north)).collect()
    }

    /// The same board and mover, for an engine that does not know the pie rule.
    pub fn without_pie_rule(&self) -> Position {
        let fen = self.position.to_string();
        let rules = self.position.rules().with_pie_rule(false);
        Position::from_fen(fen.trim_end_matches(" pie"), rules).expect("a position's FEN is valid")
    }
}
