//! Opening a file that is sure to have an end.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

/// Refuses a folder, a pipe or a device before opening it, since opening a pipe can wait for ever.
pub(crate) fn open_regular(path: &Path) -> io::Result<File> {
    open(path, File::options().read(true))
}

/// The same, and where the system can, it keeps other programs from writing the file meanwhile.
pub(crate) fn open_unshared(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(windows)]
    {
        const FILE_SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ_AND_DELETE);
    }
    open(path, options.read(true))
}

fn open(path: &Path, options: &OpenOptions) -> io::Result<File> {
    if fs::metadata(path)?.is_file() {
        options.open(path)
    } else {
        let cause = "it is a folder, a pipe or a device, expected an ordinary file";
        Err(io::Error::new(io::ErrorKind::InvalidInput, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_ordinary_file_is_opened() {
        let folder = tempfile::tempdir().unwrap();
        let file = tempfile::NamedTempFile::new_in(&folder).unwrap();
        assert!(open_regular(file.path()).is_ok());
        assert_eq!(open_regular(folder.path()).unwrap_err().kind(), io::ErrorKind::InvalidInput);
    }
}
