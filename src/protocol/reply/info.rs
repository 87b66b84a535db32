//! The `info` line: a search's progress.

use std::fmt;

use crate::rules::Move;
use crate::search::Bound;

/// `score cp X [lowerbound|upperbound|proven]`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The expected final store difference for the side to move, at 100 a seed.
    pub centiseeds: i32,
    /// How far to trust it.
    pub bound: Bound,
}

impl Score {
    /// A forced win is worth at least a seed. `mate 0` is a game already lost.
    pub(super) fn of_mate(moves: i32) -> Score {
        match moves {
            1.. => Score { centiseeds: 100, bound: Bound::Lower },
            _ => Score { centiseeds: -100, bound: Bound::Upper },
        }
    }
}

/// The fields of an `info` line. Those that an engine leaves out are `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// Moves looked ahead on the principal variation.
    pub depth: Option<u32>,
    /// Moves looked ahead on the longest line.
    pub seldepth: Option<u32>,
    /// The line's rank, 1 for the best.
    pub multipv: Option<u32>,
    /// What the line is worth. A `mate` alone counts as a bound of one seed, won or lost.
    pub score: Option<Score>,
    /// `score mate N`: the mover wins in so many moves, or loses if it is not above 0.
    pub mate: Option<i32>,
    /// `wdl W D L`: the mover's probabilities of a win, a draw and a loss, in thousandths.
    pub wdl: Option<[u32; 3]>,
    /// Positions searched.
    pub nodes: Option<u64>,
    /// Positions searched a second.
    pub nps: Option<u64>,
    /// Thousandths of the hash table in use.
    pub hashfull: Option<u32>,
    /// Endgame table look-ups.
    pub tbhits: Option<u64>,
    /// Milliseconds searched.
    pub time: Option<u64>,
    /// The play expected. It is well-formed, but not known to be legal.
    pub pv: Vec<Move>,
}

fn field(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = match self.bound {
            Bound::Estimate => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
            Bound::Proven => " proven",
        };
        write!(f, "cp {}{bound}", self.centiseeds)
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        field(f, "depth", self.depth)?;
        field(f, "seldepth", self.seldepth)?;
        field(f, "multipv", self.multipv)?;
        match self.mate {
            Some(moves) if self.score.is_none_or(|score| score == Score::of_mate(moves)) => {
                field(f, "score mate", self.mate)?;
            }
            _ => {
                field(f, "score", self.score)?;
                field(f, "mate", self.mate)?;
            }
        }
        field(f, "wdl", self.wdl.map(|[win, draw, loss]| format!("{win} {draw} {loss}")))?;
        field(f, "nodes", self.nodes)?;
        field(f, "nps", self.nps)?;
        field(f, "hashfull", self.hashfull)?;
        field(f, "tbhits", self.tbhits)?;
        field(f, "time", self.time)?;
        if !self.pv.is_empty() {
            f.write_str(" pv")?;
        }
        self.pv.iter().try_for_each(|played| write!(f, " {played}"))
    }
}
