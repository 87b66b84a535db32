//! The ManKalah referee's protocol: one game of Kalah(7,7) with the pie rule, on two pipes.
//! `play` makes an agent of an engine, and `wrap` makes an engine of an agent.

mod agent;
mod game;
pub(crate) mod message;
mod wrapper;

pub(crate) use agent::play;
pub(crate) use wrapper::wrap;
