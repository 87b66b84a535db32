//! From the floating-point model to the integer network.

use std::array::from_fn;

use super::model::{Model, ModelBlock, SPREAD, VALUE};
use crate::eval::features::Encoding;
use crate::eval::header::NetworkHeader;
use crate::eval::network::{Aligned, Block, Network, PAIRS, scale, weight_pair};

impl Model {
    pub(super) fn to_network(&self, header: NetworkHeader) -> Network {
        let head_weight = |weight: f32| whole(weight, scale::HEAD_WEIGHT) as i16;
        // The half makes the shift round to nearest.
        let second_bias = |bias| {
            whole(bias, scale::FIRST * scale::SECOND_WEIGHT) + (1 << scale::SECOND_SHIFT) / 2
        };
        Network {
            header,
            encoding: Encoding::of(header),
            blocks: self.blocks.iter().map(ModelBlock::to_block).collect(),
            second_bias: self.second_bias.map(second_bias),
            scalars: [VALUE, SPREAD].map(|head| self.heads[head].map(head_weight)),
            scalar_bias: [VALUE, SPREAD].map(|head| whole(self.head_bias[head], scale::HEAD)),
            policy: Aligned(from_fn(|pair| {
                from_fn(|pit| from_fn(|k| head_weight(self.heads[pit][2 * pair + k])))
            })),
            policy_bias: from_fn(|pit| whole(self.head_bias[pit], scale::HEAD)),
        }
    }
}

impl ModelBlock {
    fn to_block(&self) -> Block {
        let row = |weights: &Aligned<[f32; 2 * PAIRS]>| {
            let byte = |unit: usize| whole(weights.0[unit], scale::FIRST) as i8;
            Aligned(from_fn(|pair| weight_pair([byte(pair), byte(PAIRS + pair)])))
        };
        let bias = |unit: usize| whole(self.bias.0[unit], scale::FIRST) as i16;
        let onward =
            |pair: usize, unit: usize| whole(self.onward.0[unit][pair], scale::SECOND_WEIGHT) as i8;
        Block::new(
            self.weights.iter().map(row).collect(),
            from_fn(|half| from_fn(|pair| bias(half * PAIRS + pair))),
            from_fn(|quad| from_fn(|unit| from_fn(|k| onward(4 * quad + k, unit)))),
        )
    }
}

/// The nearest integer, a tie going to the even one.
fn whole(weight: f32, scale: i32) -> i32 {
    // In a sum this large a float has no room for a fraction. It saves a call into the C library
    // for each weight of each round.
    const NO_FRACTION: f64 = 1.5 * (1u64 << 52) as f64;
    (f64::from(weight * scale as f32) + NO_FRACTION - NO_FRACTION) as i32
}
