//! Transposing 16 by 16 bytes, in each kind of vector instructions.

use crate::platform::{Cpu, Instructions};
use crate::tables::layout::BLOCK;

/// A row of each of two square blocks that lie side by side.
type BlockPair = [[u8; BLOCK]; 2];

/// Transposes each of two 16 by 16 blocks.
#[inline(always)]
pub(super) fn transposed(cpu: Cpu, line: impl Fn(usize) -> BlockPair) -> [BlockPair; BLOCK] {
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
            let lines = perfect_shuffles(
                lines,
                #[inline(always)]
                |upper, lower| {
                    [_mm256_unpacklo_epi8(upper, lower), _mm256_unpackhi_epi8(upper, lower)]
                },
            );
            must_cast::<[__m256i; BLOCK], [BlockPair; BLOCK]>(lines)
        };
    }
    #[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
    if cpu.instructions() != Instructions::Portable {
        let mut lines: [BlockPair; BLOCK] = std::array::from_fn(line);
        for side in 0..2 {
            let block = perfect_shuffles(std::array::from_fn(|row| lines[row][side]), interleave);
            lines.iter_mut().zip(block).for_each(|(line, row)| line[side] = row);
        }
        return lines;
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

/// Four perfect shuffles of a block's bytes are a transposition.
#[inline(always)]
#[allow(dead_code, reason = "a target without vector code has no use for it")]
fn perfect_shuffles<V: Copy>(
    mut rows: [V; BLOCK],
    interleave: impl Fn(V, V) -> [V; 2],
) -> [V; BLOCK] {
    for _ in 0..4 {
        let before = rows;
        for index in 0..BLOCK / 2 {
            [rows[2 * index], rows[2 * index + 1]] =
                interleave(before[index], before[index + BLOCK / 2]);
        }
    }
    rows
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[inline(always)]
fn interleave(upper: [u8; BLOCK], lower: [u8; BLOCK]) -> BlockPair {
    use bytemuck::must_cast;
    use std::arch::aarch64::{vzip1q_u8, vzip2q_u8};
    let (upper, lower) = (must_cast(upper), must_cast(lower));
    // SAFETY: the whole program is compiled for NEON.
    must_cast(unsafe { [vzip1q_u8(upper, lower), vzip2q_u8(upper, lower)] })
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
fn interleave(upper: [u8; BLOCK], lower: [u8; BLOCK]) -> BlockPair {
    use bytemuck::must_cast;
    use std::arch::wasm32::u8x16_shuffle;
    let (upper, lower) = (must_cast(upper), must_cast(lower));
    must_cast([
        u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(upper, lower),
        u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(upper, lower),
    ])
}
