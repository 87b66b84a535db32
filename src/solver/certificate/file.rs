//! A certificate's header, and the file that it goes in.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::files::{check_creatable, write_atomically, write_new};
use crate::rules::{GameId, Phase, Position, Side};

const MAGIC: &[u8; 8] = b"SOWERCT\n";
const VERSION: u32 = 1;
/// The header's bytes that are about the proof and not its position: the margin, the seeds of its
/// endgames, and the moves from which a board is remembered.
const PROOF_BYTES: [usize; 4] = [20, 21, 27, 28];
/// A board whose proof took this many moves is not proven again. To remember every board would
/// take several times the memory, and save little.
pub(super) const REMEMBERED_MOVES: u8 = 32;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CertificateError {
    #[error("there are certificates only for Kalah and Avalanche")]
    Game,
    #[error("there is no certificate while the pie rule is open")]
    Pie,
    #[error("there is no certificate for more than 255 seeds in play")]
    TooManySeeds,
    #[error("certificate '{}': {}", .0.display(), .1)]
    File(PathBuf, io::Error),
}

/// Where the certificate of one position will go.
pub(crate) struct CertificateFile {
    path: PathBuf,
    position: Position,
}

impl CertificateFile {
    /// Fails before the work if the position can have no certificate, or the file could not be
    /// written, or holds anything but a proof of the same position.
    pub(crate) fn reserve(path: &Path, position: &Position) -> Result<Self, CertificateError> {
        if !position.rules().definition().has_certificates {
            return Err(CertificateError::Game);
        } else if position.phase() == Phase::Pie {
            return Err(CertificateError::Pie);
        } else if position.seeds_in_play() > u8::MAX.into() {
            return Err(CertificateError::TooManySeeds);
        }
        let file = CertificateFile { path: path.into(), position: *position };
        let checked = if path.exists() { file.check_replaceable() } else { check_creatable(path) };
        checked.map(|()| file).map_err(|cause| CertificateError::File(path.into(), cause))
    }

    /// If something else has taken the name meanwhile, both are kept.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), CertificateError> {
        let written = match self.check_replaceable() {
            Ok(()) => write_atomically(&self.path, |file| file.write_all(bytes)),
            Err(_) => write_new(&self.path, bytes),
        };
        written.map_err(|cause| CertificateError::File(self.path.clone(), cause))
    }

    /// An earlier proof of the same position, an empty file or a pipe may be written over.
    fn check_replaceable(&self) -> io::Result<()> {
        let (own, mut found) = (header(&self.position, 0, 0), Vec::new());
        let kind = self.path.metadata()?;
        if kind.is_file() {
            File::open(&self.path)?.take(own.len() as u64).read_to_end(&mut found)?;
        }
        let differs = |at: usize| !PROOF_BYTES.contains(&at) && found.get(at) != own.get(at);
        Err(io::Error::other(match () {
            () if kind.is_dir() => "it is a folder",
            () if found.is_empty() || !(0..own.len()).any(differs) => return Ok(()),
            () if found.starts_with(MAGIC) => {
                "it holds the proof of another position, or of other rules: expected a new name"
            }
            () => "it exists, and is not a certificate",
        }))
    }
}

pub(super) fn header(position: &Position, margin: i32, endgame_seeds: u32) -> Vec<u8> {
    const FITS: &str = "a position has at most 1,000 seeds, and a certified one 255 in play";
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &GameId::of(position).to_bytes()].concat();
    let stores = Side::BOTH.map(|side| position.store(side) as i32);
    for number in [margin].into_iter().chain(stores) {
        bytes.extend(i16::try_from(number).expect(FITS).to_le_bytes());
    }
    let pits = Side::BOTH.iter().flat_map(|&side| position.row(side)).map(|&seeds| seeds.into());
    let fields = [(position.mover() == Side::North).into(), endgame_seeds, REMEMBERED_MOVES.into()];
    bytes.extend(fields.into_iter().chain(pits).map(|it: u32| u8::try_from(it).expect(FITS)));
    bytes
}
