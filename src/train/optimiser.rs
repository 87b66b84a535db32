//! Fitting a model to samples with AdamW.

use rand::{Rng, RngExt};

use super::model::{GROUP, LossWeights, Model};
use super::sample::Sample;
use crate::platform::Cpu;

pub(super) const BATCH: usize = 2048;
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// Keeps the step of a weight that is rarely used from blowing up.
const EPSILON: f32 = 1e-6;
/// Each step shrinks the weights by this share of its rate, which keeps units from dying.
const WEIGHT_DECAY: f32 = 0.01;

pub(super) struct Optimiser {
    pub model: Model,
    loss_weights: LossWeights,
    gradient: Model,
    mean: Model,
    variance: Model,
    /// The share of `variance` that is still its starting zero, for the bias correction.
    unfilled: f32,
}

impl Optimiser {
    pub(super) fn new(model: Model, loss_weights: LossWeights) -> Optimiser {
        let [gradient, mean, variance] = std::array::from_fn(|_| model.zeroed());
        Optimiser { model, loss_weights, gradient, mean, variance, unfilled: 1.0 }
    }

    /// One step on a batch drawn from `samples`.
    pub(super) fn step(&mut self, cpu: Cpu, samples: &[Sample], rate: f32, rng: &mut impl Rng) {
        let places: [usize; BATCH] = std::array::from_fn(|_| rng.random_range(0..samples.len()));
        let batch: Vec<Sample> = places.iter().map(|&place| samples[place]).collect();
        self.unfilled = (self.unfilled * BETA_2).max(1e-9);
        let rate = rate * (1.0 - self.unfilled).sqrt();
        cpu.vectorised(
            #[inline(always)]
            || {
                let mut buffers = self.model.block_buffers();
                for group in batch.as_chunks::<GROUP>().0 {
                    self.model.learn(&mut buffers, group, self.loss_weights, &mut self.gradient);
                }
                self.update(rate);
            },
        );
    }

    #[inline(always)]
    fn update(&mut self, rate: f32) {
        let running = self.mean.parts_mut().into_iter().zip(self.variance.parts_mut());
        let parts = self.model.parts_mut().into_iter().zip(self.gradient.parts_mut()).zip(running);
        for (((weights, limit), (gradients, _)), ((means, _), (variances, _))) in parts {
            for (((weight, gradient), mean), variance) in
                weights.iter_mut().zip(gradients).zip(means).zip(variances)
            {
                // The tiny push keeps an unused mean out of the subnormal numbers, which are slow.
                let gradient = std::mem::take(gradient) + 1e-15;
                *mean = BETA_1 * *mean + (1.0 - BETA_1) * gradient;
                *variance = BETA_2 * *variance + (1.0 - BETA_2) * gradient * gradient;
                let step = *mean / (*variance + EPSILON).sqrt() + WEIGHT_DECAY * *weight;
                *weight = (*weight - rate * step).max(-limit).min(limit);
            }
        }
    }
}
