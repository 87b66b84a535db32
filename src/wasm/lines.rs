//! The protocol, a line at a time.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::files;
use super::host::{Output, emit, text_argument};
use crate::session::{Action, Event, Session, Task};

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static WAITING: RefCell<BTreeMap<u32, Task>> = RefCell::default();
    static TASKS_MADE: Cell<u32> = const { Cell::new(0) };
}

/// Takes commands.
#[unsafe(no_mangle)]
extern "C" fn send() {
    update(|session| session.send(&text_argument()));
}

#[unsafe(no_mangle)]
extern "C" fn run_task(number: u32) {
    let must_wait = |task: &Task| files::ask_for_missing(task, true);
    if !WAITING.with_borrow(|waiting| waiting.get(&number).is_some_and(must_wait)) {
        take(number).into_iter().for_each(|task| task.run(notify));
    }
}

/// Takes the reason why a task cannot be run.
#[unsafe(no_mangle)]
extern "C" fn fail_task(number: u32) {
    let cause = text_argument();
    take(number).map(|task| task.fail(cause)).into_iter().for_each(notify);
}

fn take(number: u32) -> Option<Task> {
    WAITING.with_borrow_mut(|waiting| waiting.remove(&number))
}

fn notify(event: Event) {
    update(|session| session.notify(event));
}

/// Changes the session, and passes on all that follows.
fn update(change: impl FnOnce(&mut Session)) {
    SESSION.with_borrow_mut(|session| {
        change(session);
        while let Some(action) = session.next_action() {
            match action {
                Action::Write(line) => emit(Output::Line, &line),
                Action::Run(task) => {
                    let number = TASKS_MADE.replace(TASKS_MADE.get().wrapping_add(1));
                    WAITING.with_borrow_mut(|waiting| waiting.insert(number, task));
                    emit(Output::Task, &number.to_string());
                }
                Action::Exit => return emit(Output::Exit, ""),
            }
        }
    });
}
