//! The network in x86 vector instructions. Left to the compiler, it takes several times as long.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::must_cast;

use super::network::{FIRST, Network, Outputs, SECOND, scale};

/// The first layer's activations, four bytes to a word.
type Quads = [i32; FIRST / 4];

/// Defines the first layer for one size of vector. `to_bytes` packs two vectors into 0 to 127.
macro_rules! first_layer {
    ($name:ident, $features:literal, $vector:ty, $zero:ident, $add:ident, $shift:ident, $to_bytes:expr) => {
        #[inline]
        #[target_feature(enable = $features)]
        fn $name(network: &Network, inputs: &[u16]) -> Quads {
            const VECTORS: usize = 2 * FIRST / size_of::<$vector>();
            let mut sums = [$zero(); VECTORS];
            for &input in inputs {
                let row: [$vector; VECTORS] = must_cast(network.first[usize::from(input)].0);
                for index in 0..VECTORS {
                    sums[index] = $add(sums[index], row[index]);
                }
            }
            let mut bytes = [$zero(); VECTORS / 2];
            for index in 0..bytes.len() {
                let low = $shift::<{ scale::FIRST_SHIFT as _ }>(sums[2 * index]);
                let high = $shift::<{ scale::FIRST_SHIFT as _ }>(sums[2 * index + 1]);
                bytes[index] = $to_bytes(low, high);
            }
            must_cast(bytes)
        }
    };
}

// Packing saturates and interleaves its halves, which the permutation undoes.
first_layer!(
    first_avx2,
    "avx2",
    __m256i,
    _mm256_setzero_si256,
    _mm256_add_epi16,
    _mm256_srai_epi16,
    |low, high| {
        let packed = _mm256_max_epi8(_mm256_packs_epi16(low, high), _mm256_setzero_si256());
        _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
    }
);

first_layer!(
    first_avx512,
    "avx512bw,avx512vnni",
    __m512i,
    _mm512_setzero_si512,
    _mm512_add_epi16,
    _mm512_srai_epi16,
    |low, high| {
        let packed = _mm512_max_epi8(_mm512_packs_epi16(low, high), _mm512_setzero_si512());
        _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed)
    }
);

#[target_feature(enable = "avx2")]
pub(super) fn outputs_avx2<const ALL: bool>(
    network: &Network,
    inputs: &[u16],
    outputs: &mut Outputs,
) {
    let quads = first_avx2(network, inputs);
    // Multiplying is the bottleneck without VNNI, so quads that are all zero are left out.
    let mut active = 0u32;
    for (index, eight) in must_cast::<_, [__m256i; 4]>(quads).into_iter().enumerate() {
        let positive = _mm256_castsi256_ps(_mm256_cmpgt_epi32(eight, _mm256_setzero_si256()));
        active |= _mm256_movemask_ps(positive).cast_unsigned() << (8 * index);
    }
    let mut sums: [__m256i; 4] = must_cast(network.second_bias);
    while active != 0 {
        let quad = active.trailing_zeros() as usize;
        active &= active - 1;
        let (units, weights) =
            (_mm256_set1_epi32(quads[quad]), must_cast::<_, [__m256i; 4]>(network.second.0[quad]));
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let pairs = _mm256_maddubs_epi16(units, weights);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    heads::<ALL>(network, sums, outputs);
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub(super) fn outputs_avx512<const ALL: bool>(
    network: &Network,
    inputs: &[u16],
    outputs: &mut Outputs,
) {
    /// Several partial sums, so that each product need not wait for the one before.
    const PARTS: usize = 4;
    let quads = first_avx512(network, inputs);
    // From memory, a broadcast is a free load; from registers, a slow shuffle.
    let quads = black_box(&quads);
    let mut parts = [[_mm512_setzero_si512(); 2]; PARTS];
    parts[0] = must_cast(network.second_bias);
    for group in 0..quads.len() / PARTS {
        for (part, sums) in parts.iter_mut().enumerate() {
            let quad = group * PARTS + part;
            let weights: [__m512i; 2] = must_cast(network.second.0[quad]);
            for index in 0..2 {
                sums[index] = _mm512_dpbusd_epi32(
                    sums[index],
                    _mm512_set1_epi32(quads[quad]),
                    weights[index],
                );
            }
        }
    }
    let [mut sums, b, c, d] = parts;
    for index in 0..2 {
        sums[index] = _mm512_add_epi32(
            _mm512_add_epi32(sums[index], b[index]),
            _mm512_add_epi32(c[index], d[index]),
        );
    }
    heads::<ALL>(network, must_cast(sums), outputs);
}

/// From the second layer's sums to the outputs.
#[inline]
#[target_feature(enable = "avx2")]
fn heads<const ALL: bool>(network: &Network, sums: [__m256i; 4], outputs: &mut Outputs) {
    let mut units = [_mm256_setzero_si256(); 2];
    for (index, units) in units.iter_mut().enumerate() {
        let low = _mm256_srai_epi32::<{ scale::SECOND_SHIFT }>(sums[2 * index]);
        let high = _mm256_srai_epi32::<{ scale::SECOND_SHIFT }>(sums[2 * index + 1]);
        let packed = _mm256_max_epi16(_mm256_packs_epi32(low, high), _mm256_setzero_si256());
        *units = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
    }
    for head in 0..1 + usize::from(ALL) {
        let [low, high]: [__m256i; 2] = must_cast(network.scalars[head]);
        let eight =
            _mm256_add_epi32(_mm256_madd_epi16(units[0], low), _mm256_madd_epi16(units[1], high));
        let four =
            _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
        let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        let one = _mm_add_epi32(two, _mm_srli_epi64::<32>(two));
        outputs.scalars[head] = _mm_cvtsi128_si32(one).wrapping_add(network.scalar_bias[head]);
    }
    if ALL {
        let pairs: [i32; SECOND / 2] = must_cast(units);
        let mut sums: [__m256i; 2] = must_cast(network.policy_bias);
        for (&pair, &weights) in black_box(&pairs).iter().zip(&network.policy.0) {
            for (sum, weights) in sums.iter_mut().zip(must_cast::<_, [__m256i; 2]>(weights)) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
            }
        }
        for sum in &mut sums {
            *sum = _mm256_srai_epi32::<{ scale::POLICY_SHIFT }>(*sum);
        }
        outputs.policy = must_cast(sums);
    }
}
