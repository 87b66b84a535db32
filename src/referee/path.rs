pub(crate) use crate::protocol::{
    GameHistory as Path, PositionError as PathError, without_comment,
};
