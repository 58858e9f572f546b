//! The network's error on some samples, and its gradient.

use multiversion::multiversion;

use super::model::{Lanes, OUTPUT_LANE, Parameters};
use super::samples::Sample;
use crate::eval::nnue::{BLOCK_WIDTH, HEAD_UNITS};

/// The summed squared error of `weights` on `samples`. Adds its gradient to `gradient`, if given.
#[multiversion(targets("x86_64+avx512f+avx2+fma", "x86_64+avx2+fma"))]
pub(super) fn loss(weights: &Parameters, samples: &[&Sample], mut gradient: Option<&mut Parameters>) -> f64 {
    let blocks = weights.blocks;
    let (rows, head, last) = weights.parts();
    let mut clipped = vec![Lanes::ZERO; 2 * blocks];
    let mut squared = clipped.clone();
    let mut total = 0.0;
    for sample in samples {
        for index in 0..2 * blocks {
            let (mut sums, block) = (Lanes::ZERO, index % blocks);
            for &input in &sample.inputs[index / blocks] {
                sums.add(&rows[usize::from(input) * blocks + block]);
            }
            for lane in 0..BLOCK_WIDTH {
                clipped[index].0[lane] = sums.0[lane].clamp(0.0, 1.0);
                squared[index].0[lane] = clipped[index].0[lane] * clipped[index].0[lane];
            }
        }
        let (mut units, mut logit) = ([0.0; HEAD_UNITS], 0.0);
        for (unit, weights) in head.chunks_exact(2 * blocks).enumerate() {
            let sum = dot(weights, &squared) + last.0[unit];
            units[unit] = if unit == 0 { sum } else { sum.max(0.0) };
            logit += units[unit] * last.0[OUTPUT_LANE + unit];
        }
        let predicted = 1.0 / (1.0 + (-logit).exp());
        let error = predicted - sample.target;
        total += f64::from(error * error);

        let Some(gradient) = gradient.as_deref_mut() else { continue };
        let (by_row, by_head, by_last) = gradient.parts_mut();
        let slope = 2.0 * error * predicted * (1.0 - predicted);
        let mut by_unit = [0.0; HEAD_UNITS];
        for unit in 0..HEAD_UNITS {
            let is_active = unit == 0 || units[unit] > 0.0;
            by_unit[unit] = if is_active { slope * last.0[OUTPUT_LANE + unit] } else { 0.0 };
            by_last.0[unit] += by_unit[unit];
            by_last.0[OUTPUT_LANE + unit] += slope * units[unit];
        }
        for index in 0..2 * blocks {
            let (mut by_sum, activations) = (Lanes::ZERO, squared[index]);
            for (unit, &factor) in by_unit.iter().enumerate() {
                by_head[2 * blocks * unit + index].add_scaled(&activations, factor);
                by_sum.add_scaled(&head[2 * blocks * unit + index], factor);
            }
            for lane in 0..BLOCK_WIDTH {
                let value = clipped[index].0[lane];
                by_sum.0[lane] *= if value < 1.0 { 2.0 * value } else { 0.0 };
            }
            let block = index % blocks;
            for &input in &sample.inputs[index / blocks] {
                by_row[usize::from(input) * blocks + block].add(&by_sum);
            }
        }
    }
    total
}

/// Summed lane by lane and then by halves, an order that vector instructions can keep.
#[inline(always)]
fn dot(a: &[Lanes], b: &[Lanes]) -> f32 {
    let mut sums = [0.0; BLOCK_WIDTH];
    for (a, b) in a.iter().zip(b) {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += a.0[lane] * b.0[lane];
        }
    }
    for half in [32, 16, 8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[half + lane];
        }
    }
    sums[0]
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::eval::nnue::features::INPUT_COUNT;
    use crate::eval::nnue::{Accumulators, Network};
    use crate::position::Position;
    use crate::rules::Variant;
    use crate::search::Score;
    use crate::setup::Random;

    fn position() -> Position {
        Position::from_sfen(Variant::Standard, "ln1gk2nl/1r4g2/p1pp1p1p1/9/9/9/PP4PPP/2SG5/LNK4NL b B2Ps")
            .unwrap()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut weights = Parameters::initial(2, None, &mut Random::seed_from_u64(1));
        // The second unit is active, and loud enough to measure.
        (weights.parts_mut().2.0[1], weights.parts_mut().2.0[OUTPUT_LANE + 1]) = (1.0, -0.5);
        let sample = Sample::new(&position(), 0.9);
        let mut gradient = Parameters::zeroed(2);
        loss(&weights, &[&sample], Some(&mut gradient));
        let (input, head, last) =
            (2 * usize::from(sample.inputs[1][5]) + 1, 2 * INPUT_COUNT, weights.values.len() - 1);
        for (index, lane) in
            [(input, 0), (head + 2, 0), (head + 5, 0), (last, 0), (last, 1), (last, OUTPUT_LANE + 1)]
        {
            let [below, above] = [-0.01, 0.01].map(|step| {
                let mut moved = weights.clone();
                moved.values[index].0[lane] += step;
                loss(&moved, &[&sample], None)
            });
            let (measured, computed) = ((above - below) / 0.02, f64::from(gradient.values[index].0[lane]));
            assert!(
                computed != 0.0 && (measured / computed - 1.0).abs() < 0.02,
                "{measured} against {computed}"
            );
        }
    }

    #[test]
    fn a_widened_network_predicts_what_the_engine_evaluates() {
        let network = Network::built_in();
        let centipawns = Accumulators::new(network.clone()).evaluate(&position());
        let sample = Sample::new(&position(), Score::Centipawns(centipawns).winning_chance() as f32);
        let mut random = Random::seed_from_u64(1);
        let same = Parameters::initial(network.blocks, Some(&network), &mut random);
        assert!(same.quantised(network.policy.clone()).input_weights == network.input_weights);
        let wider = Parameters::initial(network.blocks + 1, Some(&network), &mut random);
        assert!(loss(&same, &[&sample], None) < 1e-5 && loss(&wider, &[&sample], None) < 1e-5);
    }
}
