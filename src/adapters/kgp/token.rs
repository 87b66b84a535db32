//! The secret by which a server knows an agent from one connection to the next.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

use super::message::quoted;
use crate::files::Lines;

const TOKEN_LIMIT: usize = 1024;
const FILE_LIMIT: u64 = 64 << 10;

/// It has neither `Debug` nor `Display`, so that it cannot be logged by accident.
pub(crate) struct AuthToken(String);

impl AuthToken {
    pub(crate) fn new(text: &str) -> Result<AuthToken> {
        let text = text.trim();
        ensure!(
            (1..=TOKEN_LIMIT).contains(&text.len()) && !text.contains(char::is_control),
            "expected one line of 1 to {TOKEN_LIMIT} bytes, with no control characters"
        );
        Ok(AuthToken(text.into()))
    }

    /// One that nobody else has.
    pub(crate) fn random() -> AuthToken {
        AuthToken(format!("{:032x}", rand::random::<u128>()))
    }

    pub(crate) fn read(path: &Path) -> Result<AuthToken> {
        let file = File::open(path)?.take(FILE_LIMIT);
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
