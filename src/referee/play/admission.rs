//! Starting every engine once, to learn before the first game that it can play, and its name.

use std::io::ErrorKind;
use std::thread;

use super::entrant::name_all;
use super::{Entrant, MatchError, Slot, takes_openings};
use crate::protocol::{ClientError, Dialect};
use crate::records::Enrolment;
use crate::rules::Rules;

/// What an engine's handshake told.
struct Introduction {
    dialect: Dialect,
    name: Option<String>,
    takes_openings: bool,
    unlisted_rules: Vec<&'static str>,
}

#[derive(Default)]
pub(crate) struct Admission {
    pub entrants: Vec<Entrant>,
    /// For each of those, the rules that it is taken on trust to play.
    pub on_trust: Vec<Vec<&'static str>>,
    pub left_out: Vec<Enrolment>,
}

/// The slots share the work, since an entry that hangs takes the whole start-up time-out.
pub(crate) fn admit(
    slots: &mut [Slot],
    entrants: Vec<Entrant>,
    rules: Rules,
) -> Result<Admission, MatchError> {
    let (field, share) = (&entrants, entrants.len().div_ceil(slots.len()));
    let outcomes = thread::scope(|scope| {
        let threads = slots.iter_mut().zip((0..field.len()).step_by(share.max(1)));
        let threads = threads.map(|(slot, first)| {
            thread::Builder::new().spawn_scoped(scope, move || {
                let own = field.iter().enumerate().skip(first).take(share);
                own.map(|(index, entrant)| introduce(slot, index, entrant, rules)).collect()
            })
        });
        let threads = threads.collect::<Result<Vec<_>, _>>().map_err(MatchError::Thread)?;
        let shares = threads.into_iter().map(|thread| thread.join().expect("it does not panic"));
        shares.collect::<Result<Vec<Vec<_>>, MatchError>>()
    })?;

    let (mut admission, mut names, mut places) = (Admission::default(), Vec::new(), Vec::new());
    for (mut entrant, outcome) in entrants.into_iter().zip(outcomes.into_iter().flatten()) {
        places.push(admission.entrants.len());
        match outcome {
            Ok(introduction) => {
                entrant.launch = entrant.launch.with_dialect(introduction.dialect);
                entrant.takes_openings = introduction.takes_openings;
                admission.entrants.push(entrant);
                admission.on_trust.push(introduction.unlisted_rules);
                names.push(introduction.name);
            }
            Err(cause) => admission.left_out.push(Enrolment::left_out(entrant.name, &cause)),
        }
    }
    slots.iter_mut().for_each(|slot| slot.renumber(|index| places[index]));
    name_all(&mut admission.entrants, &names.iter().map(Option::as_deref).collect::<Vec<_>>());
    Ok(admission)
}

/// The inner error leaves the entrant out, and the outer one stops the match.
fn introduce(
    slot: &mut Slot,
    index: usize,
    entrant: &Entrant,
    rules: Rules,
) -> Result<Result<Introduction, ClientError>, MatchError> {
    match slot.start(index, entrant, rules) {
        Ok(engine) => {
            let introduction = Introduction {
                dialect: engine.dialect(),
                name: engine.name().map(str::to_owned),
                takes_openings: takes_openings(&engine),
                unlisted_rules: engine.unlisted_rules(rules),
            };
            slot.rest(index, engine);
            Ok(Ok(introduction))
        }
        Err(cause) if entrant.optional && !is_scarcity(&cause) => Ok(Err(cause)),
        Err(cause) => Err(entrant.failed(cause).into()),
    }
}

/// A machine that is out of processes or memory is no entry's fault.
fn is_scarcity(error: &ClientError) -> bool {
    matches!(error, ClientError::Spawn { cause, .. }
        if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory))
}
