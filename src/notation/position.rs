//! The position that a person's text stands for: a board, or the end of a game in any form.

use super::context::Context;
use super::error::{PositionError, Unreadable, shortened};
use super::games::{GameList, Transcript};
use super::read::{LONGEST_PASTED_TEXT, Reading, in_any_notation};
use super::tags::begins_with_tag;
use crate::rules::Rules;

/// Reads a position or a game in any notation.
///
/// `rules` is either a command's flags, as `StatedRules`, which the text may add to but not
/// contradict, or an engine's `Rules`, which are already settled. An engine takes no other numbering
/// of the pits, so that a front end's illegal move is never read as a legal one.
pub(crate) fn read(text: &str, rules: impl Into<Context>) -> Result<Reading, PositionError> {
    let context = rules.into();
    let read = if context.is_engines() { in_any_notation } else { position_or_game };
    read(text, &context).map_err(|cause| context.error(cause))
}

/// Like [`read`], for what a person pastes on a board whose rules are settled.
pub(crate) fn read_pasted(text: &str, rules: Rules) -> Result<Reading, PositionError> {
    let context = Context::from(rules);
    position_or_game(text, &context).map_err(|cause| context.error(cause))
}

pub(super) fn position_or_game(text: &str, context: &Context) -> Result<Reading, Unreadable> {
    let refusal = match in_any_notation(text, context) {
        Err(ambiguous @ Unreadable::Ambiguous(..)) => return Err(ambiguous),
        Err(refusal) if text.len() <= LONGEST_PASTED_TEXT => refusal,
        settled => return settled,
    };
    let mut list = GameList::new(*context);
    (1..).zip(text.lines()).for_each(|(number, line)| list.push(number, line));
    list.finish();
    match (list.pop(), list.pop()) {
        (Some(Ok((_, game))), None) if is_a_position(&game) => {
            let notes: String = game.notes.iter().map(|note| format!("{note}; ")).collect();
            let note = format!("{notes}read as a game: {}", shortened(&game.game));
            Ok(Reading { game: game.game, note: Some(note) })
        }
        (Some(Err(error)), None) if begins_with_tag(text) || error.concerns_the_whole() => {
            Err(error.cause)
        }
        _ => Err(refusal),
    }
}

/// Moves after the end are a slip in a position, except in Oware, which programs end differently.
fn is_a_position(Transcript { game, surplus, is_unmistakable, .. }: &Transcript) -> bool {
    *is_unmistakable && (*surplus == 0 || game.position().rules().definition().ends_on_repetition)
}
