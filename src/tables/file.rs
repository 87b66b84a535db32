//! Tables kept in files and mapped, so that many engines share one copy.
//!
//! A file is a header, then each layer with its checksum.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::pool::BuildError;
use super::rank::MAX_SEEDS;
use super::table::Table;
use crate::files::open_regular;
use crate::platform::ReadOnlyPages;
use crate::rules::GameId;

/// What a table file in a folder is called.
pub(crate) const EXTENSION: &str = "sowtb";
const MAGIC: &[u8; 8] = b"SOWERTB\n";
pub(crate) const VERSION: u32 = 1;
pub(super) const HEADER_BYTES: usize = 28;
pub(super) const CHECKSUM_BYTES: u64 = 4;

/// A table file that cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("table '{}': {fault}", path.display())]
pub(crate) struct TableFileError {
    path: PathBuf,
    fault: TableFault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TableFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("it is not a Sower table")]
    NotATable,
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("its header has been altered")]
    TableHeader,
    #[error("it has {found} bytes, expected {expected}: it is truncated or has been added to")]
    Length { found: u64, expected: u64 },
    #[error("the checksum of its {0}-seed layer is wrong: it has been altered")]
    Checksum(u32),
    #[error("it is for {found}, expected {expected}")]
    Rules { found: GameId, expected: GameId },
    #[error("the folder holds no file named *.{EXTENSION}")]
    NoTables,
    #[error("it exists already")]
    Exists,
    #[error("another build is writing it")]
    Busy,
}

pub(super) fn at<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, TableFault>,
) -> Result<T, TableFileError> {
    work().map_err(|fault| TableFileError { path: path.into(), fault })
}

/// What a file says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableHeader {
    pub game_id: GameId,
    /// The most seeds in play.
    pub seeds: u32,
}

impl TableHeader {
    /// Reads a file's header and checks its length, but none of its values.
    pub(crate) fn read(path: &Path) -> Result<TableHeader, TableFileError> {
        at(path, || TableHeader::of_whole(&open_regular(path)?))
    }

    pub(crate) fn file_bytes(self) -> u64 {
        let checksums = CHECKSUM_BYTES * u64::from(self.seeds + 1);
        self.game_id.table_bytes(self.seeds).saturating_add(HEADER_BYTES as u64 + checksums)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<TableHeader, TableFault> {
        let fields = bytes.get(..HEADER_BYTES).and_then(|header| header.strip_prefix(MAGIC));
        let Some(&[version, first, second, seeds, _]) =
            fields.map(|fields| fields.as_chunks::<4>().0)
        else {
            return Err(TableFault::NotATable);
        };
        if u32::from_le_bytes(version) != VERSION {
            return Err(TableFault::Version(u32::from_le_bytes(version)));
        }
        let game_id =
            GameId::from_bytes([first, second].as_flattened()).ok_or(TableFault::TableHeader)?;
        let header = TableHeader { game_id, seeds: u32::from_le_bytes(seeds) };
        (header.seeds <= MAX_SEEDS && bytes.starts_with(&header.to_bytes()))
            .then_some(header)
            .ok_or(TableFault::TableHeader)
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let mut bytes = [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &self.game_id.to_bytes(),
            &self.seeds.to_le_bytes(),
        ]
        .concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(super) fn of(file: &File) -> Result<TableHeader, TableFault> {
        let mut bytes = Vec::new();
        file.take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        TableHeader::from_bytes(&bytes)
    }

    fn of_whole(file: &File) -> Result<TableHeader, TableFault> {
        let header = TableHeader::of(file)?;
        let (found, expected) = (file.metadata()?.len(), header.file_bytes());
        (found == expected).then_some(header).ok_or(TableFault::Length { found, expected })
    }

    pub(super) fn check_game(self, expected: GameId) -> Result<(), TableFault> {
        (self.game_id == expected)
            .then_some(())
            .ok_or(TableFault::Rules { found: self.game_id, expected })
    }
}

/// A mapped file whose every checksum was right.
pub(crate) struct TableFile {
    path: PathBuf,
    header: TableHeader,
    table: Table,
}

impl TableFile {
    pub(crate) fn open(path: &Path) -> Result<TableFile, TableFileError> {
        at(path, || {
            let file = open_regular(path)?;
            let header = TableHeader::of_whole(&file)?;
            let table = sound_layers(&file, header)?;
            if table.layers() <= header.seeds {
                return Err(TableFault::Checksum(table.layers()));
            }
            Ok(TableFile { path: path.into(), header, table })
        })
    }

    pub(crate) fn header(&self) -> TableHeader {
        self.header
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn check_game(&self, expected: GameId) -> Result<(), TableFileError> {
        at(&self.path, || self.header.check_game(expected))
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

/// Maps layers up to the first that is missing or fails its checksum.
pub(super) fn sound_layers(mut file: &File, header: TableHeader) -> io::Result<Table> {
    let (mut table, mut offset) = (Table::empty(header.game_id), HEADER_BYTES as u64);
    let file_bytes = file.metadata()?.len();
    for seeds in 0..=header.seeds {
        let length = header.game_id.layer_bytes(seeds);
        if length.saturating_add(offset + CHECKSUM_BYTES) > file_bytes {
            break;
        }
        let mapped = usize::try_from(length).map_err(|_| io::ErrorKind::OutOfMemory)?;
        // SAFETY: nothing of ours writes to a finished layer. That no other program does while
        // the table is in use is the documented condition of sharing one copy.
        let layer = unsafe { ReadOnlyPages::of_file(file, offset, mapped)? };
        let mut checksum = [0; CHECKSUM_BYTES as usize];
        offset = file.seek(SeekFrom::Start(offset + length))? + CHECKSUM_BYTES;
        file.read_exact(&mut checksum)?;
        if checksum != layer_checksum(header.game_id, &layer) {
            break;
        }
        table.push(layer);
    }
    Ok(table)
}

/// It covers the rules too, so that no layer passes under another header.
pub(super) fn layer_checksum(game_id: GameId, layer: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&game_id.to_bytes());
    hasher.update(layer);
    hasher.finalize().to_le_bytes()
}
