//! Table files in use. They are mapped, so that many engines share one copy, and so another
//! program can change them at any moment.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::file::{
    EXTENSION, TableFault, TableFileError, TableHeader, at, layer_checksum, sound_layers,
};
use super::table::Table;
use crate::files::{Stamp, open_unshared};
use crate::platform::ReadOnlyPages;
use crate::rules::GameId;

/// A mapped file whose every checksum was right.
pub(crate) struct TableFile {
    path: PathBuf,
    header: TableHeader,
    table: Table,
    file: File,
    checksums: Vec<[u8; 4]>,
    /// The file's stamp, and the count of failed reads, when the checksums were last known to be
    /// right. `None` for good once it has changed.
    verified: Mutex<Option<(Stamp, usize)>>,
}

impl TableFile {
    pub(crate) fn open(path: &Path) -> Result<TableFile, TableFileError> {
        at(path, || {
            let file = open_unshared(path)?;
            let verified = Mutex::new(Some((Stamp::of(&file)?, ReadOnlyPages::faults())));
            let header = TableHeader::of_whole(&file)?;
            // SAFETY: a layer is only ever read as plain bytes, and nothing that is worked out
            // from them is used unless `is_intact` holds afterwards.
            let map = |offset, length| unsafe { ReadOnlyPages::of_file(&file, offset, length) };
            let (table, checksums) = sound_layers(&file, header, map)?;
            if table.layers() <= header.seeds {
                return Err(TableFault::Checksum(table.layers()));
            }
            Ok(TableFile { path: path.into(), header, table, file, checksums, verified })
        })
    }

    pub(crate) fn header(&self) -> TableHeader {
        self.header
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Whether all that has been read from it so far was right.
    pub(crate) fn is_intact(&self) -> bool {
        let mut verified = self.verified.lock().unwrap_or_else(PoisonError::into_inner);
        *verified = verified.and_then(|before| {
            let now = (Stamp::of(&self.file).ok()?, ReadOnlyPages::faults());
            // A file that was only renamed or deleted is as good as it was.
            let is_same = now == before || (now.0.written == before.0.written && self.adds_up());
            is_same.then_some(now)
        });
        verified.is_some()
    }

    fn adds_up(&self) -> bool {
        let checksum = |seeds| layer_checksum(self.header.game_id, self.table.layer(seeds));
        (0..self.table.layers()).map(checksum).eq(self.checksums.iter().copied())
    }

    /// Fails if it is for another game, or has changed.
    pub(crate) fn check(&self, expected: GameId) -> Result<(), TableFileError> {
        at(&self.path, || {
            self.header.check_game(expected)?;
            self.is_intact().then_some(()).ok_or(TableFault::Changed)
        })
    }
}

/// Opens one file, or every table in a folder.
pub(crate) fn open_all(path: &Path) -> Result<Vec<TableFile>, TableFileError> {
    if !path.is_dir() {
        return Ok(vec![TableFile::open(path)?]);
    }
    let paths = at(path, || {
        let mut paths =
            fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(EXTENSION))
        });
        paths.sort();
        if paths.is_empty() { Err(TableFault::NoTables) } else { Ok(paths) }
    })?;
    paths.iter().map(|path| TableFile::open(path)).collect()
}
