//! The requests of a page. A message is parsed into typed values, and only those are ever written to
//! an engine, so no text of a page's reaches one.

use std::fmt;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::limits;
use crate::coach::Outlook;
use crate::protocol::Level;
use crate::records::Termination;
use crate::rules::{Game, Move, Outcome, Position, Rules, StartKind};

/// One message from a page.
#[derive(Debug)]
pub(crate) enum PageMessage {
    Request(u32, Box<PageRequest>),
    /// Cancels the request with this id.
    Cancel(u32),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum PageRequest {
    Welcome {},
    /// The board at the start of a game and after each move.
    Open {
        game: PageGame,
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
        position: PageGame,
        #[serde(rename = "move")]
        played: Move,
    },
    /// The computer's move.
    Think {
        game: PageGame,
        player: Computer,
        level: Level,
        /// In place of the level, for an engine that has `UCI_Elo`.
        elo: Option<u32>,
    },
    /// A move with its reason, and what each move is worth.
    Advice {
        position: PageGame,
        level: Level,
        #[serde(default)]
        scope: SearchScope,
    },
    /// What each move is worth at full strength, and what it costs against the best.
    Values {
        position: PageGame,
        #[serde(default)]
        scope: SearchScope,
    },
    /// `Values` if all can be proven, which may take longer, or else null.
    Proof {
        position: PageGame,
    },
    /// The explorer's list of turns.
    Turns {
        position: PageGame,
    },
    /// The replies to a proven turn of that list, and the rest of its line.
    Sequel {
        position: PageGame,
        turn: Vec<Move>,
        outcome: Outlook,
        line: Vec<Move>,
    },
    Tree {
        position: PageGame,
        depth: Depth<{ limits::TREE_DEPTH }>,
    },
    Counts {
        position: PageGame,
        depth: Depth<{ limits::COUNT_DEPTH }>,
    },
    Eval {
        position: PageGame,
    },
    /// The game as a line of a record file.
    Record {
        game: PageGame,
        /// South's and North's.
        names: [String; 2],
        forecasts: Vec<Option<i32>>,
    },
    /// The game as a file for another program.
    Export {
        format: ExportFormat,
        game: PageGame,
        names: [String; 2],
        /// The result and its cause, if the game was decided before its end.
        ending: Option<(Outcome, Termination)>,
    },
}

#[cfg(js_worker)]
impl PageRequest {
    /// Whether it is the short search that the page makes unasked, after a weak level's move.
    pub(crate) fn is_forecast(&self) -> bool {
        matches!(self, PageRequest::Values { scope, .. } if scope.only.and(scope.nodes).is_some())
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ExportFormat {
    /// Oware, for Aualé.
    Ogn,
    Pgn,
}

/// A game as the page sends it. Parsing it checks every move.
#[derive(Debug, Deserialize)]
#[serde(try_from = "GameText")]
pub(crate) struct PageGame(pub Game);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameText {
    rules: Rules,
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<Move>,
}

impl TryFrom<GameText> for PageGame {
    type Error = Box<dyn std::error::Error>;

    fn try_from(GameText { rules, fen, moves }: GameText) -> Result<PageGame, Self::Error> {
        if moves.len() > limits::MOVES {
            let cause = format!("the game has {} moves, expected at most", moves.len());
            return Err(format!("{cause} {}", limits::MOVES).into());
        }
        let start =
            fen.map_or(Ok(Position::start(rules)), |fen| Position::from_fen(&fen, rules))?;
        let mut game = Game::new(start);
        game.play_list(moves)?;
        Ok(PageGame(game))
    }
}

/// What a page may add to a search, which still ends when its time is up.
///
/// It displays as limits of `go`, each after a space.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SearchScope {
    /// The one move to weigh, or in Kiothi's setup the one pit to lift.
    only: Option<Move>,
    nodes: Option<u32>,
}

impl fmt::Display for SearchScope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(only) = self.only {
            write!(f, " searchmoves {only}")?;
        }
        self.nodes.map_or(Ok(()), |nodes| write!(f, " nodes {nodes}"))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct Depth<const MAX: u32>(pub u32);

impl<const MAX: u32> TryFrom<u32> for Depth<MAX> {
    type Error = String;

    fn try_from(depth: u32) -> Result<Self, String> {
        match (1..=MAX).contains(&depth) {
            true => Ok(Depth(depth)),
            false => Err(format!("the depth is {depth}, expected 1 to {MAX}")),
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

/// Why a message is no request.
#[derive(Debug)]
pub(crate) struct BadMessage {
    /// The request's, if it could be read.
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
    let request =
        serde_json::from_value(fields.into()).map_err(|error| refuse(Some(id), &error))?;
    Ok(PageMessage::Request(id, request))
}
