//! The network in WebAssembly's vector instructions.

use std::arch::wasm32::*;

use bytemuck::{must_cast, must_cast_ref};

use crate::eval::network::{Block, Network, Outputs, PAIRS, SECOND, scale};

const VECTORS: usize = PAIRS / 8;

pub(super) fn outputs<const ALL: bool>(network: &Network, inputs: &[u16], outputs: &mut Outputs) {
    let mut sums: [v128; SECOND / 4] = must_cast(network.second_bias);
    for block in &network.blocks {
        let products = products(block, inputs);
        // Most products are zero, and skipping them makes up for the narrow vectors.
        let mut nonzero = 0u32;
        for (index, &[low, high]) in products.as_chunks().0.iter().enumerate() {
            let bytes = u8x16_narrow_i16x8(low, high);
            nonzero |= u32::from(i16x8_bitmask(i16x8_ne(bytes, i16x8_splat(0)))) << (8 * index);
        }
        let twos: &[i32; PAIRS / 2] = must_cast_ref(&products);
        while nonzero != 0 {
            let two = nonzero.trailing_zeros() as usize % twos.len();
            nonzero &= nonzero - 1;
            add_products(&mut sums, twos[two], must_cast(block.onward_wide.0[two]));
        }
    }
    let units = std::array::from_fn(|index| {
        let [low, high] =
            [0, 1].map(|half| i32x4_shr(sums[2 * index + half], scale::SECOND_SHIFT as u32));
        i16x8_max(i16x8_narrow_i32x4(low, high), i16x8_splat(0))
    });
    heads::<ALL>(network, units, outputs);
}

/// A block of the first layer: the products of its pairs.
#[inline(always)]
fn products(block: &Block, inputs: &[u16]) -> [v128; VECTORS] {
    /// The sums of half a block fit the registers of x86.
    const HALF: usize = VECTORS / 2;
    let (zero, one) = (i16x8_splat(0), i16x8_splat(scale::FIRST as i16));
    let bias: [[[v128; HALF]; 2]; 2] = must_cast(block.bias.0);
    let mut products = [[zero; HALF]; 2];
    for (half, products) in products.iter_mut().enumerate() {
        // The words start from minus the 128 that each low byte adds.
        let mut words = [i16x8_splat(-128 * inputs.len() as i16); HALF];
        let mut high_bytes = [zero; HALF];
        for &input in inputs {
            let row = must_cast::<_, [[v128; HALF]; 2]>(block.weights[usize::from(input)].0)[half];
            for index in 0..HALF {
                words[index] = i16x8_add(words[index], row[index]);
                high_bytes[index] = i16x8_add(high_bytes[index], i16x8_shr(row[index], 8));
            }
        }
        for index in 0..HALF {
            let low_bytes = i16x8_sub(words[index], i16x8_shl(high_bytes[index], 8));
            let unit = |sums, bias| i16x8_min(i16x8_max(i16x8_add(sums, bias), zero), one);
            let product = i16x8_mul(
                unit(low_bytes, bias[0][half][index]),
                unit(high_bytes[index], bias[1][half][index]),
            );
            products[index] =
                i16x8_shr(i16x8_add(product, i16x8_shr(one, 1)), scale::FIRST_SHIFT as u32);
        }
    }
    must_cast(products)
}

/// Adds to each lane the two halves of `two`, each times its weight.
#[inline(always)]
fn add_products<const N: usize>(sums: &mut [v128; N], two: i32, weights: [v128; N]) {
    for (sum, weights) in sums.iter_mut().zip(weights) {
        *sum = i32x4_add(*sum, i32x4_dot_i16x8(i32x4_splat(two), weights));
    }
}

#[inline(always)]
fn heads<const ALL: bool>(network: &Network, units: [v128; SECOND / 8], outputs: &mut Outputs) {
    for head in 0..1 + usize::from(ALL) {
        let mut sums = i32x4_splat(0);
        for (units, weights) in
            units.into_iter().zip(must_cast::<_, [_; SECOND / 8]>(network.scalars[head]))
        {
            sums = i32x4_add(sums, i32x4_dot_i16x8(units, weights));
        }
        let lanes: [i32; 4] = must_cast(sums);
        outputs.scalars[head] =
            lanes.into_iter().fold(network.scalar_bias[head], i32::wrapping_add);
    }
    if ALL {
        let mut sums: [v128; 4] = must_cast(network.policy_bias);
        for (&two, &weights) in
            must_cast_ref::<_, [i32; SECOND / 2]>(&units).iter().zip(&network.policy.0)
        {
            add_products(&mut sums, two, must_cast(weights));
        }
        outputs.policy = must_cast(sums.map(|sum| i32x4_shr(sum, scale::POLICY_SHIFT as u32)));
    }
}
