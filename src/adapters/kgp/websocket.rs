//! A WebSocket as a stream of text that one thread reads while another writes.
//!
//! Neither TLS nor the framing can be split in two, so both ends share a lock. The reader waits for
//! bytes outside it, and inside it reads only what has arrived.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

/// A message may hold several lines.
const MESSAGE_LIMIT: usize = 1 << 20;

/// A socket that says `WouldBlock` unless a [`Watcher`] has just seen bytes on it.
struct Gated {
    socket: TcpStream,
    is_readable: Arc<AtomicBool>,
}

impl Read for Gated {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_readable.swap(false, Relaxed) {
            self.socket.read(buffer)
        } else {
            Err(ErrorKind::WouldBlock.into())
        }
    }
}

impl Write for Gated {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}

struct Watcher {
    socket: TcpStream,
    is_readable: Arc<AtomicBool>,
}

impl Watcher {
    fn wait(&self) -> io::Result<()> {
        self.socket.peek(&mut [0])?;
        self.is_readable.store(true, Relaxed);
        Ok(())
    }
}

/// Sends each write as one text message.
#[derive(Clone)]
pub(super) struct Writer(Arc<Mutex<WebSocket<MaybeTlsStream<Gated>>>>);

/// Gives the messages one after another, each ended by a newline.
pub(super) struct Reader {
    shared: Writer,
    watcher: Watcher,
    unread: Cursor<Vec<u8>>,
}

/// Makes the handshake, through TLS if the URL is `wss://`.
pub(super) fn open(
    socket: &TcpStream,
    url: &Uri,
    deadline: Instant,
) -> Result<(Reader, Writer), Error> {
    let watcher = Watcher { socket: socket.try_clone()?, is_readable: Arc::default() };
    let gated = Gated { socket: socket.try_clone()?, is_readable: watcher.is_readable.clone() };
    let limit = Some(MESSAGE_LIMIT);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let mut step = tungstenite::client_tls_with_config(url, gated, Some(config), None);
    let websocket = loop {
        match step {
            Ok((websocket, _)) => break websocket,
            Err(HandshakeError::Failure(error)) => return Err(error),
            Err(HandshakeError::Interrupted(handshake)) => {
                let left = deadline.checked_duration_since(Instant::now());
                socket.set_read_timeout(Some(left.ok_or(io::Error::from(ErrorKind::TimedOut))?))?;
                watcher.wait().map_err(|error| match error.kind() {
                    ErrorKind::WouldBlock => ErrorKind::TimedOut.into(),
                    _ => error,
                })?;
                step = handshake.handshake();
            }
        }
    };
    socket.set_read_timeout(None)?;
    let writer = Writer(Arc::new(Mutex::new(websocket)));
    Ok((Reader { shared: writer.clone(), watcher, unread: Cursor::default() }, writer))
}

impl Writer {
    fn lock(&self) -> MutexGuard<'_, WebSocket<MaybeTlsStream<Gated>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Writer {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let message = Message::text(String::from_utf8_lossy(text).as_ref());
        self.lock().send(message).map_err(io::Error::other)?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            let message = self.shared.lock().read();
            match message {
                Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                    self.unread = Cursor::new([&message.into_data()[..], b"\n"].concat());
                }
                Ok(Message::Close(_)) | Err(Error::ConnectionClosed) => return Ok(0),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    self.watcher.wait()?;
                }
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        self.unread.read(buffer)
    }
}
