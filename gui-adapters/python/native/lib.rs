//! `sower._native`: the part of the Python package that is compiled. `_native.pyi` has its types.

#![forbid(unsafe_code)]

mod arrays;
mod batch;
mod errors;
mod interrupt;
mod rules;
mod scale;
mod searcher;
mod state;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::rules::{handshake, variants};
    #[pymodule_export]
    use super::scale::{openings, rate};
    #[pymodule_export]
    use super::searcher::Searcher;
    #[pymodule_export]
    use super::state::GameState;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SCALE: (u32, u32) = (*sower::scale::RANGE.start(), *sower::scale::RANGE.end());
    #[pymodule_export]
    const SCALE_NODES: u64 = sower::scale::NODES;
}
