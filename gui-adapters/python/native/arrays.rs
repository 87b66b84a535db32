//! Vectors as NumPy arrays.

use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// NumPy is an extra. Without it this raises an `ImportError`, where the `numpy` crate would panic.
pub fn array<T: Element>(py: Python<'_>, values: Vec<T>) -> PyResult<Bound<'_, PyArray1<T>>> {
    static IS_IMPORTED: PyOnceLock<()> = PyOnceLock::new();
    IS_IMPORTED.get_or_try_init(py, || py.import("numpy").map(drop))?;
    Ok(values.into_pyarray(py))
}
