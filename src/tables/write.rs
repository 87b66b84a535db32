//! Building a table into a file.
//!
//! A build appends layers to `NAME.part` and renames it when whole, so a killed build goes on from
//! its last layer.

use std::fs::{self, OpenOptions};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::file::{
    CHECKSUM_BYTES, HEADER_BYTES, TableFault, TableFileError, TableHeader, at, layer_checksum,
    sound_layers,
};
use super::pool::BuildPool;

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
    at(path, || if path.exists() { Err(TableFault::Exists) } else { Ok(()) })?;
    let part = part_path(path);
    at(&part, || {
        let mut file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&part)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(TableFault::Busy);
        }
        if file.metadata()?.len() >= HEADER_BYTES as u64 {
            TableHeader::of(&file)?.check_game(header.game_id)?;
        }
        file.rewind()?;
        file.write_all(&header.to_bytes())?;
        let mut builder = Builder::resume(sound_layers(&file, header)?);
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
        Ok(fs::rename(&part, path)?)
    })
}
