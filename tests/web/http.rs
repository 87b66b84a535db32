//! Starting the server, its files, and whom it answers.

use std::fs;
use std::path::Path;

use tungstenite::client::IntoClientRequest;

use crate::common::run;
use crate::site::{Site, assert_has};

#[test]
fn every_file_of_the_page_is_served_and_nothing_else() {
    let site = Site::start(&[]);
    assert!(site.address.starts_with("127.0.0.1:"));
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("gui-adapters/web/page");
    for (folder, kind) in [("js", "text/javascript"), ("css", "text/css"), ("images", "image/svg")]
    {
        let mut paths = vec![format!("/{folder}")];
        while let Some(path) = paths.pop() {
            let file = root.join(&path[1..]);
            if let Ok(entries) = fs::read_dir(&file) {
                paths.extend(
                    entries.map(|it| format!("{path}/{}", it.unwrap().file_name().display())),
                );
                continue;
            }
            let page = site.get(&path);
            assert!(page.body == fs::read_to_string(file).unwrap(), "{path} is not served");
            assert_has(&page.head, kind);
        }
    }
    assert_has(&site.get("/").head, "content-security-policy: default-src 'self'");
    for path in ["/package.json", "/../package.json", "/tests/harness.js", "/js/"] {
        assert_eq!(site.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let site = Site::start(&[]);
    let host = format!("Host: {}", site.address);
    let status = |headers: &[&str]| site.request("GET /", headers, b"").status;
    assert_eq!(status(&[&host, &format!("Origin: http://{}", site.address)]), 200);
    assert_eq!(status(&["Host: LocalHost:9"]), 200);
    assert_eq!(status(&[]), 403);
    for name in ["other.example", "127.0.0.1.other.example", "192.0.2.1", "other@localhost"] {
        assert_eq!(status(&[&format!("Host: {name}")]), 403, "{name}");
    }
    for origin in ["http://other.example", "null", "http://127.0.0.1:1"] {
        let header = format!("Origin: {origin}");
        assert_eq!(site.request("POST /records", &[&host, &header], b"").status, 403, "{origin}");
        let mut upgrade = format!("ws://{}/socket", site.address).into_client_request().unwrap();
        upgrade.headers_mut().insert("Origin", origin.parse().unwrap());
        assert_has(&tungstenite::client(upgrade, site.connect()).unwrap_err().to_string(), "403");
    }
}

#[test]
fn a_classroom_server_answers_to_the_address_that_it_prints_for_pupils() {
    let mut site = Site::start(&["--host", "0.0.0.0"]);
    assert!(site.address.starts_with("127.0.0.1:"));
    let pupils = site.process.line();
    match pupils.strip_prefix("Pupils open http://") {
        Some(own) => assert_eq!(site.request("GET /", &[&format!("Host: {own}")], b"").status, 200),
        None => assert_has(&pupils, "no network address"),
    }
    assert_eq!(site.request("GET /", &["Host: other.example"], b"").status, 403);
}

#[test]
fn a_forwarded_port_or_a_proxy_is_let_in_once_it_is_named() {
    let names =
        ["--public-url", "192.0.2.7:8080", "--public-url", "HTTPS://Board.Example:443/play"];
    let mut site = Site::start(&names);
    assert_eq!(site.process.line(), "Pupils open http://192.0.2.7:8080");
    assert_eq!(site.process.line(), "Pupils open https://board.example/play/");
    let cases = [
        ("192.0.2.7:8080", "http://192.0.2.7:8080", 200),
        ("board.example", "https://board.example", 200),
        // A proxy may put the server's own address in `Host`.
        (&site.address, "https://board.example", 200),
        ("board.example", "https://board.example:8443", 403),
        ("board.example", "https://other.example", 403),
        ("192.0.2.8:8080", "http://192.0.2.8:8080", 403),
    ];
    for (host, origin, status) in cases {
        let page =
            site.request("GET /", &[&format!("Host: {host}"), &format!("Origin: {origin}")], b"");
        assert_eq!(page.status, status, "{host} {origin}");
        assert_has(&page.body, if status == 200 { "<html" } else { "--public-url" });
    }
    for bad in ["ftp://board.example", "http://", "two words", "me@board.example", "board:port"] {
        let ended = run(&["serve", "--no-open", "--port", "0", "--public-url", bad], "");
        assert_has(&ended.stderr, "expected an address such as");
    }
}

/// A signal that is not handled gives no exit code, and does nothing at all to process 1.
#[cfg(unix)]
#[test]
fn the_server_handles_the_signals_that_end_it() {
    for signal in [libc::SIGTERM, libc::SIGINT] {
        let mut site = Site::start(&[]);
        let mut tab = site.tab();
        tab.send(crate::site::think(crate::site::game("kiothi", &[]), "sower", "wise"));
        // SAFETY: `kill` takes no pointers, and the process is this test's server.
        unsafe { libc::kill(site.process.id() as i32, signal) };
        assert_eq!(site.process.wait().code, Some(0));
    }
}

#[test]
fn what_stops_the_server_starting_is_named() {
    let site = Site::start(&[]);
    let busy = site.address.rsplit(':').next().unwrap();
    let cases: [(&[&str], &str); 3] = [
        (&["--port", busy], "cannot listen on 127.0.0.1 port"),
        (&["--port", "0", "--engine", "no-such-engine"], "cannot run 'no-such-engine'"),
        (&["--port", "0", "--pits", "17"], "expected 1 to 16"),
    ];
    for (flags, cause) in cases {
        let ended = run(&[&["serve", "--no-open"], flags].concat(), "");
        assert_eq!((ended.code, ended.lines.len()), (Some(1), 0));
        assert_has(&ended.stderr, cause);
    }
}
