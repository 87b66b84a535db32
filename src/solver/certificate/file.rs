//! The file that a certificate goes in.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::format::{Certificate, FormatError, MAGIC, check_certifiable};
use crate::files::{check_creatable, write_atomically, write_new};
use crate::rules::Position;

/// More than any header has.
const START_BYTES: u64 = 128;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CertificateError {
    #[error(transparent)]
    Position(#[from] FormatError),
    #[error("certificate '{}': {}", .0.display(), .1)]
    File(PathBuf, io::Error),
}

/// Where the certificate of one position will go.
pub(crate) struct CertificateFile(PathBuf);

impl CertificateFile {
    /// Fails before the work if the position can have no certificate, or the file could not be
    /// written, or holds anything but a proof of the same position.
    pub(crate) fn reserve(path: &Path, position: &Position) -> Result<Self, CertificateError> {
        check_certifiable(position)?;
        let file = CertificateFile(path.into());
        let checked = match path.exists() {
            true => {
                file.bounds(&Certificate::new(position, position.possible_margins(), 0)).map(drop)
            }
            false => check_creatable(path),
        };
        checked.map(|()| file).map_err(|cause| CertificateError::File(path.into(), cause))
    }

    /// If the file proves something that this does not, or something else has taken the name
    /// meanwhile, both are kept.
    pub(crate) fn write(&self, certificate: &Certificate) -> Result<(), CertificateError> {
        let (bytes, [at_least, at_most]) = (certificate.to_bytes(), certificate.bounds());
        let written = match self.bounds(certificate) {
            Ok(Some([least, most])) if least > at_least || most < at_most => {
                write_new(&self.0, &bytes).map_err(|cause| {
                    io::Error::other(format!(
                        "it claims {least}..{most}, so the proof of {at_least}..{at_most} does not \
                         replace it: {cause}"
                    ))
                })
            }
            Ok(_) => write_atomically(&self.0, |file| file.write_all(&bytes)),
            Err(_) => write_new(&self.0, &bytes),
        };
        written.map_err(|cause| CertificateError::File(self.0.clone(), cause))
    }

    /// The bounds of an earlier proof of the same position, or `None` for an empty file or a pipe.
    fn bounds(&self, like: &Certificate) -> io::Result<Option<[i32; 2]>> {
        let (kind, mut start) = (self.0.metadata()?, Vec::new());
        if kind.is_file() {
            File::open(&self.0)?.take(START_BYTES).read_to_end(&mut start)?;
        }
        Err(io::Error::other(match like.bounds_in(&start) {
            _ if kind.is_dir() => "it is a folder",
            bounds if bounds.is_some() || start.is_empty() => return Ok(bounds),
            _ if start.starts_with(MAGIC) => {
                "it holds the proof of another position, or of other rules: expected a new name"
            }
            _ => "it exists, and is not a certificate",
        }))
    }
}
