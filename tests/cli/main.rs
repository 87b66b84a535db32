//! What holds for the command line as a whole: its manuals, and its conduct when room runs out.

#[path = "../common/mod.rs"]
mod common;

mod book;
mod explore;
mod input;
mod manuals;
mod play;
mod puzzles;
mod review;
#[cfg(target_os = "linux")]
mod scarcity;
mod togyzkumalak;
