//! The bytes of a certificate and of its parts.

use std::ops::Range;

use crate::rules::{GameId, Phase, Position, Side};

pub(super) const MAGIC: &[u8; 8] = b"SOWERCT\n";
const VERSION: u32 = 2;
const VERSION_AT: usize = 8;
const AT_LEAST_AT: usize = 20;
const ENDGAME_SEEDS_AT: usize = 27;
const ROWS_AT: usize = 29;
/// A board whose proof took this many moves is not proven again. To remember every board would
/// take several times the memory, and save little.
pub(super) const REMEMBERED_MOVES: u8 = 32;

const FITS: &str = "a position has at most 1,000 seeds, and a certified one 255 in play";

#[derive(Debug, thiserror::Error)]
pub(crate) enum FormatError {
    #[error("there are certificates only for Kalah, Avalanche and Mangala")]
    Game,
    #[error("there is no certificate while the pie rule is open")]
    Pie,
    #[error("there is no certificate for more than 255 seeds in play")]
    TooManySeeds,
    #[error("its certificate is damaged or cut short")]
    Damaged,
    #[error("its certificate is for other rules, another position, other bounds or another format")]
    Mismatch,
}

/// Fails if the position can have no certificate.
pub(crate) fn check_certifiable(position: &Position) -> Result<(), FormatError> {
    match () {
        () if !position.rules().definition().has_certificates => Err(FormatError::Game),
        () if position.phase() == Phase::Pie => Err(FormatError::Pie),
        () if position.seeds_in_play() > u8::MAX.into() => Err(FormatError::TooManySeeds),
        () => Ok(()),
    }
}

/// The same bounds, moved inwards to margins that some sharing of the seeds gives.
fn attainable(position: &Position, [at_least, at_most]: [i32; 2]) -> [i32; 2] {
    let [least, most] = position.possible_margins();
    let [at_least, at_most] = [at_least.max(least), at_most.min(most)];
    [at_least + (at_least - least) % 2, at_most - (most - at_most) % 2]
}

/// A proof of bounds on the margin of one position.
pub(crate) struct Certificate {
    position: Position,
    bounds: [i32; 2],
    /// The most of any part.
    endgame_seeds: u32,
    pub(in crate::solver) parts: Vec<u8>,
}

impl Certificate {
    /// One with no parts yet.
    pub(in crate::solver) fn new(
        position: &Position,
        bounds: [i32; 2],
        endgame_seeds: u32,
    ) -> Self {
        let bounds = attainable(position, bounds);
        Certificate { position: *position, bounds, endgame_seeds, parts: Vec::new() }
    }

    /// Fails unless the bytes are whole, and claim these bounds. Only the checker can tell if they prove them.
    pub(crate) fn from_bytes(
        bytes: &[u8],
        position: &Position,
        bounds: [i32; 2],
    ) -> Result<Self, FormatError> {
        check_certifiable(position)?;
        let (body, checksum) = bytes.split_last_chunk().ok_or(FormatError::Damaged)?;
        if body.len() < ROWS_AT || crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(FormatError::Damaged);
        }
        let empty = Certificate::new(position, bounds, body[ENDGAME_SEEDS_AT].into());
        let parts = body.strip_prefix(&empty.header()[..]).filter(|_| empty.bounds == bounds);
        Ok(Certificate { parts: parts.ok_or(FormatError::Mismatch)?.into(), ..empty })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&self.header()[..], &self.parts, &[0; 4]].concat();
        let (body, checksum) = bytes.split_last_chunk_mut().expect("it was just added");
        *checksum = crc32fast::hash(body).to_le_bytes();
        bytes
    }

    pub(crate) fn bounds(&self) -> [i32; 2] {
        self.bounds
    }

    pub(super) fn endgame_seeds(&self) -> u32 {
        self.endgame_seeds
    }

    /// The least margin that it claims for one side.
    pub(in crate::solver) fn margin_for(&self, side: Side) -> i32 {
        if side == self.position.mover() { self.bounds[0] } else { -self.bounds[1] }
    }

    /// How many of the seeds in play `side` must take, from a position of the proof, unless that is none.
    pub(in crate::solver) fn need(&self, position: &Position, side: Side) -> Option<u32> {
        let twice = self.margin_for(side) - position.margin(side) + position.seeds_in_play() as i32;
        u32::try_from(twice / 2).ok().filter(|&need| need > 0)
    }

    /// Adds the parts of a certificate for a later position.
    pub(in crate::solver) fn include(&mut self, other: &Certificate) {
        self.endgame_seeds = self.endgame_seeds.max(other.endgame_seeds);
        self.parts.extend(&other.parts);
    }

    fn header(&self) -> Vec<u8> {
        let position = &self.position;
        let word = |number: i32| i16::try_from(number).expect(FITS).to_le_bytes();
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &GameId::of(position).to_bytes()].concat();
        bytes.extend(word(self.bounds[0]));
        bytes.extend(Side::BOTH.map(|side| word(position.store(side) as i32)).as_flattened());
        let is_north = position.mover() == Side::North;
        bytes.extend([is_north.into(), byte(self.endgame_seeds), REMEMBERED_MOVES]);
        bytes.extend(Side::BOTH.iter().flat_map(|&side| position.row(side)).map(|&it| byte(it)));
        bytes.extend(word(self.bounds[1]));
        bytes
    }

    /// The bounds that a file of either version claims, if its first bytes are about this position.
    pub(super) fn bounds_in(&self, start: &[u8]) -> Option<[i32; 2]> {
        let own = self.header();
        let rows = ROWS_AT..own.len() - 2;
        let at_most_at = match start.get(VERSION_AT)? {
            1 => AT_LEAST_AT,
            2 => rows.end,
            _ => return None,
        };
        let about_position: [Range<usize>; 4] =
            [0..VERSION_AT, VERSION_AT + 1..AT_LEAST_AT, AT_LEAST_AT + 2..ENDGAME_SEEDS_AT, rows];
        let word = |at: usize| Some(i16::from_le_bytes(*start.get(at..)?.first_chunk()?).into());
        let is_same = about_position.into_iter().all(|it| start.get(it.clone()) == own.get(it));
        is_same.then_some([word(AT_LEAST_AT)?, word(at_most_at)?])
    }
}

fn byte(number: impl TryInto<u8>) -> u8 {
    number.try_into().ok().expect(FITS)
}

/// One part, written in the order in which the checker will walk it.
#[derive(Default)]
pub(in crate::solver) struct PartWriter {
    moves: Vec<u8>,
    /// The unused bits of the last byte.
    spare_bits: u32,
    citations: Vec<u8>,
    /// The boards that were played since the last citation.
    played: usize,
}

impl PartWriter {
    /// The prover chooses the move with this index among `legal` ones.
    pub(in crate::solver) fn choose(&mut self, index: usize, legal: usize) {
        for bit in 0..legal.next_power_of_two().ilog2() {
            if self.spare_bits == 0 {
                self.moves.push(0);
                self.spare_bits = 8;
            }
            let last = self.moves.len() - 1;
            self.moves[last] |= u8::from(index >> bit & 1 == 1) << (8 - self.spare_bits);
            self.spare_bits -= 1;
        }
    }

    /// The next board that the checker cannot settle is played in this part.
    pub(super) fn play(&mut self) {
        self.played += 1;
    }

    /// It is left to another part.
    pub(in crate::solver) fn cite(&mut self) {
        push_number(&mut self.citations, std::mem::take(&mut self.played));
    }

    /// Appends the part to `out`, as the proof that the prover takes `need` from these pits, the mover's first.
    pub(in crate::solver) fn finish(
        self,
        pits: impl Iterator<Item = usize>,
        prover_moves: bool,
        need: u32,
        endgame_seeds: u32,
        out: &mut Vec<u8>,
    ) {
        out.extend(pits.map(byte).chain([prover_moves.into(), byte(need), byte(endgame_seeds)]));
        for field in [self.moves, self.citations] {
            push_number(out, field.len());
            out.extend(field);
        }
    }
}

/// Unsigned LEB128.
fn push_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        out.push(byte(128 + number % 128));
        number /= 128;
    }
    out.push(byte(number));
}
