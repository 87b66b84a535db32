//! The engine protocol, tested against the real binary.

#[path = "../common/mod.rs"]
mod common;

mod advice;
mod answers;
mod books;
mod lines;
mod options;
mod races;
mod reasons;
#[cfg(unix)]
mod recipes;
mod replies;
mod searches;
mod teaching;
mod timing;
mod transcripts;
mod uci;
