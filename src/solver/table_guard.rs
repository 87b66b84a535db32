//! Keeping a table file that changes in use from giving a false proof.
//!
//! A mapped file can be overwritten at any moment. So nothing leaves a search, as progress, as a
//! journal's record or as its result, until [`TableGuard::is_sound`] has found the file unchanged.
//! Otherwise `Solver::run` starts again without the file, on the same clock.

use std::sync::atomic::Ordering::Relaxed;

use crate::search::SearchControl;
use crate::tables::TableFile;

#[derive(Clone, Copy)]
pub(super) struct TableGuard<'a> {
    /// The file that the search reads, if any.
    pub file: Option<&'a TableFile>,
    pub control: &'a SearchControl<'a>,
}

impl TableGuard<'_> {
    /// Whether all that the search has read so far was right. If not, the search is abandoned.
    pub(super) fn is_sound(self) -> bool {
        let is_sound = self.file.is_none_or(TableFile::is_intact);
        self.control.abandoned.fetch_or(!is_sound, Relaxed);
        is_sound
    }
}
