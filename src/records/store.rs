//! The file that a match appends to, which is whole but for its last line at every moment.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::read::{ReadError, Records};
use super::record::Record;

/// A power cut can lose the games of this much time, and no more.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

/// Why a record file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("it exists: give --resume to go on with its match, or choose another --out")]
    Exists,
    #[error("another match is writing to it")]
    InUse,
    #[error("it is not an ordinary file")]
    NotAFile,
    #[error("it was saved as UTF-16, expected UTF-8 to add games to")]
    Utf16,
    #[error("it is a JSON array or is pretty-printed, expected one game a line to add games to")]
    NotJsonLines,
    #[error("its match had other settings, and resuming needs the same: check the {0}")]
    OtherSettings(&'static str),
    #[error(
        "'{0}' has played with another command, options or limits: put those back, or enter the \
         new version under a new name"
    )]
    OtherEntry(String),
    #[error("its game {0} is not part of a match")]
    NoMatch(u32),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) struct Store {
    file: File,
    length: u64,
    synced: Instant,
}

impl Store {
    pub(crate) fn create(path: &Path) -> Result<Store, StoreError> {
        match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(StoreError::Exists),
            opened => Store::locked(opened?),
        }
    }

    /// Shows `accept` each game so far. Only if it takes them all is a torn last line removed.
    pub(crate) fn resume(
        path: &Path,
        mut accept: impl FnMut(Record) -> Result<(), StoreError>,
    ) -> Result<Store, StoreError> {
        // Not in append mode, in which Windows refuses to cut a file short.
        let file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        let mut store = Store::locked(file)?;
        if store.length > 0 && matches!(store.byte_at(0)?, 0xfe | 0xff) {
            return Err(StoreError::Utf16);
        }
        store.file.rewind()?;
        let mut records = Records::new(&store.file);
        records.try_for_each(|record| accept(record?))?;
        if records.has_json_document() {
            return Err(StoreError::NotJsonLines);
        }
        let torn = records.torn_line().is_some();
        drop(records);
        if torn {
            let end = store.end_of_last(store.length, |byte| !byte.is_ascii_whitespace())?;
            store.length = store.end_of_last(end, |byte| matches!(byte, b'\n' | b'\r'))?;
            store.file.set_len(store.length)?;
        } else if store.length > 0 && store.byte_at(store.length - 1)? != b'\n' {
            store.write("\n")?;
        }
        Ok(store)
    }

    fn locked(file: File) -> Result<Store, StoreError> {
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(StoreError::InUse);
        }
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(StoreError::NotAFile);
        }
        Ok(Store { file, length: metadata.len(), synced: Instant::now() })
    }

    fn byte_at(&mut self, offset: u64) -> io::Result<u8> {
        let mut byte = [0];
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(&mut byte)?;
        Ok(byte[0])
    }

    /// The offset after the last wanted byte before `end`, or 0.
    fn end_of_last(&mut self, mut end: u64, wanted: impl Fn(u8) -> bool) -> io::Result<u64> {
        while end > 0 && !wanted(self.byte_at(end - 1)?) {
            end -= 1;
        }
        Ok(end)
    }

    pub(crate) fn append(&mut self, record: &Record) -> io::Result<()> {
        self.write(&record.to_line())?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(())
    }

    pub(crate) fn sync(&mut self) -> io::Result<()> {
        self.file.sync_data()?;
        self.synced = Instant::now();
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.length))?;
        // A full disk takes part of a line.
        self.file
            .write_all(text.as_bytes())
            .inspect_err(|_| drop(self.file.set_len(self.length)))?;
        self.length += text.len() as u64;
        Ok(())
    }
}
