//! The back end of the board's page: JSON requests in, JSON responses out. Searches go through the
//! text protocol, to engine processes under `sower serve` and to a session on the static site.

mod engines;
mod error;
mod exchange;
mod explorer;
pub(crate) mod limits;
pub(crate) mod records;
pub(crate) mod request;
mod response;

pub(crate) use engines::{Engines, Workload};
pub(crate) use error::RequestError;
pub(crate) use exchange::{EngineLink, Exchange};
pub(crate) use response::respond;
