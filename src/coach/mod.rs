//! Explaining play to people: advice with its reasons, the review of moves, the explorer, and the
//! teaching search.
//!
//! It runs no engine and knows no protocol. Callers search as they like, and pass the scores in.

mod advice;
pub(crate) mod explorer;
mod reasons;
mod review;
pub(crate) mod teaching;
mod threats;
mod turns;

pub(crate) use advice::{Advice, is_noisy};
pub(crate) use review::{Grade, MISTAKE_CENTISEEDS, MoveScore, Outlook, Tally, Verdict};
pub(crate) use turns::Turn;
