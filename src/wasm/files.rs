//! The networks and books that the host fetches when a task first needs them.

use std::cell::RefCell;

use super::host::{Output, arguments, emit, text_argument};
use crate::eval::built_in::BuiltIn;
use crate::session::Task;

thread_local! {
    /// The books that the host has already tried to fetch for this call, with spaces between.
    static FORGONE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A file that the host has to fetch before the task runs.
pub(super) fn missing(task: &Task) -> Option<&'static str> {
    task.missing_network()
}

/// Takes a network's name and its file.
#[unsafe(no_mangle)]
extern "C" fn provide_network() {
    let [name, file] = arguments();
    if let Err(fault) = BuiltIn::provide(&String::from_utf8_lossy(&name), &file) {
        emit(Output::Error, &fault.to_string());
    }
}

/// Takes the names of the books that the next task is not to ask for.
#[unsafe(no_mangle)]
extern "C" fn do_without() {
    FORGONE.set(text_argument());
}
