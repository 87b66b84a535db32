//! The networks and books that the host fetches when a task first needs them.

use std::cell::RefCell;
use std::fmt::Display;

use super::host::{Output, arguments, emit, text_argument};
use crate::book;
use crate::eval::built_in::BuiltIn;
use crate::session::Task;

thread_local! {
    /// The books that the host has already tried to fetch for this call, with spaces between.
    static FORGONE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A file that the host has to fetch before the task runs.
pub(super) fn missing(task: &Task) -> Option<&'static str> {
    let is_untried = |name: &&str| FORGONE.with_borrow(|names| !names.contains(name));
    task.missing_network().or_else(|| task.missing_book().filter(is_untried))
}

/// Takes a network's name and its file.
#[unsafe(no_mangle)]
extern "C" fn provide_network() {
    take_file(|name, file| BuiltIn::provide(name, &file));
}

/// Takes a book's name and its file.
#[unsafe(no_mangle)]
extern "C" fn provide_book() {
    take_file(book::provide);
}

fn take_file<Fault: Display>(provide: impl FnOnce(&str, Vec<u8>) -> Result<(), Fault>) {
    let [name, file] = arguments();
    if let Err(fault) = provide(&String::from_utf8_lossy(&name), file) {
        emit(Output::Error, &fault.to_string());
    }
}

/// Takes the names of the books that the next task is not to ask for.
#[unsafe(no_mangle)]
extern "C" fn do_without() {
    FORGONE.set(text_argument());
}
