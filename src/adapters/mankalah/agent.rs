//! An engine as an agent of the ManKalah referee.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, never, select};

use super::game::{ManKalahGame, rules};
use super::message::{BadRefereeMessage, LINE_LIMIT, Message, NextMover};
use crate::adapters::bridge::{
    BackgroundEngine, EngineSetup, MoveRequest, NoMoveError, SearchEvent, fallback_move, read_ahead,
};
use crate::files::{Line, LineError};
use crate::protocol::{ClientError, Engine, is_rule_option};
use crate::rules::{IllegalMove, Move};

/// What the referee allows an agent for the whole game, without saying so.
const GAME_TIME: Duration = Duration::from_secs(3600);
/// No move takes more than one part in this many of the time left.
const MOVES_AHEAD: u32 = 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Engine(#[from] ClientError),
    #[error(transparent)]
    Search(#[from] NoMoveError),
    #[error("cannot read the referee: {0}")]
    Read(#[from] LineError),
    #[error("cannot write to the referee: {0}")]
    Write(io::Error),
    #[error(transparent)]
    Malformed(#[from] BadRefereeMessage),
    #[error("the referee's message is out of turn, expected {0}")]
    OutOfTurn(&'static str),
    #[error("the referee reports move {0}, but {1}")]
    Illegal(Move, IllegalMove),
    #[error("the referee's board or turn after move {0} is not Kalah(7,7) with the pie rule")]
    OtherRules(Move),
}

/// Plays until the referee says `END` or its input ends.
pub(crate) fn play(
    setup: EngineSetup,
    move_time: Duration,
    input: impl Read + Send + 'static,
    mut output: impl Write,
    warn: fn(&str),
) -> Result<(), Error> {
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
        Message::Change { .. } => return Err(Error::OutOfTurn("START")),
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
            output
                .write_all(line.as_bytes())
                .and_then(|()| output.flush())
                .map_err(Error::Write)?;
            // The referee reports every move back but this one.
            if chosen == Move::Swap {
                game.play(chosen).map_err(|cause| Error::Illegal(chosen, cause))?;
            }
        }
        match agent.next_message()? {
            Message::Start(_) => return Err(Error::OutOfTurn("CHANGE or END")),
            Message::Change { played, board, next } => {
                game.play(played).map_err(|cause| Error::Illegal(played, cause))?;
                if game.board() != board || next != game.turn() {
                    return Err(Error::OtherRules(played));
                }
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

struct Agent {
    engine: BackgroundEngine,
    knows_pie_rule: bool,
    lines: Receiver<Result<Line, LineError>>,
    warn: fn(&str),
}

impl Agent {
    /// The end of input counts as `END`.
    fn next_message(&self) -> Result<Message, Error> {
        self.lines.recv().map_or(Ok(Message::End), |line| Ok(line?.text.parse()?))
    }

    /// The move to play, or `None` if the referee ends the game first.
    fn choose(&self, game: &ManKalahGame, until: Instant) -> Result<Option<Move>, Error> {
        self.engine.search(if self.knows_pie_rule {
            MoveRequest { position: game.position, moves: Some(game.moves.clone()), until }
        } else {
            MoveRequest { position: game.without_pie_rule(), moves: None, until }
        });
        let (mut best, mut score) = (fallback_move(&game.position), None);
        let mut lines = self.lines.clone();
        loop {
            select! {
                recv(lines) -> line => match line {
                    // A script that has said all it has to say still wants its answer.
                    Err(_) => lines = never(),
                    Ok(line) => return match line?.text.parse()? {
                        Message::End => Ok(None),
                        _ => Err(Error::OutOfTurn("only END until the agent has moved")),
                    },
                },
                recv(self.engine.events) -> event => match SearchEvent::received(event)? {
                    SearchEvent::BestSoFar(best_so_far, value) => (best, score) = (Some(best_so_far), value),
                    SearchEvent::Decided(chosen) => {
                        best = Some(chosen);
                        break;
                    }
                    SearchEvent::Failed(error) => {
                        (self.warn)(&format!("{error}; restarting it"));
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
