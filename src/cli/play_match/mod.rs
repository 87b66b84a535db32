//! `sower match`.

mod engines;
mod flags;
mod preamble;
mod progress;

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

pub(crate) use flags::Args;

use super::input_file::say;
use super::interrupt::{self, INTERRUPTED};
use super::report::print_summary;
use crate::files::open_regular;
use crate::platform::address_space::room_for;
use crate::records::{Records, Store, Tournament, TournamentEntry};
use crate::referee::limits::EngineLimits;
use crate::referee::play::{
    Entrant, Match, MatchConfig, PlayedGames, Schedule, Slot, admit, keep_recorded_names,
};
use crate::referee::report::Standings;
use crate::referee::roster::MAX_ENTRIES;
use crate::rules::Rules;
use engines::{Field, add_references};
use progress::MatchProgress;

/// Without rounds, every record names all the engines.
const MAX_ENGINES: usize = 64;
/// The stacks of a game's thread, and of those that read its engines' pipes.
const STACK_BYTES_A_GAME: u64 = 8 << 20;
/// The standard streams, the records, the log, and whatever was inherited.
const OTHER_OPEN_FILES: u64 = 16;

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let sprt = args.sprt.test()?;
    args.sprt.check_exit_code(sprt.is_some())?;
    // A file that cannot be read is refused below, when it is opened for writing.
    let file = args.out.as_deref().filter(|_| args.resume).and_then(|out| open_regular(out).ok());
    let mut records = file.into_iter().flat_map(Records::new).map_while(Result::ok).peekable();
    let (openings, rules) = args.openings(records.peek().map(|record| record.rules))?;
    if let Some(out) = args.out.as_ref().filter(|out| !args.resume && out.exists()) {
        bail!("{}: {}", out.display(), Store::EXISTS);
    }
    let (slots, mut entrants, left_out) = start_engines(&args, rules)?;
    for (index, current) in keep_recorded_names(&mut entrants, records) {
        say(&format!("note: {current} plays on under the name {}", entrants[index].name));
    }
    let log = slots[0].log.clone();
    let settings = args.settings(&entrants, &openings)?;
    let playing =
        settings.engines.iter().map(|name| TournamentEntry { name: name.clone(), left_out: None });
    let tournament =
        Tournament { games: settings.games, entries: playing.chain(left_out).collect() };
    let config = Arc::new(MatchConfig { rules, entrants, settings, rounds: args.rounds() });

    let (mut standings, mut played) = (Standings::new(sprt), PlayedGames::default());
    standings.enrol(&tournament);
    args.anchor.iter().try_for_each(|text| standings.set_anchor(text))?;
    if args.scale {
        standings.set_scale()?;
    }
    let store = args.out.as_ref().map(|path| {
        let recall = |mut record| {
            config.recall(&record, &mut played).map(|()| _ = standings.add(&mut record))
        };
        let store = if args.resume { Store::resume(path, recall) } else { Store::create(path) };
        store.with_context(|| path.display().to_string())
    });
    let store = store.transpose()?;
    let left_out_in_file = standings.last_left_out.clone();
    // Earlier runs may have found other entries fit to play.
    standings.enrol(&tournament);
    let (signal, interrupts) = crossbeam_channel::unbounded();
    interrupt::listen(move || _ = signal.send(())).context("cannot listen for Ctrl-C")?;

    let schedule = Schedule::new(&config.settings);
    let due = schedule.fixtures(&played).count() as u64;
    preamble::announce(&config, standings.games(), due);
    preamble::warn_of_schedule(&config, openings.is_single());
    preamble::warn_of_renaming(&config, &standings, &tournament);
    if due == 0 && left_out_in_file != standings.last_left_out {
        say("warning: the roster is saved only with a game, and none is due, so a report will \
             still name the entries that were left out before");
    }
    let mut progress = MatchProgress::new(standings.games(), due);
    let tournament =
        (config.rounds.is_some() || args.engines.roster.is_some()).then_some(tournament);
    let mut playing = Match { config, openings, standings, store, tournament };
    let ended = playing.run(schedule.fixtures(&played), slots, &interrupts, |e| progress.show(e));
    drop(progress);
    if let Some(error) = log.as_ref().and_then(|log| log.failure.get()) {
        say(&format!("warning: the log is incomplete: {error}"));
    }
    let printed = print_summary(&playing.standings, args.json);
    let complete = ended?;
    let code = args.sprt.exit_code(playing.standings.sprt_verdict(), printed)?;
    Ok(if complete { code } else { INTERRUPTED.into() })
}

/// Starts every engine, in the slots that the games will be played in. Also returns the entries
/// that can play, and those that cannot.
fn start_engines(
    args: &Args,
    rules: Rules,
) -> anyhow::Result<(Vec<Slot>, Vec<Entrant>, Vec<TournamentEntry>)> {
    let limits = EngineLimits { clock: args.tc.unwrap_or_default(), ..args.limits.limits() };
    let Field { mut entrants, unreadable, first_entry } =
        args.engines.entrants(limits, args.patience.startup_time())?;
    if args.scale {
        add_references(&mut entrants, args.patience.startup_time())?;
    }
    let count = entrants.len() + unreadable.len();
    let most = if args.rounds().is_some() { MAX_ENTRIES } else { MAX_ENGINES };
    ensure!(
        (2..=most).contains(&count),
        "a match needs 2 to {MAX_ENGINES} engines, or up to {MAX_ENTRIES} with --rounds, and has {count}"
    );
    ensure!(args.sprt.test()?.is_none() || count == 2, "--sprt needs exactly two engines");
    let games = args.games_among(entrants.len())?;
    let slots = make_room(args.concurrency.into(), games as usize, entrants.len())?;
    let log = args.open_log()?;
    let mut slots: Vec<_> = (1..=slots).map(|number| Slot::new(number, log.clone())).collect();

    let left_out = [admit(&mut slots, &mut entrants, rules)?, unreadable].concat();
    for TournamentEntry { name, left_out } in &left_out {
        say(&format!("warning: {name} is left out: {}", left_out.as_deref().unwrap_or_default()));
    }
    ensure!(entrants.len() >= 2, "fewer than two of the entries can play");
    let lacks_first = left_out.iter().any(|entry| Some(&entry.name) == first_entry.as_ref());
    ensure!(!(args.gauntlet && lacks_first), "the gauntlet's first entry cannot play");
    Ok((slots, entrants, left_out))
}

/// How many slots to use. What the machine lacks must show now, and not as an engine's crash.
fn make_room(concurrency: usize, games: usize, entrants: usize) -> anyhow::Result<usize> {
    let room = room_for(STACK_BYTES_A_GAME);
    ensure!(
        concurrency <= room,
        "the address space (ulimit -v) has room for a --concurrency of {room}"
    );
    let (slots, files_a_slot) = (concurrency.min(games).max(1), Slot::open_files(entrants));
    let needed = OTHER_OPEN_FILES + slots as u64 * files_a_slot;
    let limit =
        rlimit::increase_nofile_limit(needed).context("cannot raise the limit on open files")?;
    let room = limit.saturating_sub(OTHER_OPEN_FILES) / files_a_slot;
    ensure!(
        limit >= needed,
        "the limit of {limit} open files (ulimit -n) has room for a --concurrency of {room}"
    );
    Ok(slots)
}
