//! One job's exchange with an engine: queries and searches, each read to its closing line.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::error::RequestError;
use super::limits::PROOF_TIME_FACTOR;
use crate::coach::Verdict;
use crate::protocol::{Bound, Info, Reply, Score, position_command};
use crate::rules::{Game, MAX_PITS, Move};

/// Every pit, and `swap`.
const MAX_CHOICES: u32 = MAX_PITS as u32 + 1;

/// The time of a search whose estimates are not wanted.
const GLANCE: Duration = Duration::from_millis(10);

/// One engine, wherever it runs.
pub(crate) trait EngineLink {
    /// Sends commands, and passes each reply to `visit` until it returns true. `time` is how long
    /// a search among the commands may take.
    fn round_trip(
        &mut self,
        commands: &[&str],
        time: Duration,
        visit: &mut dyn FnMut(Reply) -> bool,
    ) -> Result<(), RequestError>;

    /// Sets an option, and returns whether the engine has it.
    fn set_option(&mut self, name: &str, value: &str) -> bool;

    fn new_game(&mut self) -> Result<(), RequestError>;
}

pub(crate) struct Exchange<'a> {
    pub engine: &'a mut dyn EngineLink,
    /// The game that this engine last chose a move in.
    pub last_game: &'a mut Option<Game>,
    /// What a search may take.
    pub time: Duration,
}

/// How long a search may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    Usual,
    /// Longer, where the engine expects a proof.
    AwaitProof,
    /// As long for a proof, and next to no time otherwise.
    OnlyProof,
}

/// What a search found.
pub(super) struct SearchOutput {
    pub best: Move,
    /// The last line of each MultiPV rank, in order.
    pub values: Vec<MoveValue>,
    /// The reason that `advice` gave.
    pub reason: String,
}

/// What a move is worth to the mover.
#[derive(Serialize)]
pub(super) struct MoveValue {
    /// `None` from a guest that gives a score alone.
    #[serde(rename = "move")]
    pub first: Option<Move>,
    pub centiseeds: i32,
    pub proven: bool,
    /// Whether the move is proven to be worth at least the score.
    #[serde(skip)]
    pub is_lower_bound: bool,
    /// Win, draw and loss, in thousandths.
    pub wdl: Option<[u32; 3]>,
    /// The principal variation, from the move itself.
    pub pv: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

impl MoveValue {
    fn of(info: Info) -> Option<MoveValue> {
        let Score { centiseeds, bound } = info.score?;
        let (first, proven) = (info.pv.first().copied(), bound == Bound::Proven);
        let (is_lower_bound, Info { wdl, pv, .. }) = (bound == Bound::Lower, info);
        Some(MoveValue { first, centiseeds, proven, is_lower_bound, wdl, pv, verdict: None })
    }
}

impl Exchange<'_> {
    /// Tells the engine of a new game, unless this one continues the one that it last moved in.
    pub(super) fn follow(&mut self, game: &Game) -> Result<(), RequestError> {
        let continues = |old: Game| {
            old.first_position() == game.first_position() && game.moves().starts_with(&old.moves())
        };
        match self.last_game.replace(game.clone()).is_none_or(continues) {
            true => Ok(()),
            false => self.engine.new_game(),
        }
    }

    /// Sets the position and sends `command`, a `query`. Returns the response.
    pub(super) fn query(&mut self, game: &Game, command: &str) -> Result<String, RequestError> {
        let (mut response, mut refusal) = (None, None);
        self.engine.round_trip(
            &[&position_command(game), command],
            Duration::ZERO,
            &mut |reply| {
                match reply {
                    Reply::Response(text) => response = Some(text),
                    Reply::Error(cause) => _ = refusal.get_or_insert(RequestError::Refused(cause)),
                    _ => {}
                }
                response.is_some()
            },
        )?;
        refusal.map_or(Ok(response.unwrap_or_default()), Err)
    }

    /// Sets the position and sends `command`, a `go` or an `advice`, with the time allowed.
    pub(super) fn search(
        &mut self,
        game: &Game,
        command: &str,
        patience: Patience,
    ) -> Result<SearchOutput, RequestError> {
        let (time, proof_time) = match patience {
            Patience::Usual => (self.time, Duration::ZERO),
            Patience::AwaitProof => (self.time, self.time * PROOF_TIME_FACTOR),
            Patience::OnlyProof => (GLANCE, self.time * PROOF_TIME_FACTOR),
        };
        let may_wait = self.engine.set_option("ProofTime", &proof_time.as_millis().to_string());
        let longest = if may_wait { time + proof_time } else { time };
        let command = format!("{command} movetime {}", time.as_millis());
        self.engine.set_option("UCI_ShowWDL", "true");
        let (mut chosen, mut lines, mut reason, mut refusal) =
            (None, BTreeMap::new(), String::new(), None);
        self.engine.round_trip(&[&position_command(game), &command], longest, &mut |reply| {
            match reply {
                Reply::BestMove { best, .. } | Reply::Advice(best) => chosen = Some(best),
                Reply::Info(info) => {
                    let rank = info.multipv.unwrap_or(1).min(MAX_CHOICES);
                    lines.extend(MoveValue::of(info).map(|value| (rank, value)));
                }
                Reply::InfoString(text) if text.starts_with("reason ") => {
                    reason = text.split_once(": ").unwrap_or_default().1.into();
                }
                Reply::Error(cause) => _ = refusal.get_or_insert(RequestError::Refused(cause)),
                _ => {}
            }
            chosen.is_some()
        })?;
        let best = chosen.flatten().ok_or(refusal.unwrap_or(RequestError::NoMove))?;
        Ok(SearchOutput { best, values: lines.into_values().collect(), reason })
    }
}
