//! The network in floating point: its loss and its gradient.
//!
//! Sums are taken in a fixed order with no fused operations, so that a seed gives the same
//! network on every processor.

use std::array::from_fn;

use rand::{Rng, RngExt};

use super::sample::Sample;
use crate::eval::network::{Aligned, PAIRS, SECOND, scale};
use crate::rules::MAX_PITS;

/// The policy's outputs, then the value and its spread.
pub(super) const VALUE: usize = MAX_PITS;
pub(super) const SPREAD: usize = MAX_PITS + 1;
const HEADS: usize = MAX_PITS + 2;

/// The value has a Huber loss: quadratic up to an error of this many seeds, and linear past it.
const HUBER_SEEDS: f32 = 4.0;

const UNIT: f32 = scale::SEEDS_PER_UNIT as f32;

/// Samples go through one block at a time, this many together, so that its weights stay in the cache.
pub(super) const GROUP: usize = 256;

/// How much the policy and the spread count beside the value.
#[derive(Clone, Copy)]
pub(super) struct LossWeights {
    pub policy: f32,
    pub spread: f32,
}

/// A number for each unit of a block: the pairs' first units, then their second.
type Units = [f32; 2 * PAIRS];

/// Weights, or anything of their shape: a gradient, a running mean.
#[derive(Clone)]
pub(super) struct Model {
    pub blocks: Vec<ModelBlock>,
    pub second_bias: [f32; SECOND],
    pub heads: [[f32; SECOND]; HEADS],
    pub head_bias: [f32; HEADS],
}

#[derive(Clone)]
pub(super) struct ModelBlock {
    /// One row an input.
    pub weights: Vec<Aligned<Units>>,
    pub bias: Aligned<Units>,
    /// One row a second-layer unit.
    pub onward: Aligned<[[f32; PAIRS]; SECOND]>,
}

/// What a batch needs for one block besides its weights.
#[repr(align(64))]
pub(super) struct BlockBuffers {
    /// The onward weights as the integer network will have them, both ways round.
    by_unit: [[f32; PAIRS]; SECOND],
    by_pair: [[f32; SECOND]; PAIRS],
    /// The activations for each sample of the group in hand.
    units: Vec<Aligned<Units>>,
}

impl Model {
    pub(super) fn random(inputs: usize, blocks: usize, rng: &mut impl Rng) -> Model {
        let onward_size = 0.2 / (blocks as f32).sqrt();
        let mut draw = |size: f32| size * rng.random_range(-1.0..1.0);
        let block = |_| ModelBlock {
            weights: (0..inputs).map(|_| Aligned(from_fn(|_| draw(0.03)))).collect(),
            bias: Aligned([0.4; _]),
            onward: Aligned(from_fn(|_| from_fn(|_| draw(onward_size)))),
        };
        Model {
            blocks: (0..blocks).map(block).collect(),
            second_bias: [0.2; SECOND],
            heads: from_fn(|_| from_fn(|_| draw(0.1))),
            head_bias: [0.0; HEADS],
        }
    }

    pub(super) fn zeroed(&self) -> Model {
        let mut model = self.clone();
        model.parts_mut().into_iter().for_each(|(weights, _)| weights.fill(0.0));
        model
    }

    /// Each part's weights, and the largest that its integers can hold.
    #[inline(always)]
    pub(super) fn parts_mut(&mut self) -> Vec<(&mut [f32], f32)> {
        let byte_limit = |scale: i32| f32::from(i8::MAX) / scale as f32;
        let mut parts: Vec<(&mut [f32], f32)> = vec![
            (&mut self.second_bias, 100.0),
            (self.heads.as_flattened_mut(), 8.0),
            (&mut self.head_bias, 100.0),
        ];
        for ModelBlock { weights, bias, onward } in &mut self.blocks {
            parts.extend(weights.iter_mut().map(|row| (&mut row.0[..], byte_limit(scale::FIRST))));
            parts.push((&mut bias.0, 100.0));
            parts.push((onward.0.as_flattened_mut(), byte_limit(scale::SECOND_WEIGHT)));
        }
        parts
    }

    #[inline(always)]
    pub(super) fn block_buffers(&self) -> Vec<BlockBuffers> {
        let steps = scale::SECOND_WEIGHT as f32;
        let mut all_buffers = Vec::new();
        for block in &self.blocks {
            let mut by_unit = block.onward.0;
            for weight in by_unit.as_flattened_mut() {
                *weight = (*weight * steps).round_ties_even() / steps;
            }
            let by_pair = from_fn(|pair| from_fn(|unit| by_unit[unit][pair]));
            let units = vec![Aligned([0.0; _]); GROUP];
            all_buffers.push(BlockBuffers { by_unit, by_pair, units });
        }
        all_buffers
    }

    /// Adds a group's gradient to `gradient`.
    #[inline(always)]
    pub(super) fn learn(
        &self,
        all_buffers: &mut [BlockBuffers],
        group: &[Sample; GROUP],
        loss_weights: LossWeights,
        gradient: &mut Model,
    ) {
        // The second layer's sums, and later its errors.
        let mut second = Aligned([self.second_bias; GROUP]);
        for (block, buffers) in self.blocks.iter().zip(&mut *all_buffers) {
            for (index, sample) in group.iter().enumerate() {
                block.activate(sample.inputs.as_slice(), &mut buffers.units[index].0);
            }
            for (index, sums) in second.0.iter_mut().enumerate() {
                buffers.add_onward(index, sums);
            }
        }
        for (second, sample) in second.0.iter_mut().zip(group) {
            *second = self.learn_heads(*second, sample, loss_weights, gradient);
        }
        for (gradient, buffers) in gradient.blocks.iter_mut().zip(&*all_buffers) {
            for (index, sample) in group.iter().enumerate() {
                gradient.add_gradient(sample.inputs.as_slice(), buffers, index, &second.0[index]);
            }
        }
    }

    /// Adds one sample's gradient for the last layer, and returns the errors of the second.
    #[inline(always)]
    fn learn_heads(
        &self,
        mut second: [f32; SECOND],
        sample: &Sample,
        loss_weights: LossWeights,
        gradient: &mut Model,
    ) -> [f32; SECOND] {
        second.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        let mut second_error = [0.0; SECOND];
        for (head, error) in self.head_errors(&second, sample, loss_weights).into_iter().enumerate()
        {
            if error != 0.0 {
                add_scaled(&mut second_error, &self.heads[head], error);
                add_scaled(&mut gradient.heads[head], &second, error);
                gradient.head_bias[head] += error;
            }
        }
        for (error, &unit) in second_error.iter_mut().zip(&second) {
            *error = if unit > 0.0 { *error } else { 0.0 };
        }
        add_scaled(&mut gradient.second_bias, &second_error, 1.0);
        second_error
    }

    /// The loss's gradient at each output: cross-entropy for the policy, squared error for the rest.
    #[inline(always)]
    fn head_errors(
        &self,
        second: &[f32; SECOND],
        sample: &Sample,
        loss_weights: LossWeights,
    ) -> [f32; HEADS] {
        let mut errors = [0.0; HEADS];
        let miss = self.head(VALUE, second) - sample.value / UNIT;
        errors[VALUE] = miss.clamp(-HUBER_SEEDS / UNIT, HUBER_SEEDS / UNIT);
        let spread = sample.spread.map_or(miss.abs(), |spread| spread / UNIT);
        errors[SPREAD] = loss_weights.spread * (self.head(SPREAD, second) - spread);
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
                loss_weights.policy * (errors[pit] / total - f32::from(sample.policy[pit]) / 255.0);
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
}

impl BlockBuffers {
    #[inline(always)]
    fn products(&self, index: usize) -> [f32; PAIRS] {
        let (units, mut products) = (&self.units[index].0, [0.0; PAIRS]);
        for (pair, product) in products.iter_mut().enumerate() {
            *product = units[pair] * units[PAIRS + pair];
        }
        products
    }

    /// Adds what the block gives each second-layer unit, for one sample of the group.
    #[inline(always)]
    fn add_onward(&self, index: usize, sums: &mut [f32; SECOND]) {
        // Four partial sums, so that each addition need not wait for the one before.
        let (products, mut parts) = (self.products(index), [[0.0; SECOND]; 4]);
        for (products, weights) in
            products.as_chunks::<4>().0.iter().zip(self.by_pair.as_chunks::<4>().0)
        {
            for part in 0..4 {
                add_scaled(&mut parts[part], &weights[part], products[part]);
            }
        }
        for part in &parts {
            add_scaled(sums, part, 1.0);
        }
    }
}

impl ModelBlock {
    #[inline(always)]
    fn activate(&self, inputs: &[u16], units: &mut Units) {
        // Half at a time fits the registers.
        for (half, units) in units.as_chunks_mut::<PAIRS>().0.iter_mut().enumerate() {
            let mut sums = self.bias.0.as_chunks::<PAIRS>().0[half];
            for &input in inputs {
                add_scaled(&mut sums, &self.weights[usize::from(input)].0.as_chunks().0[half], 1.0);
            }
            for (unit, sum) in units.iter_mut().zip(sums) {
                *unit = sum.clamp(0.0, 1.0);
            }
        }
    }

    /// Adds to a gradient what follows from the second layer's errors, for one sample of the group.
    #[inline(always)]
    fn add_gradient(
        &mut self,
        inputs: &[u16],
        buffers: &BlockBuffers,
        index: usize,
        second_error: &[f32; SECOND],
    ) {
        let (units, products) = (&buffers.units[index].0, buffers.products(index));
        let mut product_error = [0.0; PAIRS];
        let mut active =
            second_error.iter().rev().fold(0u32, |set, &error| set << 1 | u32::from(error != 0.0));
        while active != 0 {
            let unit = active.trailing_zeros() as usize;
            active &= active - 1;
            add_scaled(&mut product_error, &buffers.by_unit[unit], second_error[unit]);
            add_scaled(&mut self.onward.0[unit], &products, second_error[unit]);
        }
        let mut errors = [0.0; 2 * PAIRS];
        for (pair, error) in product_error.into_iter().enumerate() {
            errors[pair] = error * units[PAIRS + pair];
            errors[PAIRS + pair] = error * units[pair];
        }
        for (error, &unit) in errors.iter_mut().zip(units) {
            *error = if (unit > 0.0) & (unit < 1.0) { *error } else { 0.0 };
        }
        add_scaled(&mut self.bias.0, &errors, 1.0);
        for &input in inputs {
            add_scaled(&mut self.weights[usize::from(input)].0, &errors, 1.0);
        }
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}
