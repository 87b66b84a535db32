//! The network in Arm's NEON, using only what every 64-bit Arm has.

use std::arch::aarch64::*;

use bytemuck::must_cast;

use crate::eval::network::{Block, Network, Outputs, PAIRS, SECOND, scale};

#[target_feature(enable = "neon")]
pub(super) fn outputs<const ALL: bool>(network: &Network, inputs: &[u16], outputs: &mut Outputs) {
    // Two lanes for each second-layer unit. The products are negated, because 128 is no `i8`.
    let mut negated = [vdupq_n_s32(0); SECOND / 2];
    for block in &network.blocks {
        for (&quad, &weights) in negated_products(block, inputs).iter().zip(&block.onward.0) {
            let quad = vreinterpretq_s8_s32(vdupq_n_s32(quad));
            let weights: [int8x16_t; SECOND / 4] = must_cast(weights);
            for ([low, high], weights) in negated.as_chunks_mut().0.iter_mut().zip(weights) {
                *low = vpadalq_s16(*low, vmull_s8(vget_low_s8(quad), vget_low_s8(weights)));
                *high = vpadalq_s16(*high, vmull_high_s8(quad, weights));
            }
        }
    }
    let bias: [int32x4_t; SECOND / 4] = must_cast(network.second_bias);
    let mut units = [vdup_n_s16(0); SECOND / 4];
    for (index, units) in units.iter_mut().enumerate() {
        let sums = vsubq_s32(bias[index], vpaddq_s32(negated[2 * index], negated[2 * index + 1]));
        *units = vmax_s16(vqshrn_n_s32::<{ scale::SECOND_SHIFT }>(sums), vdup_n_s16(0));
    }
    heads::<ALL>(network, units, outputs);
}

/// A block of the first layer: minus the products of its pairs, four bytes to a word.
#[inline]
#[target_feature(enable = "neon")]
fn negated_products(block: &Block, inputs: &[u16]) -> [i32; PAIRS / 4] {
    const VECTORS: usize = PAIRS / 8;
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(scale::FIRST as i16));
    // The words start from minus the 128 that each low byte adds.
    let mut words = [vdupq_n_s16(-128 * inputs.len() as i16); VECTORS];
    let mut high_bytes = [zero; VECTORS];
    for &input in inputs {
        let row: [int16x8_t; VECTORS] = must_cast(block.weights[usize::from(input)].0);
        for index in 0..VECTORS {
            words[index] = vaddq_s16(words[index], row[index]);
            high_bytes[index] = vsraq_n_s16::<8>(high_bytes[index], row[index]);
        }
    }
    let bias: [[int16x8_t; VECTORS]; 2] = must_cast(block.bias.0);
    let mut products = [vdup_n_s8(0); VECTORS];
    for index in 0..VECTORS {
        let low_bytes = vsubq_s16(words[index], vshlq_n_s16::<8>(high_bytes[index]));
        let first = vminq_s16(vmaxq_s16(vaddq_s16(low_bytes, bias[0][index]), zero), one);
        let second = vminq_s16(vmaxq_s16(vaddq_s16(high_bytes[index], bias[1][index]), zero), one);
        products[index] = vneg_s8(vrshrn_n_s16::<{ scale::FIRST_SHIFT }>(vmulq_s16(first, second)));
    }
    must_cast(products)
}

#[inline]
#[target_feature(enable = "neon")]
fn heads<const ALL: bool>(
    network: &Network,
    units: [int16x4_t; SECOND / 4],
    outputs: &mut Outputs,
) {
    for head in 0..1 + usize::from(ALL) {
        let mut sums = vdupq_n_s32(0);
        for (units, weights) in
            units.into_iter().zip(must_cast::<_, [_; SECOND / 4]>(network.scalars[head]))
        {
            sums = vmlal_s16(sums, units, weights);
        }
        outputs.scalars[head] = vaddvq_s32(sums).wrapping_add(network.scalar_bias[head]);
    }
    if ALL {
        // Two lanes for each pit.
        let mut halves = [vdupq_n_s32(0); 8];
        for (pair, &weights) in
            must_cast::<_, [i32; SECOND / 2]>(units).into_iter().zip(&network.policy.0)
        {
            for (sum, weights) in halves.iter_mut().zip(must_cast::<_, [_; 8]>(weights)) {
                *sum = vmlal_s16(*sum, vreinterpret_s16_s32(vdup_n_s32(pair)), weights);
            }
        }
        let mut sums: [int32x4_t; 4] = must_cast(network.policy_bias);
        for (sum, &[low, high]) in sums.iter_mut().zip(halves.as_chunks().0) {
            *sum = vshrq_n_s32::<{ scale::POLICY_SHIFT }>(vaddq_s32(*sum, vpaddq_s32(low, high)));
        }
        outputs.policy = must_cast(sums);
    }
}
