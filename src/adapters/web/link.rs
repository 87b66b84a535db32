//! An engine process as the board's answers need it, never waited for without a deadline.

use std::time::{Duration, Instant};

use super::limits::ENGINE_GRACE;
use crate::page_backend::{AnswerError, EngineLink};
use crate::protocol::{ClientError, Engine, Reply};

/// How soon a search notices that nobody wants it any more.
const ATTENTION: Duration = Duration::from_millis(25);

pub(super) struct ProcessLink<'a> {
    pub engine: &'a mut Engine,
    pub is_abandoned: &'a dyn Fn() -> bool,
}

impl EngineLink for ProcessLink<'_> {
    fn converse(
        &mut self,
        commands: &[&str],
        time: Duration,
        visit: &mut dyn FnMut(Reply) -> bool,
    ) -> Result<(), AnswerError> {
        self.engine.send_all(commands)?;
        let (searches, waited) = (!time.is_zero(), time + ENGINE_GRACE);
        let deadline = Instant::now() + waited;
        while Instant::now() < deadline {
            if searches && (self.is_abandoned)() {
                return Err(AnswerError::Abandoned);
            }
            let Some(line) = self.engine.receive(Instant::now() + ATTENTION)? else { continue };
            match line.reply.map(&mut *visit) {
                Ok(true) => return Ok(()),
                Err(error) if is_closing_line(&line.text) => {
                    return Err(AnswerError::Unreadable(error.to_string()));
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

    fn new_game(&mut self) -> Result<(), AnswerError> {
        Ok(self.engine.new_game()?)
    }
}

fn is_closing_line(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("bestmove"))
}
