//! Fitting a model to samples with Adam.

use rand::{Rng, RngExt};

use super::model::{Emphasis, Model};
use super::sample::Sample;
use crate::eval::{Cpu, prefetch};

pub(super) const BATCH: usize = 1024;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// Keeps the step of a weight that is rarely used from blowing up.
const LEAST_VARIANCE: f32 = 1e-6;

pub(super) struct Optimiser {
    pub model: Model,
    emphasis: Emphasis,
    gradient: Model,
    mean: Model,
    variance: Model,
    /// The share of `variance` that is still its starting zero.
    unfilled: f32,
}

impl Optimiser {
    pub(super) fn new(inputs: usize, emphasis: Emphasis, rng: &mut impl Rng) -> Optimiser {
        let zero = || Model::zero(inputs);
        Optimiser {
            model: Model::random(inputs, rng),
            emphasis,
            gradient: zero(),
            mean: zero(),
            variance: zero(),
            unfilled: 1.0,
        }
    }

    /// One step on a batch drawn from `samples`.
    pub(super) fn step(&mut self, cpu: Cpu, samples: &[Sample], rate: f32, rng: &mut impl Rng) {
        let batch: [&Sample; BATCH] =
            std::array::from_fn(|_| &samples[rng.random_range(0..samples.len())]);
        self.unfilled = (self.unfilled * VARIANCE_MEMORY).max(1e-9);
        let rate = rate * (1.0 - self.unfilled).sqrt();
        cpu.vectorised(
            #[inline(always)]
            || {
                let rounded = self.model.rounded_second();
                for (index, sample) in batch.iter().enumerate() {
                    let ahead = std::ptr::from_ref(batch[(index + 4) % BATCH]).cast::<u8>();
                    prefetch(ahead);
                    prefetch(ahead.wrapping_add(size_of::<Sample>() - 1));
                    self.model.learn(&rounded, sample, self.emphasis, &mut self.gradient);
                }
                self.update(rate);
            },
        );
    }

    #[inline(always)]
    fn update(&mut self, rate: f32) {
        let running = self.mean.parts_mut().into_iter().zip(self.variance.parts_mut());
        let parts = self.model.parts_mut().into_iter().zip(self.gradient.parts_mut()).zip(running);
        for (((weights, limit), (slopes, _)), ((means, _), (variances, _))) in parts {
            for (((weight, slope), mean), variance) in
                weights.iter_mut().zip(slopes).zip(means).zip(variances)
            {
                // The tiny push keeps an unused mean out of the subnormal numbers, which are slow.
                let slope = std::mem::take(slope) + 1e-15;
                *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
                *variance = VARIANCE_MEMORY * *variance + (1.0 - VARIANCE_MEMORY) * slope * slope;
                *weight = (*weight - rate * *mean / (*variance + LEAST_VARIANCE).sqrt())
                    .max(-limit)
                    .min(limit);
            }
        }
    }
}
