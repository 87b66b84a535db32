//! The exports of the JavaScript package's WebAssembly module.
//!
//! There is one thread. A search is suspended at its yield points, and the other exports are called
//! meanwhile, so nothing here stays borrowed while a task runs.

mod host;
mod lines;
mod page;
