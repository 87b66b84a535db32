//! The identity of a game: all that the value of a board depends on.

use std::fmt;

use super::definition::Definition;
use super::{Position, RuleOption, Rules, Variant, counted};

/// A variant at one width, with the options that change what a board is worth. Tables, journals,
/// proofs and networks are each for one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameId {
    /// With every option that makes no difference at its default.
    rules: Rules,
}

impl GameId {
    pub(crate) const BYTES: usize = 8;

    pub(crate) fn of(position: &Position) -> GameId {
        let rules = position.rules();
        let (variant, limit) = (rules.variant(), rules.no_capture_limit());
        GameId::new(variant, position.width(), GameId { rules }.switches(), Some(limit))
            .expect("a position's size and limit are in range")
    }

    /// `None` if the game cannot have that width or no-capture limit. [`switches`](GameId::switches)
    /// that make no difference are dropped.
    pub(crate) fn new(
        variant: Variant,
        width: usize,
        switches: u8,
        limit: Option<u32>,
    ) -> Option<GameId> {
        let mut rules = Rules::new(variant);
        for (option, bit, _) in RuleOption::SWITCHES {
            *rules.switch(option)? = switches & bit != 0 && variant.has_option(option);
        }
        rules = rules.with_empty_capture(rules.empty_capture() && !rules.no_captures());
        if variant.has_option(RuleOption::Pits) {
            rules = rules.with_pits(width as u32).ok()?;
        }
        if let Some(moves) = limit.filter(|_| variant.has_option(RuleOption::NoCaptureLimit)) {
            rules = rules.with_no_capture_limit(moves).ok()?;
        }
        Some(GameId { rules }).filter(|game| game.width() == width)
    }

    pub(crate) fn rules(self) -> Rules {
        self.rules
    }

    pub(crate) fn variant(self) -> Variant {
        self.rules.variant()
    }

    pub(crate) fn definition(self) -> &'static Definition {
        self.rules.definition()
    }

    pub(crate) fn width(self) -> usize {
        self.definition().fixed_row.map_or(self.rules.pits() as usize, <[u16]>::len)
    }

    /// A bit for each of [`RuleOption::SWITCHES`] that is on.
    pub(crate) fn switches(self) -> u8 {
        let on = RuleOption::SWITCHES.iter().filter(|switch| self.rules.is_on(switch.0));
        on.map(|switch| switch.1).sum()
    }

    /// The no-capture limit, in a game that has one.
    pub(crate) fn no_capture_limit(self) -> Option<u32> {
        self.definition().has_no_capture_limit.then(|| self.rules.no_capture_limit())
    }

    /// As files store it.
    pub(crate) fn to_bytes(self) -> [u8; GameId::BYTES] {
        let [a, b, c, d] = self.no_capture_limit().unwrap_or(0).to_le_bytes();
        [self.variant() as u8, self.width() as u8, self.switches(), 0, a, b, c, d]
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<GameId> {
        let [variant, width, switches, _, limit @ ..] =
            *bytes.first_chunk::<{ GameId::BYTES }>()?;
        let variant = *Variant::ALL.get(usize::from(variant))?;
        GameId::new(variant, width.into(), switches, Some(u32::from_le_bytes(limit)))
            .filter(|game| game.to_bytes() == bytes)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.variant())?;
        if self.variant().has_option(RuleOption::Pits) {
            write!(f, " on {}", counted(self.width(), "pit"))?;
        }
        if let Some(limit) = self.no_capture_limit() {
            write!(f, " with a no-capture limit of {limit}")?;
        }
        let mut on = RuleOption::SWITCHES.iter().filter(|switch| self.rules.is_on(switch.0));
        on.try_for_each(|(_, _, words)| write!(f, ", {words}"))
    }
}
