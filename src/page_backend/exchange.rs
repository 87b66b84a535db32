//! One job's exchange with an engine: queries and searches, each read to its closing line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use serde::Serialize;

use super::error::AnswerError;
use super::question::UncheckedGame;
use crate::protocol::{Bound, Info, Reply};
use crate::rules::{MAX_PITS, Move};

/// Every pit, and `swap`.
pub(super) const MOST_CHOICES: u32 = MAX_PITS as u32 + 1;

/// One engine, wherever it runs.
pub(crate) trait EngineLink {
    /// Sends commands, and shows `visit` each reply until it says that one was the last. `time` is
    /// what a search among them may take.
    fn converse(
        &mut self,
        commands: &[&str],
        time: Duration,
        visit: &mut dyn FnMut(Reply) -> bool,
    ) -> Result<(), AnswerError>;

    /// Sets an option, and tells whether the engine has it.
    fn set_option(&mut self, name: &str, value: &str) -> bool;

    fn new_game(&mut self) -> Result<(), AnswerError>;
}

pub(crate) struct Exchange<'a> {
    pub engine: &'a mut dyn EngineLink,
    /// The game that this engine last chose a move in.
    pub last_game: &'a mut Option<UncheckedGame>,
    /// What a search may take.
    pub time: Duration,
}

/// What a search found.
pub(super) struct Findings {
    pub best: Move,
    /// The last word on each rank.
    pub lines: BTreeMap<u32, MoveValue>,
    /// The plain words of advice.
    pub reason: String,
}

/// What a move is worth to the mover.
#[derive(Serialize)]
pub(super) struct MoveValue {
    /// `None` from a guest that gives a score alone.
    #[serde(rename = "move")]
    pub first: Option<String>,
    pub centiseeds: i32,
    pub proven: bool,
    /// The chances of a win, a draw and a loss, in thousandths.
    pub wdl: Option<[u32; 3]>,
    /// The principal variation, from the move itself.
    pub pv: Vec<String>,
}

impl MoveValue {
    fn of(info: &Info) -> Option<MoveValue> {
        let (score, pv) = (info.score?, Vec::from_iter(info.pv.iter().map(Move::to_string)));
        let (centiseeds, proven) = (score.centiseeds, score.bound == Bound::Proven);
        Some(MoveValue { first: pv.first().cloned(), centiseeds, proven, wdl: info.wdl, pv })
    }
}

impl Exchange<'_> {
    /// Sends a command that sets the position, then a query, and gives the response.
    pub(super) fn query(
        &mut self,
        position: impl Display,
        query: impl Display,
    ) -> Result<String, AnswerError> {
        let (mut response, mut refusal) = (String::new(), None);
        let commands = [&*position.to_string(), &format!("query {query}")];
        self.engine.converse(&commands, Duration::ZERO, &mut |reply| {
            let is_last = matches!(reply, Reply::Response(_));
            match reply {
                Reply::Response(text) => response = text,
                Reply::Error(cause) => _ = refusal.get_or_insert(AnswerError::Refused(cause)),
                _ => {}
            }
            is_last
        })?;
        refusal.map_or(Ok(response), Err)
    }

    /// Sets the position and sends `command`, a `go` or an `advice`, with the time allowed.
    pub(super) fn search(
        &mut self,
        position: impl Display,
        command: impl Display,
    ) -> Result<Findings, AnswerError> {
        let command = format!("{command} movetime {}", self.time.as_millis());
        self.engine.set_option("UCI_ShowWDL", "true");
        let (mut chosen, mut lines, mut reason, mut refusal) =
            (None, BTreeMap::new(), String::new(), None);
        self.engine.converse(&[&position.to_string(), &command], self.time, &mut |reply| {
            match reply {
                Reply::BestMove { best, .. } | Reply::Advice(best) => chosen = Some(best),
                Reply::Info(info) => {
                    let rank = info.multipv.unwrap_or(1).min(MOST_CHOICES);
                    lines.extend(MoveValue::of(&info).map(|value| (rank, value)));
                }
                Reply::InfoString(text) => {
                    if let Some((_, words)) =
                        text.strip_prefix("reason ").and_then(|rest| rest.split_once(": "))
                    {
                        reason = words.into();
                    }
                }
                Reply::Error(cause) => _ = refusal.get_or_insert(AnswerError::Refused(cause)),
                _ => {}
            }
            chosen.is_some()
        })?;
        let best = chosen.flatten().ok_or(refusal.unwrap_or(AnswerError::NoMove))?;
        Ok(Findings { best, lines, reason })
    }
}
