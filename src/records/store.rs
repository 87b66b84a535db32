//! The file that a match appends to. A crash can damage only its last line.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::read::Records;
use super::record::Record;

/// A power cut can lose the games of this much time, and no more.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Store {
    file: File,
    length: u64,
    synced: Instant,
}

impl Store {
    pub(crate) const EXISTS: &str =
        "it exists: give --resume to go on with its match, or choose another --out";

    pub(crate) fn create(path: &Path) -> Result<Store> {
        match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => bail!(Store::EXISTS),
            opened => Store::locked(opened?),
        }
    }

    /// Shows `accept` each game so far. Only if it takes them all is a torn last line removed.
    pub(crate) fn resume(
        path: &Path,
        mut accept: impl FnMut(Record) -> Result<()>,
    ) -> Result<Store> {
        // Not in append mode, in which Windows refuses to cut a file short.
        let file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        let mut store = Store::locked(file)?;
        if store.length > 0 && matches!(store.byte_at(0)?, 0xfe | 0xff) {
            bail!("it was saved as UTF-16, expected UTF-8 to add games to");
        }
        store.file.rewind()?;
        let mut records = Records::new(&store.file);
        records.try_for_each(|record| accept(record?))?;
        ensure!(
            !records.has_json_document,
            "it is a JSON array or is pretty-printed, expected one game a line to add games to"
        );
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

    fn locked(file: File) -> Result<Store> {
        // Some network file systems have no locks, which is no reason to refuse them.
        let is_in_use = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_in_use, "another match is writing to it");
        let metadata = file.metadata()?;
        ensure!(metadata.is_file(), "it is not an ordinary file");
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
