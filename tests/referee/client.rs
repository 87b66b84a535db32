//! The library's client, as another program would use it.

use std::time::{Duration, Instant};

use sower::protocol::{ClientError, Engine, Launch, Reply};
use sower::rules::{Rules, Variant};

use crate::common::{PATIENCE, SOWER};

fn start() -> Engine {
    Engine::start(&Launch::new(SOWER).with_argument("--hash=1").with_startup_time(PATIENCE))
        .unwrap()
}

fn next(engine: &mut Engine) -> Reply {
    engine.receive(Instant::now() + PATIENCE).unwrap().unwrap().reply.unwrap()
}

#[test]
fn an_engine_outlives_the_thread_that_started_it_and_is_stopped_from_another() {
    let mut engine = std::thread::spawn(start).join().unwrap();
    assert!(engine.name().unwrap().starts_with("Sower") && engine.author().is_some());
    engine.send("go infinite").unwrap();
    let sender = engine.sender();
    std::thread::spawn(move || sender.send("stop").unwrap());
    while !matches!(next(&mut engine), Reply::BestMove { best: Some(_), .. }) {}
    assert!(engine.receive(Instant::now() + Duration::from_millis(1)).unwrap().is_none());
    engine.send("quit").unwrap();
    assert!(matches!(engine.receive(Instant::now() + PATIENCE), Err(ClientError::Exited { .. })));
}

#[test]
fn rules_are_set_whatever_the_last_game_was() {
    let mut engine = start();
    engine.send("position startpos moves 3 6").unwrap();
    engine
        .set_rules(Rules::new(Variant::Avalanche).with_pits(2).unwrap().with_pie_rule(true))
        .unwrap();
    engine.send("query fen").unwrap();
    assert_eq!(next(&mut engine), Reply::Response("4,4/4,4 0 0 s pie".into()));
    assert!(matches!(engine.send("isready\nquit"), Err(ClientError::NotOneLine(_))));
    engine.send("nonsense").unwrap();
    assert!(matches!(engine.synchronize(), Err(ClientError::Refused(_))));
}

#[cfg(unix)]
#[test]
fn writing_to_an_engine_that_does_not_read_fails_and_does_not_block() {
    let deaf = "sh -c 'echo ugiok; echo readyok; echo readyok; sleep 600'";
    let engine = Engine::start(&deaf.parse().unwrap()).unwrap();
    let line = "x".repeat(1000);
    let error = (0..10_000).find_map(|_| engine.send(&line).err());
    assert!(matches!(error, Some(ClientError::NotReading)));
}
