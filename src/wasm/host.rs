//! Passing text and files between the module and its host.

use std::cell::RefCell;
use std::fmt::Display;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn output(kind: Output, start: *const u8, length: usize);
}

/// What a text for the host is. `gui-adapters/javascript/src/instance.js` has the same list.
#[repr(u32)]
pub(super) enum Output {
    /// A line of the protocol.
    Line,
    /// A task, by its number, waits to be run.
    Task,
    /// The session is over.
    Exit,
    /// The export did nothing, because the network of this name has yet to be fetched.
    Need,
    /// The same for a file that it can do without.
    Want,
    /// What the export gives.
    Result,
    /// Why it failed.
    Error,
}

pub(super) fn emit(kind: Output, text: &str) {
    output(kind, text.as_ptr(), text.len());
}

pub(super) fn emit_result(outcome: Result<String, impl Display>) {
    match outcome {
        Ok(json) => emit(Output::Result, &json),
        Err(error) => emit(Output::Error, &error.to_string()),
    }
}

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for the next export's next argument. Null if there is not the memory.
#[unsafe(no_mangle)]
extern "C" fn argument(length: usize) -> *mut u8 {
    let mut bytes = Vec::new();
    if bytes.try_reserve_exact(length).is_err() {
        ARGUMENTS.take();
        return std::ptr::null_mut();
    }
    bytes.resize(length, 0);
    let start = bytes.as_mut_ptr();
    ARGUMENTS.with_borrow_mut(|arguments| arguments.push(bytes));
    start
}

pub(super) fn arguments<const N: usize>() -> [Vec<u8>; N] {
    ARGUMENTS.take().try_into().expect("the host passes each export its arguments")
}

pub(super) fn text_arguments<const N: usize>() -> [String; N] {
    arguments().map(|bytes| String::from_utf8_lossy(&bytes).into())
}

pub(super) fn text_argument() -> String {
    let [text] = text_arguments();
    text
}

/// Allocates memory for the host, which is never freed.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u64 {
    vec![0; length / size_of::<u64>()].leak().as_mut_ptr()
}
