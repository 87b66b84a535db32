pub(crate) use crate::protocol::{GameHistory as Path, without_comment};
