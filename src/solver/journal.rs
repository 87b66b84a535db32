//! A file of the costly proofs, appended as they are made, so that a long solve survives a kill.
//!
//! A proof is about a board, not about the search that needed it, so one journal serves every
//! position of its game.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::error::SearchError;
use super::proof_table::{Key, Proof, ProofTable};
use super::table_guard::TableGuard;
use crate::platform::Instant;
use crate::rules::GameId;

const MAGIC: &[u8; 8] = b"SOWERJL\n";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 20;
const RECORD_BYTES: usize = 16;
/// Proofs of at least 2^14 nodes are kept: some hundreds a second, each worth some milliseconds.
const LEAST_WORK: u8 = 15;
/// A kill loses nothing that was written; a power cut loses at most this much.
const SYNC_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
#[error("journal '{}': {fault}", path.display())]
pub(crate) struct JournalError {
    path: PathBuf,
    fault: JournalFault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum JournalFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Sower journal")]
    NotAJournal,
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("it is for {found}, expected {expected}")]
    Rules { found: GameId, expected: GameId },
    #[error("another solve is writing it")]
    Busy,
    #[error("{0} has no journals, because a position's value depends on the play before it")]
    HasHistory(&'static str),
}

impl From<JournalError> for SearchError {
    fn from(error: JournalError) -> SearchError {
        SearchError::File(error.into())
    }
}

pub(crate) struct Journal {
    path: PathBuf,
    game_id: GameId,
    writer: Mutex<JournalWriter>,
    /// The proofs that it held when it was opened.
    pub restored: u64,
}

struct JournalWriter {
    file: File,
    synced: Instant,
    /// The first failure to write. Nothing is written after it.
    failure: Option<io::Error>,
}

impl Journal {
    /// Opens or starts a journal, and puts its proofs in the table.
    pub(crate) fn open(
        path: &Path,
        game_id: GameId,
        proofs: &ProofTable,
    ) -> Result<Journal, JournalError> {
        let open = || -> Result<_, JournalFault> {
            if game_id.definition().ends_on_repetition {
                return Err(JournalFault::HasHistory(game_id.definition().title));
            }
            if path.exists() {
                crate::files::open_regular(path)?;
            }
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(JournalFault::Busy);
            }
            let length = file.metadata()?.len();
            let mut restored = 0;
            if length == 0 {
                file.write_all(
                    &[&MAGIC[..], &VERSION.to_le_bytes(), &game_id.to_bytes()].concat(),
                )?;
            } else {
                let end;
                (restored, end) = replay(BufReader::new(&file), game_id, proofs)?;
                // A record that a kill tore is written over.
                file.seek(SeekFrom::Start(end))?;
            }
            let writer = Mutex::new(JournalWriter { file, synced: Instant::now(), failure: None });
            Ok(Journal { path: path.into(), game_id, writer, restored })
        };
        open().map_err(|fault| JournalError { path: path.into(), fault })
    }

    /// Roughly the nodes that the restored proofs took. About half of them lie inside others.
    #[cfg(feature = "cli")]
    pub(super) fn nodes_restored(&self) -> u64 {
        self.restored << (LEAST_WORK - 2)
    }

    /// Fails if the journal is for another game, or could not be written.
    pub(crate) fn check(&self, expected: GameId) -> Result<(), JournalError> {
        let fault = match &self.writer.lock().unwrap_or_else(PoisonError::into_inner).failure {
            Some(error) => JournalFault::Io(io::Error::other(error.to_string())),
            None if self.game_id != expected => {
                JournalFault::Rules { found: self.game_id, expected }
            }
            None => return Ok(()),
        };
        Err(JournalError { path: self.path.clone(), fault })
    }

    #[inline(always)]
    pub(super) fn note(&self, key: Key, proof: Proof, guard: TableGuard) {
        if proof.work >= LEAST_WORK && guard.is_sound() {
            self.append(key, proof);
        }
    }

    #[cold]
    fn append(&self, key: Key, proof: Proof) {
        let body = [&key.0.to_le_bytes()[..], &proof.to_bytes()].concat();
        let record = [&body[..], &checksum(self.game_id, &body)].concat();
        let writer = &mut *self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if writer.failure.is_none() {
            writer.failure = writer.file.write_all(&record).err();
        }
        if writer.failure.is_none() && writer.synced.elapsed() > SYNC_INTERVAL {
            writer.failure = writer.file.sync_data().err();
            writer.synced = Instant::now();
        }
    }
}

/// It covers the rules too, so that no record passes under another header.
fn checksum(game_id: GameId, body: &[u8]) -> [u8; 4] {
    crc32fast::hash(&[&game_id.to_bytes(), body].concat()).to_le_bytes()
}

/// Stores each sound record, and returns their number and where the next belongs. A damaged one is
/// only work to do again. Journals that were joined end to end are read as one.
fn replay(
    mut journal: impl Read,
    expected: GameId,
    proofs: &ProofTable,
) -> Result<(u64, u64), JournalFault> {
    let mut header = [0; HEADER_BYTES];
    if !read_whole(&mut journal, &mut header)? {
        return Err(JournalFault::NotAJournal);
    }
    check_header(&header, expected)?;
    let (mut record, mut restored, mut offset) = ([0; RECORD_BYTES], 0, HEADER_BYTES);
    let mut kept = 0;
    while read_whole(&mut journal, &mut record[kept..])? {
        let [key @ .., at_least, at_most, pit, work, _, _, _, _] = record;
        let key = Key(u64::from_le_bytes(key));
        if record[12..] == checksum(expected, &record[..12]) {
            if proofs.can_hold(key) {
                proofs.store(key, Proof::from_bytes([at_least, at_most, pit, work]));
                restored += 1;
            }
            (offset, kept) = (offset + RECORD_BYTES, 0);
        } else if record.starts_with(MAGIC) {
            header[..RECORD_BYTES].copy_from_slice(&record);
            if !read_whole(&mut journal, &mut header[RECORD_BYTES..])? {
                break;
            }
            check_header(&header, expected)?;
            (offset, kept) = (offset + HEADER_BYTES, 0);
        } else {
            // What follows a torn record may start at any byte.
            record.rotate_left(1);
            (offset, kept) = (offset + 1, RECORD_BYTES - 1);
        }
    }
    Ok((restored, offset as u64))
}

fn check_header(header: &[u8; HEADER_BYTES], expected: GameId) -> Result<(), JournalFault> {
    if !header.starts_with(MAGIC) {
        return Err(JournalFault::NotAJournal);
    }
    let version = u32::from_le_bytes(header.as_chunks().0[2]);
    if version != VERSION {
        return Err(JournalFault::Version(version));
    }
    match GameId::from_bytes(&header[12..]).ok_or(JournalFault::NotAJournal)? {
        found if found == expected => Ok(()),
        found => Err(JournalFault::Rules { found, expected }),
    }
}

/// Fills `buffer`, or says that the input ended first.
fn read_whole(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match input.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        other => other.map(|()| true),
    }
}
