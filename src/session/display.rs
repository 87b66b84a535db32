//! The replies that are meant for a person: `help` and `d`.

use crate::rules::{Mark, Phase, Pit, Position, Side};

pub(super) const HELP: &str = "\
ugi, uci                         name the engine and list its options
isready                          answer readyok
uginewgame, ucinewgame           go back to the start and forget earlier searches
setoption name N [value V]       set an option: setoption name Variant value kiothi
position startpos [moves M...]   set the position: position startpos moves 3 6
position fen F [moves M...]      the same from a FEN: position fen 4,4,4/4,4,4 0 0 s
moves M...                       play on from the current position
go [LIMITS]                      search, and answer bestmove: go movetime 500
advice [LEVEL] [LIMITS]          weigh each move and explain the choice: advice novice
  LIMITS                         depth D, nodes N, movetime MS, p1time MS, p2time MS, p1inc MS,
                                 p2inc MS, movestogo N, mate N, solve, infinite, ponder,
                                 searchmoves M...
  LEVEL                          foolish, novice, capable, clever or wise
go perft D                       count the sequences of D moves
stop, ponderhit                  end a search; start a pondering search's clock
query p1turn|gameover|result     tell whose turn it is, or how the game ended
query fen|moves|board            tell the position, or its legal moves
query trace M                    tell what a move does, step by step
query tree D|counts D|eval       show minimax, alpha-beta and the evaluation at work
query start random|fair SEED     deal another start
d                                draw the board
quit                             exit";

/// The reply to `d`.
pub(super) fn drawing(position: &Position) -> String {
    let board = drawn_board(position, &|_, seeds| seeds.into());
    format!("{board}\n{}: {}\nfen {position}", position.rules().variant(), status(position))
}

/// The board as South sees it, with each row's pit numbers outside it. `paint` gets each side's seeds.
pub(crate) fn drawn_board(position: &Position, paint: &dyn Fn(Side, &str) -> String) -> String {
    let across = |side, cell: &dyn Fn(Pit) -> String| {
        let mut cells: Vec<_> = (0..position.width()).map(Pit::from_index).map(cell).collect();
        if side == Side::North {
            cells.reverse();
        }
        cells.concat()
    };
    let numbers =
        |side| format!("{side:6}{}", across(side, &|pit| format!("{pit:>4} ")).trim_end());
    let seeds = |side| {
        let row = across(side, &|pit| {
            let mark = position.mark(side, pit).map_or(' ', Mark::letter);
            format!("{:>4}{mark}", position.row(side)[pit.index()])
        });
        format!("     |{} |", paint(side, &row))
    };
    let north = paint(Side::North, &format!("{:>4}", position.store(Side::North)));
    let south = paint(Side::South, &position.store(Side::South).to_string());
    let inner = 5 * position.width() + 1;
    let edge = format!("     +{}+", "-".repeat(inner));
    [
        numbers(Side::North),
        edge.clone(),
        seeds(Side::North),
        format!("{north} |{:inner$}| {south}", ""),
        seeds(Side::South),
        edge,
        numbers(Side::South),
    ]
    .join("\n")
}

fn status(position: &Position) -> String {
    let mover = position.mover();
    match (position.phase(), position.margin(Side::South)) {
        (Phase::Over, 0) => "the game is a draw".into(),
        (Phase::Over, lead @ 1..) => format!("South has won by {lead}"),
        (Phase::Over, lead) => format!("North has won by {}", -lead),
        (Phase::Setup, _) => format!("{mover} to set up"),
        (Phase::Pie, _) if mover == Side::North => "North to move or swap".into(),
        _ => format!("{mover} to move"),
    }
}
