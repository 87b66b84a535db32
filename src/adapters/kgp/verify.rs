//! The verify mode: the server names a board and a move, and the engine says what comes of it.

use std::time::Instant;

use super::Error;
use super::board::Board;
use super::link::PATIENCE;
use super::message::{Command, Id};
use super::session::Session;
use crate::protocol::{ClientError, Engine, Reply};
use crate::rules::{Move, Pit, Position, Side, excerpt};

/// Outlives a connection, so that the count goes on after a break.
pub(super) struct Verify {
    engine: Engine,
    problems: u64,
    answered: u64,
    pub right: u64,
}

impl Verify {
    pub fn new(engine: Engine, problems: u64) -> Verify {
        Verify { engine, problems, answered: 0, right: 0 }
    }

    /// Answers problems until the server has judged enough of them.
    pub fn answer(&mut self, session: &mut Session) -> Result<(), Error> {
        let mut unjudged: Option<(Id, Position, Pit)> = None;
        // The server numbers its commands evenly, and leaves the odd numbers to its clients.
        let mut own_id = 1;
        while self.answered < self.problems {
            let Some(message) = session.receive()? else { continue };
            let judged = unjudged.take_if(|(id, ..)| *id == message.about);
            match (message.command, judged) {
                (Command::Problem(Board(before), pit), _) => {
                    // A server need only speak of the solutions that are wrong.
                    if unjudged.is_some() {
                        self.count(true);
                    }
                    if self.answered == self.problems {
                        break;
                    }
                    let after = self.solve(before, pit)?;
                    // The reference server takes only these words, not the specified 0 and 1.
                    let again = after.mover() == Side::South;
                    own_id += 2;
                    let reply = format!("{own_id}{}", message.id);
                    session.send(format_args!(
                        "{} solution {} {again}",
                        reply.trim(),
                        Board(after)
                    ))?;
                    unjudged = Some((Id(Some(own_id)), before, pit));
                }
                (Command::Ok, Some(_)) => self.count(true),
                (Command::Error(cause), Some((_, before, pit))) => {
                    session.warn(format_args!("wrong about move {pit} in {before}: {cause}"));
                    self.count(false);
                }
                (Command::Error(cause), None) if message.about.0.is_some() => {
                    session.warn(format_args!("wrong about an earlier problem: {cause}"));
                    self.right = self.right.saturating_sub(1);
                }
                (Command::Error(cause), None) => return Err(Error::Dismissed(cause)),
                _ => {}
            }
        }
        // The count is complete, whether or not the server hears this.
        let _ = session.send("goodbye");
        Ok(())
    }

    fn count(&mut self, is_right: bool) {
        self.answered += 1;
        self.right += u64::from(is_right);
    }

    fn solve(&mut self, before: Position, pit: Pit) -> Result<Position, Error> {
        before.check(Move::Sow(pit)).map_err(Error::BadProblem)?;
        self.engine.send_all(&[&format!("position fen {before} moves {pit}"), "query fen"])?;
        let deadline = Instant::now() + PATIENCE;
        while let Some(line) = self.engine.receive(deadline)? {
            match line.reply {
                Ok(Reply::Error(cause)) => return Err(ClientError::Refused(cause).into()),
                Ok(Reply::Response(fen)) => {
                    let after = Position::from_fen(&fen, before.rules());
                    return after.map_err(|_| Error::NoFen(excerpt(&fen)));
                }
                _ => {}
            }
        }
        Err(ClientError::Silent { expected: "response to 'query fen'", waited: PATIENCE }.into())
    }
}
