//! The books that come with Sower.

use std::sync::OnceLock;

use super::format::{Book, HEADER_BYTES, Header};
use crate::rules::Position;

pub(super) struct BuiltIn {
    /// Its file in `books/`.
    pub name: &'static str,
    /// The whole file, or only its header where the rest is fetched when it is first needed.
    pub bytes: &'static [u8],
    book: OnceLock<Book>,
}

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        [$({
            const FILE: &[u8] = include_bytes!(concat!("books/", $name));
            const HEADER: [u8; HEADER_BYTES] = *FILE.first_chunk().unwrap();
            const BYTES: &[u8] = if cfg!(js_worker) { &HEADER } else { FILE };
            BuiltIn { name: $name, bytes: BYTES, book: OnceLock::new() }
        }),*]
    };
}

pub(super) static BUILT_IN: [BuiltIn; 5] = built_in![
    "kalah-6-4.sowbk",
    "kalah-6-4-empty-capture.sowbk",
    "kalah-6-6.sowbk",
    "avalanche-6-4.sowbk",
    "mangala.sowbk",
];

impl BuiltIn {
    /// The one for the position's game and its number of seeds.
    pub(super) fn of(position: &Position) -> Option<(&'static BuiltIn, Header)> {
        let mut headers =
            BUILT_IN.iter().filter_map(|it| Some((it, Header::from_bytes(it.bytes).ok()?)));
        headers.find(|(_, header)| header.is_for(position))
    }

    /// `None` until it has been fetched.
    pub(super) fn book(&self) -> Option<&Book> {
        // A test reads every one of them.
        let read = || Book::unchecked(self.bytes.into()).expect(self.name);
        if cfg!(js_worker) { self.book.get() } else { Some(self.book.get_or_init(read)) }
    }
}

/// Takes the file that was fetched for this name.
#[cfg(js_worker)]
pub(crate) fn provide(name: &str, bytes: Vec<u8>) -> Result<(), super::format::BookFault> {
    let wanted = BUILT_IN.iter().find(|it| it.name == name && bytes.starts_with(it.bytes));
    let book = Book::from_bytes(bytes)?;
    wanted.ok_or(super::format::BookFault::Header)?.book.get_or_init(|| book);
    Ok(())
}
