//! The server's URLs: the page's files, its WebSocket, and the reading of record files.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{StatusCode, Uri};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use tokio::sync::Semaphore;

use super::engines::Pools;
use super::guard::Guard;
use super::limits::{MESSAGE_BYTES, TABS};
use super::uploads::Uploads;
use super::{assets, socket};

/// The page runs only its own files, reaches only this server, and cannot be framed.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Site {
    guard: Guard,
    engines: Arc<Pools>,
    tabs: Semaphore,
    uploads: Uploads,
}

pub(super) fn router(guard: Guard, engines: Pools) -> Router {
    let (engines, tabs) = (Arc::new(engines), Semaphore::new(TABS));
    let site = Arc::new(Site { guard, engines, tabs, uploads: Uploads::new() });
    Router::new()
        .route("/socket", get(open_socket))
        .route("/records", post(read_records))
        .fallback(get(asset))
        .layer(from_fn_with_state(site.clone(), protect))
        .with_state(site)
}

async fn protect(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    if let Err(cause) = site.guard.check(request.headers()) {
        return (StatusCode::FORBIDDEN, cause).into_response();
    }
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    (headers, next.run(request).await).into_response()
}

async fn asset(uri: Uri) -> Response {
    match assets::find(uri.path()) {
        Some((media_type, content)) => ([(CONTENT_TYPE, media_type)], content).into_response(),
        None => (StatusCode::NOT_FOUND, "no such page").into_response(),
    }
}

async fn open_socket(State(site): State<Arc<Site>>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES);
    upgrade.on_upgrade(async move |opened| match site.tabs.try_acquire() {
        Ok(_place) => socket::serve(opened, site.engines.clone()).await,
        Err(_) => socket::turn_away(opened).await,
    })
}

async fn read_records(State(site): State<Arc<Site>>, request: Request) -> impl IntoResponse {
    let rules = request.headers().get("sower-rules").map(|rules| rules.as_bytes().to_vec());
    let games = site.uploads.read(request.into_body(), rules.unwrap_or_default()).await;
    games.map(|games| ([(CONTENT_TYPE, "application/json")], games))
}
