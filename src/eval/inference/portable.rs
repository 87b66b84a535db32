//! The network in plain code, which the vector code is tested against.

use std::array::from_fn;

use crate::eval::network::{Block, Network, Outputs, PAIRS, SECOND, scale};

pub(super) fn outputs<const ALL: bool>(network: &Network, inputs: &[u16], outputs: &mut Outputs) {
    let units = second_layer(network, inputs);
    outputs.scalars = from_fn(|head| {
        let products =
            units.iter().zip(network.scalars[head]).map(|(unit, weight)| unit * i32::from(weight));
        products.fold(network.scalar_bias[head], i32::wrapping_add)
    });
    if ALL {
        let mut sums = network.policy_bias;
        for (units, weights) in units.as_chunks::<2>().0.iter().zip(&network.policy.0) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(
                    units[0] * i32::from(weights[0]) + units[1] * i32::from(weights[1]),
                );
            }
        }
        outputs.policy = sums.map(|sum| sum >> scale::POLICY_SHIFT);
    }
}

fn second_layer(network: &Network, inputs: &[u16]) -> [i32; SECOND] {
    // A sum for each place in a group, added up at the end, is a form that compilers vectorise.
    let mut products = [[0i32; 16]; SECOND / 4];
    for block in &network.blocks {
        let pairs = first_layer(block, inputs);
        for (pairs, weights) in pairs.as_chunks::<4>().0.iter().zip(&block.onward.0) {
            let pairs: [i16; 16] = from_fn(|lane| pairs[lane % 4]);
            for (sums, weights) in
                products.iter_mut().zip(weights.as_flattened().as_chunks::<16>().0)
            {
                for lane in 0..16 {
                    sums[lane] += i32::from(pairs[lane] * i16::from(weights[lane]));
                }
            }
        }
    }
    let groups = products.as_flattened().as_chunks::<4>().0;
    let second: [i32; SECOND] =
        from_fn(|unit| network.second_bias[unit].wrapping_add(groups[unit].iter().sum()));
    second.map(|sum| (sum >> scale::SECOND_SHIFT).clamp(0, i16::MAX.into()))
}

fn first_layer(block: &Block, inputs: &[u16]) -> [i16; PAIRS] {
    let [mut firsts, mut seconds] = block.bias.0;
    for &input in inputs {
        for (pair, weights) in block.weights[usize::from(input)].0.into_iter().enumerate() {
            firsts[pair] = firsts[pair].wrapping_add((weights & 0xff) - 128);
            seconds[pair] = seconds[pair].wrapping_add(weights >> 8);
        }
    }
    let one = scale::FIRST as i16;
    from_fn(|pair| {
        let product = firsts[pair].clamp(0, one) * seconds[pair].clamp(0, one);
        (product + one / 2) >> scale::FIRST_SHIFT
    })
}
