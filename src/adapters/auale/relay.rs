//! Passing lines between a front end and an engine that write their moves differently.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::{bounded, never, select};

use crate::adapters::bridge::read_ahead;
use crate::protocol::command::{Go, MAX_COMMAND_BYTES};
use crate::protocol::{Engine, Received, Reply};
use crate::rules::Side;

/// How soon the engine is ended once the relay has.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// What becomes of a line from the front end.
pub(super) enum Relayed {
    Nothing,
    /// Lines for the front end.
    Answer(String),
    /// The answer to a `go` that starts no search. It waits for those to the searches before it.
    NoSearch(String),
    /// A line for the engine, which it does not answer.
    Tell(String),
    IsReady,
    /// The `position` and `go` lines of a search.
    Search([String; 2], PendingSearch),
    Quit,
}

impl Relayed {
    pub(super) fn error(cause: impl ToString) -> Relayed {
        Relayed::Answer(Reply::Error(cause.to_string()).to_string())
    }

    pub(super) fn search(lines: [String; 2], go: &Go, mover: Side) -> Relayed {
        let is_unbounded = go.infinite || go.ponder;
        Relayed::Search(lines, PendingSearch { mover, is_unbounded, held_back: Vec::new() })
    }
}

pub(super) struct PendingSearch {
    mover: Side,
    /// Only a `stop` ends it.
    is_unbounded: bool,
    /// The answers that follow its own.
    held_back: Vec<String>,
}

pub(super) trait Translation {
    fn command(&mut self, line: &str) -> Relayed;

    /// An `info` or `bestmove` line of a search for `mover`, as the front end reads it.
    fn report(&self, line: &Received, mover: Side) -> Option<String>;
}

/// Goes on until `quit` or the end of the input, and then until the bounded searches have ended.
pub(super) fn relay(
    mut engine: Engine,
    mut translation: impl Translation,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> Result<()> {
    let (sender, mut commands) = (engine.sender(), read_ahead(input, MAX_COMMAND_BYTES));
    let (pass_on, replies) = bounded(0);
    thread::scope(move |scope| {
        scope.spawn(
            move || while pass_on.send(engine.receive(Instant::now() + POLL_INTERVAL)).is_ok() {},
        );
        let mut searches = VecDeque::<PendingSearch>::new();
        let (mut owed_readyoks, mut has_input) = (0u32, true);
        while has_input || !searches.is_empty() || owed_readyoks > 0 {
            let relayed = select! {
                recv(commands) -> line => match line {
                    Ok(Ok(line)) => translation.command(&line.text),
                    Ok(Err(error)) => Relayed::error(error),
                    Err(_) => Relayed::Quit,
                },
                recv(replies) -> line => {
                    let Some(line) = line.unwrap_or(Ok(None))? else { continue };
                    let answer = match (line.text.split_whitespace().next(), searches.front()) {
                        (Some("readyok"), _) => {
                            owed_readyoks = owed_readyoks.saturating_sub(1);
                            Some(Reply::ReadyOk.to_string())
                        }
                        _ if matches!(line.reply, Ok(Reply::Error(_) | Reply::InfoString(_))) => Some(line.text),
                        (Some("info"), Some(search)) => translation.report(&line, search.mover),
                        (Some("bestmove"), _) => searches.pop_front().and_then(|search| {
                            let own = translation.report(&line, search.mover);
                            own.into_iter().chain(search.held_back).reduce(|a, b| a + "\n" + &b)
                        }),
                        _ => None,
                    };
                    answer.map_or(Relayed::Nothing, Relayed::Answer)
                },
            };
            match relayed {
                Relayed::Nothing => {}
                Relayed::NoSearch(text) if !searches.is_empty() => {
                    let last = searches.len() - 1;
                    searches[last].held_back.push(text);
                }
                Relayed::Answer(text) | Relayed::NoSearch(text) => {
                    writeln!(output, "{text}").and_then(|()| output.flush())?
                }
                Relayed::Tell(line) => sender.send(line)?,
                Relayed::IsReady => sender.send("isready").map(|()| owed_readyoks += 1)?,
                Relayed::Search([position, go], search) => {
                    sender.send(position).and_then(|()| sender.send(go))?;
                    searches.push_back(search);
                }
                Relayed::Quit => (commands, has_input) = (never(), false),
            }
            // A `stop` any sooner would end the bounded searches before it too.
            if let (false, [PendingSearch { is_unbounded: is_unbounded @ true, .. }]) =
                (has_input, searches.make_contiguous())
            {
                *is_unbounded = false;
                sender.send("stop")?;
            }
        }
        Ok(())
    })
}
