//! Building a table into a file.
//!
//! A build appends layers to `NAME.part` and renames it when whole, so a killed build goes on from
//! its last layer.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::file::{
    CHECKSUM_BYTES, HEADER_BYTES, TableFault, TableFileError, TableHeader, at, layer_checksum,
    sound_layers,
};
use super::pool::{BuildPool, table_pages};
use crate::files::{open_regular, rename_to_new};
use crate::platform::ReadOnlyPages;

/// Where the build of `path` keeps its finished layers.
pub(crate) fn part_path(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".part");
    name.into()
}

/// Builds a new file. `report` hears of each layer, and whether an earlier build had made it.
pub(crate) fn build(
    path: &Path,
    header: TableHeader,
    pool: &BuildPool,
    mut report: impl FnMut(u32, bool),
) -> Result<(), TableFileError> {
    at(path, || if path.symlink_metadata().is_ok() { Err(TableFault::Exists) } else { Ok(()) })?;
    let part = part_path(path);
    let _lock = at(&part, || {
        if part.exists() {
            open_regular(&part)?;
        }
        let mut file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&part)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(TableFault::Busy);
        }
        let mut start = Vec::new();
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut start)?;
        if start.len() == HEADER_BYTES || !TableHeader::may_begin(&start) {
            TableHeader::from_bytes(&start)?.check_game(header.game_id)?;
        }
        file.rewind()?;
        file.write_all(&header.to_bytes())?;
        let mut builder =
            Builder::resume(sound_layers(&file, header, |at, length| read(&file, at, length))?.0);
        let kept = builder.table().layers();
        let end = HEADER_BYTES as u64 + builder.table().bytes() + CHECKSUM_BYTES * u64::from(kept);
        file.seek(SeekFrom::Start(end))?;
        for seeds in 0..=header.seeds {
            if seeds >= kept {
                builder.grow(pool)?;
                let layer = builder.table().layer(seeds);
                file.write_all(layer)?;
                file.write_all(&layer_checksum(header.game_id, layer))?;
            }
            report(seeds, seeds < kept);
        }
        drop(builder);
        file.set_len(header.file_bytes())?;
        // Not synced: the checksums catch what a power cut loses, and a table can be made again.
        Ok(file)
    })?;
    let unnamed = |cause| TableFault::Unnamed(cause, part.display().to_string());
    at(path, || rename_to_new(&part, path).map_err(unnamed))
}

/// A copy and not a mapping, or a change to the file would spoil every layer built on it.
fn read(mut file: &File, offset: u64, length: usize) -> io::Result<ReadOnlyPages> {
    let mut pages = table_pages(length as u64).map_err(io::Error::other)?;
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut pages)?;
    Ok(pages.freeze())
}
