//! The board literal: `<pits, my store, their store, my pits…, their pits…>`.

use std::fmt;
use std::str::FromStr;

use crate::rules::{Position, Rules, Side};

const MALFORMED: &str = "expected a board: its size, two stores and two rows of that size, in <>";

/// A position of standard Kalah in which the client is South.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoardLiteral(pub Position);

impl FromStr for BoardLiteral {
    type Err = String;

    fn from_str(literal: &str) -> Result<BoardLiteral, String> {
        let inside = literal.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let numbers: Option<Vec<u32>> =
            inside.and_then(|text| text.split(',').map(|n| n.trim().parse().ok()).collect());
        let Some([size @ (1..), mine, theirs, pits @ ..]) = numbers.as_deref() else {
            return Err(MALFORMED.into());
        };
        if pits.len() as u64 != 2 * u64::from(*size) {
            return Err(MALFORMED.into());
        }
        let (my_row, their_row) = pits.split_at(*size as usize);
        let fen = format!("{}/{} {mine} {theirs} s", commas(my_row), commas(their_row));
        // No seed leaves a game, so any of its boards tells the size that it started at.
        let seeds = numbers.iter().flatten().skip(1).fold(0, |sum: u32, &n| sum.saturating_add(n));
        let rules = Rules::default().with_pits(*size).unwrap_or_default();
        let rules = rules.with_seeds(seeds / (2 * size)).unwrap_or(rules);
        let board = Position::from_fen(&fen, rules).map(BoardLiteral);
        board.map_err(|cause| format!("the board cannot be played: {cause}"))
    }
}

/// As the reference server would write it, which ends the game once a store holds a majority.
impl fmt::Display for BoardLiteral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stores = Side::BOTH.map(|side| self.0.store(side));
        let mut rows =
            Side::BOTH.map(|side| Vec::from_iter(self.0.row(side).iter().map(|&n| u32::from(n))));
        if stores[0].abs_diff(stores[1]) > self.0.seeds_in_play() {
            for (store, row) in stores.iter_mut().zip(&mut rows) {
                *store += row.iter_mut().map(std::mem::take).sum::<u32>();
            }
        }
        write!(f, "<{},{},{}>", self.0.width(), commas(&stores), commas(&rows.concat()))
    }
}

fn commas(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_is_seen_from_south() {
        let board: BoardLiteral = "<3,4,2,1,2,3,4,2,0>".parse().unwrap();
        assert_eq!(board.0.to_string(), "1,2,3/4,2,0 4 2 s");
        assert_eq!((board.0.rules().pits(), board.0.rules().seeds()), (3, 3));
        assert_eq!(board.to_string(), "<3,4,2,1,2,3,4,2,0>");
    }

    #[test]
    fn a_majority_sweeps_the_rows_and_a_half_does_not() {
        for (read, written) in [
            ("<1,4,1,1,1>", "<1,5,2,0,0>"),
            ("<1,1,4,1,1>", "<1,2,5,0,0>"),
            ("<1,3,1,1,1>", "<1,3,1,1,1>"),
        ] {
            assert_eq!(read.parse::<BoardLiteral>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn impossible_boards_are_refused() {
        let too_wide = format!("<17,0,0{}>", ",1".repeat(34));
        for literal in ["<0,0,0>", "<2,0,0,1,1,1>", "<1,0,0,-1,1>", "<1,0,0,1000,1>", &too_wide] {
            assert!(literal.parse::<BoardLiteral>().is_err(), "{literal}");
        }
    }
}
