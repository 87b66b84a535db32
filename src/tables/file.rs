//! Tables kept in files and mapped, so that many engines share one copy.
//!
//! A file is a header, then each layer with its checksum. A build appends layers to `NAME.part`
//! and renames it when whole, so a killed build goes on from its last layer.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use memmap2::MmapOptions;

use super::rank::MAX_SEEDS;
use super::{Builder, Crew, Halt, Table};
use crate::files::open_regular;
use crate::rules::GameId;

/// What a table file in a folder is called.
pub(crate) const EXTENSION: &str = "sowtb";
const MAGIC: &[u8; 8] = b"SOWERTB\n";
pub(crate) const VERSION: u32 = 1;
const HEADER_BYTES: usize = 28;
const CHECKSUM_BYTES: u64 = 4;

/// A table file that cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("table '{}': {fault}", path.display())]
pub(crate) struct TableFileError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Build(#[from] Halt),
    #[error("it is not a Sower table")]
    NotATable,
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("its header has been altered")]
    Header,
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

fn at<T>(path: &Path, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, TableFileError> {
    work().map_err(|fault| TableFileError { path: path.into(), fault })
}

/// What a file says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub game_id: GameId,
    /// The most seeds in play.
    pub seeds: u32,
}

impl Header {
    /// Reads a file's header and checks its length, but none of its values.
    pub(crate) fn read(path: &Path) -> Result<Header, TableFileError> {
        at(path, || Header::of_whole(&open_regular(path)?))
    }

    pub(crate) fn file_bytes(self) -> u64 {
        let checksums = CHECKSUM_BYTES * u64::from(self.seeds + 1);
        self.game_id.table_bytes(self.seeds).saturating_add(HEADER_BYTES as u64 + checksums)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Header, Fault> {
        let fields = bytes.get(..HEADER_BYTES).and_then(|header| header.strip_prefix(MAGIC));
        let Some(&[version, first, second, seeds, _]) =
            fields.map(|fields| fields.as_chunks::<4>().0)
        else {
            return Err(Fault::NotATable);
        };
        if u32::from_le_bytes(version) != VERSION {
            return Err(Fault::Version(u32::from_le_bytes(version)));
        }
        let game_id = GameId::from_bytes([first, second].as_flattened()).ok_or(Fault::Header)?;
        let header = Header { game_id, seeds: u32::from_le_bytes(seeds) };
        (header.seeds <= MAX_SEEDS && bytes.starts_with(&header.to_bytes()))
            .then_some(header)
            .ok_or(Fault::Header)
    }

    fn to_bytes(self) -> Vec<u8> {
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

    fn of(file: &File) -> Result<Header, Fault> {
        let mut bytes = Vec::new();
        file.take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        Header::from_bytes(&bytes)
    }

    fn of_whole(file: &File) -> Result<Header, Fault> {
        let header = Header::of(file)?;
        let (found, expected) = (file.metadata()?.len(), header.file_bytes());
        (found == expected).then_some(header).ok_or(Fault::Length { found, expected })
    }

    fn check_game(self, expected: GameId) -> Result<(), Fault> {
        (self.game_id == expected)
            .then_some(())
            .ok_or(Fault::Rules { found: self.game_id, expected })
    }
}

/// A mapped file whose every checksum was right.
pub(crate) struct TableFile {
    path: PathBuf,
    header: Header,
    table: Table,
}

impl TableFile {
    pub(crate) fn open(path: &Path) -> Result<TableFile, TableFileError> {
        at(path, || {
            let file = open_regular(path)?;
            let header = Header::of_whole(&file)?;
            let table = sound_layers(&file, header)?;
            if table.layers() <= header.seeds {
                return Err(Fault::Checksum(table.layers()));
            }
            Ok(TableFile { path: path.into(), header, table })
        })
    }

    pub(crate) fn header(&self) -> Header {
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
        if paths.is_empty() { Err(Fault::NoTables) } else { Ok(paths) }
    })?;
    paths.iter().map(|path| TableFile::open(path)).collect()
}

/// Maps layers up to the first that is missing or fails its checksum.
fn sound_layers(mut file: &File, header: Header) -> io::Result<Table> {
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
        let layer = unsafe { MmapOptions::new().offset(offset).len(mapped).map(file)? };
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
fn layer_checksum(game_id: GameId, layer: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&game_id.to_bytes());
    hasher.update(layer);
    hasher.finalize().to_le_bytes()
}

/// Where the build of `path` keeps its finished layers.
pub(crate) fn part_path(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".part");
    name.into()
}

/// Builds a new file. `report` hears of each layer, and whether an earlier build had made it.
pub(crate) fn build(
    path: &Path,
    header: Header,
    crew: Crew,
    mut report: impl FnMut(u32, bool),
) -> Result<(), TableFileError> {
    at(path, || if path.exists() { Err(Fault::Exists) } else { Ok(()) })?;
    let part = part_path(path);
    at(&part, || {
        let mut file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&part)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(Fault::Busy);
        }
        if file.metadata()?.len() >= HEADER_BYTES as u64 {
            Header::of(&file)?.check_game(header.game_id)?;
        }
        file.rewind()?;
        file.write_all(&header.to_bytes())?;
        let mut builder = Builder::new(sound_layers(&file, header)?);
        let kept = builder.table().layers();
        let end = HEADER_BYTES as u64 + builder.table().bytes() + CHECKSUM_BYTES * u64::from(kept);
        file.seek(SeekFrom::Start(end))?;
        for seeds in 0..=header.seeds {
            if seeds >= kept {
                builder.grow(crew)?;
                let layer = &builder.table().layers[seeds as usize].bytes;
                file.write_all(layer)?;
                file.write_all(&layer_checksum(header.game_id, layer))?;
            }
            report(seeds, seeds < kept);
        }
        drop(builder);
        file.set_len(header.file_bytes())?;
        // Not synced: the checksums catch what a power cut loses, and a table can be made again.
        Ok(fs::rename(&part, path)?)
    })
}
