//! Network files. `docs/formats.md` has the layout.

use std::array::from_fn;
use std::io::Read;
use std::path::Path;

use super::features::{Encoding, UNSURE_INPUTS};
use super::header::{NetworkHeader, Purpose};
use super::network::{Aligned, Block, MAX_BLOCKS, Network, PAIRS, SECOND, scale, weight_pair};
use crate::rules::{GameId, MAX_PITS, RuleOption, Variant};

const MAGIC: &[u8; 8] = b"SOWERNN\n";
/// The format that is written, and the newest that is read.
const VERSION: u32 = 3;
pub(super) const HEADER_BYTES: usize = 20;
/// Twice the largest network.
const MAX_FILE_BYTES: u64 = 4 << 20;

/// Why a network file was refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkFault {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is not a Sower network")]
    NotANetwork,
    #[error("it has format version {0}, and this program reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("its header names no known game")]
    Game,
    #[error("it has {0} blocks of units, expected 1 to {MAX_BLOCKS}")]
    Blocks(u32),
    #[error("it is truncated or has bytes to spare, expected {0} bytes")]
    Length(usize),
    #[error("its checksum is wrong, so it has been altered")]
    Checksum,
}

/// Takes fixed-size fields from bytes whose length has been checked.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn next<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.0.split_first_chunk().expect("the length was checked");
        self.0 = rest;
        *field
    }

    fn shorts<const N: usize>(&mut self) -> [i16; N] {
        from_fn(|_| i16::from_le_bytes(self.next()))
    }

    fn words<const N: usize>(&mut self) -> [i32; N] {
        from_fn(|_| i32::from_le_bytes(self.next()))
    }
}

impl Network {
    pub(crate) fn read(path: &Path) -> Result<Network, NetworkFault> {
        let mut bytes = Vec::new();
        crate::files::open_regular(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkFault> {
        let header = header_of(bytes)?;
        let version = bytes[MAGIC.len()];
        let encoding = Encoding::new(header, version > 1);
        // An earlier effort network lacks the last inputs, and has no odds in place of its spread.
        let is_early = header.purpose == Purpose::Effort && version < 3;
        let stored_inputs = encoding.input_count() - if is_early { UNSURE_INPUTS } else { 0 };
        let blocks = bytes[HEADER_BYTES..].first_chunk().ok_or(NetworkFault::NotANetwork)?;
        let blocks = u32::from_le_bytes(*blocks);
        if !(1..=MAX_BLOCKS as u32).contains(&blocks) {
            return Err(NetworkFault::Blocks(blocks));
        }
        let block = 2 * PAIRS * (stored_inputs + 2) + PAIRS * SECOND;
        let heads = (2 * SECOND + 4) * (2 + MAX_PITS);
        let length = HEADER_BYTES + 4 + blocks as usize * block + 4 * SECOND + heads + 4;
        if bytes.len() != length {
            return Err(NetworkFault::Length(length));
        }
        let (body, checksum) = bytes.split_at(length - 4);
        if crc32fast::hash(body).to_le_bytes() != checksum {
            return Err(NetworkFault::Checksum);
        }
        let mut fields = Fields(&body[HEADER_BYTES + 4..]);
        let block = |_| {
            let mut weights: Vec<_> =
                (0..stored_inputs).map(|_| Aligned(fields.shorts())).collect();
            weights.resize(encoding.input_count(), Aligned([weight_pair([0, 0]); _]));
            let bias = from_fn(|_| fields.shorts());
            Block::new(weights, bias, from_fn(|_| from_fn(|_| fields.next().map(u8::cast_signed))))
        };
        let mut network = Network {
            header,
            encoding,
            blocks: (0..blocks).map(block).collect(),
            second_bias: fields.words(),
            scalars: from_fn(|_| fields.shorts()),
            scalar_bias: fields.words(),
            policy: Aligned(from_fn(|_| from_fn(|_| fields.shorts()))),
            policy_bias: fields.words(),
        };
        if is_early {
            // Even odds on every board, so that the evaluation is always asked.
            (network.scalars[1], network.scalar_bias[1]) = ([0; _], scale::HEAD);
        }
        Ok(network)
    }

    /// For a network with the inputs of the newest format, as every one that is trained has.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        debug_assert_eq!(self.encoding, Encoding::of(self.header));
        let NetworkHeader { purpose, game_id, seeds, any_size } = self.header;
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        let [variant, width, switches, ..] = game_id.to_bytes();
        bytes.extend([variant, if any_size { 0 } else { width }, switches, purpose as u8]);
        bytes.extend(seeds.to_le_bytes());
        bytes.extend((self.blocks.len() as u32).to_le_bytes());
        for Block { weights, bias, onward, .. } in &self.blocks {
            let rows = weights.iter().map(|row| row.0).chain(bias.0);
            bytes.extend(rows.flatten().flat_map(i16::to_le_bytes));
            bytes.extend(onward.0.into_iter().flatten().flatten().map(i8::cast_unsigned));
        }
        bytes.extend(self.second_bias.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(self.scalars.into_iter().flatten().flat_map(i16::to_le_bytes));
        bytes.extend(self.scalar_bias.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(self.policy.0.into_iter().flatten().flatten().flat_map(i16::to_le_bytes));
        bytes.extend(self.policy_bias.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The game that a file's header names.
pub(super) fn header_of(bytes: &[u8]) -> Result<NetworkHeader, NetworkFault> {
    let header = bytes.get(..HEADER_BYTES).and_then(|header| header.strip_prefix(MAGIC));
    let mut fields = Fields(header.ok_or(NetworkFault::NotANetwork)?);
    let version = u32::from_le_bytes(fields.next());
    if !(1..=VERSION).contains(&version) {
        return Err(NetworkFault::Version(version));
    }
    let [variant, width, switches, purpose] = fields.next();
    let variant = *Variant::ALL.get(usize::from(variant)).ok_or(NetworkFault::Game)?;
    if version > 1 && [width, switches, purpose] == [0; 3] && variant.has_option(RuleOption::Pits) {
        return Ok(NetworkHeader::of_any_size(variant));
    }
    let game_id = GameId::new(variant, width.into(), switches, None).ok_or(NetworkFault::Game)?;
    let purpose = match purpose {
        0 => Purpose::Play,
        1 if !variant.definition().can_repeat() => Purpose::Effort,
        _ => return Err(NetworkFault::Game),
    };
    let seeds = u32::from_le_bytes(fields.next());
    Ok(NetworkHeader { purpose, game_id, seeds, any_size: false })
}
