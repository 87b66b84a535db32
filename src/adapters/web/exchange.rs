//! One job's exchange with an engine: queries and searches, each read to its closing line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::error::AnswerError;
use super::limits::ENGINE_GRACE;
use super::question::UncheckedGame;
use crate::protocol::{Bound, ClientError, Engine, Info, Reply};
use crate::rules::{MAX_PITS, Move};

/// How soon a search notices that nobody wants it any more.
const ATTENTION: Duration = Duration::from_millis(25);
/// Every pit, and `swap`.
pub(super) const MOST_CHOICES: u32 = MAX_PITS as u32 + 1;

pub(super) struct Exchange<'a> {
    pub engine: &'a mut Engine,
    /// The game that this engine last chose a move in.
    pub last_game: &'a mut Option<UncheckedGame>,
    /// What a search may take.
    pub time: Duration,
    pub is_abandoned: &'a dyn Fn() -> bool,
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
    /// The principal variation, from the move itself.
    pub pv: Vec<String>,
}

impl MoveValue {
    fn of(info: &Info) -> Option<MoveValue> {
        let (score, pv) = (info.score?, Vec::from_iter(info.pv.iter().map(Move::to_string)));
        let (centiseeds, proven) = (score.centiseeds, score.bound == Bound::Proven);
        Some(MoveValue { first: pv.first().cloned(), centiseeds, proven, pv })
    }
}

impl Exchange<'_> {
    /// Sends a command that sets the position, then a query, and gives the response.
    pub(super) fn query(
        &mut self,
        position: impl Display,
        query: impl Display,
    ) -> Result<String, AnswerError> {
        self.engine.send_all(&[&position.to_string(), &format!("query {query}")])?;
        let deadline = Instant::now() + ENGINE_GRACE;
        let mut refusal = None;
        while let Some(line) = self.engine.receive(deadline)? {
            match line.reply {
                Ok(Reply::Response(text)) => return refusal.map_or(Ok(text), Err),
                Ok(Reply::Error(cause)) => refusal = refusal.or(Some(AnswerError::Refused(cause))),
                _ => {}
            }
        }
        Err(ClientError::Silent { expected: "response", waited: ENGINE_GRACE }.into())
    }

    /// Sets the position and sends `command`, a `go` or an `advice`, with the time allowed.
    pub(super) fn search(
        &mut self,
        position: impl Display,
        command: impl Display,
    ) -> Result<Findings, AnswerError> {
        self.engine.send(position)?;
        self.engine.send(format_args!("{command} movetime {}", self.time.as_millis()))?;
        let waited = self.time + ENGINE_GRACE;
        let deadline = Instant::now() + waited;
        let (mut lines, mut reason, mut refusal) = (BTreeMap::new(), String::new(), None);
        while Instant::now() < deadline {
            if (self.is_abandoned)() {
                return Err(AnswerError::Abandoned);
            }
            let Some(line) = self.engine.receive(Instant::now() + ATTENTION)? else { continue };
            match line.reply {
                Ok(Reply::BestMove { best, .. } | Reply::Advice(best)) => {
                    let best = best.ok_or(refusal.unwrap_or(AnswerError::NoMove))?;
                    return Ok(Findings { best, lines, reason });
                }
                Ok(Reply::Info(info)) => {
                    let rank = info.multipv.unwrap_or(1).min(MOST_CHOICES);
                    lines.extend(MoveValue::of(&info).map(|value| (rank, value)));
                }
                Ok(Reply::InfoString(text)) => {
                    let tagged =
                        text.strip_prefix("reason ").and_then(|rest| rest.split_once(": "));
                    reason = tagged.map_or(reason, |(_, words)| words.into());
                }
                Ok(Reply::Error(cause)) => refusal = refusal.or(Some(AnswerError::Refused(cause))),
                Err(error) if is_closing_line(&line.text) => {
                    return Err(AnswerError::Unreadable(error.to_string()));
                }
                _ => {}
            }
        }
        Err(ClientError::Silent { expected: "move", waited }.into())
    }
}

fn is_closing_line(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("bestmove"))
}
