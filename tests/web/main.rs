//! `sower serve`, driven as a page drives it.

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod explorer;
mod guests;
mod http;
mod lesson;
mod play;
mod records;
mod refusals;
mod site;
