//! `sower analyze` and `sower review`: gets scores from any engine, and has the coach judge the moves of a game.

mod accuracy;
mod analyst;
mod lesson;
mod review;
mod text;

pub(crate) use accuracy::AccuracyTotals;
pub(crate) use analyst::{Analyst, PROOF_TIME_MS};
pub(crate) use review::{Review, ReviewedMove};
pub(crate) use text::player_title;
