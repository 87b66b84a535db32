//! One job's exchange with an engine: queries and searches, each read to its closing line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::{Duration, Instant};

use super::failure::Failure;
use super::limits::ENGINE_GRACE;
use super::question::Game;
use crate::protocol::{ClientError, Engine, Reply, Score};
use crate::rules::{MAX_PITS, Move};

/// How soon a search notices that nobody wants it any more.
const ATTENTION: Duration = Duration::from_millis(25);
/// Every pit, and `swap`.
pub(super) const MOST_CHOICES: u32 = MAX_PITS as u32 + 1;

pub(super) struct Dialogue<'a> {
    pub engine: &'a mut Engine,
    /// The game that this engine last chose a move in.
    pub last_game: &'a mut Option<Game>,
    /// What a search may take.
    pub time: Duration,
    pub is_abandoned: &'a dyn Fn() -> bool,
}

/// What a search found.
pub(super) struct Findings {
    pub best: Move,
    /// The last word on each rank: its first move and its score.
    pub lines: BTreeMap<u32, (Option<Move>, Score)>,
    /// The plain words of advice.
    pub reason: String,
}

impl Dialogue<'_> {
    /// Sends a command that sets the position, then a query, and gives the response.
    pub(super) fn query(
        &mut self,
        position: impl Display,
        query: impl Display,
    ) -> Result<String, Failure> {
        self.engine.send_all(&[&position.to_string(), &format!("query {query}")])?;
        let deadline = Instant::now() + ENGINE_GRACE;
        let mut refusal = None;
        while let Some(line) = self.engine.receive(deadline)? {
            match line.reply {
                Ok(Reply::Response(text)) => return refusal.map_or(Ok(text), Err),
                Ok(Reply::Error(cause)) => refusal = refusal.or(Some(Failure::Refused(cause))),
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
    ) -> Result<Findings, Failure> {
        self.engine.send(position)?;
        self.engine.send(format_args!("{command} movetime {}", self.time.as_millis()))?;
        let waited = self.time + ENGINE_GRACE;
        let deadline = Instant::now() + waited;
        let (mut lines, mut reason, mut refusal) = (BTreeMap::new(), String::new(), None);
        while Instant::now() < deadline {
            if (self.is_abandoned)() {
                return Err(Failure::Abandoned);
            }
            let Some(line) = self.engine.receive(Instant::now() + ATTENTION)? else { continue };
            match line.reply {
                Ok(Reply::BestMove { best, .. } | Reply::Advice(best)) => {
                    let best = best.ok_or(refusal.unwrap_or(Failure::NoMove))?;
                    return Ok(Findings { best, lines, reason });
                }
                Ok(Reply::Info(info)) => {
                    if let Some(score) = info.score {
                        let rank = info.multipv.unwrap_or(1).min(MOST_CHOICES);
                        lines.insert(rank, (info.pv.first().copied(), score));
                    }
                }
                Ok(Reply::InfoString(text)) => {
                    let tagged =
                        text.strip_prefix("reason ").and_then(|rest| rest.split_once(": "));
                    reason = tagged.map_or(reason, |(_, words)| words.into());
                }
                Ok(Reply::Error(cause)) => refusal = refusal.or(Some(Failure::Refused(cause))),
                Err(error) if is_closing_line(&line.text) => {
                    return Err(Failure::Unreadable(error.to_string()));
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
