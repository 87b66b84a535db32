//! Lines to and from a server, over TCP or a WebSocket.

use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::Duration;

use crossbeam_channel::Receiver;
use socket2::{SockRef, TcpKeepalive};
use tokio_tungstenite::tungstenite;

use super::address::Address;
use super::error::{KgpError, NETWORK_TIMEOUT};
use super::websocket;
use crate::adapters::bridge::read_ahead;
use crate::files::{Line, LineError};

/// The protocol's own limit.
const LINE_LIMIT: usize = 16_384;
/// Notices a server that has gone, even with `--idle-timeout 0`.
const KEEPALIVE: Duration = Duration::from_secs(60);

pub(super) struct Link {
    pub lines: Receiver<Result<Line, LineError>>,
    writer: Box<dyn Write>,
    socket: TcpStream,
}

impl Link {
    pub fn open(address: &Address) -> Result<Link, KgpError> {
        let socket = connect(address)?;
        let Some(url) = &address.websocket else {
            let lines = read_ahead(socket.try_clone()?, LINE_LIMIT);
            return Ok(Link { lines, writer: Box::new(socket.try_clone()?), socket });
        };
        let (reader, writer) =
            websocket::open(socket.try_clone()?, url).map_err(handshake_error)?;
        Ok(Link { lines: read_ahead(reader, LINE_LIMIT), writer: Box::new(writer), socket })
    }

    pub fn send(&mut self, line: &str) -> io::Result<()> {
        self.writer.write_all(format!("{line}\r\n").as_bytes())
    }
}

impl Drop for Link {
    /// Wakes the reading thread, which then ends.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

fn connect(address: &Address) -> io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::AddrNotAvailable.into());
    for candidate in (address.host.as_str(), address.port).to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&candidate, NETWORK_TIMEOUT));
    }
    let socket = outcome?;
    socket.set_nodelay(true)?;
    socket.set_write_timeout(Some(NETWORK_TIMEOUT))?;
    SockRef::from(&socket).set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEPALIVE))?;
    Ok(socket)
}

/// Tells an outage, which may pass, from a wrong path or certificate, which will not.
fn handshake_error(error: tungstenite::Error) -> KgpError {
    use tungstenite::Error::{Http, Io, Protocol};
    use tungstenite::error::ProtocolError::HandshakeIncomplete;
    const FAILED: &str = "the WebSocket handshake failed";
    match error {
        Io(cause) if cause.kind() != ErrorKind::InvalidData => cause.into(),
        Io(cause) => KgpError::Fatal(format!("{FAILED}: {cause}")),
        Http(ref reply) if reply.status().is_server_error() => io::Error::other(error).into(),
        Protocol(HandshakeIncomplete) => KgpError::closed(),
        _ => KgpError::Fatal(format!("{FAILED}: {error}")),
    }
}
