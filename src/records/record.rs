//! One game as it is stored, and the check that it could have been played.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::settings::Settings;
use crate::notation;
use crate::rules::{
    EndReason, FenError, Game, IllegalMove, Move, Outcome, Position, Rules, Side, Step, printable,
};

/// The format that is written, and the newest that is read.
pub(super) const VERSION: u32 = 1;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Termination {
    Normal,
    IllegalMove,
    Time,
    Crash,
    Stall,
    /// Saved in mid-game, with no result.
    Unfinished,
    Resignation,
    /// A draw before the end.
    Agreement,
}

impl Termination {
    pub(crate) fn is_forfeit(self) -> bool {
        matches!(self, Self::IllegalMove | Self::Time | Self::Crash | Self::Stall)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Who played one side. A person has only a name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub command: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub limits: String,
}

impl Player {
    /// Whether both have the same command, options and limits, whatever their names.
    pub(crate) fn has_setup_of(&self, other: &Player) -> bool {
        (&self.command, &self.options, &self.limits)
            == (&other.command, &other.options, &other.limits)
    }
}

/// What the loser of a forfeited game did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ForfeitCause {
    pub reason: String,
    /// How far past its time the move of a `time` loss came, counting the grace as late.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub over_ms: Option<f64>,
    #[serde(default)]
    pub last_lines: Vec<String>,
}

/// One game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(super) version: u32,
    /// From 1. In a match, games 2k - 1 and 2k share an opening.
    pub game: u32,
    /// South, then North.
    pub players: [Player; 2],
    #[serde(serialize_with = "write_result", deserialize_with = "read_result")]
    pub result: Option<Outcome>,
    pub termination: Termination,
    /// The rule that ended a `normal` game. It follows from the moves, so it is never read.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub end_reason: Option<EndReason>,
    /// South's and North's, after the last move.
    pub stores: [u32; 2],
    pub rules: Rules,
    /// How `fen` was reached, as the arguments of a `position` command.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub opening: String,
    /// Where the players took over.
    pub fen: String,
    #[serde(serialize_with = "write_moves", deserialize_with = "read_moves")]
    pub moves: Vec<Move>,
    /// For each move, what its player expected, at 100 a seed from their side.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<Option<i32>>,
    /// The index in `scores` from which each is a full-strength search's, whoever played the move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub noiseless_from: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times_ms: Vec<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<ForfeitCause>,
    #[serde(rename = "match", default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
}

/// Why a record is not of a game that could have been played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ImpossibleGame {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("move {number}, {played}, is illegal: {cause}")]
    Move { number: usize, played: Move, cause: IllegalMove },
    #[error("its {0} does not follow from its moves")]
    Contradiction(&'static str),
    #[error("its game number is 0, expected 1 or more")]
    GameZero,
}

impl Record {
    /// Game 1 between South and North of these names, unfinished unless the moves end it.
    pub(crate) fn new(
        opening: &Game,
        moves: Vec<Move>,
        names: [String; 2],
    ) -> Result<Record, ImpossibleGame> {
        let (end, end_reason) = play_out(opening.clone(), &moves)?;
        let (start, lead_in) = (opening.position(), opening.repeatable_part());
        Ok(Record {
            version: VERSION,
            game: 1,
            players: names.map(|name| Player { name, ..Player::default() }),
            result: end.outcome(),
            termination: if end.is_over() { Termination::Normal } else { Termination::Unfinished },
            end_reason,
            stores: Side::BOTH.map(|side| end.store(side)),
            rules: start.rules(),
            opening: if lead_in.length() > 0 { lead_in.to_string() } else { String::new() },
            fen: start.to_string(),
            moves,
            scores: Vec::new(),
            noiseless_from: None,
            times_ms: Vec::new(),
            fault: None,
            settings: None,
        })
    }

    /// The game before the first move, with its opening, whose positions the players may repeat.
    pub(crate) fn start(&self) -> Result<Game, FenError> {
        let start = Position::from_fen(&self.fen, self.rules)?;
        let opening = notation::parse(&self.opening, self.rules).ok();
        Ok(opening.filter(|it| it.position().as_written() == start).unwrap_or(Game::new(start)))
    }

    /// The game after the last move. Records that were read are legal.
    pub(crate) fn played_out(&self) -> Option<Game> {
        let mut game = self.start().ok()?;
        self.moves.iter().try_for_each(|&played| game.play(played)).ok().map(|()| game)
    }

    /// The same game for a reader that knows no `opening`: it starts early enough to show any
    /// repetition. The moves that this adds have no score, and come before the first time.
    pub(crate) fn with_history(&self) -> Record {
        let mut record = self.clone();
        if let Ok(lead_in) = self.start().map(|start| start.repeatable_part())
            && lead_in.length() > 0
        {
            record.scores.splice(..0, std::iter::repeat_n(None, lead_in.length()));
            record.moves.splice(..0, lead_in.moves());
            (record.fen, record.opening) = (lead_in.first_position().to_string(), String::new());
        }
        record
    }

    /// Each move with the position that it was played in. Records that were read are legal.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves.iter().scan(self.start().ok(), |game, &played| {
            let game = game.as_mut()?;
            let before = *game.position();
            game.play(played).ok()?;
            Some((before, played))
        })
    }

    /// The rule that ended the game, or else its termination.
    pub(crate) fn ending(&self) -> String {
        let reason = serde_json::json!(self.end_reason);
        reason.as_str().map_or(self.termination.to_string(), String::from)
    }

    /// The game in one line of text, with the cause of a forfeit.
    pub(crate) fn headline(&self) -> String {
        let [south, north] = self.players.each_ref().map(|player| &player.name);
        let stores = format!("{}-{}", self.stores[0], self.stores[1]);
        let loser = if self.result == Some(Outcome::SouthWins) { north } else { south };
        let ending = match (self.termination, &self.fault) {
            (Termination::Normal, _) => match self.end_reason {
                Some(EndReason::NoCaptureLimit) => stores + ", stopped by the no-capture limit",
                Some(EndReason::Repetition) => stores + ", by repetition",
                _ => stores,
            },
            (Termination::Unfinished, _) => "unfinished".into(),
            (Termination::Resignation, _) => format!("{loser} resigns"),
            (Termination::Agreement, _) => "drawn by agreement".into(),
            (kind, Some(fault)) => format!("{loser} forfeits ({kind}): {}", fault.reason),
            (kind, None) => format!("{loser} forfeits ({kind})"),
        };
        printable(&format!("game {}, {south} against {north}: {ending}", self.game))
    }

    /// The record's line, with its newline.
    pub(crate) fn to_line(&self) -> String {
        serde_json::to_string(self).expect("every key of a record is a string") + "\n"
    }

    pub(crate) fn verify(&mut self) -> Result<(), ImpossibleGame> {
        let (end, end_reason) = play_out(self.start()?, &self.moves)?;
        self.end_reason = end_reason;
        let result_follows = match self.termination {
            Termination::Normal | Termination::Unfinished => self.result == end.outcome(),
            Termination::Agreement => self.result == Some(Outcome::Draw),
            _ => self.result.is_some_and(|result| result != Outcome::Draw),
        };
        if self.game == 0 {
            Err(ImpossibleGame::GameZero)
        } else if end.is_over() != (self.termination == Termination::Normal) {
            Err(ImpossibleGame::Contradiction("termination"))
        } else if !result_follows {
            Err(ImpossibleGame::Contradiction("result"))
        } else if self.stores != Side::BOTH.map(|side| end.store(side)) {
            Err(ImpossibleGame::Contradiction("pair of stores"))
        } else {
            Ok(())
        }
    }
}

fn play_out(
    mut game: Game,
    moves: &[Move],
) -> Result<(Position, Option<EndReason>), ImpossibleGame> {
    for (number, &played) in (1..).zip(moves) {
        game.play(played).map_err(|cause| ImpossibleGame::Move { number, played, cause })?;
    }
    let last_turn = game.last_turn().filter(|_| !moves.is_empty());
    let end_reason =
        match last_turn.and_then(|(before, last)| before.trace(*last).ok()?.steps.pop()) {
            Some(Step::End { reason, .. }) => Some(reason),
            _ => None,
        };
    Ok((*game.position(), end_reason))
}

pub(crate) fn write_moves<S: Serializer>(moves: &[Move], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(moves.iter().map(Move::to_string))
}

fn read_moves<'a, D: Deserializer<'a>>(input: D) -> Result<Vec<Move>, D::Error> {
    let texts = Vec::<String>::deserialize(input)?;
    texts.iter().map(|text| text.parse().map_err(D::Error::custom)).collect()
}

fn write_result<S: Serializer>(result: &Option<Outcome>, out: S) -> Result<S::Ok, S::Error> {
    match result {
        Some(outcome) => outcome.serialize(out),
        None => out.serialize_str("none"),
    }
}

fn read_result<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Outcome>, D::Error> {
    let text = String::deserialize(input)?;
    (text != "none").then(|| Outcome::deserialize(text.into_deserializer())).transpose()
}
