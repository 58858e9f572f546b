//! Adam, with decoupled weight decay.

use multiversion::multiversion;
use rayon::prelude::*;

use super::loss::loss;
use super::model::{Lanes, MAX_WEIGHT, Parameters};
use super::samples::Sample;
use crate::eval::nnue::BLOCK_WIDTH;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// Large enough to slow the weights of inputs that are hardly ever set, which would only memorise.
const EPSILON: f32 = 1e-6;

/// The weights, and Adam's running averages of their gradient and its square.
#[derive(PartialEq)]
pub(super) struct Optimiser {
    pub weights: Parameters,
    pub momentum: Parameters,
    pub variance: Parameters,
    pub steps: u32,
}

/// How far a step may go.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub rate: f32,
    pub weight_decay: f32,
    /// A sample that misses its target by more pulls no harder.
    pub largest_error: f32,
}

#[derive(Clone, Copy)]
struct Step {
    gradient_scale: f32,
    rate: f32,
    retained: f32,
}

impl Optimiser {
    pub fn new(weights: Parameters) -> Optimiser {
        let zeroed = Parameters::zeroed(weights.blocks);
        Optimiser { weights, momentum: zeroed.clone(), variance: zeroed, steps: 0 }
    }

    /// Takes one step down the loss of `batch`, and returns that loss. `gradients` has one zeroed
    /// element for each thread, and is left so.
    pub fn step(&mut self, batch: &[&Sample], gradients: &mut [Parameters], pace: Pace) -> f64 {
        let Pace { rate, weight_decay, largest_error } = pace;
        let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut *gradients);
        let losses: Vec<f64> = shares
            .map(|(share, gradient)| loss(&self.weights, share, Some((gradient, largest_error))))
            .collect();

        self.steps += 1;
        let filled = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let step = Step {
            gradient_scale: 1.0 / batch.len() as f32,
            rate: rate * filled(VARIANCE_DECAY).sqrt() / filled(MOMENTUM_DECAY),
            retained: 1.0 - rate * weight_decay,
        };
        // Each thread updates one range of the weights, from that range of every gradient.
        let length = self.weights.values.len().div_ceil(gradients.len());
        let mut pieces: Vec<_> =
            gradients.iter_mut().map(|gradient| gradient.values.chunks_mut(length)).collect();
        let ranges: Vec<Vec<_>> =
            std::iter::from_fn(|| pieces.iter_mut().map(Iterator::next).collect()).collect();
        let [weights, momentum, variance] = [&mut self.weights, &mut self.momentum, &mut self.variance]
            .map(|all| all.values.par_chunks_mut(length));
        (weights, momentum, variance, ranges).into_par_iter().for_each(
            |(weights, momentum, variance, gradients)| update(weights, momentum, variance, gradients, step),
        );
        losses.iter().sum()
    }
}

#[multiversion(targets("x86_64+avx512f+avx2+fma", "x86_64+avx2+fma"))]
fn update(
    weights: &mut [Lanes],
    momentum: &mut [Lanes],
    variance: &mut [Lanes],
    mut gradients: Vec<&mut [Lanes]>,
    step: Step,
) {
    // Keeps the averages of unused inputs from decaying into subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-15;
    for (index, ((Lanes(weights), Lanes(momentum)), Lanes(variance))) in
        weights.iter_mut().zip(momentum).zip(variance).enumerate()
    {
        let mut sums = Lanes([FLOOR; BLOCK_WIDTH]);
        for gradient in &mut gradients {
            sums.add(&std::mem::replace(&mut gradient[index], Lanes::ZERO));
        }
        for lane in 0..BLOCK_WIDTH {
            let gradient = sums.0[lane] * step.gradient_scale;
            momentum[lane] += (1.0 - MOMENTUM_DECAY) * (gradient - momentum[lane]);
            variance[lane] += (1.0 - VARIANCE_DECAY) * (gradient * gradient + FLOOR * FLOOR - variance[lane]);
            let moved = weights[lane] * step.retained
                - step.rate * momentum[lane] / (variance[lane].sqrt() + EPSILON);
            weights[lane] = moved.clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}
