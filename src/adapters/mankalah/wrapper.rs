//! A ManKalah agent as an engine of the minimal profile. This side plays the agent's referee.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use crossbeam_channel::{Receiver, never, select};

use super::game::{ManKalahGame, rules};
use super::message::{LINE_LIMIT, NextMover};
use crate::adapters::bridge::{Capabilities, read_ahead};
use crate::files::{Line, LineError};
use crate::protocol::Reply;
use crate::protocol::command::{Command as EngineCommand, Intent, MAX_COMMAND_BYTES};
use crate::rules::{Move, Side, excerpt};

/// An agent says nothing until it has to move, so one that runs this long is taken to have started.
const START_TIME: Duration = Duration::from_millis(500);
/// How long an agent has to exit, once it is told to or has closed its output.
const EXIT_TIME: Duration = Duration::from_millis(200);
const NO_OPENINGS: &str = "option name Openings type combo default false var false";
const OTHER_GAME: &str =
    "an agent plays only whole games from the start, in which it chose all its own moves";

/// The process of one game.
struct AgentProcess {
    child: Child,
    lines: Receiver<Result<Line, LineError>>,
    /// What it has been told, once it has been given a side.
    game: Option<ManKalahGame>,
    /// Its latest move, until a `position` confirms it.
    chosen: Option<Move>,
}

impl AgentProcess {
    fn start(program: &str, arguments: &[String]) -> Result<AgentProcess> {
        let mut command = Command::new(program);
        let spawned = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot run '{}'", excerpt(program)))?;
        let lines = read_ahead(child.stdout.take().expect("it was piped"), LINE_LIMIT);
        let mut agent = AgentProcess { child, lines, game: None, chosen: None };
        agent.exit_within(START_TIME).map_or(Ok(agent), |how| Err(ended(Some(how))))
    }

    fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + time;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => std::thread::sleep(time / 50),
                status => return status.ok().flatten(),
            }
        }
    }

    /// That an agent has gone shows when its move is awaited.
    fn tell(&mut self, text: &str) {
        let _ = self.child.stdin.as_mut().map(|input| input.write_all(text.as_bytes()));
    }

    /// Tells the moves that it has not heard of, after which it is to move.
    fn catch_up(&mut self, moves: &[Move]) -> Result<()> {
        let mut text = String::new();
        let game = self.game.get_or_insert_with(|| {
            let side = if moves.is_empty() { Side::South } else { Side::North };
            text = format!("START;{side}\n");
            ManKalahGame::new(side)
        });
        for &played in moves.strip_prefix(&game.moves[..]).context(OTHER_GAME)? {
            let is_own = game.turn() == NextMover::Agent;
            ensure!(!is_own || self.chosen.take() == Some(played), OTHER_GAME);
            game.play(played).with_context(|| format!("move {played} is illegal"))?;
            // The referee reports every move back but the agent's own swap.
            if !(is_own && played == Move::Swap) {
                text += &format!("{}\n", game.change(played));
            }
        }
        ensure!(game.turn() == NextMover::Agent && self.chosen.is_none(), OTHER_GAME);
        self.tell(&text);
        Ok(())
    }
}

impl Drop for AgentProcess {
    fn drop(&mut self) {
        if self.game.is_some() {
            self.tell("END\n");
            self.exit_within(EXIT_TIME);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn ended(status: Option<ExitStatus>) -> anyhow::Error {
    anyhow!(
        "the agent {}",
        status.map_or("closed its output".into(), |how| format!("ended ({how})"))
    )
}

/// The move that an agent's line names, well-formed or not, as the protocol writes it.
fn named_move(line: &str) -> Option<String> {
    let line = line.trim().to_ascii_lowercase();
    line.strip_prefix("move;").map(|pit| pit.trim().into()).or((line == "swap").then_some(line))
}

/// Answers commands until `quit` or the end of the input. Each game gets a new process.
pub(crate) fn wrap(
    program: &str,
    arguments: &[String],
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> Result<()> {
    let mut commands = read_ahead(input, MAX_COMMAND_BYTES);
    let mut agent = AgentProcess::start(program, arguments)?;
    let mut capabilities = Capabilities::new(rules(), &["none"]);
    let options = capabilities.option_lines();
    let (mut moves, mut thinking, mut has_input) = (Some(Vec::new()), false, true);
    while has_input || thinking {
        let answers = if thinking { agent.lines.clone() } else { never() };
        let command = select! {
            recv(commands) -> line => line,
            recv(answers) -> line => {
                let line = line.map_err(|_| ended(agent.exit_within(EXIT_TIME)))?;
                let text = line.map_or_else(|error| error.to_string(), |line| line.text);
                match named_move(&text) {
                    Some(named) => {
                        (thinking, agent.chosen) = (false, named.parse().ok());
                        writeln!(output, "bestmove {named}")?;
                    }
                    None => writeln!(output, "info string the agent wrote: {text}")?,
                }
                continue;
            }
        };
        let Ok(line) = command else {
            (commands, has_input) = (never(), false);
            continue;
        };
        match EngineCommand::parse(&line?.text) {
            Ok(Some(EngineCommand::Ugi)) => writeln!(output, "{options}\n{NO_OPENINGS}\nugiok")?,
            Ok(Some(EngineCommand::Uci)) => writeln!(output, "{options}\n{NO_OPENINGS}\nuciok")?,
            Ok(Some(EngineCommand::IsReady)) => writeln!(output, "readyok")?,
            Ok(Some(EngineCommand::NewGame)) if agent.game.is_some() => {
                drop(agent);
                (agent, thinking) = (AgentProcess::start(program, arguments)?, false);
            }
            Ok(Some(EngineCommand::Position { start, moves: list })) => {
                moves = start.is_none().then(|| list.iter().collect());
            }
            Ok(Some(EngineCommand::SetOption { name, value })) => {
                if let Err(cause) = capabilities.set_option(&name, &value) {
                    writeln!(output, "{}", Reply::Error(cause))?;
                }
            }
            Ok(Some(EngineCommand::Go(go))) if !thinking => match capabilities.check_go(&go) {
                Ok(()) => {
                    agent.catch_up(moves.as_deref().context(OTHER_GAME)?)?;
                    thinking = true;
                }
                Err(cause) => writeln!(output, "{}\nbestmove none", Reply::Error(cause))?,
            },
            Err(refusal) => {
                moves.take_if(|_| refusal.intent == Intent::Position);
                let answer = if refusal.intent == Intent::Go { "\nbestmove none" } else { "" };
                writeln!(output, "{}{answer}", Reply::Error(refusal.cause))?;
            }
            Ok(Some(EngineCommand::Quit)) => break,
            _ => {}
        }
    }
    Ok(())
}
