//! Results added up from records, and the forms that they are shown in.

mod grade_book;
mod html;
mod matches;
mod notes;
mod pairing;
mod ranking;
mod standings;
mod summary;
mod text;
mod totals;
mod words;

pub(crate) use html::Replays;
pub(crate) use standings::Standings;
