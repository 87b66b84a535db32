//! The requests of the board's page, answered one at a time by a session in this module.

use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::files;
use super::host::{Output, arguments, emit, emit_result, text_argument};
use crate::page_backend::limits::{HASH_MIB, TABLE_MIB, THINKING_TIME};
use crate::page_backend::request::{self, PageMessage};
use crate::page_backend::{self, EngineLink, Engines, Exchange, RequestError, Workload, records};
use crate::protocol::Reply;
use crate::rules::{Game, Rules};
use crate::session::{Action, Session, Task};

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static RULES: RefCell<Option<Rules>> = const { RefCell::new(None) };
    static LAST_GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
    /// Whether the request in hand is worth the download of optional files.
    static WANTS_OPTIONAL: Cell<bool> = const { Cell::new(false) };
    /// Whether the request in hand was cancelled. It may have more searches to come.
    static CANCELLED: Cell<bool> = const { Cell::new(false) };
}

/// Takes a message of the page, and gives its response as JSON.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    match request::parse(&text_argument()) {
        Ok(PageMessage::Request(_, request)) => {
            CANCELLED.set(false);
            WANTS_OPTIONAL.set(!request.is_forecast());
            let response =
                pin!(page_backend::respond(&LocalEngine, Rules::default(), None, *request));
            match response.poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(response) => emit_result(response),
                Poll::Pending => unreachable!("the local engine waits for nothing"),
            }
        }
        // This one comes while the search that it ends is suspended.
        Ok(PageMessage::Cancel(_)) => {
            CANCELLED.set(true);
            send("stop");
        }
        Err(bad) => emit(Output::Error, &bad.cause),
    }
}

/// Takes a file of games and the page's rules, and gives the games as JSON.
#[unsafe(no_mangle)]
extern "C" fn read_records() {
    let [file, rules] = arguments();
    emit_result(records::read(&file, &rules));
}

fn send(command: &str) {
    SESSION.with_borrow_mut(|session| session.send(command));
}

fn run(task: Task) {
    let notify = |event| SESSION.with_borrow_mut(|session| session.notify(event));
    match files::ask_for_missing(&task, WANTS_OPTIONAL.get()) {
        true => notify(task.fail(String::new())),
        false => task.run(notify),
    }
}

struct LocalEngine;

impl EngineLink for LocalEngine {
    fn round_trip(
        &mut self,
        commands: &[&str],
        _: Duration,
        visit: &mut dyn FnMut(Reply) -> bool,
    ) -> Result<(), RequestError> {
        commands.iter().copied().for_each(send);
        while let Some(action) = SESSION.with_borrow_mut(Session::next_action) {
            match action {
                Action::Write(line) => _ = line.parse().map(&mut *visit),
                Action::Run(task) => run(task),
                Action::Exit => break,
            }
        }
        if CANCELLED.get() { Err(RequestError::Abandoned) } else { Ok(()) }
    }

    fn set_option(&mut self, name: &str, value: &str) -> bool {
        send(&format!("setoption name {name} value {value}"));
        true
    }

    fn new_game(&mut self) -> Result<(), RequestError> {
        send("uginewgame");
        Ok(())
    }
}

impl Engines for LocalEngine {
    async fn run<T: Send + 'static>(
        &self,
        workload: Workload,
        rules: Rules,
        job: impl FnOnce(&mut Exchange) -> Result<T, RequestError> + Clone + Send + 'static,
    ) -> Result<T, RequestError> {
        let engine = &mut LocalEngine;
        let earlier = RULES.replace(Some(rules));
        if earlier.is_none() && matches!(workload, Workload::Play | Workload::Advice) {
            engine.set_option("Hash", &HASH_MIB.to_string());
            engine.set_option("TableMemory", &TABLE_MIB.to_string());
        }
        if earlier != Some(rules) {
            engine.new_game()?;
            engine.set_option("Variant", rules.variant().name());
            rules.options_in_force().for_each(|(name, value)| _ = engine.set_option(name, &value));
        }
        let mut last_game = LAST_GAME.take();
        let outcome = job(&mut Exchange { engine, last_game: &mut last_game, time: THINKING_TIME });
        LAST_GAME.set(last_game);
        outcome
    }
}
