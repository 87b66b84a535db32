//! The verify mode: the server names a board and a move, and the engine says what comes of it.

use std::time::Instant;

use anyhow::{anyhow, bail};

use super::board::BoardLiteral;
use super::connection::Connection;
use super::error::{KgpError, NETWORK_TIMEOUT};
use super::message::{Id, KgpCommand};
use crate::protocol::{ClientError, Engine, Reply};
use crate::rules::{Move, Pit, Position, Side, excerpt};

/// Outlives a connection, so that the count goes on after a break.
pub(super) struct Verify {
    pub engine: Engine,
    pub problems: u64,
    pub answered: u64,
    pub right: u64,
}

impl Verify {
    /// Answers problems until the server has judged enough of them.
    pub fn answer(&mut self, connection: &mut Connection) -> Result<(), KgpError> {
        let mut unjudged: Option<(Id, Position, Pit)> = None;
        // The server numbers its commands evenly, and leaves the odd numbers to its clients.
        let mut own_id = 1;
        while self.answered < self.problems {
            let Some(message) = connection.interpret(connection.line_within_timeout()?)? else {
                continue;
            };
            let judged = unjudged.take_if(|(id, ..)| *id == message.about);
            match (message.command, judged) {
                (KgpCommand::Problem(BoardLiteral(before), pit), _) => {
                    // A server need only speak of the solutions that are wrong.
                    if unjudged.is_some() {
                        self.count(true);
                    }
                    if self.answered == self.problems {
                        break;
                    }
                    before.check(Move::Sow(pit)).map_err(|cause| {
                        KgpError::Fatal(format!(
                            "the server's problem has an illegal move: {cause}"
                        ))
                    })?;
                    let after = self.solve(before, pit)?;
                    // The reference server takes only these words, not the specified 0 and 1.
                    let again = after.mover() == Side::South;
                    own_id += 2;
                    let (ids, board) = (format!("{own_id}{}", message.id), BoardLiteral(after));
                    connection.send(format_args!("{} solution {board} {again}", ids.trim()))?;
                    unjudged = Some((Id(Some(own_id)), before, pit));
                }
                (KgpCommand::Ok, Some(_)) => self.count(true),
                (KgpCommand::Error(cause), Some((_, before, pit))) => {
                    connection.warn(format_args!("wrong about move {pit} in {before}: {cause}"));
                    self.count(false);
                }
                (KgpCommand::Error(cause), None) if message.about.0.is_some() => {
                    connection.warn(format_args!("wrong about an earlier problem: {cause}"));
                    self.right = self.right.saturating_sub(1);
                }
                (KgpCommand::Error(cause), None) => return Err(KgpError::dismissed(cause)),
                _ => {}
            }
        }
        // The count is complete, whether or not the server hears this.
        let _ = connection.send("goodbye");
        Ok(())
    }

    fn count(&mut self, is_right: bool) {
        self.answered += 1;
        self.right += u64::from(is_right);
    }

    fn solve(&mut self, before: Position, pit: Pit) -> anyhow::Result<Position> {
        self.engine.send_all(&[&format!("position fen {before} moves {pit}"), "query fen"])?;
        let deadline = Instant::now() + NETWORK_TIMEOUT;
        while let Some(line) = self.engine.receive(deadline)? {
            match line.reply {
                Ok(Reply::Error(cause)) => bail!(ClientError::Refused(cause)),
                Ok(Reply::Response(fen)) => {
                    let (after, fen) = (Position::from_fen(&fen, before.rules()), excerpt(&fen));
                    let fault =
                        format!("the engine answers 'query fen' with '{fen}', expected a FEN");
                    return after.map_err(|_| anyhow!(fault));
                }
                _ => {}
            }
        }
        bail!(ClientError::Silent { expected: "response to 'query fen'", waited: NETWORK_TIMEOUT })
    }
}
