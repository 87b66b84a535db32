//! Results added up from records, and the forms that they are shown in.

mod pgn;
mod standings;
mod summary;
mod text;

pub(crate) use pgn::Pgn;
pub(crate) use standings::Standings;
pub(crate) use text::describe_rules;
