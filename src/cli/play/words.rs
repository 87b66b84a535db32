//! What the terminal shows of a game.

use std::cmp::Reverse;

use clap::builder::styling::{AnsiColor, Style};

use super::opponent::{SearchOutput, Strength};
use crate::notation::players_notation;
use crate::rules::{EndReason, Move, Phase, Place, Position, Side, Step, Trace};
use crate::session::drawn_board;

const COLOURS: [Style; 2] =
    [AnsiColor::Green.on_default().bold(), AnsiColor::Magenta.on_default().bold()];

fn painted(side: Side, text: &str) -> String {
    let style = COLOURS[side.index()];
    format!("{style}{text}{style:#}")
}

pub(super) fn board(position: &Position) -> String {
    let [south, north] = Side::BOTH.map(|side| position.store(side));
    let remark = match (position.phase(), position.mover()) {
        (Phase::Over, _) if south == north => format!("\nIt is a draw, {south} each."),
        (Phase::Over, _) => {
            let winner = if south > north { Side::South } else { Side::North };
            format!("\n{winner} wins, {} to {}.", south.max(north), south.min(north))
        }
        (Phase::Setup, _) => {
            "\nSet up: type a pit, a colon and where each of its seeds goes, such as\n\
            8:1,1,3,12,15,20. Your pits are 1 to 10, and the other row's 11 to 20.\nOr type auto."
                .into()
        }
        (Phase::Pie, Side::North) => {
            "\nYou may type swap, to take over the side that South has played.".into()
        }
        _ => String::new(),
    };
    drawn_board(position, &painted) + &remark
}

pub(super) fn prompt(position: &Position) -> String {
    match position.is_over() {
        true => "review, undo, save, new or quit".into(),
        false => painted(position.mover(), &position.mover().to_string()),
    }
}

/// What a move did, in a sentence or two.
pub(super) fn description(before: &Position, trace: &Trace) -> String {
    let (mover, variant) = (before.mover(), before.rules().variant());
    let mut description = painted(mover, &mover.to_string());
    description += &match trace.played {
        Move::Sow(_) => format!(" plays {}", players_notation(before, trace.played)),
        Move::Swap => " swaps sides".into(),
        Move::Setup(_) => format!(" sets up {}", trace.played),
    };
    let captured = |step: &Step| if let Step::Capture { seeds, .. } = step { *seeds } else { 0 };
    if let seeds @ 1.. = trace.steps.iter().map(captured).sum() {
        description += &format!(" and captures {seeds}");
    }
    for step in &trace.steps {
        if let Step::Tuzdyk { pit: Place::Pit(side, pit) } = step {
            description += &format!(", which makes {side}'s pit {pit} a tuzdyk");
        } else if let Step::Collect { seeds, into: Place::Store(owner), .. } = step {
            description += &format!(". {owner}'s tuzdyk takes {seeds}");
        }
    }
    if matches!(trace.played, Move::Sow(pit) if variant.is_grand_slam(before, pit)) {
        description +=
            &format!(", which captures nothing: it would take all of {}'s seeds", !mover);
    }
    description += match trace.steps.last() {
        Some(Step::Again) => " and moves again.",
        Some(Step::End { reason, .. }) => match reason {
            EndReason::EmptyRow => ". A row has run out.",
            EndReason::Majority if trace.after.margin(mover) < 0 => {
                ". The other store now has over half the seeds."
            }
            EndReason::Majority => ". That store now has over half the seeds.",
            EndReason::Repetition => ". The position has come round again.",
            EndReason::NoCaptureLimit => ". The no-capture limit is reached.",
        },
        _ => ".",
    };
    let swept = |side: Side| -> u32 {
        let to_side = |step: &Step| match *step {
            Step::Sweep { seeds, into, .. } if into == Place::Store(side) => seeds,
            _ => 0,
        };
        trace.steps.iter().map(to_side).sum()
    };
    for side in Side::BOTH.into_iter().filter(|&side| swept(side) > 0) {
        description += &format!(" {side} takes {} from the board.", swept(side));
    }
    description
}

pub(super) fn advice(position: &Position, found: &SearchOutput, strength: Strength) -> String {
    let remark = match found.wdl.map(percentages) {
        Some([win, draw, loss]) => format!(
            "\n{}'s chances with strong play: win {win}%, draw {draw}%, loss {loss}%.",
            position.mover()
        ),
        None if strength.is_full() => String::new(),
        None => format!("\nThat is the choice of {strength}, which makes mistakes."),
    };
    format!("Advice: {}. {}{remark}", found.best, found.reason)
}

/// Rounds by the largest remainder method, except that nothing is rounded up to 100.
fn percentages(thousandths: [u32; 3]) -> [u32; 3] {
    let mut whole = thousandths.map(|share| share / 10);
    let mut takers: Vec<_> =
        (0..3).filter(|&it| !thousandths[it].is_multiple_of(10) && whole[it] < 99).collect();
    takers.sort_by_key(|&it| Reverse(thousandths[it] % 10));
    takers.truncate(100 - whole.iter().sum::<u32>() as usize);
    takers.into_iter().for_each(|it| whole[it] += 1);
    whole
}

#[cfg(test)]
mod tests {
    #[test]
    fn percentages_add_up_and_only_a_certainty_is_100() {
        let shares = [[999, 1, 0], [5, 905, 90], [333, 333, 334], [0, 1000, 0]];
        let expected = [[99, 1, 0], [1, 90, 9], [33, 33, 34], [0, 100, 0]];
        assert_eq!(shares.map(super::percentages), expected);
    }
}
