//! A small integer network: pits, 128 units, 32 units, then a value, its spread and a policy.

use std::array::from_fn;

use super::{Assessment, Cpu, Instructions, SEED};
use crate::rules::{MAX_PITS, Position, Variant};

pub(crate) const FIRST: usize = 128;
pub(crate) const SECOND: usize = 32;

/// What 1.0 is in each layer's weights and activations. A first-layer activation stops at 127 so
/// that AVX2's pairwise multiply cannot saturate, and every path gives the same integers.
pub(crate) mod scale {
    pub(crate) const FIRST_ACTIVATION: i32 = 127;
    pub(crate) const FIRST_SHIFT: i32 = 4;
    pub(crate) const SECOND_WEIGHT: i32 = 64;
    pub(crate) const SECOND_SHIFT: i32 = 5;
    pub(crate) const SECOND_ACTIVATION: i32 = (FIRST_ACTIVATION * SECOND_WEIGHT) >> SECOND_SHIFT;
    pub(crate) const HEAD_WEIGHT: i32 = 512;
    pub(crate) const HEAD: i32 = SECOND_ACTIVATION * HEAD_WEIGHT;
    /// Near enough a division by `HEAD / Assessment::LOGIT`.
    pub(crate) const POLICY_SHIFT: i32 = 12;
    /// The seeds that an output of 1.0 stands for.
    pub(crate) const SEEDS_PER_UNIT: i32 = 8;
}

/// What a network's value and policy are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The margin, and the best move.
    Play,
    /// The size of a proof, and the move with the smallest: see [`effort`](super::effort).
    Effort,
}

/// What a network was trained for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Subject {
    pub purpose: Purpose,
    pub variant: Variant,
    pub width: usize,
    /// `EmptyCapture` or `TakeLastSeed`.
    pub special_capture: bool,
    /// The most seeds in play that it saw.
    pub seeds: u32,
}

impl Subject {
    pub(crate) fn of(position: &Position, purpose: Purpose) -> Subject {
        let rules = position.rules();
        Subject {
            purpose,
            variant: rules.variant(),
            width: position.width(),
            special_capture: rules.special_capture(),
            seeds: position.seeds_in_play(),
        }
    }
}

/// Keeps a vector within cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub T);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Network {
    pub subject: Subject,
    /// By input. The first layer's bias is folded into the first pit's inputs.
    pub first: Vec<Aligned<[i16; FIRST]>>,
    /// For each four first-layer units, their weights into each second-layer unit.
    pub second: Aligned<[[[i8; 4]; SECOND]; FIRST / 4]>,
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
        let mut first = [0i16; FIRST];
        for &input in inputs {
            for (sum, weight) in first.iter_mut().zip(&self.first[usize::from(input)].0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        for unit in &mut first {
            *unit = (*unit >> scale::FIRST_SHIFT).clamp(0, scale::FIRST_ACTIVATION as i16);
        }
        // A sum for each place in a group, added up at the end, is a form that compilers vectorise.
        let mut products = [[0i32; 16]; SECOND / 4];
        for (units, weights) in first.as_chunks::<4>().0.iter().zip(&self.second.0) {
            if *units != [0; 4] {
                let units: [i16; 16] = from_fn(|lane| units[lane % 4]);
                for (sums, weights) in
                    products.iter_mut().zip(weights.as_flattened().as_chunks::<16>().0)
                {
                    for lane in 0..16 {
                        sums[lane] += i32::from(units[lane] * i16::from(weights[lane]));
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

#[inline(always)]
fn in_value_units(output: i32) -> i32 {
    output / (scale::HEAD / (scale::SEEDS_PER_UNIT * SEED))
}
