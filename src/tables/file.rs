//! The format of a table file.
//!
//! A file is a header, then each layer with its checksum.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::pool::BuildError;
use super::table::Table;
use crate::files::open_regular;
use crate::platform::ReadOnlyPages;
use crate::rules::GameId;

/// What a table file in a folder is called.
pub(crate) const EXTENSION: &str = "sowtb";
const MAGIC: &[u8; 8] = b"SOWERTB\n";
pub(crate) const VERSION: u32 = 1;
pub(super) const HEADER_BYTES: usize = 28;
pub(super) const CHECKSUM_BYTES: u64 = size_of::<u32>() as u64;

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
    #[error("it has changed since it was opened")]
    Changed,
    #[error("{0}; the finished table is kept as '{1}'")]
    Unnamed(io::Error, String),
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
        (header.seeds <= game_id.most_table_seeds() && bytes.starts_with(&header.to_bytes()))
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

    /// Whether these may be the first bytes of a table, even of one that was cut off in its header.
    pub(super) fn may_begin(bytes: &[u8]) -> bool {
        bytes.iter().zip(MAGIC).all(|(found, expected)| found == expected)
    }

    pub(super) fn of(file: &File) -> Result<TableHeader, TableFault> {
        let mut bytes = Vec::new();
        file.take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        TableHeader::from_bytes(&bytes)
    }

    pub(super) fn of_whole(file: &File) -> Result<TableHeader, TableFault> {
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

/// Loads layers, each by its offset and length, up to the first that is missing or fails its
/// checksum. Gives their checksums too.
pub(super) fn sound_layers(
    mut file: &File,
    header: TableHeader,
    load: impl Fn(u64, usize) -> io::Result<ReadOnlyPages>,
) -> io::Result<(Table, Vec<[u8; 4]>)> {
    let mut checksums = Vec::new();
    let (mut table, mut offset) = (Table::empty(header.game_id), HEADER_BYTES as u64);
    let file_bytes = file.metadata()?.len();
    for seeds in 0..=header.seeds {
        let length = header.game_id.layer_bytes(seeds);
        if length.saturating_add(offset + CHECKSUM_BYTES) > file_bytes {
            break;
        }
        let layer = load(offset, usize::try_from(length).map_err(|_| io::ErrorKind::OutOfMemory)?)?;
        let mut checksum = [0; size_of::<u32>()];
        offset = file.seek(SeekFrom::Start(offset + length))? + CHECKSUM_BYTES;
        file.read_exact(&mut checksum)?;
        if checksum != layer_checksum(header.game_id, &layer) {
            break;
        }
        table.push(layer);
        checksums.push(checksum);
    }
    Ok((table, checksums))
}

/// It covers the rules too, so that no layer passes under another header.
pub(super) fn layer_checksum(game_id: GameId, layer: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&game_id.to_bytes());
    hasher.update(layer);
    hasher.finalize().to_le_bytes()
}
