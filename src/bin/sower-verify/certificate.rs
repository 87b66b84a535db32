//! The file, as `docs/formats.md` gives it.

use crate::rules::{Board, Claim, MAX_PITS, Rules, Variant, total};

const CUT_SHORT: &str = "it is cut short";

pub struct Certificate<'a> {
    pub version: u32,
    pub rules: Rules,
    /// The least and the most that the final store difference is claimed to be, for the side to move.
    pub bounds: [i32; 2],
    /// South's, then North's.
    pub stores: [i32; 2],
    /// 0 for South, 1 for North.
    pub mover: usize,
    pub board: Board,
    /// The most of any part.
    pub endgame_seeds: u8,
    /// A board whose proof took this many moves is not proven again.
    pub remembered_moves: u64,
    pub parts: Vec<Part<'a>>,
}

pub struct Part<'a> {
    /// One claim, or in version 1 both of the certificate's own.
    pub claims: Vec<Claim>,
    /// No moves are given for boards with this many seeds or fewer.
    pub endgame_seeds: u8,
    pub moves: &'a [u8],
    /// Numbers, which tell the boards that are left to other parts.
    pub citations: &'a [u8],
}

/// Reads the first 12 bytes, so that a large file of another kind need not be read.
pub fn version(bytes: &[u8]) -> Result<u32, String> {
    let rest = bytes.strip_prefix(b"SOWERCT\n").ok_or("it is not a Sower certificate")?;
    match u32::from_le_bytes(*rest.first_chunk().ok_or(CUT_SHORT)?) {
        version @ (1 | 2) => Ok(version),
        version => Err(format!("it has format version {version}, and this release reads 1 and 2")),
    }
}

impl Certificate<'_> {
    pub fn read(bytes: &[u8]) -> Result<Certificate<'_>, String> {
        let version = version(bytes)?;
        let (mut body, checksum) = bytes.split_last_chunk().ok_or(CUT_SHORT)?;
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err("its checksum is wrong: it is damaged or cut short".into());
        }
        let rest = &mut body;
        let header = take(rest, 29)?;
        let (variant, pits, options) = match header[12..20] {
            [0, pits @ 1..=16, options @ 0..16, 0, 0, 0, 0, 0] => {
                (Variant::Kalah, pits.into(), options)
            }
            [1, pits @ 1..=16, 0, 0, 0, 0, 0, 0] => (Variant::Avalanche, pits.into(), 0),
            [5, 6, options @ 0..2, 0, 0, 0, 0, 0] => (Variant::Mangala, 6, options),
            _ => return Err("its rules are not those of Kalah, Avalanche or Mangala".into()),
        };
        let mover = usize::from(flag(header[26], "its side to move")?);
        let mut board = take_board(rest, pits)?;
        board.rotate_left(mover);
        let at_least = &header[20..22];
        let at_most = if version == 1 { at_least } else { take(rest, 2)? };
        let mut certificate = Certificate {
            version,
            rules: Rules {
                pits,
                variant,
                sweep_to_mover: options & 1 != 0 && variant == Variant::Mangala,
                empty_capture: options & 1 != 0 && variant == Variant::Kalah,
                no_captures: options & 2 != 0,
                end_on_mover_empty: options & 4 != 0,
                sweep_to_empty: options & 8 != 0,
            },
            bounds: [at_least, at_most].map(|it| i16::from_le_bytes([it[0], it[1]]).into()),
            stores: [22, 24].map(|at| u16::from_le_bytes([header[at], header[at + 1]]).into()),
            mover,
            board,
            endgame_seeds: header[27],
            remembered_moves: header[28].into(),
            parts: Vec::new(),
        };
        if version == 1 {
            let (claims, moves) = (certificate.claims()?.to_vec(), std::mem::take(rest));
            certificate.parts.push(Part {
                claims,
                endgame_seeds: header[27],
                moves,
                citations: &[],
            });
        }
        while !rest.is_empty() {
            let board = take_board(rest, pits)?;
            let to_move = flag(take(rest, 1)?[0], "a part's prover")?;
            let claims = vec![Claim { board, to_move, need: take(rest, 1)?[0].into() }];
            let endgame_seeds = take(rest, 1)?[0];
            if endgame_seeds > certificate.endgame_seeds {
                return Err("a part has larger endgames than the header allows".into());
            }
            let mut field = || take_number(rest).and_then(|length| take(rest, length));
            certificate.parts.push(Part {
                claims,
                endgame_seeds,
                moves: field()?,
                citations: field()?,
            });
        }
        Ok(certificate)
    }

    /// What the bounds come to: the mover's share of the seeds, and the other player's.
    pub fn claims(&self) -> Result<[Claim; 2], String> {
        let Certificate { board, stores, mover, .. } = *self;
        // The margin is the lead in the stores, plus what the mover takes, less the rest.
        let take = |margin: i32| match margin - (stores[mover] - stores[1 - mover]) + total(&board)
        {
            twice if twice % 2 == 0 => Ok(twice / 2),
            _ => Err(format!("no sharing of the seeds gives a margin of {margin}")),
        };
        Ok([
            Claim { board, to_move: true, need: take(self.bounds[0])? },
            Claim { board, to_move: false, need: total(&board) - take(self.bounds[1])? },
        ])
    }

    pub fn fen(&self) -> String {
        let rows = self.rules.rows(&[self.mover, 1 - self.mover].map(|row| self.board[row]));
        format!("{rows} {} {} {}", self.stores[0], self.stores[1], ["s", "n"][self.mover])
    }
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], String> {
    Ok(bytes.split_off(..count).ok_or(CUT_SHORT)?)
}

fn flag(byte: u8, name: &str) -> Result<bool, String> {
    if byte <= 1 { Ok(byte == 1) } else { Err(format!("{name} is {byte}, expected 0 or 1")) }
}

fn take_board(bytes: &mut &[u8], pits: usize) -> Result<Board, String> {
    let rows = take(bytes, 2 * pits)?;
    if rows.iter().map(|&seeds| u32::from(seeds)).sum::<u32>() > 255 {
        return Err("it has a board with more than 255 seeds in play".into());
    }
    let mut board = [[0; MAX_PITS]; 2];
    board[0][..pits].copy_from_slice(&rows[..pits]);
    board[1][..pits].copy_from_slice(&rows[pits..]);
    Ok(board)
}

/// Unsigned LEB128, in at most four bytes.
pub fn take_number(bytes: &mut &[u8]) -> Result<usize, String> {
    let mut number = 0;
    for shift in [0, 7, 14, 21] {
        let byte = take(bytes, 1)?[0];
        number |= usize::from(byte & 127) << shift;
        if byte < 128 {
            return Ok(number);
        }
    }
    Err("it has a number of more than four bytes".into())
}

/// Bytes as bits, the lowest first.
pub struct Bits<'a> {
    pub bytes: &'a [u8],
    pub read: u64,
}

impl Bits<'_> {
    /// A number of `count` bits, or `None` past the end.
    pub fn take(&mut self, count: u32) -> Option<usize> {
        let mut number = 0;
        for bit in 0..count {
            let byte = self.bytes.get((self.read / 8) as usize)?;
            number |= usize::from(byte >> (self.read % 8) & 1) << bit;
            self.read += 1;
        }
        Some(number)
    }

    /// Whether all that was left is the zeros that fill the last byte.
    pub fn finish(mut self) -> bool {
        self.take((self.read.next_multiple_of(8) - self.read) as u32) == Some(0)
            && self.take(1).is_none()
    }
}
