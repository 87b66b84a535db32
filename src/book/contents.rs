//! A book's entries, in a form that can be added to and checked.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::format::{Book, CONTINUES, Header, MAX_BYTES, NO_MOVE};
use super::key::{self, boards};
use crate::rules::{GameId, Move, Pit, Position};

/// One move of a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StrategyMove {
    pub pit: Pit,
    /// The mover takes at least so many of the seeds in play.
    pub score: u8,
    /// Whether the book also answers every reply. Otherwise the solver does, in play.
    pub continues: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    pub(super) game_id: GameId,
    /// At the start of the game.
    pub(super) seeds: u32,
    pub(super) promise: i32,
    /// For each key, the score after each pit.
    pub(super) values: BTreeMap<u64, Vec<u8>>,
    pub(super) strategy: BTreeMap<u64, StrategyMove>,
}

impl Contents {
    /// An empty book for the game that begins here.
    pub(crate) fn new(start: &Position) -> Result<Contents> {
        let (game_id, seeds) = (GameId::of(start), start.seeds_in_play());
        let title = game_id.definition().title;
        ensure!(
            !game_id.definition().can_repeat(),
            "{title} can be solved only near the end of a game, so it can have no book"
        );
        boards(game_id, seeds)
            .with_context(|| format!("{game_id} with {seeds} seeds is too large to be solved"))?;
        let (values, strategy) = Default::default();
        Ok(Contents { game_id, seeds, promise: 0, values, strategy })
    }

    pub(crate) fn of(book: &Book) -> Contents {
        let (Header { game_id, seeds, promise, .. }, [values, strategy]) =
            (book.header, book.lists());
        let step = |bytes: &[u8]| StrategyMove {
            pit: Pit::from_index((bytes[0] & !CONTINUES).into()),
            score: bytes[1],
            continues: bytes[0] & CONTINUES != 0,
        };
        Contents {
            game_id,
            seeds,
            promise,
            values: values.entries().map(|(key, scores)| (key, scores.to_vec())).collect(),
            strategy: strategy.entries().map(|(key, bytes)| (key, step(bytes))).collect(),
        }
    }

    pub(crate) fn header(&self) -> Header {
        let Contents { game_id, seeds, promise, .. } = *self;
        let least_key = self.values.keys().take(1).chain(self.strategy.keys().take(1)).min();
        // Keys go up with the seeds in play.
        let is_fewer =
            |&fewer: &u32| least_key.is_none_or(|&key| boards(game_id, fewer) <= Some(key));
        let fewest_seeds = (0..seeds).take_while(is_fewer).count() as u32;
        let [values, strategy] = [self.values.len(), self.strategy.len()].map(|it| it as u32);
        let promise = if strategy > 0 { promise } else { 0 };
        Header { game_id, seeds, fewest_seeds, promise, values, strategy }
    }

    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>> {
        let header = self.header();
        ensure!(header.file_bytes() <= MAX_BYTES, "a book may have at most 1 GiB");
        let mut bytes = header.to_bytes();
        let mut write = |key: &u64, entry: &[u8]| {
            bytes.extend(&key.to_be_bytes()[size_of::<u64>() - header.key_bytes()..]);
            bytes.extend(entry);
        };
        self.values.iter().for_each(|(key, scores)| write(key, scores));
        for (key, StrategyMove { pit, score, continues }) in &self.strategy {
            write(key, &[pit.index() as u8 | if *continues { CONTINUES } else { 0 }, *score]);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Each legal move with its final margin.
    pub(super) fn margins(&self, position: &Position) -> Option<Vec<(Move, i32)>> {
        let scores = self.values.get(&key::key(position)?)?;
        let margin =
            |choice: Move| Some((choice, key::margin(position, scores[choice.pit()?.index()])));
        position.choices().map(margin).collect()
    }

    pub(super) fn set_margins(&mut self, position: &Position, margins: &[(Move, i32)]) {
        let mut scores = vec![NO_MOVE; position.width()];
        for (pit, margin) in margins.iter().filter_map(|(choice, it)| Some((choice.pit()?, *it))) {
            scores[pit.index()] = key::score(position, margin);
        }
        self.values.extend(key::key(position).map(|key| (key, scores)));
    }

    /// The strategy's move here, if it gives at least `margin`.
    pub(super) fn step(&self, position: &Position, margin: i32) -> Option<StrategyMove> {
        let step = *self.strategy.get(&key::key(position)?)?;
        (key::margin(position, step.score) >= margin).then_some(step)
    }
}
