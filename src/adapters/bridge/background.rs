//! An engine that searches on its own thread, so that a bridge can go on listening.
//!
//! It asks of the engine only `position` and `go movetime`. Nothing waits on `stop` being obeyed.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded, unbounded};

use super::setup::EngineSetup;
use crate::protocol::{Bound, ClientError, Engine, Info, Reply};
use crate::rules::{Move, Position, Rules};

/// How far past its time a search may run before the engine counts as hung.
const OVERTIME: Duration = Duration::from_secs(10);
/// How often a search looks for new requests.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// An engine is restarted after a failed search, until this many have failed in a row.
const FAILURE_LIMIT: u32 = 3;

struct MoveRequest {
    /// What the engine's moves are checked against. Its rules become the engine's options.
    position: Position,
    position_command: String,
    until: Instant,
}

/// An event of a search. The last one is `Decided` or `Failed`.
pub(crate) enum SearchEvent {
    /// The best move so far, with its score in hundredths of a seed.
    BestSoFar(Move, Option<i32>),
    Decided(Move),
    /// This search failed. The next gets a new engine.
    Failed(anyhow::Error),
}

enum Request {
    Search(Box<MoveRequest>),
    Stop,
}

/// Makes one search at a time. Dropping it ends the engine.
pub(crate) struct BackgroundEngine {
    /// An error means that the engine is given up on.
    pub events: Receiver<Result<SearchEvent>>,
    /// A send cannot fail, since the driver ends only when this is dropped.
    requests: Sender<Request>,
}

impl BackgroundEngine {
    /// Takes over an engine that `setup` started.
    pub fn new(engine: Engine, setup: EngineSetup) -> BackgroundEngine {
        let (requests, waiting_requests) = unbounded();
        let (sender, events) = bounded(16);
        let driver =
            EngineDriver { setup, rules: None, requests: waiting_requests, events: sender };
        thread::spawn(move || driver.run(engine));
        BackgroundEngine { events, requests }
    }

    /// Starts a search. The one before it must have ended. The engine is sent the `moves` that lead
    /// to the position from the start, or else its FEN.
    pub fn search(&self, position: Position, moves: Option<&[Move]>, until: Instant) {
        let position_command = match moves {
            None => format!("position fen {position}"),
            Some([]) => "position startpos".into(),
            Some(moves) => moves
                .iter()
                .fold("position startpos moves".into(), |line, it| format!("{line} {it}")),
        };
        let request = Box::new(MoveRequest { position, position_command, until });
        let _ = self.requests.send(Request::Search(request));
    }

    /// Asks for the running search to end early.
    pub fn stop(&self) {
        let _ = self.requests.send(Request::Stop);
    }
}

impl Drop for BackgroundEngine {
    fn drop(&mut self) {
        // Hanging up stops the driver, which closes the events once it has ended the engine.
        self.requests = unbounded().0;
        self.events.iter().for_each(drop);
    }
}

struct EngineDriver {
    setup: EngineSetup,
    /// What the engine was last set to.
    rules: Option<Rules>,
    requests: Receiver<Request>,
    events: Sender<Result<SearchEvent>>,
}

impl EngineDriver {
    fn run(mut self, engine: Engine) {
        let (mut working_engine, mut failures) = (Some(engine), 0);
        while let Ok(request) = self.requests.recv() {
            let Request::Search(task) = request else { continue };
            let engine = working_engine.take().map_or_else(|| self.setup.start(), Ok);
            let outcome = engine.map_err(anyhow::Error::from).and_then(|mut engine| {
                let best = self.search(&mut engine, &task)?;
                working_engine = Some(engine);
                Ok(best)
            });
            failures = if outcome.is_ok() { 0 } else { failures + 1 };
            self.rules.take_if(|_| failures > 0);
            let _ = self.events.send(match outcome {
                Err(error) if failures < FAILURE_LIMIT => Ok(SearchEvent::Failed(error)),
                outcome => outcome.map(SearchEvent::Decided),
            });
        }
    }

    fn search(&mut self, engine: &mut Engine, task: &MoveRequest) -> Result<Move> {
        let rules = task.position.rules();
        if self.rules.replace(rules) != Some(rules) {
            engine.set_rules(rules)?;
        }
        let start = Instant::now();
        let time = task.until.saturating_duration_since(start).max(Duration::from_millis(1));
        engine.send_all(&[&task.position_command, &format!("go movetime {}", time.as_millis())])?;

        let mut refusal = None;
        while start.elapsed() < time + OVERTIME {
            match self.requests.try_recv() {
                Ok(_) => engine.send("stop")?,
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => {
                    engine.send("stop")?;
                    bail!("the search was abandoned");
                }
            }
            match engine.receive(Instant::now() + POLL_INTERVAL)?.and_then(|line| line.reply.ok()) {
                Some(Reply::Info(info)) => {
                    if let Some(event) = best_so_far(&info, &task.position) {
                        let _ = self.events.send(Ok(event));
                    }
                }
                Some(Reply::Error(cause)) => refusal = refusal.or(Some(cause)),
                Some(Reply::BestMove { best, .. }) => {
                    let best = best.ok_or_else(|| {
                        refusal.map_or(anyhow!("the engine gave no move"), |cause| {
                            ClientError::Refused(cause).into()
                        })
                    })?;
                    let legal = task.position.check(best).map(|()| best);
                    return legal.with_context(|| format!("the engine's move {best} is illegal"));
                }
                _ => {}
            }
        }
        Err(ClientError::Silent { expected: "bestmove", waited: time + OVERTIME }.into())
    }
}

/// The move that an `info` line recommends. A line that failed low recommends nothing.
fn best_so_far(info: &Info, position: &Position) -> Option<SearchEvent> {
    let first = *info.pv.first().filter(|&&first| position.check(first).is_ok())?;
    let failed_low = info.score.is_some_and(|score| score.bound == Bound::Upper);
    (info.multipv.unwrap_or(1) == 1 && !failed_low)
        .then(|| SearchEvent::BestSoFar(first, info.score.map(|score| score.centiseeds)))
}
