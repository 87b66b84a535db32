//! One tab's WebSocket: requests in, responses out in any order, each under its request's id.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::ws::{self, CloseFrame, WebSocket, close_code};
use serde_json::json;
use tokio::task::{AbortHandle, JoinSet, spawn_blocking};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::engines::{Pools, TabEngines};
use super::limits::{BROWSER_GRACE, MESSAGE_BYTES, OPEN_REQUESTS, TABS};
use super::pool::Tab;
use crate::page_backend;
use crate::page_backend::request::{self, BadMessage, PageMessage};

/// Talks to a tab until it closes or stops answering pings, then ends its engines.
pub(super) async fn serve(mut socket: WebSocket, engines: Arc<Pools>) {
    let (tab, work, open) = Default::default();
    let mut session = TabWork { engines, tab, work, open };
    let mut pings = interval_at(Instant::now() + BROWSER_GRACE, BROWSER_GRACE);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut is_alive = true;
    loop {
        let reply = tokio::select! {
            received = socket.recv() => {
                is_alive = true;
                match received {
                    Some(Ok(ws::Message::Text(text))) => session.take(&text).map(ws::Message::from),
                    Some(Ok(_)) => None,
                    Some(Err(_)) => {
                        let reason = format!("Expected text of at most {MESSAGE_BYTES} bytes");
                        close(&mut socket, close_code::POLICY, reason).await;
                        break;
                    }
                    None => break,
                }
            }
            Some(done) = session.work.join_next() => done.ok().map(ws::Message::from),
            _ = pings.tick() => match std::mem::take(&mut is_alive) {
                true => Some(ws::Message::Ping(Default::default())),
                false => break,
            },
        };
        if let Some(reply) = reply
            && !send(&mut socket, reply).await
        {
            break;
        }
    }
    let TabWork { engines, tab, work, .. } = session;
    drop(work);
    spawn_blocking(move || engines.release(&tab));
}

/// Tells a tab that there is no room for it.
pub(super) async fn turn_away(mut socket: WebSocket) {
    close(&mut socket, close_code::AGAIN, format!("The server is full, with {TABS} games open"))
        .await;
    // Hanging up on unread requests would reset the connection, and lose the reason.
    let drain = async { while let Some(Ok(_)) = socket.recv().await {} };
    let _ = timeout(BROWSER_GRACE, drain).await;
}

async fn close(socket: &mut WebSocket, code: u16, reason: String) {
    send(socket, ws::Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
}

async fn send(socket: &mut WebSocket, message: ws::Message) -> bool {
    matches!(timeout(BROWSER_GRACE, socket.send(message)).await, Ok(Ok(())))
}

struct TabWork {
    engines: Arc<Pools>,
    tab: Arc<Tab>,
    /// Each task gives its reply. Dropping the set cancels them all.
    work: JoinSet<String>,
    open: HashMap<u32, AbortHandle>,
}

impl TabWork {
    /// Starts work on a message, or gives its refusal.
    fn take(&mut self, text: &str) -> Option<String> {
        self.open.retain(|_, task| !task.is_finished());
        let (id, request) = match request::parse(text) {
            Ok(PageMessage::Request(id, request)) => (id, *request),
            Ok(PageMessage::Cancel(id)) => {
                self.open.remove(&id)?.abort();
                return None;
            }
            Err(BadMessage { id, cause }) => return Some(refusal(id, cause)),
        };
        if self.open.len() >= OPEN_REQUESTS {
            let cause = format!("too many questions at once, expected at most {OPEN_REQUESTS}");
            return Some(refusal(Some(id), cause));
        }
        let (engines, tab) = (self.engines.clone(), self.tab.clone());
        let task = self.work.spawn(async move {
            let (rules, guest) = (engines.rules, engines.guest_name.as_deref());
            match page_backend::respond(&TabEngines(&engines, &tab), rules, guest, request).await {
                Ok(answer) => format!(r#"{{"id":{id},"answer":{answer}}}"#),
                Err(failure) => refusal(Some(id), failure.to_string()),
            }
        });
        // An id that is used again replaces its request, so that no task goes uncounted.
        self.open.insert(id, task)?.abort();
        None
    }
}

fn refusal(id: Option<u32>, cause: String) -> String {
    json!({"id": id, "error": cause}).to_string()
}
