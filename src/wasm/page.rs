//! The questions of the board's page, answered one at a time by a session in this module.

use std::cell::RefCell;
use std::fmt::Display;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::host::{Output, arguments, tell, text_argument};
use crate::page_backend::limits::{HASH_MIB, TABLE_MIB, THINKING_TIME};
use crate::page_backend::question::{self, PageMessage, UncheckedGame};
use crate::page_backend::{self, AnswerError, Duty, EngineLink, Engines, Exchange, records};
use crate::protocol::Reply;
use crate::rules::Rules;
use crate::session::{Action, Session, Task};

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static RULES: RefCell<Option<Rules>> = const { RefCell::new(None) };
    static LAST_GAME: RefCell<Option<UncheckedGame>> = const { RefCell::new(None) };
}

/// Takes a message of the page, and gives its answer as JSON.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    match question::parse(&text_argument()) {
        Ok(PageMessage::Ask(_, asked)) => {
            let answer = pin!(page_backend::answer(&LocalEngine, *asked));
            match answer.poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(answer) => give(answer),
                Poll::Pending => unreachable!("the local engine waits for nothing"),
            }
        }
        // This one comes while the search that it ends is suspended.
        Ok(PageMessage::Cancel(_)) => send("stop"),
        Err(bad) => tell(Output::Error, &bad.cause),
    }
}

/// Takes a record file, and gives its games as JSON.
#[unsafe(no_mangle)]
extern "C" fn read_records() {
    let [file] = arguments();
    give(records::read(&file));
}

fn give(outcome: Result<String, impl Display>) {
    match outcome {
        Ok(json) => tell(Output::Result, &json),
        Err(error) => tell(Output::Error, &error.to_string()),
    }
}

fn send(command: &str) {
    SESSION.with_borrow_mut(|session| session.send(command));
}

fn run(task: Task) {
    let notify = |event| SESSION.with_borrow_mut(|session| session.notify(event));
    match task.missing_network() {
        // The host fetches it, and asks again.
        Some(name) => {
            tell(Output::Need, name);
            notify(task.fail(String::new()));
        }
        None => task.run(notify),
    }
}

struct LocalEngine;

impl EngineLink for LocalEngine {
    fn converse(
        &mut self,
        commands: &[&str],
        _: Duration,
        visit: &mut dyn FnMut(Reply) -> bool,
    ) -> Result<(), AnswerError> {
        commands.iter().copied().for_each(send);
        while let Some(action) = SESSION.with_borrow_mut(Session::next_action) {
            match action {
                Action::Write(line) => _ = line.parse().map(&mut *visit),
                Action::Run(task) => run(task),
                Action::Exit => break,
            }
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> bool {
        send(&format!("setoption name {name} value {value}"));
        true
    }

    fn new_game(&mut self) -> Result<(), AnswerError> {
        send("uginewgame");
        Ok(())
    }
}

impl Engines for LocalEngine {
    fn starting_rules(&self) -> Rules {
        Rules::default()
    }

    fn guest_name(&self) -> Option<&str> {
        None
    }

    async fn run<T: Send + 'static>(
        &self,
        duty: Duty,
        rules: Rules,
        job: impl FnOnce(&mut Exchange) -> Result<T, AnswerError> + Clone + Send + 'static,
    ) -> Result<T, AnswerError> {
        let engine = &mut LocalEngine;
        let earlier = RULES.replace(Some(rules));
        if earlier.is_none() && matches!(duty, Duty::Play | Duty::Advice) {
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
