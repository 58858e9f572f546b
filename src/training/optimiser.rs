//! Adam, with decoupled weight decay.

use multiversion::multiversion;
use rayon::prelude::*;

use super::model::{Lanes, MAX_INPUT_WEIGHT, MAX_OUTPUT, Parameters, add, loss};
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
    pub fn step(&mut self, batch: &[&Sample], gradients: &mut [Parameters], rate: f32, decay: f32) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut *gradients);
        let losses: Vec<f64> =
            shares.map(|(share, gradient)| loss(&self.weights, share, Some(gradient))).collect();

        self.steps += 1;
        let filled = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let step = Step {
            gradient_scale: 1.0 / batch.len() as f32,
            rate: rate * filled(VARIANCE_DECAY).sqrt() / filled(MOMENTUM_DECAY),
            retained: 1.0 - rate * decay,
        };
        // Each thread updates one range of the weights, from that range of every gradient.
        let (first_output, length) =
            (self.weights.first_output(), self.weights.values.len().div_ceil(gradients.len()));
        let mut pieces: Vec<_> =
            gradients.iter_mut().map(|gradient| gradient.values.chunks_mut(length)).collect();
        let ranges: Vec<Vec<_>> =
            std::iter::from_fn(|| pieces.iter_mut().map(Iterator::next).collect()).collect();
        let [weights, momentum, variance] = [&mut self.weights, &mut self.momentum, &mut self.variance]
            .map(|all| all.values.par_chunks_mut(length));
        (weights, momentum, variance, ranges).into_par_iter().enumerate().for_each(
            |(index, (weights, momentum, variance, gradients))| {
                update(
                    weights,
                    momentum,
                    variance,
                    gradients,
                    first_output.saturating_sub(index * length),
                    step,
                );
            },
        );
        losses.iter().sum()
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn update(
    weights: &mut [Lanes],
    momentum: &mut [Lanes],
    variance: &mut [Lanes],
    mut gradients: Vec<&mut [Lanes]>,
    first_output: usize,
    step: Step,
) {
    // Keeps the averages of unused inputs from decaying into subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-15;
    for (index, ((weights, momentum), variance)) in weights.iter_mut().zip(momentum).zip(variance).enumerate()
    {
        let mut sums = [FLOOR; BLOCK_WIDTH];
        for gradient in &mut gradients {
            add(&mut sums, &std::mem::replace(&mut gradient[index], [0.0; BLOCK_WIDTH]));
        }
        let limit = if index < first_output { MAX_INPUT_WEIGHT } else { MAX_OUTPUT };
        for lane in 0..BLOCK_WIDTH {
            let gradient = sums[lane] * step.gradient_scale;
            momentum[lane] += (1.0 - MOMENTUM_DECAY) * (gradient - momentum[lane]);
            variance[lane] += (1.0 - VARIANCE_DECAY) * (gradient * gradient + FLOOR * FLOOR - variance[lane]);
            let moved = weights[lane] * step.retained
                - step.rate * momentum[lane] / (variance[lane].sqrt() + EPSILON);
            weights[lane] = moved.max(-limit).min(limit);
        }
    }
}
