//! A mock KGP server on loopback, whose every line is the test's to write.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::thread;

use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::common::{PATIENCE, Process, SOWER};

pub const SCHEMES: [&str; 2] = ["tcp", "ws"];

pub struct Server {
    listener: TcpListener,
    scheme: &'static str,
}

pub enum Peer {
    Tcp(BufReader<TcpStream>),
    WebSocket(Box<WebSocket<TcpStream>>),
}

/// `sower bridge kgp`, untouched by the variables of whoever runs the tests.
pub fn bridge(args: &[&str]) -> Command {
    let mut command = Command::new(SOWER);
    command.args(["bridge", "kgp"]).args(args);
    command.env_remove("KGP_HOST").env_remove("KGP_PORT").env_remove("KGP_TOKEN");
    command
}

/// A bridge that has been greeted and has asked for its mode.
pub fn connected(scheme: &'static str, args: &[&str]) -> (Process, Peer) {
    let server = Server::new(scheme);
    let process = Process::spawn(bridge(args).args([&server.url(), "--retries", "0"]));
    let mut peer = server.accept();
    peer.greet();
    (process, peer)
}

impl Server {
    pub fn new(scheme: &'static str) -> Server {
        Server { listener: TcpListener::bind("127.0.0.1:0").unwrap(), scheme }
    }

    pub fn port(&self) -> u16 {
        self.listener.local_addr().unwrap().port()
    }

    pub fn url(&self) -> String {
        let path = if self.scheme == "tcp" { "" } else { "/socket" };
        format!("{}://127.0.0.1:{}{path}", self.scheme, self.port())
    }

    pub fn accept_socket(&self) -> TcpStream {
        let (listener, (sender, accepted)) =
            (self.listener.try_clone().unwrap(), crossbeam_channel::bounded(1));
        thread::spawn(move || sender.send(listener.accept().unwrap().0));
        let socket = accepted.recv_timeout(PATIENCE).expect("the bridge connects");
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_nodelay(true).unwrap();
        socket
    }

    pub fn accept(&self) -> Peer {
        match self.scheme {
            "tcp" => Peer::Tcp(BufReader::new(self.accept_socket())),
            _ => Peer::WebSocket(Box::new(tungstenite::accept(self.accept_socket()).unwrap())),
        }
    }
}

impl Peer {
    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        let line = [line.as_ref(), b"\r\n"].concat();
        match self {
            Peer::Tcp(socket) => socket.get_mut().write_all(&line).unwrap(),
            Peer::WebSocket(socket) => {
                let text = String::from_utf8(line.clone());
                socket.send(text.map_or(Message::binary(line), Message::text)).unwrap();
            }
        }
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        match self {
            Peer::Tcp(socket) => drop(socket.read_line(&mut line).unwrap()),
            Peer::WebSocket(socket) => match socket.read().unwrap() {
                Message::Text(text) => line.push_str(&text),
                other => panic!("expected text, got {other:?}"),
            },
        }
        line.strip_suffix("\r\n").expect("a whole line").into()
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(prefix)) {
            lines.push(self.line());
        }
        lines
    }

    /// Gives the client's introduction.
    pub fn greet(&mut self) -> Vec<String> {
        self.send("2 kgp 1 0 1");
        self.until("mode")
    }

    /// Waits for a state to be yielded, closes it, and gives the move that came last.
    pub fn decision(&mut self, id: u32) -> String {
        let lines = self.until(&format!("@{id} yield"));
        self.send(format!("@{id} stop"));
        let last = lines[lines.len() - 2].strip_prefix(&format!("@{id} move "));
        last.expect("the move is sent again with the yield").into()
    }

    /// Says goodbye, and gives the stderr of a bridge that then exits well.
    pub fn dismiss(mut self, mut process: Process) -> String {
        self.send("goodbye");
        let finished = process.wait();
        assert_eq!(finished.code, Some(0), "{finished:?}");
        finished.stderr
    }
}
