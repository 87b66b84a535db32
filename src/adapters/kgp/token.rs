//! The secret by which a server knows an agent from one connection to the next.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::message::quoted;
use crate::files::{LineError, Lines};

const TOKEN_LIMIT: usize = 1024;
const FILE_LIMIT: u64 = 64 << 10;

/// It has neither `Debug` nor `Display`, so that it cannot be logged by accident.
pub(crate) struct AuthToken(String);

#[derive(Debug, thiserror::Error)]
pub(crate) enum TokenError {
    #[error(transparent)]
    Read(#[from] LineError),
    #[error("expected one line of 1 to {TOKEN_LIMIT} bytes, with no control characters")]
    Malformed,
}

impl AuthToken {
    pub(crate) fn new(text: &str) -> Result<AuthToken, TokenError> {
        let text = text.trim();
        let is_valid = (1..=TOKEN_LIMIT).contains(&text.len()) && !text.contains(char::is_control);
        is_valid.then(|| AuthToken(text.into())).ok_or(TokenError::Malformed)
    }

    /// One that nobody else has.
    pub(crate) fn random() -> AuthToken {
        AuthToken(format!("{:032x}", rand::random::<u128>()))
    }

    pub(crate) fn read(path: &Path) -> Result<AuthToken, TokenError> {
        let file = File::open(path).map_err(LineError::Io)?.take(FILE_LIMIT);
        let lines = Lines::new(file, 2 * TOKEN_LIMIT).map(|line| line.map(|line| line.text));
        AuthToken::new(&lines.collect::<Result<Vec<_>, _>>()?.join("\n"))
    }

    pub(super) fn command(&self) -> String {
        format!("set auth:token {}", quoted(&self.0))
    }

    /// Text from a server, which may be echoing the token, without it.
    pub(super) fn redact(&self, text: &str) -> String {
        let argument = quoted(&self.0);
        let escaped = &argument[1..argument.len() - 1];
        text.replace(escaped, "***").replace(&self.0, "***")
    }
}
