//! The network in floating point: its loss, its gradient and its rounding to integers.
//!
//! Sums are taken in a fixed order with no fused operations, so that a seed gives the same
//! network on every processor.

use std::array::from_fn;

use rand::{Rng, RngExt};

use super::sample::Sample;
use crate::eval::network::{Aligned, FIRST, Network, SECOND, Subject, scale};
use crate::rules::MAX_PITS;

/// The policy's outputs, then the value and its spread.
const VALUE: usize = MAX_PITS;
const SPREAD: usize = MAX_PITS + 1;
const HEADS: usize = MAX_PITS + 2;

/// A value error counts in full up to this many seeds, and linearly past it.
const ROBUST_SEEDS: f32 = 4.0;

const UNIT: f32 = scale::SEEDS_PER_UNIT as f32;

/// How much the policy and the spread count beside the value.
#[derive(Clone, Copy)]
pub(super) struct Emphasis {
    pub policy: f32,
    pub spread: f32,
}

/// Weights, or anything of their shape: a gradient, a running mean.
#[derive(Clone)]
pub(super) struct Model {
    /// One row an input, then the bias.
    first: Vec<[f32; FIRST]>,
    /// One row a second-layer unit.
    second: Vec<[f32; FIRST]>,
    second_bias: [f32; SECOND],
    heads: [[f32; SECOND]; HEADS],
    head_bias: [f32; HEADS],
}

/// The second layer as the integer network will have it, both ways round.
pub(super) struct RoundedSecond {
    by_unit: [[f32; FIRST]; SECOND],
    by_input: [[f32; SECOND]; FIRST],
}

impl Model {
    pub(super) fn zero(inputs: usize) -> Model {
        Model {
            first: vec![[0.0; FIRST]; inputs + 1],
            second: vec![[0.0; FIRST]; SECOND],
            second_bias: [0.0; SECOND],
            heads: [[0.0; SECOND]; HEADS],
            head_bias: [0.0; HEADS],
        }
    }

    pub(super) fn random(inputs: usize, rng: &mut impl Rng) -> Model {
        let mut model = Model::zero(inputs);
        for ((weights, _), size) in model.parts_mut().into_iter().zip([0.03, 0.15, 0.0, 0.1, 0.0]) {
            weights.fill_with(|| size * rng.random_range(-1.0..1.0));
        }
        model.first[inputs].fill(0.2);
        model.second_bias.fill(0.2);
        model
    }

    /// Each part's weights, and the largest that its integers can hold.
    #[inline(always)]
    pub(super) fn parts_mut(&mut self) -> [(&mut [f32], f32); 5] {
        [
            (self.first.as_flattened_mut(), 3.0),
            (self.second.as_flattened_mut(), f32::from(i8::MAX) / scale::SECOND_WEIGHT as f32),
            (&mut self.second_bias, 100.0),
            (self.heads.as_flattened_mut(), 8.0),
            (&mut self.head_bias, 100.0),
        ]
    }

    #[inline(always)]
    pub(super) fn rounded_second(&self) -> RoundedSecond {
        let steps = scale::SECOND_WEIGHT as f32;
        let mut rounded =
            RoundedSecond { by_unit: [[0.0; FIRST]; SECOND], by_input: [[0.0; SECOND]; FIRST] };
        for (unit, weights) in self.second.iter().enumerate() {
            for (input, weight) in weights.iter().enumerate() {
                let weight = (weight * steps).round_ties_even() / steps;
                (rounded.by_unit[unit][input], rounded.by_input[input][unit]) = (weight, weight);
            }
        }
        rounded
    }

    /// Adds one sample's gradient to `gradient`.
    #[inline(always)]
    pub(super) fn learn(
        &self,
        rounded: &RoundedSecond,
        sample: &Sample,
        emphasis: Emphasis,
        gradient: &mut Model,
    ) {
        let bias = self.first.len() - 1;
        let mut first = self.first[bias];
        for &input in sample.inputs.as_slice() {
            add_scaled(&mut first, &self.first[usize::from(input)], 1.0);
        }
        first.iter_mut().for_each(|unit| *unit = unit.clamp(0.0, 1.0));
        // Four partial sums, so that each addition need not wait for the one before.
        let mut parts = [self.second_bias, [0.0; SECOND], [0.0; SECOND], [0.0; SECOND]];
        for (units, weights) in
            first.as_chunks::<4>().0.iter().zip(rounded.by_input.as_chunks::<4>().0)
        {
            for part in 0..4 {
                add_scaled(&mut parts[part], &weights[part], units[part]);
            }
        }
        let mut second = [0.0; SECOND];
        for (unit, value) in second.iter_mut().enumerate() {
            *value =
                ((parts[0][unit] + parts[1][unit]) + (parts[2][unit] + parts[3][unit])).max(0.0);
        }

        let mut second_error = [0.0; SECOND];
        for (head, error) in self.head_errors(&second, sample, emphasis).into_iter().enumerate() {
            if error != 0.0 {
                add_scaled(&mut second_error, &self.heads[head], error);
                add_scaled(&mut gradient.heads[head], &second, error);
                gradient.head_bias[head] += error;
            }
        }
        let mut first_error = [0.0; FIRST];
        let mut active =
            second.iter().rev().fold(0u32, |set, &unit| set << 1 | u32::from(unit > 0.0));
        while active != 0 {
            let unit = active.trailing_zeros() as usize;
            active &= active - 1;
            add_scaled(&mut first_error, &rounded.by_unit[unit], second_error[unit]);
            add_scaled(&mut gradient.second[unit], &first, second_error[unit]);
            gradient.second_bias[unit] += second_error[unit];
        }
        for (error, &unit) in first_error.iter_mut().zip(&first) {
            *error = if unit > 0.0 && unit < 1.0 { *error } else { 0.0 };
        }
        add_scaled(&mut gradient.first[bias], &first_error, 1.0);
        for &input in sample.inputs.as_slice() {
            add_scaled(&mut gradient.first[usize::from(input)], &first_error, 1.0);
        }
    }

    /// The loss's slope at each output: cross-entropy for the policy, squared error for the rest.
    #[inline(always)]
    fn head_errors(
        &self,
        second: &[f32; SECOND],
        sample: &Sample,
        emphasis: Emphasis,
    ) -> [f32; HEADS] {
        let mut errors = [0.0; HEADS];
        let miss = self.head(VALUE, second) - sample.value / UNIT;
        errors[VALUE] = miss.clamp(-ROBUST_SEEDS / UNIT, ROBUST_SEEDS / UNIT);
        errors[SPREAD] = emphasis.spread * (self.head(SPREAD, second) - miss.abs());
        let mut highest = f32::MIN;
        for pit in sample.moves {
            errors[pit] = self.head(pit, second);
            highest = highest.max(errors[pit]);
        }
        let mut total = 0.0;
        for pit in sample.moves {
            errors[pit] = libm::expf((errors[pit] - highest).max(-20.0));
            total += errors[pit];
        }
        for pit in sample.moves {
            errors[pit] =
                emphasis.policy * (errors[pit] / total - f32::from(sample.policy[pit]) / 255.0);
        }
        errors
    }

    #[inline(always)]
    fn head(&self, head: usize, second: &[f32; SECOND]) -> f32 {
        let mut sums = [0.0; 8];
        for (units, weights) in
            second.as_chunks::<8>().0.iter().zip(self.heads[head].as_chunks::<8>().0)
        {
            for lane in 0..8 {
                sums[lane] += units[lane] * weights[lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        self.head_bias[head] + (((a + e) + (c + g)) + ((b + f) + (d + h)))
    }

    /// `first_pit_inputs` are the leading inputs of which exactly one is always on.
    pub(super) fn to_network(&self, subject: Subject, first_pit_inputs: usize) -> Network {
        let whole = |weight: f32, scale: i32| (weight * scale as f32).round_ties_even() as i32;
        let first_scale = scale::FIRST_ACTIVATION << scale::FIRST_SHIFT;
        let (bias, inputs) = self.first.split_last().expect("the bias is always there");
        let first = inputs.iter().enumerate().map(|(input, weights)| {
            Aligned(from_fn(|unit| {
                // The half makes the shift round to nearest.
                let bias = whole(bias[unit], first_scale) + (1 << scale::FIRST_SHIFT) / 2;
                (whole(weights[unit], first_scale)
                    + if input < first_pit_inputs { bias } else { 0 }) as i16
            }))
        });
        let second =
            |input: usize, unit: usize| whole(self.second[unit][input], scale::SECOND_WEIGHT) as i8;
        let second_scale = scale::FIRST_ACTIVATION * scale::SECOND_WEIGHT;
        let head_weight = |weight: f32| whole(weight, scale::HEAD_WEIGHT) as i16;
        Network {
            subject,
            first: first.collect(),
            second: Aligned(from_fn(|group| {
                from_fn(|unit| from_fn(|k| second(4 * group + k, unit)))
            })),
            second_bias: self
                .second_bias
                .map(|b| whole(b, second_scale) + (1 << scale::SECOND_SHIFT) / 2),
            scalars: [VALUE, SPREAD].map(|head| self.heads[head].map(head_weight)),
            scalar_bias: [VALUE, SPREAD].map(|head| whole(self.head_bias[head], scale::HEAD)),
            policy: Aligned(from_fn(|pair| {
                from_fn(|pit| from_fn(|k| head_weight(self.heads[pit][2 * pair + k])))
            })),
            policy_bias: from_fn(|pit| whole(self.head_bias[pit], scale::HEAD)),
        }
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}
