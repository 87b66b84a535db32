//! A board of the Kalah Game Protocol: `<pits, my store, their store, my pits…, their pits…>`.

use super::board::{Layout, Turn};
use super::context::Context;
use super::error::{Attempt, refuse};
use super::tokens::tokens;

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    if !text.contains('<') {
        return Ok(None);
    }
    let mut tokens = tokens(&text.replace(['<', '>'], " "))?;
    let turn = Turn::take(&mut tokens, context)?;
    match &tokens[..] {
        [size, mine, theirs, pits @ ..]
            if size.number().map(|size| 2 * u64::from(size)) == Some(pits.len() as u64) =>
        {
            let rows = pits.split_at(pits.len() / 2).into();
            turn.read(&Layout::new("a KGP board", rows, &[mine, theirs]), context)
        }
        _ => refuse!("a KGP board has its size, two stores and two rows of that size, in <>"),
    }
}
