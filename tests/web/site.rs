//! A running server, and tabs that talk to it.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::common::{PATIENCE, Process};

pub struct Site {
    pub process: Process,
    /// `127.0.0.1:PORT`
    pub address: String,
}

pub struct Page {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Site {
    pub fn start(flags: &[&str]) -> Site {
        let mut process = Process::start(&[&["serve", "--port", "0", "--no-open"], flags].concat());
        let address = process.line().strip_prefix("http://").unwrap().to_owned();
        Site { process, address }
    }

    pub fn get(&self, path: &str) -> Page {
        self.request(&format!("GET {path}"), &[&format!("Host: {}", self.address)], b"")
    }

    pub fn post_records(&self, file: &[u8]) -> Page {
        let length = format!("Content-Length: {}", file.len());
        self.request("POST /records", &[&format!("Host: {}", self.address), &length], file)
    }

    pub fn request(&self, line: &str, headers: &[&str], body: &[u8]) -> Page {
        let mut stream = self.connect();
        let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
        write!(stream, "{line} HTTP/1.0\r\n{headers}\r\n").unwrap();
        stream.write_all(body).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Page { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn tab(&self) -> Tab {
        let url = format!("ws://{}/socket", self.address);
        Tab { socket: tungstenite::client(url, self.connect()).unwrap().0, last_id: 0 }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }
}

pub struct Tab {
    pub socket: WebSocket<TcpStream>,
    last_id: u32,
}

impl Tab {
    /// Returns the question's id.
    pub fn send(&mut self, mut question: Value) -> u32 {
        self.last_id += 1;
        question["id"] = self.last_id.into();
        self.socket.send(question.to_string().into()).unwrap();
        self.last_id
    }

    pub fn receive(&mut self) -> Value {
        loop {
            if let tungstenite::Message::Text(text) = self.socket.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    pub fn ask(&mut self, question: Value) -> Value {
        let mut reply = self.exchange(question);
        assert_eq!(reply["error"], Value::Null);
        reply["answer"].take()
    }

    /// The cause that the question is refused with.
    pub fn refusal(&mut self, question: Value) -> String {
        let reply = self.exchange(question);
        reply["error"].as_str().unwrap_or_else(|| panic!("not refused: {reply}")).into()
    }

    fn exchange(&mut self, question: Value) -> Value {
        let id = self.send(question);
        let reply = self.receive();
        assert_eq!(reply["id"], id, "{reply}");
        reply
    }
}

pub fn game(variant: &str, moves: &[&str]) -> Value {
    json!({"rules": {"variant": variant}, "moves": moves})
}

pub fn position(variant: &str, fen: &str) -> Value {
    json!({"rules": {"variant": variant}, "fen": fen})
}

pub fn think(game: Value, player: &str, level: &str) -> Value {
    json!({"ask": "think", "game": game, "player": player, "level": level})
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected '{part}' in: {text}");
}
