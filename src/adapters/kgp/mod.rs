//! A client of the Kalah Game Protocol, which the Erlangen tournament's servers speak.

mod address;
mod board;
mod connection;
mod error;
mod freeplay;
mod link;
pub(crate) mod message;
mod open_state;
mod token;
mod verify;
mod websocket;

use std::thread;
use std::time::Duration;

pub(crate) use address::Address;
pub(crate) use connection::KgpClient;
pub(crate) use error::KgpError;
pub(crate) use token::AuthToken;

use super::bridge::BackgroundEngine;
use crate::protocol::Engine;
use crate::rules::Rules;
use connection::Connection;
use freeplay::Freeplay;
use verify::Verify;

/// The pause before reconnecting starts at the first of these and doubles up to the second.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

impl KgpClient {
    /// Plays until the server says goodbye. After `idle_limit` of silence it connects again.
    pub(crate) fn play(
        &self,
        move_time: Duration,
        idle_limit: Option<Duration>,
    ) -> Result<(), KgpError> {
        let (engine, name) = self.start_engine()?;
        let engine = BackgroundEngine::new(engine, self.engine.clone());
        let mut freeplay = Freeplay::new(engine, move_time, idle_limit);
        self.with_retries(&name, "freeplay", |connection| freeplay.play(connection))
    }

    /// Has the server test the engine's rules, and tells how many problems it got right.
    pub(crate) fn verify(&self, problems: u64) -> Result<u64, KgpError> {
        let (mut engine, name) = self.start_engine()?;
        engine.set_rules(Rules::default()).map_err(anyhow::Error::from)?;
        let mut verify = Verify { engine, problems, answered: 0, right: 0 };
        self.with_retries(&name, "verify", |connection| verify.answer(connection))?;
        Ok(verify.right)
    }

    fn start_engine(&self) -> anyhow::Result<(Engine, String)> {
        // The WebSocket library traces every frame, and one of them holds the token.
        log::set_max_level(log::max_level().min(log::LevelFilter::Debug));
        let engine = self.engine.start()?;
        let name = self.name.as_deref().or(engine.name()).unwrap_or("Unnamed engine").to_owned();
        Ok((engine, name))
    }

    /// Does `work` on one connection after another, until it is done or fails for good.
    fn with_retries(
        &self,
        name: &str,
        mode: &str,
        mut work: impl FnMut(&mut Connection) -> Result<(), KgpError>,
    ) -> Result<(), KgpError> {
        let mut retries = 0;
        loop {
            let outcome = Connection::open(self, name, mode).and_then(|mut connection| {
                let outcome = work(&mut connection);
                if connection.had_request {
                    retries = 0;
                }
                outcome
            });
            match outcome {
                Err(KgpError::Transient(error)) if retries < self.retries => {
                    let pause = pause_before_retry(retries);
                    let (address, seconds) = (&self.address, pause.as_secs_f64());
                    (self.warn)(&format!("{address}: {error}; trying again in {seconds:.1} s"));
                    thread::sleep(pause);
                    retries += 1;
                }
                outcome => return outcome,
            }
        }
    }
}

/// A little random, so that a server's clients do not all come back at once.
fn pause_before_retry(retries: u32) -> Duration {
    let pause = FIRST_PAUSE.saturating_mul(2u32.saturating_pow(retries)).min(LONGEST_PAUSE);
    pause.mul_f64(rand::random_range(0.75..=1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_grow_up_to_a_limit() {
        let pauses: Vec<_> = (0..7).map(pause_before_retry).collect();
        assert!(pauses.is_sorted() && pauses[0] <= FIRST_PAUSE, "{pauses:?}");
        assert!((LONGEST_PAUSE / 2..=LONGEST_PAUSE).contains(&pause_before_retry(u32::MAX)));
    }
}
