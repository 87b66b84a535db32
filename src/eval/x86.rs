//! The network in x86 vector instructions. Left to the compiler, it takes several times as long.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::network::{FIRST, Network, Outputs, SECOND, scale};
use crate::rules::MAX_PITS;

/// Several partial sums, so that each product need not wait for the one before.
const PARTS: usize = 4;

/// Defines [`Network::outputs`] for one size of vector, from that size's operations.
macro_rules! outputs {
    (
        $name:ident, $features:literal, $vector:ty,
        zero: $zero:ident, splat: $splat:ident, add16: $add16:ident, add32: $add32:ident,
        shift16: $shift16:ident, shift32: $shift32:ident, min32: $min32:ident, max32: $max32:ident,
        times32: $times32:ident,
        total: $total:expr, to_bytes: $to_bytes:expr, add_products: $add_products:expr $(,)?
    ) => {
        #[target_feature(enable = $features)]
        pub(super) fn $name<const ALL: bool>(
            network: &Network,
            inputs: &[u16],
            outputs: &mut Outputs,
        ) {
            const FIRST_VECTORS: usize = 2 * FIRST / size_of::<$vector>();
            const SECOND_VECTORS: usize = 4 * SECOND / size_of::<$vector>();
            type Second = [$vector; SECOND_VECTORS];

            let mut sums = [$zero(); FIRST_VECTORS];
            for &input in inputs {
                let row: [$vector; FIRST_VECTORS] = must_cast(network.first[usize::from(input)].0);
                for index in 0..FIRST_VECTORS {
                    sums[index] = $add16(sums[index], row[index]);
                }
            }
            let mut bytes = [$zero(); FIRST_VECTORS / 2];
            for index in 0..bytes.len() {
                let low = $shift16::<{ scale::FIRST_SHIFT as _ }>(sums[2 * index]);
                let high = $shift16::<{ scale::FIRST_SHIFT as _ }>(sums[2 * index + 1]);
                bytes[index] = $to_bytes(low, high);
            }
            let quads: [i32; FIRST / 4] = must_cast(bytes);
            // From memory, a broadcast is a free load; from registers, a slow shuffle.
            let quads = std::hint::black_box(&quads);

            let mut parts = [[$zero(); SECOND_VECTORS]; PARTS];
            parts[0] = must_cast(network.second_bias);
            for group in 0..quads.len() / PARTS {
                for (part, sums) in parts.iter_mut().enumerate() {
                    let quad = group * PARTS + part;
                    let weights: Second = must_cast(network.second.0[quad]);
                    for index in 0..SECOND_VECTORS {
                        sums[index] =
                            $add_products(sums[index], $splat(quads[quad]), weights[index]);
                    }
                }
            }
            let [mut units, b, c, d] = parts;
            for index in 0..SECOND_VECTORS {
                let sum = $add32($add32(units[index], b[index]), $add32(c[index], d[index]));
                let unit = $shift32::<{ scale::SECOND_SHIFT as _ }>(sum);
                units[index] = $min32($max32(unit, $zero()), $splat(i16::MAX.into()));
            }

            for head in 0..1 + usize::from(ALL) {
                let weights: Second = must_cast(network.scalars[head]);
                let mut sum = $zero();
                for index in 0..SECOND_VECTORS {
                    sum = $add32(sum, $times32(units[index], weights[index]));
                }
                outputs.scalars[head] = $total(sum).wrapping_add(network.scalar_bias[head]);
            }
            if ALL {
                type Policy = [$vector; 4 * MAX_PITS / size_of::<$vector>()];
                let units: [i32; SECOND] = must_cast(units);
                let mut sums: Policy = must_cast(network.policy_bias);
                for (&unit, weights) in std::hint::black_box(&units).iter().zip(&network.policy.0) {
                    let weights: Policy = must_cast(*weights);
                    for index in 0..sums.len() {
                        sums[index] = $add32(sums[index], $times32($splat(unit), weights[index]));
                    }
                }
                for sum in &mut sums {
                    *sum = $shift32::<{ scale::POLICY_SHIFT as _ }>(*sum);
                }
                outputs.policy = must_cast(sums);
            }
        }
    };
}

// Packing saturates at 127 and interleaves its halves, which the permutation undoes.
outputs! {
    outputs_avx2, "avx2", __m256i,
    zero: _mm256_setzero_si256, splat: _mm256_set1_epi32, add16: _mm256_add_epi16, add32: _mm256_add_epi32,
    shift16: _mm256_srai_epi16, shift32: _mm256_srai_epi32, min32: _mm256_min_epi32, max32: _mm256_max_epi32,
    times32: _mm256_mullo_epi32,
    total: |lanes| {
        let four = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
        let two = _mm_hadd_epi32(four, four);
        _mm_cvtsi128_si32(_mm_hadd_epi32(two, two))
    },
    to_bytes: |low, high| {
        let packed = _mm256_max_epi8(_mm256_packs_epi16(low, high), _mm256_setzero_si256());
        _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
    },
    add_products: |sums, units, weights| {
        _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_maddubs_epi16(units, weights), _mm256_set1_epi16(1)))
    },
}

outputs! {
    outputs_avx512, "avx512bw,avx512vnni", __m512i,
    zero: _mm512_setzero_si512, splat: _mm512_set1_epi32, add16: _mm512_add_epi16, add32: _mm512_add_epi32,
    shift16: _mm512_srai_epi16, shift32: _mm512_srai_epi32, min32: _mm512_min_epi32, max32: _mm512_max_epi32,
    times32: _mm512_mullo_epi32,
    total: _mm512_reduce_add_epi32,
    to_bytes: |low, high| {
        let packed = _mm512_max_epi8(_mm512_packs_epi16(low, high), _mm512_setzero_si512());
        _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed)
    },
    add_products: _mm512_dpbusd_epi32,
}
