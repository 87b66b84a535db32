//! Asking an engine for one move.

use std::time::{Duration, Instant};

use crate::protocol::{ClientError, Engine, Info, ParseReplyError, Reply, position_command};
use crate::rules::{Game, IllegalMove, Move, ParseMoveError, Position, excerpt};

/// Why a `bestmove` cannot be played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadMove {
    #[error("answered 'bestmove none' in {0}, where the game is not over")]
    Missing(Box<Position>),
    #[error("answered 'bestmove none' after the error: {0}")]
    Refused(String),
    #[error("answered with no move: {0}")]
    Malformed(ParseMoveError),
    #[error("answered '{0}', as in Aualé's dialect: enter it as 'sower wrap auale COMMAND'")]
    AualeDialect(String),
    #[error("played {0} in {1}, but {2}")]
    Illegal(Move, Box<Position>, IllegalMove),
}

/// A `bestmove` that has been checked against the rules, and the time that it took.
pub(crate) struct TimedMove {
    pub played: Result<Move, BadMove>,
    pub time: Duration,
}

/// Whether the line is a `bestmove` with a letter or the null move of Aualé's dialect.
fn is_auale_move(line: &str) -> bool {
    let word = line.strip_prefix("bestmove ").and_then(|rest| rest.split_whitespace().next());
    matches!(word.map(str::as_bytes), Some([b'A'..=b'F' | b'a'..=b'f'] | b"0000"))
}

/// Sends the game and the `go` line, and waits for the engine's `bestmove`.
pub(crate) fn think(
    engine: &mut Engine,
    game: &Game,
    go: &str,
    timeout: Duration,
    mut on_info: impl FnMut(Info),
) -> Result<TimedMove, ClientError> {
    let (position, command) = (game.position(), position_command(game));
    let start = Instant::now();
    engine.send_all(&[&command, go])?;
    let mut refusal = None;
    while let Some(line) = engine.receive(start + timeout)? {
        let played = match line.reply {
            // It was written before the question, so it is no answer to it.
            _ if line.at < start => continue,
            _ if is_auale_move(&line.text) && !position.is_over() => {
                Err(BadMove::AualeDialect(excerpt(&line.text)))
            }
            Ok(Reply::Info(info)) => {
                on_info(info);
                continue;
            }
            Ok(Reply::BestMove { best: Some(best), .. }) => match position.check(best) {
                Ok(()) => Ok(best),
                Err(cause) => Err(BadMove::Illegal(best, Box::new(*position), cause)),
            },
            Ok(Reply::Error(cause)) => {
                refusal = Some(BadMove::Refused(cause.chars().take(400).collect()));
                continue;
            }
            Ok(Reply::BestMove { best: None, .. }) => {
                Err(refusal.unwrap_or(BadMove::Missing(Box::new(*position))))
            }
            Err(ParseReplyError::BadMove(cause)) => Err(BadMove::Malformed(cause)),
            _ => continue,
        };
        return Ok(TimedMove { played, time: line.at - start });
    }
    Err(ClientError::Silent { expected: "bestmove", waited: timeout })
}
