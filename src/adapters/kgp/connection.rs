//! What every mode does on a connection: the greeting, `ping`, `goodbye` and malformed lines.

use std::fmt::Display;

use crossbeam_channel::RecvTimeoutError;

use super::address::Address;
use super::error::{KgpError, NETWORK_TIMEOUT};
use super::link::Link;
use super::message::{KgpCommand, KgpMessage, quoted};
use super::token::AuthToken;
use crate::adapters::bridge::EngineSetup;
use crate::files::{Line, LineError};

const MAJOR_VERSION: u64 = 1;
/// How many characters of a server's text a message shows.
const SHOWN: usize = 200;

type Arrival = Result<Line, LineError>;

/// Who connects, and to where.
pub(crate) struct KgpClient {
    pub address: Address,
    pub engine: EngineSetup,
    /// The engine's own name unless given.
    pub name: Option<String>,
    pub authors: Option<String>,
    pub token: Option<AuthToken>,
    /// How many times in a row to reconnect in vain.
    pub retries: u32,
    /// Is told of trouble that the client carries on from.
    pub warn: fn(&str),
}

pub(super) struct Connection<'a> {
    client: &'a KgpClient,
    /// Whatever is taken from its lines goes to [`interpret`](Connection::interpret).
    pub link: Link,
    /// The server's last line, if it was an `error`. A `goodbye` after it is a dismissal.
    last_error: Option<String>,
    /// Whether the server has got as far as asking for anything.
    pub had_request: bool,
}

impl<'a> Connection<'a> {
    /// Connects, waits to be greeted, and asks for a mode.
    pub fn open(client: &'a KgpClient, name: &str, mode: &str) -> Result<Self, KgpError> {
        let link = Link::open(&client.address)?;
        let mut connection = Connection { client, link, last_error: None, had_request: false };
        let greeting = match connection.line_within_timeout()? {
            Ok(line) => line.text,
            Err(LineError::Io(cause)) => return Err(cause.into()),
            Err(LineError::TooLong { start, .. } | LineError::NotText { start, .. }) => start,
        };
        if !greeting
            .parse()
            .is_ok_and(|it: KgpMessage| it.command == KgpCommand::Greeting(MAJOR_VERSION))
        {
            let (line, expected) =
                (connection.printable(&greeting), "the greeting of KGP version 1");
            return Err(KgpError::Fatal(format!(
                "the server's first line is '{line}', expected {expected}"
            )));
        }
        connection.send(format_args!("set info:name {}", quoted(name)))?;
        if let Some(authors) = &client.authors {
            connection.send(format_args!("set info:authors {}", quoted(authors)))?;
        }
        if let Some(token) = &client.token {
            connection.link.send(&token.command())?;
        }
        connection.send(format_args!("mode {mode}"))?;
        Ok(connection)
    }

    pub fn send(&mut self, line: impl Display) -> Result<(), KgpError> {
        log::debug!("to the server: {line}");
        Ok(self.link.send(&line.to_string())?)
    }

    /// Deals with a line, unless it is for the mode to deal with.
    pub fn interpret(&mut self, line: Arrival) -> Result<Option<KgpMessage>, KgpError> {
        let text = match line {
            Ok(line) => line.text,
            Err(LineError::Io(cause)) => return Err(cause.into()),
            Err(unreadable) => {
                self.warn(format_args!("the server's {unreadable}"));
                return Ok(None);
            }
        };
        log::debug!("from the server: {}", self.printable(&text));
        let mut message: KgpMessage = match text.parse() {
            Ok(message) => message,
            Err(cause) => {
                self.warn(format_args!("the server sent '{}': {cause}", self.printable(&text)));
                return Ok(None);
            }
        };
        let last_error = self.last_error.take();
        self.had_request |= matches!(
            message.command,
            KgpCommand::Ping | KgpCommand::State(_) | KgpCommand::Problem(..)
        );
        match &mut message.command {
            KgpCommand::Ping => self.send(format_args!("{}pong", message.id)).map(|()| None),
            KgpCommand::Goodbye => Err(last_error.map_or(KgpError::Goodbye, KgpError::dismissed)),
            KgpCommand::Error(cause) => {
                *cause = self.printable(cause);
                self.last_error = Some(cause.clone());
                Ok(Some(message))
            }
            _ => Ok(Some(message)),
        }
    }

    pub fn warn(&self, text: impl Display) {
        (self.client.warn)(&text.to_string());
    }

    pub fn line_within_timeout(&self) -> Result<Arrival, KgpError> {
        let seconds = NETWORK_TIMEOUT.as_secs();
        self.link.lines.recv_timeout(NETWORK_TIMEOUT).map_err(|cause| match cause {
            RecvTimeoutError::Timeout => {
                KgpError::Transient(format!("the server has said nothing for {seconds} s"))
            }
            RecvTimeoutError::Disconnected => KgpError::closed(),
        })
    }

    /// The server's text, fit for a terminal and without the token.
    fn printable(&self, text: &str) -> String {
        let text = self.client.token.as_ref().map_or(text.into(), |token| token.redact(text));
        text.replace(char::is_control, " ").chars().take(SHOWN).collect()
    }
}
