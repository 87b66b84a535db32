//! Starting every engine once, to learn before the first game that it can play, and its name.

use std::io::ErrorKind;
use std::thread;

use anyhow::{Context, Result};

use super::entrant::{Entrant, obeys_limit, takes_openings};
use super::naming::name_all;
use super::slot::Slot;
use crate::protocol::{ClientError, Engine};
use crate::records::TournamentEntry;
use crate::rules::Rules;

/// The name that an engine gives, or why it cannot play.
type Handshake = Result<Option<String>, String>;

/// Takes the entrants that cannot play out of the field, and returns them.
///
/// The slots share the work, since an entry that hangs takes the whole start-up time-out.
pub(crate) fn admit(
    slots: &mut [Slot],
    field: &mut Vec<Entrant>,
    rules: Rules,
) -> Result<Vec<TournamentEntry>> {
    let share = field.len().div_ceil(slots.len()).max(1);
    let mut numbered: Vec<_> = field.iter_mut().enumerate().collect();
    let handshakes: Result<Vec<Vec<_>>> = thread::scope(|scope| {
        let threads = slots.iter_mut().zip(numbered.chunks_mut(share)).map(|(slot, own)| {
            thread::Builder::new().spawn_scoped(scope, move || {
                own.iter_mut()
                    .map(|(index, entrant)| start_once(slot, *index, entrant, rules))
                    .collect()
            })
        });
        let threads: Result<Vec<_>, _> = threads.collect();
        let threads = threads.context("cannot start a thread for a game")?;
        threads.into_iter().map(|thread| thread.join().expect("it does not panic")).collect()
    });

    let (mut left_out, mut names, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for (entrant, handshake) in std::mem::take(field).into_iter().zip(handshakes?.concat()) {
        places.push(field.len());
        match handshake {
            Ok(name) => {
                field.push(entrant);
                names.push(name);
            }
            Err(cause) => left_out.push(TournamentEntry::left_out(entrant.name, &cause)),
        }
    }
    slots.iter_mut().for_each(|slot| slot.renumber(|index| places[index]));
    name_all(field, &names);
    Ok(left_out)
}

/// The inner error leaves the entrant out, and the outer one stops the match.
fn start_once(
    slot: &mut Slot,
    index: usize,
    entrant: &mut Entrant,
    rules: Rules,
) -> Result<Handshake> {
    let outcome = match slot.start(index, entrant, rules) {
        Ok(engine) => {
            read_handshake(&engine, entrant, rules).inspect(|_| slot.keep_idle(index, engine))
        }
        Err(cause) if is_out_of_resources(&cause) => return Err(entrant.failed(cause)),
        Err(cause @ ClientError::Silent { expected: "ugiok or uciok", .. }) => {
            Err(format!("{cause} (enter a ManKalah agent as 'sower wrap mankalah COMMAND')"))
        }
        Err(cause) => Err(cause.to_string()),
    };
    match outcome {
        Err(cause) if !entrant.optional => Err(entrant.failed(cause)),
        outcome => Ok(outcome),
    }
}

/// The referee can hold an engine to its time, but only the engine can count depth and nodes.
fn read_handshake(engine: &Engine, entrant: &mut Entrant, rules: Rules) -> Handshake {
    let (limits, warnings) = (entrant.limits, &mut entrant.warnings);
    let ignored = |given: [(&'static str, bool); 2]| {
        given.into_iter().find(|&(name, is_given)| is_given && !obeys_limit(engine, name))
    };
    let counted = [("depth", limits.depth.is_some()), ("nodes", limits.nodes.is_some())];
    if let Some((name, _)) = ignored(counted) {
        return Err(format!(
            "it cannot obey a limit on {name}, so the match would be unequal: limit it by time \
             instead, with --movetime, --tc or limits of its own"
        ));
    }
    let has_clock = limits.clock.starting_clock().is_some();
    if ignored([("movetime", limits.movetime.is_some()), ("tc", has_clock)]).is_some() {
        warnings.push("cannot be told its time, and forfeits a game in which it runs over".into());
    }
    let unlisted = engine.unlisted_rules(rules).join(", ");
    if !unlisted.is_empty() {
        warnings.push(format!("has no option for {unlisted}, and is taken to play these rules"));
    }
    entrant.takes_openings = takes_openings(engine);
    if !entrant.takes_openings {
        warnings.push(
            "plays only from the start position, so its games have no opening: deterministic \
             engines will only repeat one game from each side"
                .into(),
        );
    }
    entrant.launch = entrant.launch.clone().with_dialect(engine.dialect());
    Ok(engine.name().map(str::to_owned))
}

/// A machine that is out of processes or memory is no entry's fault.
fn is_out_of_resources(error: &ClientError) -> bool {
    matches!(error, ClientError::Spawn { cause, .. }
        if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory))
}
