//! Why a search or a solve fails, and why one halts.

use std::error::Error;

use crate::platform::OutOfMemory;
use crate::search::Aborted;
use crate::tables::file::TableFileError;

/// Why a setting, a search or a solve failed. The searcher stays usable, with its old settings.
///
/// ```
/// # use sower::engine::{Request, Searcher, SearchError};
/// # use sower::rules::{Position, Rules};
/// # let start = Position::start(Rules::default());
/// match Searcher::new().solve(Request::new(start).with_nodes(1000)) {
///     Err(SearchError::Unsolved { at_least, at_most }) => assert!(at_least < at_most),
///     other => panic!("{other:?}"),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The machine, or this process's share of it, has not so many bytes to give.
    #[error("{}", OutOfMemory(*.0))]
    OutOfMemory(u64),
    /// A file cannot be read or written, is damaged, or is for another game.
    #[error(transparent)]
    File(Box<dyn Error + Send + Sync>),
    /// A solve was stopped, or reached a limit, before it was done.
    #[error("the solve ended early: the margin is from {at_least} to {at_most}")]
    Unsolved {
        /// The side to move is proven to reach this final margin.
        at_least: i32,
        /// It is proven to do no better than this.
        at_most: i32,
    },
    /// A proof has a line that the stack cannot hold.
    #[error("the proof has lines too long to follow")]
    TooDeep,
    /// The system would not start a thread.
    #[error("cannot start a thread for the solver")]
    NoThread,
    /// Two things that were taken as proven cannot both be true.
    #[error(
        "proven bounds contradict each other, so no result can be trusted: a journal, a table or \
         this machine's memory holds a wrong value, or the solver has a fault"
    )]
    Contradiction,
    /// The game, which this names, can be solved only near its end, and the position is not.
    #[error(
        "{0} can be solved only in its endings, or where the game is about to end, because a \
         position's value depends on the play before it. A search gives an estimate"
    )]
    OutOfReach(&'static str),
}

impl From<OutOfMemory> for SearchError {
    fn from(OutOfMemory(bytes): OutOfMemory) -> SearchError {
        SearchError::OutOfMemory(bytes)
    }
}

impl From<TableFileError> for SearchError {
    fn from(error: TableFileError) -> SearchError {
        SearchError::File(error.into())
    }
}

impl SearchError {
    pub(crate) fn unsolved([at_least, at_most]: [i32; 2]) -> SearchError {
        SearchError::Unsolved { at_least, at_most }
    }
}

/// Why an exact search ended without its result.
#[derive(Debug)]
pub(super) enum Halt {
    /// What it had proven until then still holds.
    Aborted(Aborted),
    /// Boxed, so that the results of the inner loop stay small.
    Failed(Box<SearchError>),
}

impl Halt {
    /// Whether the question was too hard for a search that follows a game's history.
    pub(super) fn is_out_of_reach(&self) -> bool {
        matches!(self, Halt::Failed(error) if matches!(**error, SearchError::OutOfReach(_)))
    }

    /// The result, or `None` if the search was only aborted.
    pub(super) fn unless_failed<T>(result: Result<T, Halt>) -> Result<Option<T>, SearchError> {
        match result {
            Ok(found) => Ok(Some(found)),
            Err(Halt::Aborted(_)) => Ok(None),
            Err(Halt::Failed(error)) => Err(*error),
        }
    }
}

impl From<Aborted> for Halt {
    fn from(cause: Aborted) -> Halt {
        Halt::Aborted(cause)
    }
}

impl From<SearchError> for Halt {
    #[cold]
    fn from(error: SearchError) -> Halt {
        Halt::Failed(Box::new(error))
    }
}
