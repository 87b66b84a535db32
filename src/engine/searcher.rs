//! The public calls, each handed on to the playing search or the solver.

use std::path::Path;

use super::solution::Solution;
use super::solve_lines::SolveLines;
use crate::book::{BookError, Books};
use crate::rules::{Game, Position};
use crate::search::{PvLine, Reporter, Request, SearchResult, play_handicapped};
use crate::solver::{Budget, Goal, MoveValues, NoBook, SearchError, Solver, Value};

/// The engine: its hash tables and endgame tables, which carry over from one search to the next.
/// It plays any game, and takes no memory until it is used.
///
/// ```
/// # use sower::engine::{Request, Searcher};
/// # use sower::rules::{Position, Rules};
/// # let start = Position::start(Rules::default());
/// let mut searcher = Searcher::new();
/// let result = searcher.search(Request::new(start).with_depth(10))?;
/// assert_eq!(result.best_move(), Some("3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Searcher {
    solver: Solver,
    books: Books,
}

impl std::fmt::Debug for Searcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

impl Searcher {
    /// A searcher with 64 MiB of hash, which may build 2 GiB of endgame tables for a solve. Both
    /// are less where the machine or the container is small.
    pub fn new() -> Searcher {
        Searcher::default()
    }

    /// Finds the best move. It gives one however soon it is stopped. At full strength its lines are
    /// proven where a book has them, or a proof fits the time.
    pub fn search(&mut self, request: impl Into<Request>) -> Result<SearchResult, SearchError> {
        self.search_with_progress(request, |_| ())
    }

    /// [`search`](Searcher::search), showing `progress` each line as it is found, on this thread.
    pub fn search_with_progress(
        &mut self,
        request: impl Into<Request>,
        mut progress: impl FnMut(&PvLine),
    ) -> Result<SearchResult, SearchError> {
        let request = request.into();
        match request.rating {
            // A proof has no depth, so under a depth limit it is only tried along the way.
            _ if request.limits.solve && request.limits.depth.is_none() => {
                Ok(self.solve_in_lines(&request, &mut progress)?.1)
            }
            Some(rating) if !request.limits.solve && !request.position().is_over() => {
                let mut reporter = Reporter::new(&request, &mut progress);
                play_handicapped(&request, rating, &mut reporter)?;
                Ok(reporter.result)
            }
            _ if request.limits.solve => self.solver.play(&request, &NoBook, &mut progress),
            _ => self.solver.play(&request, &self.books, &mut progress),
        }
    }

    /// Proves the exact value, or fails with [`SearchError::Unsolved`]: it never gives an estimate.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// let position = Position::from_fen("0,0,0,0,1,3/0,0,1,0,0,0 14 29 s", Rules::default())?;
    /// assert!(Searcher::new().solve(position)?.margin < 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&mut self, request: impl Into<Request>) -> Result<Solution, SearchError> {
        self.solve_with_progress(request, |_| ())
    }

    /// [`solve`](Searcher::solve), showing `progress` a first estimate, then each bound as it is proven.
    pub fn solve_with_progress(
        &mut self,
        request: impl Into<Request>,
        mut progress: impl FnMut(&PvLine),
    ) -> Result<Solution, SearchError> {
        let request = request.into();
        let lines = match request.limits.depth {
            Some(_) => self.solver.play(&request, &NoBook, &mut progress)?,
            None => match self.solve_in_lines(&request, &mut progress)? {
                (Value::Bounds(bounds), _) => return Err(SearchError::unsolved(bounds)),
                (_, lines) => lines,
            },
        };
        let position = request.position();
        Solution::new(position, lines).ok_or(SearchError::unsolved(position.possible_margins()))
    }

    /// Proves the value of every move in many positions, the cheapest first, on all the budget's
    /// threads. A position gets `None` if the budget did not reach it, or if a setup is due.
    /// What a book has is not proven again.
    ///
    /// ```
    /// # use sower::engine::{Budget, Searcher};
    /// # use sower::rules::{Game, Rules};
    /// let games = [Game::read("3,3,3,3/3,3,3,3", Rules::default())?];
    /// let values = Searcher::new().solve_many(&games, &Budget::default())?;
    /// assert_eq!(values[0].as_ref().map(|moves| (moves.len(), moves[0].1)), Some((4, 6)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_many(
        &mut self,
        games: &[Game],
        budget: &Budget,
    ) -> Result<Vec<Option<MoveValues>>, SearchError> {
        self.solver.solve_many(games, &self.books, budget)
    }

    /// Sets the size of the hash tables in MiB, and empties them.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), SearchError> {
        self.solver.set_hash(mib)
    }

    /// Sets the MiB that a solve may spend on endgame tables, as far as the machine has them.
    pub fn set_table_memory(&mut self, mib: usize) {
        self.solver.set_table_memory(mib);
    }

    /// Uses a file from `sower tables build`, or a folder of them, or with `None` no file. A table
    /// serves only its own game, and is no longer used once its file changes.
    pub fn set_table_path(&mut self, path: Option<&Path>) -> Result<(), SearchError> {
        self.solver.set_table_path(path)
    }

    /// Lets searches at full strength read the opening books, as they do at first. [`solve`](Searcher::solve) never does.
    pub fn set_own_book(&mut self, on: bool) {
        self.books.is_on = on;
    }

    /// Reads a file from `sower book build`, which comes before the built-in books, or with `None`
    /// drops it. A book serves only its own game.
    pub fn set_book_file(&mut self, path: Option<&Path>) -> Result<(), SearchError> {
        Ok(self.books.open(path)?)
    }

    /// Forgets earlier searches, so that the next goes as on a new searcher.
    pub fn clear(&mut self) {
        self.solver.clear();
    }

    /// Why the table file that was named is of no use for this position. A search does without it.
    pub(crate) fn table_mismatch(&self, position: &Position) -> Option<SearchError> {
        self.solver.check_table(position).err()
    }

    /// Why the book file is of no use for this position. A search does without it.
    pub(crate) fn book_mismatch(&self, position: &Position) -> Option<BookError> {
        self.books.mismatch(position)
    }

    /// A built-in book that this search would read, and that has yet to be fetched.
    #[cfg(js_worker)]
    pub(crate) fn missing_book(&self, request: &Request) -> Option<&'static str> {
        let reads_books = request.rating.is_none() && !request.limits.solve;
        self.books.missing(request.position()).filter(|_| reads_books)
    }

    fn solve_in_lines(
        &mut self,
        request: &Request,
        progress: &mut dyn FnMut(&PvLine),
    ) -> Result<(Value, SearchResult), SearchError> {
        let mut lines = SolveLines::new(Reporter::new(request, progress), request.position());
        let solved = self.solver.solve(request, Goal::Margin, &mut |now| lines.update(now))?;
        Ok((solved.value, lines.finish(&solved)))
    }
}
