//! The explorer's turns as a table of text.

use crate::coach::explorer::{ListedTurn, Replies, by_turns};
use crate::rules::{GameId, Move, Position};

pub(super) struct Table {
    turn_width: usize,
}

impl Table {
    pub(super) fn new(turns: &[ListedTurn]) -> Table {
        Table { turn_width: turns.iter().map(|turn| name(turn).len()).fold(4, usize::max) }
    }

    pub(super) fn heading(&self, position: &Position) -> String {
        let (game, mover) = (GameId::of(position), position.mover());
        let columns = ["turn", "margin", "outcome", "replies that lose", "trap for", "line"];
        format!("{game}, {mover} to move: {position}\n{}", self.aligned(columns))
    }

    pub(super) fn row(&self, turn: &ListedTurn, replies: Option<Replies>) -> String {
        let seeds = f64::from(turn.score.centiseeds) / 100.0;
        let (margin, outcome) = match turn.outcome() {
            Some(outcome) if seeds == 0.0 => ("0".into(), outcome.to_string()),
            Some(outcome) => (format!("{seeds:+}"), outcome.to_string()),
            None => (format!("{seeds:+.1}"), "estimate".into()),
        };
        let replies = match replies {
            Some(Replies { win, draw, loss }) => format!("{loss} of {}", win + draw + loss),
            None if turn.after.position().is_over() => "game over".into(),
            None => "-".into(),
        };
        let trap = turn.traps().last().map_or("-".into(), ToString::to_string);
        let line: Vec<_> = by_turns(&turn.after, &turn.line).iter().map(|it| spaced(it)).collect();
        self.aligned([&name(turn), &margin, &outcome, &replies, &trap, &line.join(", ")])
    }

    fn aligned(&self, [turn, margin, outcome, replies, trap, line]: [&str; 6]) -> String {
        let width = self.turn_width;
        format!("{turn:width$}  {margin:>6}  {outcome:8}  {replies:>17}  {trap:8}  {line}")
            .trim_end()
            .into()
    }
}

fn name(turn: &ListedTurn) -> String {
    spaced(&turn.moves) + if turn.is_whole { "" } else { " ..." }
}

fn spaced(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
