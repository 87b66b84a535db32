//! A WebSocket as a stream of text that one thread reads while another writes.

use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::runtime::{self, Runtime};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::http::Uri;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, client_async_tls_with_config};

use super::error::NETWORK_TIMEOUT;

/// A message may hold several lines.
const MESSAGE_LIMIT: usize = 1 << 20;

type WebSocket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Sends each write as one text message.
pub(super) struct MessageWriter {
    sink: SplitSink<WebSocket, Message>,
    runtime: Arc<Runtime>,
}

/// Gives the messages one after another, each ended by a newline.
pub(super) struct MessageReader {
    stream: SplitStream<WebSocket>,
    runtime: Arc<Runtime>,
    unread: Cursor<Vec<u8>>,
}

/// Makes the handshake, through TLS if the URL is `wss://`.
pub(super) fn open(
    socket: std::net::TcpStream,
    url: &Uri,
) -> Result<(MessageReader, MessageWriter), Error> {
    let runtime = Arc::new(runtime::Builder::new_current_thread().enable_all().build()?);
    socket.set_nonblocking(true)?;
    let limit = Some(MESSAGE_LIMIT);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let (websocket, _) = runtime.block_on(with_timeout(async {
        client_async_tls_with_config(url, TcpStream::from_std(socket)?, Some(config), None).await
    }))?;
    let (sink, stream) = websocket.split();
    let reader = MessageReader { stream, runtime: runtime.clone(), unread: Cursor::default() };
    Ok((reader, MessageWriter { sink, runtime }))
}

async fn with_timeout<T>(step: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    timeout(NETWORK_TIMEOUT, step).await.map_err(io::Error::from)?
}

impl Write for MessageWriter {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let message = Message::text(String::from_utf8_lossy(text).as_ref());
        self.runtime.block_on(with_timeout(self.sink.send(message))).map_err(io::Error::other)?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for MessageReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            match self.runtime.block_on(self.stream.next()).transpose().map_err(io::Error::other)? {
                Some(message @ (Message::Text(_) | Message::Binary(_))) => {
                    self.unread = Cursor::new([&message.into_data()[..], b"\n"].concat());
                }
                Some(Message::Close(_)) | None => return Ok(0),
                Some(_) => {}
            }
        }
        self.unread.read(buffer)
    }
}
