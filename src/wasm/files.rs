//! The networks and books that the host fetches when a task first needs them.

use std::cell::RefCell;

use super::host::{Output, arguments, emit, text_argument};
use crate::book;
use crate::eval::built_in::BuiltIn;
use crate::session::Task;

thread_local! {
    /// The optional files that the host has already tried to fetch for this call, with spaces between.
    static FORGONE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Asks the host for a file that the task lacks, if there is one. The host then calls again.
pub(super) fn ask_for_missing(task: &Task, with_optional: bool) -> bool {
    let is_untried = |name: &&str| FORGONE.with_borrow(|names| !names.contains(name));
    let optional = task.missing_optional().into_iter().flatten().filter(|_| with_optional);
    let needed = task.missing_network().map(|name| (Output::Need, name));
    let wanted = optional.filter(is_untried).map(|name| (Output::Want, name));
    needed.into_iter().chain(wanted).next().map(|(kind, name)| emit(kind, name)).is_some()
}

/// Takes the name of a network or a book, and its file.
#[unsafe(no_mangle)]
extern "C" fn provide() {
    let [name, file] = arguments();
    let name = String::from_utf8_lossy(&name);
    let outcome = match name.ends_with(".nn") {
        true => BuiltIn::provide(&name, &file).map_err(|fault| fault.to_string()),
        false => book::provide(&name, file).map_err(|fault| fault.to_string()),
    };
    if let Err(fault) = outcome {
        emit(Output::Error, &fault);
    }
}

/// Takes the names of the optional files that the next task is not to ask for.
#[unsafe(no_mangle)]
extern "C" fn do_without() {
    FORGONE.set(text_argument());
}
