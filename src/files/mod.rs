//! Text as people save it, and files that are replaced whole or not at all.

#[cfg(feature = "cli")]
mod atomic;
mod decoded;
mod lines;
mod regular;
mod stamp;

#[cfg(feature = "cli")]
pub(crate) use atomic::{
    check_creatable, is_same_file, rename_to_new, write_atomically, write_new,
};
pub(crate) use lines::{Line, LineError, Lines};
pub(crate) use regular::{open_regular, open_unshared};
pub(crate) use stamp::Stamp;
