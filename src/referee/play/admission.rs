//! Starting every engine once, to learn before the first game that it can play, and its name.

use std::io::ErrorKind;
use std::thread;

use super::entrant::{Entrant, obeys_limit, takes_openings};
use super::error::MatchError;
use super::naming::name_all;
use super::slot::Slot;
use crate::protocol::{ClientError, Dialect, Engine};
use crate::records::TournamentEntry;
use crate::rules::Rules;

/// What an engine's handshake told.
struct Handshake {
    dialect: Dialect,
    name: Option<String>,
    takes_openings: bool,
    warnings: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Admission {
    pub entrants: Vec<Entrant>,
    /// For each of those, what the user should know, worded to follow its name.
    pub warnings: Vec<Vec<String>>,
    pub left_out: Vec<TournamentEntry>,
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
                own.map(|(index, entrant)| start_once(slot, index, entrant, rules)).collect()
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
            Ok(handshake) => {
                entrant.launch = entrant.launch.with_dialect(handshake.dialect);
                entrant.takes_openings = handshake.takes_openings;
                admission.entrants.push(entrant);
                admission.warnings.push(handshake.warnings);
                names.push(handshake.name);
            }
            Err(cause) => admission.left_out.push(TournamentEntry::left_out(entrant.name, &cause)),
        }
    }
    slots.iter_mut().for_each(|slot| slot.renumber(|index| places[index]));
    name_all(&mut admission.entrants, &names);
    Ok(admission)
}

/// The inner error leaves the entrant out, and the outer one stops the match.
fn start_once(
    slot: &mut Slot,
    index: usize,
    entrant: &Entrant,
    rules: Rules,
) -> Result<Result<Handshake, String>, MatchError> {
    let outcome = match slot.start(index, entrant, rules) {
        Ok(engine) => {
            let handshake = read_handshake(&engine, entrant, rules);
            if handshake.is_ok() {
                slot.keep_idle(index, engine);
            }
            handshake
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
fn read_handshake(engine: &Engine, entrant: &Entrant, rules: Rules) -> Result<Handshake, String> {
    let (limits, mut warnings) = (entrant.limits, Vec::new());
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
    let takes_openings = takes_openings(engine);
    if !takes_openings {
        warnings.push(
            "plays only from the start position, so its games have no opening: deterministic \
             engines will only repeat one game from each side"
                .into(),
        );
    }
    let name = engine.name().map(str::to_owned);
    Ok(Handshake { dialect: engine.dialect(), name, takes_openings, warnings })
}

/// A machine that is out of processes or memory is no entry's fault.
fn is_out_of_resources(error: &ClientError) -> bool {
    matches!(error, ClientError::Spawn { cause, .. }
        if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory))
}
