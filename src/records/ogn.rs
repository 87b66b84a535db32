//! A record in Oware Game Notation, the format of Aualé's `.ogn` files. A file holds one game.

use std::fmt;

use super::record::{Record, Termination};
use super::tagged::{self, points};
use crate::notation::auale;
use crate::rules::{EndReason, Position, Side, Step, Variant};

pub(crate) struct Ogn(Record);

#[derive(Debug, thiserror::Error)]
#[error("the game is {0}, and .ogn holds only oware")]
pub(crate) struct NotOware(Variant);

impl Ogn {
    pub(crate) fn of(record: &Record) -> Result<Ogn, NotOware> {
        match record.rules.variant() {
            variant if variant == auale::rules().variant() => Ok(Ogn(record.with_history())),
            other => Err(NotOware(other)),
        }
    }
}

impl fmt::Display for Ogn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ogn(record) = self;
        let mut game = record.start().map_err(|_| fmt::Error)?;
        let (start, mut pieces) = (*game.position(), Vec::new());
        let mut stores = Side::BOTH.map(|side| start.store(side));
        // Aualé leaves the rows as they are once a store has a majority.
        let sweeps = record.end_reason != Some(EndReason::Majority);
        for (index, &played) in record.moves.iter().enumerate() {
            let (mover, before) = (game.position().mover(), stores);
            let trace = game.trace(played).map_err(|_| fmt::Error)?;
            game.push(played);
            let taken =
                |step: &Step| if let Step::Capture { seeds, .. } = step { *seeds } else { 0 };
            stores[mover.index()] += trace.steps.iter().map(taken).sum::<u32>();
            if sweeps {
                stores = Side::BOTH.map(|side| game.position().store(side));
            }
            pieces.extend((index % 2 == 0).then(|| format!("{}.", index / 2 + 1)));
            let letter = auale::letters(mover, [played]);
            pieces.push(match stores[mover.index()] - before[mover.index()] {
                0 => letter,
                gain => format!("{letter}+{gain}"),
            });
        }
        let result = match record.termination {
            Termination::Normal => format!("{}-{}", stores[0], stores[1]),
            _ => points(record.result).into(),
        };
        pieces.extend(record.result.map(|_| result.clone()));

        let mut tags = vec![("Variant", "Oware Abapa".into())];
        tags.extend(["Event", "Site", "Date", "Round"].map(|name| (name, "?".into())));
        let [south, north] = record.players.each_ref().map(|player| player.name.clone());
        tags.extend([("South", south), ("North", north), ("Result", result)]);
        tags.extend(
            record.rules.play_on_while_empty().then(|| ("Rules", record.rules.to_string())),
        );
        let is_decided_early = record.result.is_some() && record.termination != Termination::Normal;
        tags.extend(is_decided_early.then(|| ("Ending", record.ending())));
        tags.extend(
            (start != Position::start(record.rules)).then(|| ("FEN", auale::board(&start))),
        );
        tagged::write(f, &tags, &pieces)
    }
}
