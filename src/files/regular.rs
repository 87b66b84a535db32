//! Opening a file that is sure to have an end.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Refuses a folder, a pipe or a device before opening it, since opening a pipe can wait for ever.
pub(crate) fn open_regular(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() {
        File::open(path)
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
