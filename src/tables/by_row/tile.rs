//! Turning matrix rows into vector lanes and back, a block of columns at a time.

use crate::platform::{Cpu, Instructions};
use crate::tables::layout::BLOCK;

/// How many opposing rows are worked on at once.
pub(super) const LANES: usize = 64;

/// One value for each of those rows.
pub(super) type Lanes = [u8; LANES];
pub(super) type ByteBlock = [u8; BLOCK];

/// Two square blocks side by side.
type BlockPair = [ByteBlock; 2];
const PAIR_LANES: usize = 2 * BLOCK;

/// Sets `tile[column][lane]` to `block(lane)[column]`, for at least the first `used` lanes.
#[inline(always)]
pub(super) fn gather(
    cpu: Cpu,
    used: usize,
    block: impl Fn(usize) -> ByteBlock,
    tile: &mut [Lanes; BLOCK],
) {
    for half in 0..LANES / PAIR_LANES {
        let first = half * PAIR_LANES;
        if first < used {
            let lines = transposed(
                cpu,
                #[inline(always)]
                |index| [block(first + index), block(first + BLOCK + index)],
            );
            for (lanes, line) in tile.iter_mut().zip(&lines) {
                lanes[first..][..PAIR_LANES].copy_from_slice(line.as_flattened());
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
    mut put: impl FnMut(usize, ByteBlock),
) {
    for half in 0..LANES / PAIR_LANES {
        let first = half * PAIR_LANES;
        if first < used {
            let lines = transposed(
                cpu,
                #[inline(always)]
                |column| {
                    let blocks = tile[column].as_chunks().0;
                    [blocks[2 * half], blocks[2 * half + 1]]
                },
            );
            for lane in 0..PAIR_LANES.min(used - first) {
                put(first + lane, lines[lane % BLOCK][lane / BLOCK]);
            }
        }
    }
}

/// Transposes each of two 16 by 16 blocks.
#[inline(always)]
fn transposed(cpu: Cpu, line: impl Fn(usize) -> BlockPair) -> [BlockPair; BLOCK] {
    #[cfg(target_arch = "x86_64")]
    if cpu.instructions() >= Instructions::Avx2 {
        use bytemuck::must_cast;
        use std::arch::x86_64::*;
        // SAFETY: a `Cpu` only names instructions that were detected.
        return unsafe {
            let mut lines = [_mm256_setzero_si256(); BLOCK];
            for (index, vector) in lines.iter_mut().enumerate() {
                let [left, right] = must_cast::<BlockPair, [__m128i; 2]>(line(index));
                *vector = _mm256_set_m128i(right, left);
            }
            // Four perfect shuffles of the bytes are a transposition.
            for _ in 0..4 {
                let before = lines;
                for index in 0..BLOCK / 2 {
                    let (upper, lower) = (before[index], before[index + BLOCK / 2]);
                    lines[2 * index] = _mm256_unpacklo_epi8(upper, lower);
                    lines[2 * index + 1] = _mm256_unpackhi_epi8(upper, lower);
                }
            }
            must_cast::<[__m256i; BLOCK], [BlockPair; BLOCK]>(lines)
        };
    }
    debug_assert_eq!(cpu.instructions(), Instructions::Portable);
    let mut turned = [[[0; BLOCK]; 2]; BLOCK];
    for row in 0..BLOCK {
        let [left, right] = line(row);
        for (column, turned) in turned.iter_mut().enumerate() {
            (turned[0][row], turned[1][row]) = (left[column], right[column]);
        }
    }
    turned
}

/// Raises each of `best` to what the mover takes of `total` seeds when the opponent takes `replies`.
/// A reply of 255, or 255 in `barred`, stands for a move that is not there.
#[inline(always)]
pub(super) fn raise<const N: usize>(
    best: &mut [u8; N],
    total: u8,
    replies: &[u8; N],
    barred: &[u8; N],
) {
    for lane in 0..N {
        best[lane] = best[lane].max(total.saturating_sub(replies[lane] | barred[lane]));
    }
}
