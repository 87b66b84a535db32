//! The engine with bad habits, in `mock.sh`.

use crate::common::SOWER;
use crate::scratch::quoted;

/// The board that it plays on.
pub const RULES: &str = "--pits 3 --seeds 2";

/// Its command. Some habits keep a file named `mark` in the working folder.
pub fn command(habit: &str) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/referee/mock.sh");
    format!("sh {} {habit} {}", quoted(script), quoted(SOWER))
}

/// The flags of a two-game match between the mock and the real engine, lacking only a limit.
pub fn against_sower(habit: &str) -> String {
    let mock = quoted(&(command(habit) + " mark"));
    let real = crate::scratch::sower("real", 1);
    format!("--engine {mock} --name mock {real} {RULES} --opening-moves 0 --games 2")
}
