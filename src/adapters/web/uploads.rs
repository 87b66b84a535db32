//! Taking in files of games. They share room by the byte, so one that stalls holds up no other.

use axum::body::Body;
use axum::http::StatusCode;
use futures_util::StreamExt;
use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::limits::{BROWSER_GRACE, FILE_BYTES, UPLOAD_BYTES};
use crate::page_backend::records;

type Rejection = (StatusCode, String);

pub(super) struct Uploads {
    /// A permit for each byte in memory.
    room: Semaphore,
    /// Held while a whole file is replayed, which never waits for a browser.
    replaying: Mutex<()>,
}

impl Uploads {
    pub(super) fn new() -> Uploads {
        Uploads { room: Semaphore::new(UPLOAD_BYTES), replaying: Mutex::default() }
    }

    /// The games of the file in a request's body, as JSON. `rules` are the page's.
    pub(super) async fn read(&self, body: Body, rules: Vec<u8>) -> Result<String, Rejection> {
        let late = |_| (StatusCode::REQUEST_TIMEOUT, "the file took too long to arrive".into());
        let (file, _room) = timeout(BROWSER_GRACE, self.receive(body)).await.map_err(late)??;
        let _alone = self.replaying.lock().await;
        spawn_blocking(move || records::read(&file, &rules))
            .await
            .map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
            .map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
    }

    async fn receive(&self, body: Body) -> Result<(Vec<u8>, SemaphorePermit<'_>), Rejection> {
        let take = |bytes: usize| {
            let cause = "the server is taking in too many files, try again in a moment";
            let permit = self.room.try_acquire_many(bytes as u32);
            permit.map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, cause.into()))
        };
        let (mut file, mut room, mut chunks) = (Vec::new(), take(0)?, body.into_data_stream());
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
            if file.len() + chunk.len() > FILE_BYTES {
                let cause = format!("the file is too large, expected at most {FILE_BYTES} bytes");
                return Err((StatusCode::PAYLOAD_TOO_LARGE, cause));
            }
            room.merge(take(chunk.len())?);
            file.extend_from_slice(&chunk);
        }
        Ok((file, room))
    }
}
