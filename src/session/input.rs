//! The commands that have been read but not yet run.

use std::time::Duration;

use super::options::Setting;
use super::uci;
use crate::engine::StopToken;
use crate::files::{Line, LineError};
use crate::protocol::command::{Command, Intent, Refusal};

/// The overhead counted for each queued command, which also bounds their number.
const COMMAND_OVERHEAD_BYTES: usize = 256;
/// A `quit` this soon after a `go` comes from a script that wants its answer.
const WRITTEN_AHEAD: Duration = Duration::from_millis(100);

/// A line that has been read.
pub(super) struct Input {
    pub line: usize,
    pub command: Result<Command, Refusal>,
    /// Stops the search that this command starts, even while it is still queued.
    pub stop: StopToken,
    /// Names the unknown words that were skipped.
    pub note: Option<String>,
    /// Roughly the memory that it takes while it is queued.
    pub bytes: usize,
}

/// Turns lines into commands.
#[derive(Default)]
pub(super) struct Reader {
    lines_read: usize,
    /// Whether the last handshake was `uci`.
    speaks_uci: bool,
    since_unstopped_go: Option<Duration>,
}

impl Reader {
    /// `waited` is how long the line took to come, and `may_skip` whether UCI's rule for unknown
    /// words may apply. `None` for a blank line or a comment.
    pub(super) fn read(
        &mut self,
        text: Result<Line, LineError>,
        waited: Duration,
        may_skip: bool,
    ) -> Option<Input> {
        self.lines_read += 1;
        self.since_unstopped_go = self.since_unstopped_go.map(|earlier| earlier + waited);
        let length = text.as_ref().map_or(0, |line| line.text.len());
        let (command, note) = match text {
            Ok(Line { text, .. }) => {
                log::debug!("< {text}");
                uci::parse(&text, self.speaks_uci && may_skip)?
            }
            Err(error) => (Err(refusal(error)?), None),
        };
        let command = command.and_then(check_option);
        if let Ok(handshake @ (Command::Uci | Command::Ugi)) = &command {
            self.speaks_uci = *handshake == Command::Uci;
        }
        if command == Ok(Command::Stop) {
            self.since_unstopped_go = None;
        } else if is_search(&command) {
            self.since_unstopped_go = Some(Duration::ZERO);
        }
        let bytes = COMMAND_OVERHEAD_BYTES + if command.is_ok() { length } else { 0 };
        Some(Input { line: self.lines_read, command, stop: StopToken::new(), note, bytes })
    }

    /// Whether the last line came right after a `go` or `advice` that has not been stopped.
    pub(super) fn is_written_ahead(&self) -> bool {
        self.since_unstopped_go.is_some_and(|waited| waited <= WRITTEN_AHEAD)
    }
}

/// Whether a command is a `go` or an `advice`, good or bad.
fn is_search(command: &Result<Command, Refusal>) -> bool {
    matches!(
        command,
        Ok(Command::Go(_) | Command::Perft(_) | Command::Advice { .. })
            | Err(Refusal { intent: Intent::Go | Intent::Perft | Intent::Advice, .. })
    )
}

/// `None` for a comment.
fn refusal(error: LineError) -> Option<Refusal> {
    let (intent, cause) = match error {
        LineError::TooLong { start, limit, .. } => (
            Intent::of(&start).unwrap_or(Intent::Other),
            format!("the line is too long, expected at most {limit} bytes"),
        ),
        LineError::NotText { start, .. } => (
            Intent::of(&start)?,
            "the line is not text, expected UTF-8, or UTF-16 with a byte-order mark".into(),
        ),
        LineError::Io(error) => (Intent::Other, format!("stdin cannot be read: {error}")),
    };
    Some(Refusal { intent, cause })
}

/// A bad option changes nothing, so it is refused before it can interrupt a search.
fn check_option(command: Command) -> Result<Command, Refusal> {
    if let Command::SetOption { name, value } = &command {
        Setting::parse(name, value).map_err(|cause| Refusal { intent: Intent::Other, cause })?;
    }
    Ok(command)
}
