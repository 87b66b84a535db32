//! The fields of anyone's `info` line, in any order. Those that are not known are skipped.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::many0;

use super::info::{Info, Score};
use crate::protocol::words::{Parsed, parsed, signed, unsigned, word};
use crate::search::Bound;

pub(super) fn info(mut input: &str) -> Parsed<'_, Info> {
    let mut info = Info::default();
    let (mut centiseeds, mut bound) = (None, Bound::Estimate);
    let count = || opt(unsigned.map(|count| u32::try_from(count).unwrap_or(u32::MAX)));
    // `i32::MIN` is excluded, since it cannot be negated.
    let score =
        || opt(signed.map(|score| score.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32));
    while let Ok((tail, name)) = word(input) {
        input = tail;
        match name.to_ascii_lowercase().as_str() {
            "depth" => (input, info.depth) = count().parse(tail)?,
            "seldepth" => (input, info.seldepth) = count().parse(tail)?,
            "multipv" => (input, info.multipv) = count().parse(tail)?,
            "cp" => (input, centiseeds) = score().parse(tail)?,
            "mate" => (input, info.mate) = score().parse(tail)?,
            "lowerbound" => bound = Bound::Lower,
            "upperbound" => bound = Bound::Upper,
            "proven" => bound = Bound::Proven,
            "wdl" => {
                let wdl;
                (input, wdl) = (count(), count(), count()).parse(tail)?;
                if let (Some(win), Some(draw), Some(loss)) = wdl {
                    info.wdl = Some([win, draw, loss]);
                }
            }
            "nodes" => (input, info.nodes) = opt(unsigned).parse(tail)?,
            "nps" => (input, info.nps) = opt(unsigned).parse(tail)?,
            "hashfull" => (input, info.hashfull) = count().parse(tail)?,
            "tbhits" => (input, info.tbhits) = opt(unsigned).parse(tail)?,
            "time" => (input, info.time) = opt(unsigned).parse(tail)?,
            "pv" => (input, info.pv) = many0(parsed).parse(tail)?,
            "string" => break,
            _ => {}
        }
    }
    info.score = match centiseeds {
        Some(centiseeds) => Some(Score { centiseeds, bound }),
        None => info.mate.map(Score::of_mate),
    };
    Ok((input, info))
}
