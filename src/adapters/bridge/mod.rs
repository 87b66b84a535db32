//! What the bridges to other programs' protocols share.

mod thinker;

use std::io::Read;
use std::thread;

use crossbeam_channel::{Receiver, bounded};

use crate::files::{Line, LineError, Lines};
use crate::protocol::{ClientError, Engine, Launch};
use crate::rules::{Move, Position};
pub(super) use thinker::{MoveRequest, NoMoveError, Thinker, Thought};

/// An engine's command, and the options that it is given each time it starts.
#[derive(Clone, Debug)]
pub(crate) struct EngineSetup {
    pub launch: Launch,
    pub options: Vec<(String, String)>,
}

impl EngineSetup {
    pub(super) fn start(&self) -> Result<Engine, ClientError> {
        let mut engine = Engine::start(&self.launch)?;
        for (name, value) in &self.options {
            engine.set_option(name, value)?;
        }
        engine.synchronize()?;
        Ok(engine)
    }
}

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
pub(super) fn stopgap(position: &Position) -> Option<Move> {
    let mover = position.mover();
    position.choices().max_by_key(|&choice| {
        let after = position.after(choice);
        (after.margin(mover), after.mover() == mover)
    })
}
