//! An engine as an agent of the ManKalah referee.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use crossbeam_channel::{Receiver, never, select};

use super::game::{ManKalahGame, rules};
use super::message::{LINE_LIMIT, Message, NextMover};
use crate::adapters::bridge::{
    BackgroundEngine, EngineSetup, SearchEvent, fallback_move, read_ahead,
};
use crate::files::{Line, LineError};
use crate::protocol::{Engine, is_rule_option};
use crate::rules::Move;

/// What the referee allows an agent for the whole game, without saying so.
const GAME_TIME: Duration = Duration::from_secs(3600);
/// No move takes more than one part in this many of the time left.
const MOVES_AHEAD: u32 = 20;
const OUT_OF_TURN: &str = "the referee's message is out of turn";

/// Plays until the referee says `END` or its input ends.
pub(crate) fn play(
    setup: EngineSetup,
    move_time: Duration,
    input: impl Read + Send + 'static,
    mut output: impl Write,
    warn: fn(&str),
) -> Result<()> {
    let mut engine = setup.start()?;
    let knows_pie_rule = knows_pie_rule(&engine);
    // An engine that cannot play this game must fail now, or fallback moves would hide it.
    engine.set_rules(rules().with_pie_rule(knows_pie_rule))?;
    let agent = Agent {
        knows_pie_rule,
        engine: BackgroundEngine::new(engine, setup),
        lines: read_ahead(input, LINE_LIMIT),
        warn,
    };
    let mut game = match agent.next_message()? {
        Message::Start(side) => ManKalahGame::new(side),
        Message::Change { .. } => bail!("{OUT_OF_TURN}, expected START"),
        Message::End => return Ok(()),
    };
    let mut time_left = GAME_TIME;
    loop {
        if game.turn() == NextMover::Agent {
            let start = Instant::now();
            let until = start + move_time.min(time_left / MOVES_AHEAD);
            let Some(chosen) = agent.choose(&game, until)? else { return Ok(()) };
            time_left = time_left.saturating_sub(start.elapsed());
            let line = chosen.pit().map_or("SWAP\n".into(), |pit| format!("MOVE;{pit}\n"));
            let written = output.write_all(line.as_bytes()).and_then(|()| output.flush());
            written.context("cannot write to the referee")?;
            // The referee reports every move back but this one.
            if chosen == Move::Swap {
                game.play(chosen)?;
            }
        }
        match agent.next_message()? {
            Message::Start(_) => bail!("{OUT_OF_TURN}, expected CHANGE or END"),
            Message::Change { played, board, next } => {
                game.play(played)
                    .map_err(|cause| anyhow!("the referee reports move {played}, but {cause}"))?;
                ensure!(
                    game.board() == board && next == game.turn(),
                    "the referee's board or turn after move {played} is not Kalah(7,7) with the pie rule"
                );
            }
            Message::End => return Ok(()),
        }
    }
}

/// An engine that lists no rule options at all is taken to be written for this game.
fn knows_pie_rule(engine: &Engine) -> bool {
    let lists_rules = engine.options().iter().any(|option| is_rule_option(&option.name));
    !lists_rules || engine.set_option("PieRule", true).is_ok()
}

fn parse(line: Result<Line, LineError>) -> Result<Message> {
    line.context("cannot read the referee")?.text.parse()
}

struct Agent {
    engine: BackgroundEngine,
    knows_pie_rule: bool,
    lines: Receiver<Result<Line, LineError>>,
    warn: fn(&str),
}

impl Agent {
    /// The end of input counts as `END`.
    fn next_message(&self) -> Result<Message> {
        self.lines.recv().map_or(Ok(Message::End), parse)
    }

    /// The move to play, or `None` if the referee ends the game first.
    fn choose(&self, game: &ManKalahGame, until: Instant) -> Result<Option<Move>> {
        match self.knows_pie_rule {
            true => self.engine.search(game.position, Some(&game.moves), until),
            false => self.engine.search(game.without_pie_rule(), None, until),
        }
        let (mut best, mut score) = (fallback_move(&game.position), None);
        let mut lines = self.lines.clone();
        loop {
            select! {
                recv(lines) -> line => match line {
                    // A script that has said all it has to say still wants its answer.
                    Err(_) => lines = never(),
                    Ok(line) => return match parse(line)? {
                        Message::End => Ok(None),
                        _ => bail!("{OUT_OF_TURN}, expected only END until the agent has moved"),
                    },
                },
                recv(self.engine.events) -> event => match event?? {
                    SearchEvent::BestSoFar(best_so_far, value) => (best, score) = (Some(best_so_far), value),
                    SearchEvent::Decided(chosen) => {
                        best = Some(chosen);
                        break;
                    }
                    SearchEvent::Failed(error) => {
                        (self.warn)(&format!("{error:#}; restarting it"));
                        break;
                    }
                },
            }
        }
        // Swapping takes the other side of the very position that the engine has just valued.
        let is_behind = !self.knows_pie_rule && score.is_some_and(|score| score < 0);
        let should_swap = is_behind && game.position.check(Move::Swap).is_ok();
        Ok(if should_swap { Some(Move::Swap) } else { best })
    }
}
