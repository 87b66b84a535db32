//! Building a table into a file.
//!
//! A build appends layers to `NAME.part` and renames it when whole, so a killed build goes on from
//! its last layer. A smaller build copies the layers that it needs, and leaves the rest in place.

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

/// Builds a new file. `report` is told of each layer, and whether an earlier build had made it.
pub(crate) fn build(
    path: &Path,
    header: TableHeader,
    pool: &BuildPool,
    mut report: impl FnMut(u32, bool),
) -> Result<(), TableFileError> {
    at(path, || if path.symlink_metadata().is_ok() { Err(TableFault::Exists) } else { Ok(()) })?;
    let part = part_path(path);
    let (mut file, has_more) = at(&part, || {
        let (mut file, begun) = open_part(&part, header)?;
        // The further layers of a larger build are its owner's to keep.
        let has_more = begun.is_some_and(|begun| begun.seeds > header.seeds)
            && file.metadata()?.len() > header.file_bytes();
        if !has_more {
            file.rewind()?;
            file.write_all(&header.to_bytes())?;
        }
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
        // Not synced: the checksums catch what a power cut loses, and a table can be made again.
        Ok((file, has_more))
    })?;
    at(path, || {
        let finished = if has_more {
            copy_layers(&mut file, header, &part)?
        } else {
            file.set_len(header.file_bytes())?;
            part
        };
        rename_to_new(&finished, path)
            .map_err(|cause| TableFault::Unnamed(cause, finished.display().to_string()))
    })
}

/// The locked file, and the header of the build that began it, if any did.
fn open_part(part: &Path, wanted: TableHeader) -> Result<(File, Option<TableHeader>), TableFault> {
    if part.exists() {
        open_regular(part)?;
    }
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(part)?;
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        return Err(TableFault::Busy);
    }
    let mut start = Vec::new();
    (&file).take(HEADER_BYTES as u64).read_to_end(&mut start)?;
    if start.len() < HEADER_BYTES && TableHeader::may_begin(&start) {
        return Ok((file, None));
    }
    let begun = TableHeader::from_bytes(&start)?;
    begun.check_game(wanted.game_id)?;
    Ok((file, Some(begun)))
}

/// Makes a whole table of the first layers of `source`, in a new file beside it.
fn copy_layers(source: &mut File, header: TableHeader, beside: &Path) -> io::Result<PathBuf> {
    let folder = std::path::absolute(beside)?.with_file_name("");
    let mut copy = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    copy.write_all(&header.to_bytes())?;
    let layers = header.file_bytes() - source.seek(SeekFrom::Start(HEADER_BYTES as u64))?;
    io::copy(&mut source.take(layers), copy.as_file_mut())?;
    Ok(copy.keep()?.1)
}

/// A copy and not a mapping, or a change to the file would spoil every layer built on it.
fn read(mut file: &File, offset: u64, length: usize) -> io::Result<ReadOnlyPages> {
    let mut pages = table_pages(length as u64).map_err(io::Error::other)?;
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut pages)?;
    Ok(pages.freeze())
}
