//! The exports of the JavaScript package's WebAssembly modules: the engine, or with `--cfg js_rules`
//! the rules alone.
//!
//! There is one thread. A search is suspended at its yield points, and the other exports are called
//! meanwhile, so nothing here stays borrowed while a task runs.

#[cfg(not(js_rules))]
mod files;
mod host;
#[cfg(not(js_rules))]
mod lines;
#[cfg(not(js_rules))]
mod page;
#[cfg(js_rules)]
mod rules;
