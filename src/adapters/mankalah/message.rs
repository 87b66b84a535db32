//! The lines that the referee writes.

use std::str::FromStr;

use anyhow::anyhow;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case as word;
use nom::character::complete::{char, u32 as number};
use nom::combinator::{all_consuming, map_opt, value};
use nom::multi::separated_list1;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::rules::{Move, Pit, Side, excerpt};

/// The longest line, in bytes, from a referee or an agent.
pub(super) const LINE_LIMIT: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    Start(Side),
    Change {
        played: Move,
        /// North's pits and store, then South's.
        board: Vec<u32>,
        next: NextMover,
    },
    End,
}

/// Who moves after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextMover {
    Agent,
    Opponent,
    Nobody,
}

impl FromStr for Message {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<Message> {
        let expected = "expected START;SIDE, CHANGE;MOVE;BOARD;TURN or END";
        let parsed = all_consuming(message).parse(line.trim()).map(|(_, message)| message);
        parsed.map_err(|_| anyhow!("'{}' is not a ManKalah message, {expected}", excerpt(line)))
    }
}

fn message(input: &str) -> IResult<&str, Message> {
    let side = alt((value(Side::South, word("South")), value(Side::North, word("North"))));
    let played = alt((value(Move::Swap, word("SWAP")), map_opt(number, Pit::new).map(Move::Sow)));
    let turn = alt((
        value(NextMover::Agent, word("YOU")),
        value(NextMover::Opponent, word("OPP")),
        value(NextMover::Nobody, word("END")),
    ));
    let change = (
        preceded(word("CHANGE;"), played),
        preceded(char(';'), separated_list1(char(','), number)),
        preceded(char(';'), turn),
    );
    alt((
        preceded(word("START;"), side).map(Message::Start),
        change.map(|(played, board, next)| Message::Change { played, board, next }),
        value(Message::End, word("END")),
    ))
    .parse(input)
}
