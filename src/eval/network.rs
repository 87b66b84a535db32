//! A small integer network: inputs, blocks of units that are multiplied in pairs, 32 units, then a
//! value, its spread and a policy.

use std::array::from_fn;

use super::features::Encoding;
use super::header::NetworkHeader;
use super::{Assessment, Cpu, Instructions, SEED};
use crate::rules::MAX_PITS;

/// The pairs of first-layer units in a block.
pub(crate) const PAIRS: usize = 64;
pub(crate) const MAX_BLOCKS: usize = 8;
pub(crate) const SECOND: usize = 32;

/// What 1.0 is in each layer's weights and activations. A pair's product stops at 128 so that
/// AVX2's multiply-and-add of bytes cannot saturate, and every path gives the same integers.
pub(crate) mod scale {
    pub(crate) const FIRST_SHIFT: i32 = 7;
    /// Of the first layer's weights, its units and their products.
    pub(crate) const FIRST: i32 = 1 << FIRST_SHIFT;
    pub(crate) const SECOND_WEIGHT: i32 = 64;
    pub(crate) const SECOND_SHIFT: i32 = 5;
    pub(crate) const SECOND_ACTIVATION: i32 = (FIRST * SECOND_WEIGHT) >> SECOND_SHIFT;
    pub(crate) const HEAD_WEIGHT: i32 = 512;
    pub(crate) const HEAD: i32 = SECOND_ACTIVATION * HEAD_WEIGHT;
    /// A division by `HEAD / Assessment::LOGIT`.
    pub(crate) const POLICY_SHIFT: i32 = 12;
    /// The seeds that an output of 1.0 stands for.
    pub(crate) const SEEDS_PER_UNIT: i32 = 8;
}

/// Keeps a vector within cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub T);

/// One input's weights into a pair of units: the second's in the high byte, and in the low byte
/// the first's plus 128. A sum of such words and a sum of their high bytes give both units' sums.
pub(crate) fn weight_pair([first, second]: [i8; 2]) -> i16 {
    (i16::from(second) << 8) + (i16::from(first) + 128)
}

/// A share of the first layer, small enough to be summed in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    /// By input, a [`weight_pair`] for each pair.
    pub weights: Vec<Aligned<[i16; PAIRS]>>,
    /// Of the pairs' first units, then of their second.
    pub bias: Aligned<[[i16; PAIRS]; 2]>,
    /// For each four pairs, their products' weights into each second-layer unit.
    pub onward: Aligned<[[[i8; 4]; SECOND]; PAIRS / 4]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Network {
    pub header: NetworkHeader,
    /// Follows from the header.
    pub encoding: Encoding,
    /// From 1 to `MAX_BLOCKS`.
    pub blocks: Vec<Block>,
    pub second_bias: [i32; SECOND],
    /// The value, then its spread.
    pub scalars: [[i16; SECOND]; 2],
    pub scalar_bias: [i32; 2],
    /// For each two second-layer units, their weights into each pit.
    pub policy: Aligned<[[[i16; 2]; MAX_PITS]; SECOND / 2]>,
    pub policy_bias: [i32; MAX_PITS],
}

/// The last layer's sums.
#[derive(Default)]
pub(super) struct Outputs {
    pub policy: [i32; MAX_PITS],
    pub scalars: [i32; 2],
}

impl Network {
    #[inline(always)]
    pub(crate) fn value(&self, cpu: Cpu, inputs: &[u16]) -> i32 {
        in_value_units(self.outputs::<false>(cpu, inputs).scalars[0])
    }

    #[inline(always)]
    pub(crate) fn assess(&self, cpu: Cpu, inputs: &[u16]) -> Assessment {
        let Outputs { policy, scalars: [value, spread] } = self.outputs::<true>(cpu, inputs);
        Assessment { value: in_value_units(value), spread: in_value_units(spread).max(1), policy }
    }

    /// `ALL` the outputs, or the value alone.
    #[inline(always)]
    fn outputs<const ALL: bool>(&self, cpu: Cpu, inputs: &[u16]) -> Outputs {
        let mut outputs = Outputs::default();
        match cpu.instructions() {
            Instructions::Portable => self.outputs_portable(inputs, ALL, &mut outputs),
            // SAFETY: a `Cpu` only names instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe {
                super::x86::outputs_avx2::<ALL>(self, inputs, &mut outputs)
            },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe {
                super::x86::outputs_avx512::<ALL>(self, inputs, &mut outputs)
            },
        }
        outputs
    }

    fn outputs_portable(&self, inputs: &[u16], all: bool, outputs: &mut Outputs) {
        let units = self.hidden_portable(inputs);
        outputs.scalars = from_fn(|head| {
            let products =
                units.iter().zip(self.scalars[head]).map(|(unit, weight)| unit * i32::from(weight));
            products.fold(self.scalar_bias[head], i32::wrapping_add)
        });
        if all {
            let mut sums = self.policy_bias;
            for (units, weights) in units.as_chunks::<2>().0.iter().zip(&self.policy.0) {
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    *sum = sum.wrapping_add(
                        units[0] * i32::from(weights[0]) + units[1] * i32::from(weights[1]),
                    );
                }
            }
            outputs.policy = sums.map(|sum| sum >> scale::POLICY_SHIFT);
        }
    }

    fn hidden_portable(&self, inputs: &[u16]) -> [i32; SECOND] {
        // A sum for each place in a group, added up at the end, is a form that compilers vectorise.
        let mut products = [[0i32; 16]; SECOND / 4];
        for block in &self.blocks {
            let pairs = block.products_portable(inputs);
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
            from_fn(|unit| self.second_bias[unit].wrapping_add(groups[unit].iter().sum()));
        second.map(|sum| (sum >> scale::SECOND_SHIFT).clamp(0, i16::MAX.into()))
    }
}

impl Block {
    fn products_portable(&self, inputs: &[u16]) -> [i16; PAIRS] {
        let [mut firsts, mut seconds] = self.bias.0;
        for &input in inputs {
            for (pair, weights) in self.weights[usize::from(input)].0.into_iter().enumerate() {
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
}

#[inline(always)]
fn in_value_units(output: i32) -> i32 {
    output / (scale::HEAD / (scale::SEEDS_PER_UNIT * SEED))
}
