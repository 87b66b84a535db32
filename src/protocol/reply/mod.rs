//! What an engine writes. A reply displays in the protocol's exact form and parses tolerantly.

mod info;
mod option;
mod parse;
mod parse_info;
mod types;

pub use info::{Info, Score};
pub use option::{OptionKind, OptionSpec};
pub use parse::ParseReplyError;
pub use types::{Dialect, Reply};
