//! Writing a file so that a crash, a full disk or another writer leaves what was there whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::TempPath;

/// Has `write` fill a temporary file beside `path`, and renames it once it is on the disk.
///
/// A link is followed, and an existing file keeps its permissions. A device or a pipe cannot be
/// replaced, so it is written in place.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fill(&File::create(&path)?, write);
    }
    // A plain `create_new` has the usual permissions, where a temporary file would be private.
    let temporary = tempfile::Builder::new()
        .prefix(".sower-")
        .suffix(".tmp")
        .make_in(folder_of(&path), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    fill(temporary.as_file(), write)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    Ok(())
}

/// Fails unless a new file can be made at `path`, so that long work is not done in vain.
pub(crate) fn check_creatable(path: &Path) -> io::Result<()> {
    drop(File::create_new(path)?);
    fs::remove_file(path)
}

/// Gives a finished file its name, unless something has taken that name. It then stays as it is.
pub(crate) fn rename_to_new(from: &Path, to: &Path) -> io::Result<()> {
    let mut finished = TempPath::try_from_path(from)?;
    finished.disable_cleanup(true);
    Ok(finished.persist_noclobber(to)?)
}

/// Writes `bytes` as a new file. If its name is taken, they are kept beside it under the name
/// that the error gives.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    const KEPT_CHARACTERS: usize = 40;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix: String = name.chars().take(KEPT_CHARACTERS).chain(['.']).collect();
    let mut temporary = tempfile::Builder::new()
        .prefix(&prefix)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    let (_, kept) = temporary.keep()?;
    rename_to_new(&kept, path).map_err(|cause| {
        io::Error::new(
            cause.kind(),
            format!("{cause}; the new file is kept as '{}'", kept.display()),
        )
    })
}

/// Whether two paths lead to one file, or will once it is made.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let unmade = |path: &Path| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    let place = |path: &Path| path.canonicalize().ok().or_else(|| unmade(path));
    place(one).is_some_and(|one| Some(one) == place(other))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn fill(
    file: &File,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    writer.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let failed = write_atomically(&path, |out| {
            out.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_and_permissions_are_ordinary() {
        let folder = tempfile::tempdir().unwrap();
        let [plain, target, link] = ["plain", "target", "link"].map(|n| folder.path().join(n));
        fs::write(&plain, "").unwrap();
        write_atomically(&target, |_| Ok(())).unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write_atomically(&link, |out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"new");
        let permissions = |path| fs::metadata(path).unwrap().permissions();
        assert_eq!(permissions(&target), permissions(&plain));
    }
}
