//! Turning matrix rows into vector lanes and back, a block of columns at a time.

use crate::eval::{Cpu, Instructions};
use crate::tables::shape::BLOCK;

/// How many opposing rows are worked on at once.
pub(super) const LANES: usize = 64;

/// One value for each of those rows.
pub(super) type Lanes = [u8; LANES];
pub(super) type Block = [u8; BLOCK];

/// Two square blocks side by side.
type Line = [Block; 2];
const LINE_LANES: usize = 2 * BLOCK;

/// Sets `tile[column][lane]` to `block(lane)[column]`, for at least the first `used` lanes.
#[inline(always)]
pub(super) fn gather(
    cpu: Cpu,
    used: usize,
    block: impl Fn(usize) -> Block,
    tile: &mut [Lanes; BLOCK],
) {
    for half in 0..LANES / LINE_LANES {
        let first = half * LINE_LANES;
        if first < used {
            let mut lines = [[[0; BLOCK]; 2]; BLOCK];
            for (index, line) in lines.iter_mut().enumerate() {
                *line = [block(first + index), block(first + BLOCK + index)];
            }
            for (lanes, line) in tile.iter_mut().zip(transposed(cpu, lines)) {
                lanes[first..][..LINE_LANES].copy_from_slice(line.as_flattened());
            }
        }
    }
}

/// The reverse of [`gather`], for exactly the first `used` lanes.
#[inline(always)]
pub(super) fn scatter(
    cpu: Cpu,
    used: usize,
    tile: &[Lanes; BLOCK],
    mut put: impl FnMut(usize, Block),
) {
    for half in 0..LANES / LINE_LANES {
        let first = half * LINE_LANES;
        if first < used {
            let mut lines = [[[0; BLOCK]; 2]; BLOCK];
            for (line, lanes) in lines.iter_mut().zip(tile) {
                line.as_flattened_mut().copy_from_slice(&lanes[first..][..LINE_LANES]);
            }
            let lines = transposed(cpu, lines);
            for lane in 0..LINE_LANES.min(used - first) {
                put(first + lane, lines[lane % BLOCK][lane / BLOCK]);
            }
        }
    }
}

/// Transposes each of two 16 by 16 blocks.
#[inline(always)]
fn transposed(cpu: Cpu, lines: [Line; BLOCK]) -> [Line; BLOCK] {
    #[cfg(target_arch = "x86_64")]
    if cpu.instructions() >= Instructions::Avx2 {
        use std::arch::x86_64::{__m256i, _mm256_unpackhi_epi8, _mm256_unpacklo_epi8};
        // SAFETY: a `Cpu` only names instructions that were detected, and a `Line` and a vector
        // are both 32 bytes of which any pattern is valid.
        return unsafe {
            let mut lines = std::mem::transmute::<[Line; BLOCK], [__m256i; BLOCK]>(lines);
            // Four perfect shuffles of the bytes are a transposition.
            for _ in 0..4 {
                let before = lines;
                for index in 0..BLOCK / 2 {
                    let (upper, lower) = (before[index], before[index + BLOCK / 2]);
                    lines[2 * index] = _mm256_unpacklo_epi8(upper, lower);
                    lines[2 * index + 1] = _mm256_unpackhi_epi8(upper, lower);
                }
            }
            std::mem::transmute::<[__m256i; BLOCK], [Line; BLOCK]>(lines)
        };
    }
    debug_assert_eq!(cpu.instructions(), Instructions::Portable);
    std::array::from_fn(|column| [0, 1].map(|side| lines.map(|line| line[side][column])))
}

/// Raises each of `best` to what the mover takes of `total` seeds when the opponent takes `replies`.
/// A reply of 255 stands for a move that is not there.
#[inline(always)]
pub(super) fn raise(best: &mut [u8], total: u8, replies: impl Iterator<Item = u8>) {
    for (best, reply) in best.iter_mut().zip(replies) {
        *best = (*best).max(total.saturating_sub(reply));
    }
}
