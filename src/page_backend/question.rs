//! What a page may ask. A message is parsed into typed values, and only those are ever written to
//! an engine, so no text of a page's reaches one.

use std::fmt;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::limits;
use crate::protocol::{Level, StartKind};
use crate::records::{ForfeitCause, Termination};
use crate::rules::{Move, Outcome, Position, Rules};

/// One message from a page.
#[derive(Debug)]
pub(crate) enum PageMessage {
    Ask(u32, Box<PageQuestion>),
    /// Gives up the question with this id.
    Cancel(u32),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum PageQuestion {
    Welcome {},
    /// The board at the start of a game and after each move.
    Open {
        game: UncheckedGame,
    },
    /// The position that a person's text describes, and how it was read.
    Read {
        text: String,
        rules: Rules,
    },
    /// The FEN of a dealt start.
    Deal {
        rules: Rules,
        kind: StartKind,
        seed: u64,
    },
    /// What a move does, and the board afterwards.
    Play {
        position: UncheckedGame,
        #[serde(rename = "move")]
        played: MoveText,
    },
    /// The computer's move.
    Think {
        game: UncheckedGame,
        player: Computer,
        level: Level,
        /// In place of the level, for an engine that has `UCI_Elo`.
        elo: Option<u32>,
    },
    /// A move with its reason, and what each move is worth.
    Advice {
        position: UncheckedGame,
        level: Level,
        #[serde(default)]
        scope: SearchScope,
    },
    /// What each move is worth.
    Values {
        position: UncheckedGame,
        #[serde(default)]
        scope: SearchScope,
    },
    Tree {
        position: UncheckedGame,
        depth: Depth<{ limits::TREE_DEPTH }>,
    },
    Counts {
        position: UncheckedGame,
        depth: Depth<{ limits::COUNT_DEPTH }>,
    },
    Eval {
        position: UncheckedGame,
    },
    /// The game as a line of a record file.
    Record {
        game: UncheckedGame,
        seats: [Seat; 2],
        forecasts: Vec<Option<i32>>,
        /// South's and North's, where a seat's own name will not do.
        #[serde(default)]
        names: [Option<String>; 2],
        #[serde(default)]
        forfeit: Option<Forfeit>,
    },
}

/// How a recorded game was lost other than by the rules.
#[derive(Debug, Deserialize)]
pub(crate) struct Forfeit {
    pub result: Outcome,
    pub termination: Termination,
    pub fault: Option<ForfeitCause>,
}

/// A start and well-formed moves. An engine decides whether they are legal.
///
/// It displays as the `position` command for its end.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "GameText")]
pub(crate) struct UncheckedGame {
    pub start: Position,
    pub moves: Vec<Move>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameText {
    rules: Rules,
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl TryFrom<GameText> for UncheckedGame {
    type Error = Box<dyn std::error::Error>;

    fn try_from(GameText { rules, fen, moves }: GameText) -> Result<UncheckedGame, Self::Error> {
        if moves.len() > limits::MOVES {
            let cause = format!("the game has {} moves, expected at most", moves.len());
            return Err(format!("{cause} {}", limits::MOVES).into());
        }
        let start =
            fen.map_or(Ok(Position::start(rules)), |fen| Position::from_fen(&fen, rules))?;
        Ok(UncheckedGame {
            start,
            moves: moves.iter().map(|text| text.parse()).collect::<Result<_, _>>()?,
        })
    }
}

impl UncheckedGame {
    pub(crate) fn rules(&self) -> Rules {
        self.start.rules()
    }

    /// The start, unless it is the usual one, which is all that some engines can read.
    pub(crate) fn fen(&self) -> Option<String> {
        (self.start != Position::start(self.rules())).then(|| self.start.to_string())
    }
}

impl fmt::Display for UncheckedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fen() {
            Some(fen) => write!(f, "position fen {fen}")?,
            None => f.write_str("position startpos")?,
        }
        if !self.moves.is_empty() {
            f.write_str(" moves")?;
        }
        self.moves.iter().try_for_each(|played| write!(f, " {played}"))
    }
}

/// What a page may add to a search, which still ends when its time is up.
///
/// It displays as limits of `go`, each after a space.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SearchScope {
    /// The one move to weigh, or in Kiothi's setup the one pit to lift.
    only: Option<MoveText>,
    nodes: Option<u32>,
    /// Spend the time on a proof.
    solve: bool,
}

impl fmt::Display for SearchScope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(MoveText(only)) = self.only {
            write!(f, " searchmoves {only}")?;
        }
        if let Some(nodes) = self.nodes {
            write!(f, " nodes {nodes}")?;
        }
        f.write_str(if self.solve { " solve" } else { "" })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct MoveText(pub Move);

impl TryFrom<String> for MoveText {
    type Error = crate::rules::ParseMoveError;

    fn try_from(text: String) -> Result<MoveText, Self::Error> {
        text.parse().map(MoveText)
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct Depth<const MOST: u32>(pub u32);

impl<const MOST: u32> TryFrom<u32> for Depth<MOST> {
    type Error = String;

    fn try_from(depth: u32) -> Result<Self, String> {
        match (1..=MOST).contains(&depth) {
            true => Ok(Depth(depth)),
            false => Err(format!("the depth is {depth}, expected 1 to {MOST}")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Computer {
    Sower,
    /// The engine given with `--engine`.
    Guest,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "player", content = "level", rename_all = "lowercase")]
pub(crate) enum Seat {
    Person(serde::de::IgnoredAny),
    Sower(Level),
    Guest(Level),
}

/// Why a message cannot be answered.
#[derive(Debug)]
pub(crate) struct BadMessage {
    /// The question's, if it could be read.
    pub id: Option<u32>,
    pub cause: String,
}

pub(crate) fn parse(text: &str) -> Result<PageMessage, BadMessage> {
    // The cause may quote the message at any length.
    let refuse = |id, cause: &dyn fmt::Display| BadMessage {
        id,
        cause: cause.to_string().chars().take(300).collect(),
    };
    let mut fields: Map<String, Value> =
        serde_json::from_str(text).map_err(|error| refuse(None, &error))?;
    let id = fields.remove("id").and_then(|id| u32::try_from(id.as_u64()?).ok());
    let id = id.ok_or_else(|| refuse(None, &"the message has no id, expected a whole number"))?;
    if fields.get("ask").is_some_and(|ask| ask == "cancel") {
        return Ok(PageMessage::Cancel(id));
    }
    let question = serde_json::from_value(fields.into());
    question
        .map(|question| PageMessage::Ask(id, question))
        .map_err(|error| refuse(Some(id), &error))
}
