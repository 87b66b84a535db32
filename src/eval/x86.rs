//! The network's second layer in x86 vector instructions, whose byte products a compiler misses.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::network::{Aligned, FIRST, SECOND};

type Weights = Aligned<[[[i8; 4]; SECOND]; FIRST / 4]>;

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn second_layer_avx2(weights: &Weights, units: &[u8; FIRST]) -> [i32; SECOND] {
    let mut sums = [_mm256_setzero_si256(); 4];
    for (units, weights) in units.as_chunks().0.iter().zip(&weights.0) {
        let units = _mm256_set1_epi32(i32::from_le_bytes(*units));
        // SAFETY: both types are 128 bytes of which any pattern is valid.
        let weights = unsafe { transmute::<[[i8; 4]; SECOND], [__m256i; 4]>(*weights) };
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let pairs = _mm256_maddubs_epi16(units, weights);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    // SAFETY: as above.
    unsafe { transmute(sums) }
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
pub(super) fn second_layer_avx512(weights: &Weights, units: &[u8; FIRST]) -> [i32; SECOND] {
    // Several partial sums, so that each product need not wait for the one before.
    const PARTS: usize = 4;
    let mut parts = [[_mm512_setzero_si512(); 2]; PARTS];
    let groups = units.as_chunks::<4>().0.as_chunks::<PARTS>().0;
    for (units, weights) in groups.iter().zip(weights.0.as_chunks::<PARTS>().0) {
        for part in 0..PARTS {
            let units = _mm512_set1_epi32(i32::from_le_bytes(units[part]));
            // SAFETY: both types are 128 bytes of which any pattern is valid.
            let weights = unsafe { transmute::<[[i8; 4]; SECOND], [__m512i; 2]>(weights[part]) };
            for (sum, weights) in parts[part].iter_mut().zip(weights) {
                *sum = _mm512_dpbusd_epi32(*sum, units, weights);
            }
        }
    }
    let [a, b, c, d] = parts;
    let total = |half: usize| {
        _mm512_add_epi32(_mm512_add_epi32(a[half], b[half]), _mm512_add_epi32(c[half], d[half]))
    };
    // SAFETY: as above.
    unsafe { transmute([total(0), total(1)]) }
}
