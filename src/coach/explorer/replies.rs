//! How the opponent's replies to a turn end.

use serde::Serialize;

use super::analyst::{Analyst, Search, proven_outcomes};
use super::list::is_to_move;
use crate::coach::review::Outlook;
use crate::rules::{Game, Position};

/// More replies than this are not counted.
const MOST_COUNTED: u32 = 10_000;
/// Nor more than this, if they have to be searched.
const MOST_SEARCHED: u32 = 200;

/// The opponent's whole turns, by their outcome for the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Replies {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

/// The replies to a whole turn that led to `game`, with the proven `outcome` for its player. `None`
/// if the game is over, the replies are too many, or one of them has no proof.
pub(crate) async fn count_replies<A: Analyst>(
    analyst: &mut A,
    game: &Game,
    outcome: Outlook,
) -> Result<Option<Replies>, A::Error> {
    let (replier, all_lose) = (game.position().mover(), outcome == Outlook::Win);
    let most = if all_lose { MOST_COUNTED } else { MOST_SEARCHED };
    if game.position().is_over() || count_turns(game.position(), most).is_none() {
        return Ok(None);
    }
    let (mut replies, mut open) = (Replies::default(), vec![(game.clone(), all_lose)]);
    while let Some((begun, is_lost)) = open.pop() {
        // No way on can save a turn that is lost, so those need no search.
        if is_lost {
            replies.loss += count_turns(begun.position(), most).unwrap_or_default();
            continue;
        }
        let lines = analyst.search(&begun, Search::ProveAll).await?;
        let Some(outcomes) = proven_outcomes(&begun, &lines) else { return Ok(None) };
        for (line, outcome) in lines.iter().zip(outcomes) {
            let after = begun.after(line.moves[0]);
            match outcome {
                _ if is_to_move(replier, after.position()) => {
                    open.push((after, outcome == Outlook::Loss));
                }
                Outlook::Win => replies.win += 1,
                Outlook::Draw => replies.draw += 1,
                Outlook::Loss => replies.loss += 1,
            }
        }
    }
    Ok(Some(replies))
}

/// The ways in which the mover can end its turn, unless they are more than `most`.
fn count_turns(position: &Position, most: u32) -> Option<u32> {
    let (mut count, mut open) = (0, vec![*position]);
    while let Some(begun) = open.pop() {
        for after in begun.choices().map(|choice| begun.after(choice)) {
            match is_to_move(position.mover(), &after) {
                true => open.push(after),
                false => count += 1,
            }
        }
        if count > most {
            return None;
        }
    }
    Some(count)
}
