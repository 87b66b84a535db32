//! Positions that no move leads to, for asking "what if". They are made through the FEN, so the
//! rules still vouch for them.

use crate::rules::{Pit, Position, Side};

fn edited(position: &Position, edit: impl FnOnce(&mut [String])) -> Option<Position> {
    let mut fields: Vec<_> = position.to_string().split([' ', '/']).map(str::to_owned).collect();
    edit(&mut fields);
    let fen = format!("{}/{}", fields[0], fields[1..].join(" "));
    Position::from_fen(&fen, position.rules()).ok()
}

/// As if the mover could pass.
pub(super) fn with_turn_passed(position: &Position) -> Option<Position> {
    const MOVER_FIELD: usize = 4;
    edited(position, |fields| fields[MOVER_FIELD] = (!position.mover()).letter().into())
}

/// With one of a pit's seeds off the board. `None` if the pit is empty.
pub(super) fn with_seed_removed(position: &Position, side: Side, pit: Pit) -> Option<Position> {
    let left = position.row(side)[pit.index()].checked_sub(1)?;
    let mark = if left > 0 && position.is_nki(side, pit) { "n" } else { "" };
    let changed = format!("{left}{mark}");
    edited(position, |fields| {
        let mut row: Vec<_> = fields[side.index()].split(',').collect();
        row[pit.index()] = &changed;
        fields[side.index()] = row.join(",");
    })
}
