//! The library's errors as the package's exceptions.

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::{PyErr, import_exception};
use sower::engine::SearchError;

import_exception!(sower._errors, EngineError);
import_exception!(sower._errors, IllegalMoveError);
import_exception!(sower._errors, InvalidPositionError);
import_exception!(sower._errors, RefusedError);
import_exception!(sower._errors, UnsolvedError);

pub fn bad_value(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn bad_position(cause: impl ToString) -> PyErr {
    InvalidPositionError::new_err(cause.to_string())
}

pub fn bad_move(cause: impl ToString) -> PyErr {
    IllegalMoveError::new_err(cause.to_string())
}

pub fn failed_search(error: SearchError) -> PyErr {
    let cause = error.to_string();
    match error {
        SearchError::Unsolved { at_least, at_most } => UnsolvedError::new_err((at_least, at_most)),
        SearchError::OutOfMemory(_) => PyMemoryError::new_err(cause),
        SearchError::OutOfReach(_) | SearchError::File(_) => RefusedError::new_err(cause),
        _ => EngineError::new_err(cause),
    }
}
