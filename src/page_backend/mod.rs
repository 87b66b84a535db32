//! Answering the questions of the board's page, through the text protocol. `sower serve` does it
//! with engine processes, and the static site with a session in a worker.

mod answer;
mod error;
mod exchange;
pub(crate) mod limits;
pub(crate) mod question;
pub(crate) mod records;

pub(crate) use answer::{Duty, Engines, answer};
pub(crate) use error::AnswerError;
pub(crate) use exchange::{EngineLink, Exchange};
