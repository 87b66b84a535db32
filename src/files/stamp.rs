//! Telling whether an open file has been written to.

use std::fs::File;
use std::time::SystemTime;

/// What the file system says of a file's contents. It is updated before they change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// Its length and when it was last written. A program can set that time back.
    pub written: (u64, Option<SystemTime>),
    /// When anything last happened to it, even a renaming. No program can set this.
    pub touched: (i64, i64),
}

impl Stamp {
    pub(crate) fn of(file: &File) -> std::io::Result<Stamp> {
        let metadata = file.metadata()?;
        #[cfg(unix)]
        let touched = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let touched = (0, 0);
        Ok(Stamp { written: (metadata.len(), metadata.modified().ok()), touched })
    }
}
