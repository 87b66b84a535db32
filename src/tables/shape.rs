//! Which rules a table is for, and where each position lies in it.
//!
//! A table has one layer for each number of seeds in play, and a byte for each position: the seeds
//! that the mover takes of those. A Kalah or Avalanche layer is one matrix for each split of its
//! seeds between the rows, indexed by the rank of the mover's row, then of the other. A Kiothi
//! layer is one list of all boards for each number of moves left.

use std::fmt;

use super::rank::spreads;
use crate::rules::{KIOTHI_PITS, Position, Rules, Variant};

/// Matrix rows are padded to whole blocks of this many bytes, for vector code.
pub(super) const BLOCK: usize = 16;

/// All that the value of a board depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// With every option that makes no difference at its default.
    rules: Rules,
}

/// The positions of one split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix {
    pub offset: usize,
    pub stride: usize,
}

impl Shape {
    pub(crate) const BYTES: usize = 8;

    pub(crate) fn of(position: &Position) -> Shape {
        let rules = position.rules();
        Shape::new(
            rules.variant(),
            position.width() as u32,
            rules.special_capture(),
            rules.no_capture_limit(),
        )
        .expect("a position's size and limit are in range")
    }

    fn new(variant: Variant, width: u32, special_capture: bool, limit: u32) -> Option<Shape> {
        let plain = Rules::new(variant);
        let rules = match variant {
            Variant::Kalah => plain.with_empty_capture(special_capture).with_pits(width),
            Variant::Avalanche => plain.with_pits(width),
            Variant::Kiothi => {
                plain.with_take_last_seed(special_capture).with_no_capture_limit(limit)
            }
        };
        Some(Shape { rules: rules.ok()? })
    }

    pub(crate) fn rules(self) -> Rules {
        self.rules
    }

    pub(crate) fn width(self) -> usize {
        if self.is_kiothi() { KIOTHI_PITS } else { self.rules.pits() as usize }
    }

    pub(crate) fn is_kiothi(self) -> bool {
        self.rules.variant() == Variant::Kiothi
    }

    /// The shape as files store it.
    pub(crate) fn to_bytes(self) -> [u8; Shape::BYTES] {
        let limit = if self.is_kiothi() { self.rules.no_capture_limit() } else { 0 };
        let [a, b, c, d] = limit.to_le_bytes();
        [
            self.rules.variant() as u8,
            self.width() as u8,
            self.rules.special_capture().into(),
            0,
            a,
            b,
            c,
            d,
        ]
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Shape> {
        let [variant, width, special_capture, _, limit @ ..] =
            *bytes.first_chunk::<{ Shape::BYTES }>()?;
        let variant = *Variant::ALL.get(usize::from(variant))?;
        Shape::new(variant, width.into(), special_capture == 1, u32::from_le_bytes(limit))
            .filter(|shape| shape.to_bytes() == bytes)
    }

    /// The size of the layer with `seeds` in play, saturating.
    pub(crate) fn layer_bytes(self, seeds: u32) -> u64 {
        if self.is_kiothi() {
            return spreads(2 * KIOTHI_PITS, seeds)
                .saturating_mul(self.rules.no_capture_limit().into());
        }
        (0..=seeds).map(|mine| self.matrix_bytes(mine, seeds - mine)).fold(0, u64::saturating_add)
    }

    /// The size of a table of up to `seeds` in play, saturating.
    pub(crate) fn table_bytes(self, seeds: u32) -> u64 {
        (0..=seeds).map(|layer| self.layer_bytes(layer)).fold(0, u64::saturating_add)
    }

    pub(super) fn matrix_bytes(self, mine: u32, theirs: u32) -> u64 {
        spreads(self.width(), mine).saturating_mul(self.stride(theirs))
    }

    fn stride(self, theirs: u32) -> u64 {
        spreads(self.width(), theirs).checked_next_multiple_of(BLOCK as u64).unwrap_or(u64::MAX)
    }

    /// A layer's matrices by the seeds on the mover's row. Kiothi has one, by moves left.
    pub(super) fn matrices(self, seeds: u32) -> Vec<Matrix> {
        if self.is_kiothi() {
            return vec![Matrix { offset: 0, stride: spreads(2 * KIOTHI_PITS, seeds) as usize }];
        }
        let mut end = 0;
        let matrix = |mine| {
            let offset = end;
            end += self.matrix_bytes(mine, seeds - mine) as usize;
            Matrix { offset, stride: self.stride(seeds - mine) as usize }
        };
        (0..=seeds).map(matrix).collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rules.variant())?;
        if self.is_kiothi() {
            write!(f, " with a no-capture limit of {}", self.rules.no_capture_limit())?;
        } else {
            write!(f, " on {} pits", self.width())?;
        }
        match (self.rules.special_capture(), self.is_kiothi()) {
            (false, _) => Ok(()),
            (true, false) => f.write_str(", empty capture"),
            (true, true) => f.write_str(", taking the last seed"),
        }
    }
}
