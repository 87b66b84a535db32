//! The file that `--certificate` names.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use crate::engine::CERTIFICATE_MAGIC;
use crate::files::{check_creatable, write_atomically, write_new};

/// Fails before the work if the file could not be written, or would replace one of another kind.
pub(super) fn check_writable(path: &Path) -> anyhow::Result<()> {
    let check = || {
        if !path.exists() {
            return Ok(check_creatable(path)?);
        }
        ensure!(!path.is_dir(), "it is a folder");
        ensure!(is_replaceable(path)?, "it exists, and is not a certificate");
        Ok(())
    };
    check().with_context(|| format!("certificate '{}'", path.display()))
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = match is_replaceable(path) {
        Ok(true) => write_atomically(path, |file| file.write_all(bytes)),
        _ => write_new(path, bytes),
    };
    written.with_context(|| format!("certificate '{}'", path.display()))
}

/// An earlier certificate, an empty file, or a pipe.
fn is_replaceable(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    if path.metadata()?.is_file() {
        File::open(path)?.take(CERTIFICATE_MAGIC.len() as u64).read_to_end(&mut start)?;
    }
    Ok(start.is_empty() || start == CERTIFICATE_MAGIC)
}
