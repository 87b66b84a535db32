//! The network in x86 vector instructions. Left to the compiler, it takes several times as long.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::must_cast;

use crate::eval::network::{Aligned, Block, MAX_BLOCKS, Network, Outputs, PAIRS, SECOND, scale};

/// The products of a block's pairs, four bytes to a word.
type Quads = [i32; PAIRS / 4];

/// Defines a block of the first layer for one size of vector. `to_bytes` packs two vectors.
macro_rules! first_layer {
    (
        $name:ident, $features:literal, $vector:ty,
        [$splat:ident, $add:ident, $subtract:ident, $left:ident, $right:ident],
        [$least:ident, $most:ident, $multiply:ident],
        $to_bytes:expr
    ) => {
        #[inline]
        #[target_feature(enable = $features)]
        fn $name(block: &Block, inputs: &[u16]) -> Quads {
            const VECTORS: usize = 2 * PAIRS / size_of::<$vector>();
            let (zero, one) = ($splat(0), $splat(scale::FIRST as i16));
            // The words start from minus the 128 that each low byte adds.
            let mut words = [$splat(-128 * inputs.len() as i16); VECTORS];
            let mut high_bytes = [zero; VECTORS];
            for &input in inputs {
                let row: [$vector; VECTORS] = must_cast(block.weights[usize::from(input)].0);
                for index in 0..VECTORS {
                    words[index] = $add(words[index], row[index]);
                    high_bytes[index] = $add(high_bytes[index], $right::<8>(row[index]));
                }
            }
            let bias: [[$vector; VECTORS]; 2] = must_cast(block.bias.0);
            let mut products = [zero; VECTORS];
            for index in 0..VECTORS {
                let low_bytes = $subtract(words[index], $left::<8>(high_bytes[index]));
                let first = $least($most($add(low_bytes, bias[0][index]), zero), one);
                let second = $least($most($add(high_bytes[index], bias[1][index]), zero), one);
                // The multiplication rounds off 15 bits, of which these shifts give 8 back.
                products[index] = $multiply($left::<4>(first), $left::<4>(second));
            }
            let mut bytes = [zero; VECTORS / 2];
            for index in 0..bytes.len() {
                bytes[index] = $to_bytes(products[2 * index], products[2 * index + 1]);
            }
            must_cast(bytes)
        }
    };
}

// Packing interleaves its halves, which the permutation undoes.
first_layer!(
    first_avx2,
    "avx2",
    __m256i,
    [_mm256_set1_epi16, _mm256_add_epi16, _mm256_sub_epi16, _mm256_slli_epi16, _mm256_srai_epi16],
    [_mm256_min_epi16, _mm256_max_epi16, _mm256_mulhrs_epi16],
    |low, high| _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low, high))
);

first_layer!(
    first_avx512,
    "avx512bw,avx512vnni",
    __m512i,
    [_mm512_set1_epi16, _mm512_add_epi16, _mm512_sub_epi16, _mm512_slli_epi16, _mm512_srai_epi16],
    [_mm512_min_epi16, _mm512_max_epi16, _mm512_mulhrs_epi16],
    |low, high| {
        let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
        _mm512_permutexvar_epi64(order, _mm512_packus_epi16(low, high))
    }
);

#[target_feature(enable = "avx2")]
pub(super) fn outputs_avx2<const ALL: bool>(
    network: &Network,
    inputs: &[u16],
    outputs: &mut Outputs,
) {
    let mut products = Aligned([[0; _]; MAX_BLOCKS]);
    for (quads, block) in products.0.iter_mut().zip(&network.blocks) {
        *quads = first_avx2(block, inputs);
    }
    let mut sums: [__m256i; 4] = must_cast(network.second_bias);
    for (quads, block) in products.0.iter().zip(&network.blocks) {
        for (&quad, &weights) in quads.iter().zip(&block.onward.0) {
            for (sum, weights) in sums.iter_mut().zip(must_cast::<_, [__m256i; 4]>(weights)) {
                let halves = _mm256_maddubs_epi16(_mm256_set1_epi32(quad), weights);
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(halves, _mm256_set1_epi16(1)));
            }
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
    let mut parts = [[_mm512_setzero_si512(); 2]; PARTS];
    parts[0] = must_cast(network.second_bias);
    // All blocks first, so that each one's products are stored by the time they are read. From
    // memory, a broadcast is a free load; from registers, a slow shuffle.
    let mut products = Aligned([[0; _]; MAX_BLOCKS]);
    for (quads, block) in products.0.iter_mut().zip(&network.blocks) {
        *quads = first_avx512(block, inputs);
    }
    for (quads, block) in products.0.iter().zip(&network.blocks) {
        for group in 0..quads.len() / PARTS {
            for (part, sums) in parts.iter_mut().enumerate() {
                let quad = group * PARTS + part;
                let weights: [__m512i; 2] = must_cast(block.onward.0[quad]);
                for index in 0..2 {
                    sums[index] = _mm512_dpbusd_epi32(
                        sums[index],
                        _mm512_set1_epi32(quads[quad]),
                        weights[index],
                    );
                }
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
