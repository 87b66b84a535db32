//! `query board`: a position for a front end that parses no FEN.

use serde::Serialize;

use super::sides::{BySide, side_name};
use crate::notation::PlayOkMove;
use crate::rules::{Mark, Move, Phase, Pit, Place, Position, Side, Variant};

#[derive(Debug, Serialize)]
pub(crate) struct BoardReport {
    variant: Variant,
    fen: String,
    rows: BySide<Vec<u16>>,
    stores: BySide<u32>,
    nki: Vec<Place>,
    /// By owner, in a game that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    tuzdyks: Option<BySide<Option<Place>>>,
    mover: &'static str,
    phase: &'static str,
    choices: Vec<Move>,
    /// The same in PlayOK's notation, in the game that has it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    playok: Vec<String>,
    moves_since_capture: Option<u32>,
    no_capture_limit: Option<u32>,
    result: String,
}

impl BoardReport {
    pub(crate) fn of(position: &Position) -> BoardReport {
        let rules = position.rules();
        let has_no_capture_limit = rules.definition().has_no_capture_limit;
        let nki = Side::BOTH.into_iter().flat_map(|side| {
            let pits = (0..position.width()).map(Pit::from_index);
            pits.filter(move |&pit| position.is_nki(side, pit))
                .map(move |pit| Place::Pit(side, pit))
        });
        BoardReport {
            variant: rules.variant(),
            fen: position.to_string(),
            rows: BySide::new(|side| position.row(side).to_vec()),
            stores: BySide::new(|side| position.store(side)),
            nki: nki.collect(),
            tuzdyks: (rules.definition().mark == Some(Mark::Tuzdyk))
                .then(|| BySide::new(|owner| Some(Place::Pit(!owner, position.tuzdyk(owner)?)))),
            mover: side_name(position.mover()),
            phase: match position.phase() {
                Phase::Pie => "pie",
                Phase::Setup => "setup",
                Phase::Play => "play",
                Phase::Over => "over",
            },
            choices: position.choices().collect(),
            playok: (position.choices())
                .filter_map(|choice| Some(PlayOkMove::of(position, choice)?.to_string()))
                .collect(),
            moves_since_capture: has_no_capture_limit.then(|| position.moves_since_capture()),
            no_capture_limit: has_no_capture_limit.then(|| rules.no_capture_limit()),
            result: result(position),
        }
    }
}

pub(crate) fn result(position: &Position) -> String {
    position.outcome().map_or("none".into(), |outcome| outcome.to_string())
}
