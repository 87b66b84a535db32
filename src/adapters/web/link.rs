//! The page's back end talks to an engine process through this. Every wait has a deadline.

use std::time::{Duration, Instant};

use super::limits::{ENGINE_GRACE, STOP_GRACE};
use crate::page_backend::{EngineLink, RequestError};
use crate::protocol::{ClientError, Engine, Reply};

/// How often a search is checked for cancellation.
const POLL_INTERVAL: Duration = Duration::from_millis(25);

pub(super) struct ProcessLink<'a> {
    pub engine: &'a mut Engine,
    pub is_abandoned: &'a dyn Fn() -> bool,
}

impl EngineLink for ProcessLink<'_> {
    fn round_trip(
        &mut self,
        commands: &[&str],
        time: Duration,
        visit: &mut dyn FnMut(Reply) -> bool,
    ) -> Result<(), RequestError> {
        self.engine.send_all(commands)?;
        let (searches, waited) = (!time.is_zero(), time + ENGINE_GRACE);
        let deadline = Instant::now() + waited;
        let mut stopped = None;
        while Instant::now() < deadline {
            // An engine that obeys is kept, with its tables. Nobody reads its answer.
            if searches && stopped.is_none() && (self.is_abandoned)() {
                self.engine.send("stop")?;
                stopped = Some(Instant::now());
            }
            if stopped.is_some_and(|stopped| stopped.elapsed() > STOP_GRACE) {
                return Err(RequestError::Abandoned);
            }
            let Some(line) = self.engine.receive(Instant::now() + POLL_INTERVAL)? else { continue };
            match line.reply.map(&mut *visit) {
                Ok(true) => return Ok(()),
                Err(error) if is_closing_line(&line.text) => {
                    return Err(RequestError::Unreadable(error.to_string()));
                }
                _ => {}
            }
        }
        Err(ClientError::Silent { expected: if searches { "move" } else { "response" }, waited }
            .into())
    }

    fn set_option(&mut self, name: &str, value: &str) -> bool {
        self.engine.set_option(name, value).is_ok()
    }

    fn new_game(&mut self) -> Result<(), RequestError> {
        Ok(self.engine.new_game()?)
    }
}

fn is_closing_line(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("bestmove"))
}
