//! What is known of the boards with few seeds, shared by all threads.
//!
//! Every such board has a place of its own, so no two are confused. The table starts empty, and only
//! the boards that a proof needs cost time.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use memmap2::MmapMut;
use zerocopy::FromBytes;

use crate::certificate::Certificate;
use crate::rules::Board;

/// At two bytes each, 16 GiB.
const MAX_BOARDS: u64 = 1 << 33;

pub struct Table<'a> {
    /// `fewer[k][s]` is the number of ways to put fewer than `s` seeds in `k + 1` pits.
    fewer: Vec<[u64; 257]>,
    entries: &'a [AtomicU16],
}

impl<'a> Table<'a> {
    /// For the certificate's endgames. It lives in `memory`.
    pub fn new(certificate: &Certificate, memory: &'a mut Option<MmapMut>) -> Result<Self, String> {
        let (pits, seeds) = (certificate.rules.pits, certificate.endgame_seeds);
        let mut fewer = vec![[0u64; 257]; 2 * pits];
        for k in 0..fewer.len() {
            for s in 1..257 {
                let exactly = if k == 0 { 1 } else { fewer[k - 1][s] };
                fewer[k][s] = fewer[k][s - 1].saturating_add(exactly);
            }
        }
        let boards = fewer[2 * pits - 1][usize::from(seeds) + 1];
        if boards > MAX_BOARDS {
            return Err(format!("endgames of {seeds} seeds would take more than 16 GiB"));
        }
        let zeros = MmapMut::map_anon(usize::try_from(2 * boards).unwrap_or(usize::MAX))
            .map_err(|_| format!("there is no memory for {} MiB of endgames", boards >> 19))?;
        // Huge pages are faster, unless the proof is so short that it would leave most pages untouched.
        #[cfg(target_os = "linux")]
        if certificate.parts.iter().map(|part| part.moves.len() as u64).sum::<u64>() > boards >> 13
        {
            let _ = zeros.advise(memmap2::Advice::HugePage);
        }
        let entries = <[AtomicU16]>::mut_from_bytes(memory.insert(zeros));
        Ok(Table { fewer, entries: entries.expect("pages are aligned") })
    }

    /// The board's number in the combinatorial number system.
    #[inline(always)]
    pub fn place(&self, board: &Board) -> usize {
        let (mut seeds, mut place) = (0u8, 0);
        let (mine, theirs) = self.fewer.split_at(self.fewer.len() / 2);
        for (row, fewer) in [(&board[0], mine), (&board[1], theirs)] {
            for (&pit, fewer) in row.iter().zip(fewer) {
                seeds += pit;
                place += fewer[usize::from(seeds)];
            }
        }
        place as usize
    }

    /// The seeds that the mover is sure to take, and those that the other player is.
    #[inline(always)]
    pub fn get(&self, place: usize) -> [i32; 2] {
        self.entries[place].load(Relaxed).to_le_bytes().map(i32::from)
    }

    /// Of two threads that write at once one prevails, and either is right.
    #[inline(always)]
    pub fn set(&self, place: usize, sure: [i32; 2]) {
        self.entries[place].store(u16::from_le_bytes(sure.map(|seeds| seeds as u8)), Relaxed);
    }
}
