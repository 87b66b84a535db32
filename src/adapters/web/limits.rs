//! The caps of the server. With those in `page_backend`, they keep a classroom within 1 GiB.

use std::time::Duration;

/// Connections that fetch files. A browser opens up to six.
pub(super) const CONNECTIONS: usize = 512;
/// How long such a connection may take to ask for the next.
pub(super) const IDLE_TIME: Duration = Duration::from_secs(10);
/// Open tabs, each with one game.
pub(super) const TABS: usize = 64;
/// Unanswered requests of one tab.
pub(super) const OPEN_REQUESTS: usize = 16;
/// One message from a page.
pub(super) const MESSAGE_BYTES: usize = 128 << 10;
/// A record file.
pub(super) const FILE_BYTES: usize = 4 << 20;
/// All the record files that are arriving or being read.
pub(super) const UPLOAD_BYTES: usize = 128 << 20;

/// The time for one search, however many are waiting.
pub(super) const LEAST_THINKING_TIME: Duration = Duration::from_millis(100);
/// How late an engine's answer may be.
pub(super) const ENGINE_GRACE: Duration = Duration::from_secs(10);
/// How long an engine may take to give up a search that was cancelled.
pub(super) const STOP_GRACE: Duration = Duration::from_millis(500);
/// How long a browser may take to answer a ping, to take a message or to send a file.
pub(super) const BROWSER_GRACE: Duration = Duration::from_secs(30);

/// Engines that play at once. `--engine` has as many again.
pub(super) const PLAYERS: usize = 4;
/// Engines that give advice and values at once.
pub(super) const ADVISERS: usize = 3;
/// Engines that draw trees and count positions at once.
pub(super) const TEACHERS: usize = 2;
