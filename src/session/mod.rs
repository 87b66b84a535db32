//! Sower's side of the [protocol](crate::protocol), as a state machine that owns no pipe or thread.
//!
//! Give a [`Session`] lines, and do what it says: write a line, or run a task. Run tasks on other
//! threads, and `stop` and `isready` are answered during a search. This runs them in place:
//!
//! ```
//! use sower::session::{Action, Session};
//!
//! let (mut session, mut replies) = (Session::new(), Vec::new());
//! session.send("position startpos moves 3");
//! session.send("go depth 4");
//! while let Some(action) = session.next_action() {
//!     match action {
//!         Action::Write(line) => replies.push(line),
//!         Action::Run(task) => task.run(|event| session.notify(event)),
//!         _ => break,
//!     }
//! }
//! assert!(replies.last().unwrap().starts_with("bestmove"));
//! ```

mod action;
mod commands;
mod display;
mod given_position;
mod input;
mod machine;
mod options;
mod query;
mod queue;
mod running;
mod state;
mod task;
#[cfg(test)]
mod tests;
mod uci;

pub use action::Action;
pub(crate) use display::drawn_board;
pub use machine::Session;
pub(crate) use options::Setting;
pub use task::{Event, Task};
