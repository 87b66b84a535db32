//! The games of a file in any form, each as a record.

use std::io::Read;

use serde::Deserialize;

use super::pgn::EVENT;
use super::read::{LINE_LIMIT, ReadError, Records, is_json};
use super::record::{Record, Termination};
use crate::files::{Line, LineError, Lines};
use crate::notation::{Context, GameList, Transcript, without_comment};
use crate::rules::{Game, Outcome, Side};

type BoxedLines<'a> = Box<dyn Iterator<Item = Result<Line, LineError>> + Send + 'a>;

enum Source<'a> {
    Records(Records<'a>),
    /// The lines are gone once they have ended.
    Text(Option<BoxedLines<'a>>, Box<GameList>),
}

/// Reads records, PGN, `.ogn` or lists of moves. It goes on after a game that cannot be read.
pub(crate) struct Games<'a> {
    source: Source<'a>,
    context: Context,
    notes: Vec<String>,
}

impl<'a> Games<'a> {
    /// `rules` are those of a game that does not name its own. See [`crate::notation::read`].
    pub(crate) fn new(source: impl Read + Send + 'a, rules: impl Into<Context>) -> Games<'a> {
        Games::from_lines(Lines::new(source, LINE_LIMIT), rules)
    }

    pub(crate) fn from_lines(
        lines: impl Iterator<Item = Result<Line, LineError>> + Send + 'a,
        rules: impl Into<Context>,
    ) -> Games<'a> {
        let is_comment = |line: &Result<Line, LineError>| {
            line.as_ref().is_ok_and(|line| without_comment(&line.text).is_none())
        };
        let (mut lines, context) = (lines.peekable(), rules.into());
        let mut list = GameList::new(context);
        while let Some(Ok(comment)) = lines.next_if(is_comment) {
            list.push(comment.number, &comment.text);
        }
        let source = match lines.peek() {
            Some(Ok(Line { text, .. }) | Err(LineError::NotText { start: text, .. }))
                if is_json(text) =>
            {
                Source::Records(Records::from_lines(lines.filter(move |line| !is_comment(line))))
            }
            _ => Source::Text(Some(Box::new(lines)), Box::new(list)),
        };
        Games { source, context, notes: Vec::new() }
    }

    /// What a person should know of how the latest game was read.
    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The number of a record file's unfinished last line, once it has been reached.
    pub(crate) fn torn_line(&self) -> Option<usize> {
        match &self.source {
            Source::Records(records) => records.torn_line(),
            Source::Text(..) => None,
        }
    }

    /// The JSON of `latest`, with any fields of its file that a [`Record`] leaves out.
    pub(crate) fn json_of(&self, latest: &Record) -> String {
        match &self.source {
            Source::Records(records) => records.last_json(),
            Source::Text(..) => latest.to_line().trim_end().into(),
        }
    }

    pub(crate) fn is_record_file(&self) -> bool {
        matches!(self.source, Source::Records(_))
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (lines, list) = match &mut self.source {
            Source::Text(lines, list) => (lines, list),
            Source::Records(records) => {
                return Some(records.next()?.and_then(|record| check(record, &self.context)));
            }
        };
        loop {
            if let Some(game) = list.pop() {
                return Some(game.map_err(ReadError::from).map(|(place, mut transcript)| {
                    self.notes = std::mem::take(&mut transcript.notes);
                    record_of(place, &transcript)
                }));
            }
            match lines.as_mut()?.next() {
                Some(Ok(line)) => list.push(line.number, &line.text),
                Some(Err(ref error @ LineError::NotText { number, ref start })) => {
                    list.refuse_line(number, start, error.to_string());
                }
                // A line that is too long may have no end to go on from.
                Some(Err(error)) => {
                    *lines = None;
                    return Some(Err(error.into()));
                }
                None => {
                    *lines = None;
                    list.finish();
                }
            }
        }
    }
}

fn check(record: Record, context: &Context) -> Result<Record, ReadError> {
    let start = record.start().expect("a record is replayed when it is read");
    let refusal = |cause| ReadError::Contradicted { game: record.game, cause };
    context.check(start.position()).map_err(refusal)?;
    Ok(record)
}

fn record_of(place: u32, Transcript { game, tags, result, .. }: &Transcript) -> Record {
    let names = Side::BOTH.map(|side| tags.player(side).map_or(side.to_string(), String::from));
    let record = Record::new(&Game::new(*game.first_position()), game.moves(), names);
    let mut record = record.expect("its moves have been played");
    // Only in Sower's own PGN is a round one game.
    let round = tags.get("round").filter(|_| tags.get("event") == Some(EVENT));
    record.game = round.and_then(|it| it.parse().ok()).filter(|&it| it > 0).unwrap_or(place);
    if let (None, Some(result)) = (record.result, *result) {
        let exact = Termination::deserialize(&serde_json::json!(tags.get("ending"))).ok();
        let standard = tags.get("termination").unwrap_or_default().to_lowercase();
        record.result = Some(result);
        record.termination = match (exact, standard.as_str()) {
            _ if result == Outcome::Draw => Termination::Agreement,
            (Some(forfeit), _) if forfeit.is_forfeit() => forfeit,
            (_, "time forfeit") => Termination::Time,
            (_, "rules infraction") => Termination::IllegalMove,
            _ => Termination::Resignation,
        };
    }
    record
}
