//! Taking connections. `axum::serve` would take any number, and keep a silent one for ever.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

/// Serves `most` connections at once, while the rest wait in the system's queue. One that takes
/// longer than `patience` over a request's header is closed. A WebSocket counts as a tab instead.
pub(super) async fn serve(
    mut listener: TcpListener,
    router: Router,
    most: usize,
    patience: Duration,
) -> Infallible {
    let places = Arc::new(Semaphore::new(most));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    loop {
        let place = Arc::clone(&places).acquire_owned().await;
        let (stream, _) = Listener::accept(&mut listener).await;
        // Answers are small, and would otherwise wait to be sent with the next.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone());
        let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        tokio::spawn(async move {
            if let Err(error) = connection.await {
                log::debug!("a connection ended: {error}");
            }
            drop(place);
        });
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::time::Instant;

    use super::*;

    #[tokio::test]
    async fn a_silent_connection_gives_its_place_to_one_that_waits() {
        const PATIENCE: Duration = Duration::from_millis(200);
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, start) = (listener.local_addr().unwrap(), Instant::now());
        tokio::spawn(serve(listener, Router::new(), 1, PATIENCE));
        let answer = tokio::task::spawn_blocking(move || {
            let [_silent, mut second] = [(); 2].map(|()| TcpStream::connect(address).unwrap());
            second.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
            second.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
            let mut answer = String::new();
            second.read_to_string(&mut answer).unwrap();
            answer
        });
        assert!(answer.await.unwrap().contains("404"));
        assert!(start.elapsed() >= PATIENCE);
    }
}
