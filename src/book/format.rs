//! A book's file, which is also how it lies in memory: a header, two sorted lists and a checksum.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::key::{self, boards};
use crate::files::open_regular;
use crate::rules::{GameId, Move, Position};
use crate::solver::SearchError;

const MAGIC: &[u8; 8] = b"SOWERBK\n";
const VERSION: u32 = 1;
pub(super) const HEADER_BYTES: usize = 40;
const CHECKSUM_BYTES: usize = size_of::<u32>();
pub(super) const MAX_BYTES: u64 = 1 << 30;
/// In place of the score of a pit that may not be sown.
pub(super) const NO_MOVE: u8 = u8::MAX;
/// Set beside a strategy's pit if the book also answers every reply to it.
pub(super) const CONTINUES: u8 = 0x80;

/// A book that cannot be read, written or used.
#[derive(Debug, thiserror::Error)]
#[error("book '{}': {fault}", path.display())]
pub(crate) struct BookError {
    pub(super) path: PathBuf,
    pub(super) fault: BookFault,
}

impl From<BookError> for SearchError {
    fn from(error: BookError) -> SearchError {
        SearchError::File(error.into())
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BookFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Sower book")]
    NotABook,
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("its header has been altered")]
    Header,
    #[error("it has {found} bytes, expected {expected}: it is truncated or has been added to")]
    Length { found: u64, expected: u64 },
    #[error("its checksum is wrong: it has been altered")]
    Checksum,
    #[error("its entries are out of order, or do not fit its board")]
    Entries,
    #[error("it is for {found}, expected {expected}")]
    Rules { found: GameId, expected: GameId },
}

/// What a book says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub game_id: GameId,
    /// At the start of the game that it was built from.
    pub seeds: u32,
    /// No position has fewer in play.
    pub fewest_seeds: u32,
    /// The margin that the strategy secures for South from that start. 0 if there is no strategy.
    pub promise: i32,
    /// The positions with every move's value.
    pub values: u32,
    /// The positions with one move of the strategy.
    pub strategy: u32,
}

impl Header {
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Header, BookFault> {
        let fields = bytes.get(..HEADER_BYTES).and_then(|header| header.strip_prefix(MAGIC));
        let Some(&[version, first, second, seeds, fewest_seeds, promise, values, strategy]) =
            fields.map(|fields| fields.as_chunks::<4>().0)
        else {
            return Err(BookFault::NotABook);
        };
        if u32::from_le_bytes(version) != VERSION {
            return Err(BookFault::Version(u32::from_le_bytes(version)));
        }
        let game_id =
            GameId::from_bytes([first, second].as_flattened()).ok_or(BookFault::Header)?;
        let [seeds, fewest_seeds, values, strategy] =
            [seeds, fewest_seeds, values, strategy].map(u32::from_le_bytes);
        let promise = i32::from_le_bytes(promise);
        let header = Header { game_id, seeds, fewest_seeds, promise, values, strategy };
        let is_possible = boards(game_id, seeds).is_some()
            && !game_id.definition().can_repeat()
            && promise.unsigned_abs() <= seeds
            && header.file_bytes() <= MAX_BYTES;
        is_possible.then_some(header).ok_or(BookFault::Header)
    }

    #[cfg(feature = "cli")]
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let [seeds, fewest_seeds, values, strategy] =
            [self.seeds, self.fewest_seeds, self.values, self.strategy].map(u32::to_le_bytes);
        let fields = [seeds, fewest_seeds, self.promise.to_le_bytes(), values, strategy];
        [&MAGIC[..], &VERSION.to_le_bytes(), &self.game_id.to_bytes(), fields.as_flattened()]
            .concat()
    }

    /// The fewest that hold the greatest key.
    pub(super) fn key_bytes(self) -> usize {
        let greatest = boards(self.game_id, self.seeds).map_or(0, |count| count - 1);
        greatest.max(1).ilog2() as usize / 8 + 1
    }

    /// Of each list: how many entries it has, and the bytes of one.
    fn lists(self) -> [(u32, usize); 2] {
        let key = self.key_bytes();
        [(self.values, key + self.game_id.width()), (self.strategy, key + 2)]
    }

    pub(crate) fn file_bytes(self) -> u64 {
        let lists = self.lists().map(|(entries, bytes)| u64::from(entries) * bytes as u64);
        (HEADER_BYTES + CHECKSUM_BYTES) as u64 + lists[0] + lists[1]
    }

    fn check_length(self, found: u64) -> Result<(), BookFault> {
        let expected = self.file_bytes();
        (found == expected).then_some(()).ok_or(BookFault::Length { found, expected })
    }

    /// Whether the position is of the game, with the number of seeds, that the book was built for.
    pub(super) fn is_for(self, position: &Position) -> bool {
        position.total_seeds() == self.seeds && GameId::of(position) == self.game_id
    }
}

/// Entries of one size in the order of their keys.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    bytes: &'a [u8],
    entry_bytes: usize,
    key_bytes: usize,
}

impl<'a> List<'a> {
    fn len(self) -> usize {
        self.bytes.len() / self.entry_bytes
    }

    fn entry(self, index: usize) -> (u64, &'a [u8]) {
        let entry = &self.bytes[index * self.entry_bytes..][..self.entry_bytes];
        let (key, rest) = entry.split_at(self.key_bytes);
        (key.iter().fold(0, |key, &byte| key << 8 | u64::from(byte)), rest)
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (u64, &'a [u8])> {
        (0..self.len()).map(move |index| self.entry(index))
    }

    fn find(self, wanted: u64) -> Option<&'a [u8]> {
        let mut range = 0..self.len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.entry(middle) {
                (key, found) if key == wanted => return Some(found),
                (key, _) if key < wanted => range.start = middle + 1,
                _ => range.end = middle,
            }
        }
        None
    }
}

pub(crate) struct Book {
    pub header: Header,
    bytes: Cow<'static, [u8]>,
}

impl Book {
    pub(crate) fn open(path: &Path) -> Result<Book, BookError> {
        let read = || {
            let (mut file, mut bytes) = (open_regular(path)?, Vec::new());
            file.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
            Header::from_bytes(&bytes)?.check_length(file.metadata()?.len())?;
            file.take(MAX_BYTES).read_to_end(&mut bytes)?;
            Book::from_bytes(bytes)
        };
        read().map_err(|fault| BookError { path: path.into(), fault })
    }

    pub(crate) fn from_bytes(bytes: Vec<u8>) -> Result<Book, BookFault> {
        let book = Book::unchecked(bytes.into())?;
        let (contents, checksum) = book.bytes.split_at(book.bytes.len() - CHECKSUM_BYTES);
        if crc32fast::hash(contents).to_le_bytes() != checksum {
            return Err(BookFault::Checksum);
        }
        let end = boards(book.header.game_id, book.header.seeds);
        let is_sorted =
            |list: List| list.entries().map(|(key, _)| key).chain(end).is_sorted_by(|a, b| a < b);
        let is_pit = |(_, entry): (_, &[u8])| {
            usize::from(entry[0] & !CONTINUES) < book.header.game_id.width()
        };
        let is_sound =
            book.lists().into_iter().all(is_sorted) && book.lists()[1].entries().all(is_pit);
        is_sound.then_some(book).ok_or(BookFault::Entries)
    }

    /// For bytes that a test has checked, so that no search waits for that.
    pub(super) fn unchecked(bytes: Cow<'static, [u8]>) -> Result<Book, BookFault> {
        let header = Header::from_bytes(&bytes)?;
        header.check_length(bytes.len() as u64).map(|()| Book { header, bytes })
    }

    /// The values, and the strategy.
    pub(super) fn lists(&self) -> [List<'_>; 2] {
        let (mut rest, key_bytes) = (&self.bytes[HEADER_BYTES..], self.header.key_bytes());
        self.header.lists().map(|(entries, entry_bytes)| {
            let bytes;
            (bytes, rest) = rest.split_at(entries as usize * entry_bytes);
            List { bytes, entry_bytes, key_bytes }
        })
    }

    /// The start of the game that it was built from.
    pub(crate) fn start(&self) -> Position {
        let Header { game_id, seeds, .. } = self.header;
        let rules = game_id.rules().with_seeds(seeds / (2 * game_id.width() as u32));
        Position::start(rules.unwrap_or(game_id.rules()))
    }

    /// Fails, naming `path`, unless the book is for this game.
    pub(crate) fn check_game(&self, path: &Path, expected: GameId) -> Result<(), BookError> {
        let fault = BookFault::Rules { found: self.header.game_id, expected };
        (self.header.game_id == expected)
            .then_some(())
            .ok_or(BookError { path: path.into(), fault })
    }

    /// The least and the most that a legal move gives the mover in the end.
    pub(super) fn bounds(&self, position: &Position, choice: Move) -> Option<[i32; 2]> {
        let is_this_game = GameId::of(position) == self.header.game_id;
        let (key, pit) = (key::key(position).filter(|_| is_this_game)?, choice.pit()?.index());
        let [values, strategy] = self.lists();
        let [at_least, at_most] = match (values.find(key), strategy.find(key)) {
            (Some(scores), _) => [key::margin(position, scores[pit]); 2],
            (_, Some(&[chosen, score])) if usize::from(chosen & !CONTINUES) == pit => {
                [key::margin(position, score), position.possible_margins()[1]]
            }
            _ => return None,
        };
        (at_least <= position.possible_margins()[1]).then_some([at_least, at_most])
    }
}
