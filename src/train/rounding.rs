//! Quantisation: between the floating-point model and the integer network.

use std::array::from_fn;

use super::model::{Model, ModelBlock, SPREAD, VALUE};
use crate::eval::features::Encoding;
use crate::eval::header::NetworkHeader;
use crate::eval::network::{Aligned, Block, Network, PAIRS, pair_of_weights, scale, weight_pair};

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

    /// Takes over a network's weights. Further blocks keep their first layer and start with zero output weights,
    /// and further inputs start at zero.
    pub(super) fn load(&mut self, network: &Network) {
        for (index, block) in self.blocks.iter_mut().enumerate() {
            match network.blocks.get(index) {
                Some(known) => block.load(known),
                None => block.onward.0.as_flattened_mut().fill(0.0),
            }
        }
        let rounding = (1 << scale::SECOND_SHIFT) / 2;
        self.second_bias = network
            .second_bias
            .map(|bias| real(bias.saturating_sub(rounding), scale::FIRST * scale::SECOND_WEIGHT));
        for (index, head) in [VALUE, SPREAD].into_iter().enumerate() {
            self.heads[head] = network.scalars[index].map(|it| real(it, scale::HEAD_WEIGHT));
            self.head_bias[head] = real(network.scalar_bias[index], scale::HEAD);
        }
        for (pit, &bias) in network.policy_bias.iter().enumerate() {
            self.heads[pit] =
                from_fn(|unit| real(network.policy.0[unit / 2][pit][unit % 2], scale::HEAD_WEIGHT));
            self.head_bias[pit] = real(bias, scale::HEAD);
        }
    }
}

impl ModelBlock {
    fn load(&mut self, block: &Block) {
        for (input, row) in self.weights.iter_mut().enumerate() {
            let byte = |unit: usize| {
                Some(pair_of_weights(block.weights.get(input)?.0[unit % PAIRS])[unit / PAIRS])
            };
            row.0 = from_fn(|unit| real(byte(unit).unwrap_or(0), scale::FIRST));
        }
        self.bias.0 = from_fn(|unit| real(block.bias.0[unit / PAIRS][unit % PAIRS], scale::FIRST));
        self.onward.0 = from_fn(|unit| {
            from_fn(|pair| real(block.onward.0[pair / 4][unit][pair % 4], scale::SECOND_WEIGHT))
        });
    }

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

fn real(weight: impl Into<i32>, scale: i32) -> f32 {
    weight.into() as f32 / scale as f32
}

/// The nearest integer, a tie going to the even one.
fn whole(weight: f32, scale: i32) -> i32 {
    // In a sum this large a float has no room for a fraction. It saves a call into the C library
    // for each weight of each round.
    const NO_FRACTION: f64 = 1.5 * (1u64 << 52) as f64;
    (f64::from(weight * scale as f32) + NO_FRACTION - NO_FRACTION) as i32
}
