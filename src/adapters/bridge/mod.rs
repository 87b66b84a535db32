//! What the bridges and wrappers for other programs' protocols share.

mod background;
mod capabilities;
mod setup;

use std::io::Read;
use std::thread;

use crossbeam_channel::{Receiver, bounded};

use crate::files::{Line, LineError, Lines};
use crate::rules::{Move, Position};
pub(super) use background::{BackgroundEngine, SearchEvent};
pub(super) use capabilities::Capabilities;
pub(crate) use setup::EngineSetup;

/// The lines of `source` that are not blank, read on a thread so that they can be selected on.
pub(super) fn read_ahead(
    source: impl Read + Send + 'static,
    line_limit: usize,
) -> Receiver<Result<Line, LineError>> {
    let (sender, lines) = bounded(16);
    thread::spawn(move || {
        Lines::new(source, line_limit)
            .filter(|line| !line.as_ref().is_ok_and(|line| line.text.trim().is_empty()))
            .try_for_each(|line| sender.send(line))
    });
    lines
}

/// A move for when the engine has named none: the one that gains most at once.
pub(super) fn fallback_move(position: &Position) -> Option<Move> {
    let mover = position.mover();
    position.choices().max_by_key(|&choice| {
        let after = position.after(choice);
        (after.margin(mover), after.mover() == mover)
    })
}
