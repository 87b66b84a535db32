//! Addresses, the greeting, the token, nonsense and reconnection.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::Process;
use crate::server::{SCHEMES, Server, bridge, connected};

fn failure(mut process: Process) -> String {
    let finished = process.wait();
    assert_eq!(finished.code, Some(1), "{finished:?}");
    finished.stderr
}

#[test]
fn there_is_no_default_host() {
    let stderr = failure(Process::spawn(&mut bridge(&[])));
    assert_eq!(stderr, "error: no server: give a URL, or set KGP_HOST\n");
}

#[test]
fn a_container_needs_only_the_variables() {
    let server = Server::new("tcp");
    let mut command = bridge(&["--name", "a \"b\"\nmode c", "--authors", "us"]);
    command.env("KGP_HOST", "127.0.0.1").env("KGP_PORT", server.port().to_string());
    let process = Process::spawn(command.env("KGP_TOKEN", "secret"));
    let mut peer = server.accept();
    let introduction = [
        r#"set info:name "a \"b\" mode c""#,
        r#"set info:authors "us""#,
        r#"set auth:token "secret""#,
        "mode freeplay",
    ];
    assert_eq!(peer.greet(), introduction);
    assert_eq!(peer.dismiss(process), "");
}

#[test]
fn the_token_is_read_as_windows_saves_it_and_never_logged() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let saved = "\u{feff}Hush\"Hush\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(&file, Vec::from_iter(saved)).unwrap();
    for scheme in SCHEMES {
        let server = Server::new(scheme);
        let mut command = bridge(&[&server.url(), "--token-file", file.path().to_str().unwrap()]);
        let child = command.env("RUST_LOG", "trace").stderr(Stdio::piped()).spawn().unwrap();
        let mut peer = server.accept();
        assert_eq!(peer.greet()[1], r#"set auth:token "Hush\"Hush""#);
        peer.send(r#"error "Hush\"Hush is weak""#);
        peer.send("Hush\"Hush\nok\ngoodbye");
        let log = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert!(log.contains("reports: *** is weak") && log.contains("mode freeplay"), "{log}");
        assert!(!log.contains("Hush") && !log.contains("48757368"), "{log}");
    }
}

#[test]
fn a_token_file_holds_one_line() {
    let (server, file) = (Server::new("tcp"), tempfile::NamedTempFile::new().unwrap());
    for text in ["", "Hush\nHush", &"Hush".repeat(100_000)] {
        std::fs::write(&file, text).unwrap();
        let mut command = bridge(&[&server.url(), "--token-file", file.path().to_str().unwrap()]);
        let stderr = failure(Process::spawn(&mut command));
        assert!(stderr.contains("expected") && !stderr.contains("Hush"), "{stderr}");
    }
}

#[test]
fn nonsense_is_reported_and_play_goes_on() {
    for scheme in SCHEMES {
        let (process, mut peer) = connected(scheme, &["--movetime", "1"]);
        peer.send("4 state <2,0,0,1>");
        peer.send(b"\xff\xfe\x00");
        peer.send("9".repeat(100_000));
        peer.send("\x1b[2J <");
        peer.send("6 novelty 1 \"two\"");
        peer.send("8 state <2,1,1,0,0,1,1>");
        assert_eq!(peer.line(), "@8 error \"the game is over\"");
        peer.send("10 state <2,0,0,0,1,1,1>");
        assert_eq!(peer.decision(10), "2");
        let stderr = peer.dismiss(process);
        let causes = ["expected a board", "not text", "too long", "[2J <", "game is over"];
        assert_eq!(stderr.lines().count(), causes.len(), "{stderr}");
        assert!(stderr.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{stderr}");
        assert!(!stderr.contains('\x1b'));
    }
}

#[test]
fn another_protocol_is_not_tried_again() {
    for greeting in ["SSH-2.0", "kgp 2 0 0"] {
        let server = Server::new("tcp");
        let process = Process::spawn(&mut bridge(&[&server.url()]));
        let mut peer = server.accept();
        peer.send(greeting);
        let stderr = failure(process);
        assert!(stderr.starts_with("error:") && stderr.contains(greeting), "{stderr}");
    }
}

#[test]
fn a_wrong_websocket_path_is_not_tried_again() {
    let server = Server::new("ws");
    let process = Process::spawn(&mut bridge(&[&server.url()]));
    let mut socket = server.accept_socket();
    BufReader::new(&socket).lines().find(|line| line.as_ref().unwrap().is_empty());
    socket.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n").unwrap();
    let stderr = failure(process);
    assert!(stderr.starts_with("error:") && stderr.contains("404"), "{stderr}");
}

#[test]
fn it_reconnects_even_in_the_middle_of_a_search() {
    for scheme in SCHEMES {
        let server = Server::new(scheme);
        let args = [&server.url(), "--retries", "1", "--movetime", "3600000"];
        let process = Process::spawn(&mut bridge(&args));
        // A connection that was of use earns a new retry.
        for _ in 0..2 {
            let mut peer = server.accept();
            peer.greet();
            peer.send(format!("4 state <8,0,0{}>", ",8".repeat(16)));
            peer.until("@4 move");
        }
        let mut peer = server.accept();
        peer.greet();
        peer.send("4 state <2,0,0,1,1,0,1>");
        assert!(["1", "2"].contains(&peer.decision(4).as_str()));
        assert_eq!(peer.dismiss(process).matches("trying again").count(), 2);
    }
}

#[test]
fn it_gives_up_with_the_last_cause() {
    let server = Server::new("tcp");
    let process = Process::spawn(&mut bridge(&[&server.url(), "--retries", "1"]));
    for _ in 0..2 {
        let mut peer = server.accept();
        peer.greet();
        peer.send("error \"Unsupported activity\"\r\ngoodbye");
    }
    let stderr = failure(process);
    assert!(stderr.ends_with("gave up after reporting: Unsupported activity\n"), "{stderr}");
}

#[test]
fn it_joins_again_when_the_server_has_forgotten_it() {
    let server = Server::new("ws");
    let process = Process::spawn(&mut bridge(&[&server.url(), "--idle-timeout", "1"]));
    let mut peer = server.accept();
    let introduction = peer.greet();
    assert_eq!(peer.line(), "goodbye");
    let mut peer = server.accept();
    assert_eq!(peer.greet(), introduction, "it is the same agent");
    peer.send("goodbye");
    assert!(process.finish().stderr.contains("may have dropped this agent"));
}

#[test]
fn users_with_no_name_and_no_token_are_different_agents() {
    let token = |args: &[&str]| {
        let server = Server::new("tcp");
        let _process = Process::spawn(bridge(args).arg(server.url()));
        server.accept().greet().into_iter().find(|line| line.starts_with("set auth:token"))
    };
    assert_ne!(token(&[]).unwrap(), token(&[]).unwrap());
    assert_eq!(token(&["--name", "mine"]), None, "a name that was chosen is still an identity");
}
