//! The network's error on some samples, and its gradient.

use multiversion::multiversion;

use super::model::{Lanes, Parameters};
use super::samples::Sample;
use crate::eval::nnue::BLOCK_WIDTH;

/// How hard a sample pulls the network's output down. The squared error would make this fall with
/// `predicted * (1 - predicted)`, and leave next to nothing to learn from where one side leads.
fn pull(predicted: f32, target: f32, largest_error: f32) -> f32 {
    (predicted - target).clamp(-largest_error, largest_error) * (predicted * (1.0 - predicted)).sqrt()
}

/// The summed squared error of `weights` on `samples`. Adds to `gradient`, if given, that of each sample's
/// output, weighed by its [`pull`] with the largest error that is given beside it.
#[multiversion(targets("x86_64+avx512f+avx2+fma", "x86_64+avx2+fma"))]
pub(super) fn loss(
    weights: &Parameters,
    samples: &[&Sample],
    mut gradient: Option<(&mut Parameters, f32)>,
) -> f64 {
    let blocks = weights.blocks;
    let (rows, outputs, biases) = weights.parts();
    let mut activations = vec![Lanes::ZERO; 2 * blocks];
    let mut total = 0.0;
    for sample in samples {
        let first_output = 2 * blocks * sample.phase;
        let mut terms = Lanes::ZERO;
        for (index, (activation, output)) in activations.iter_mut().zip(&outputs[first_output..]).enumerate()
        {
            let (mut sums, block) = (Lanes::ZERO, index % blocks);
            for &input in &sample.inputs[index / blocks] {
                sums.add(&rows[usize::from(input) * blocks + block]);
            }
            for lane in 0..BLOCK_WIDTH {
                activation.0[lane] = sums.0[lane].clamp(0.0, 1.0);
                terms.0[lane] += activation.0[lane] * activation.0[lane] * output.0[lane];
            }
        }
        let logit = terms.0.iter().sum::<f32>() + biases.0[sample.phase];
        let predicted = 1.0 / (1.0 + (-logit).exp());
        let error = predicted - sample.target;
        total += f64::from(error * error);

        let Some((gradient, largest_error)) = &mut gradient else { continue };
        let (by_row, by_output, by_bias) = gradient.parts_mut();
        let slope = pull(predicted, sample.target, *largest_error);
        by_bias.0[sample.phase] += slope;
        for (index, (activation, output)) in activations.iter().zip(&outputs[first_output..]).enumerate() {
            let (mut by_sum, by_output, block) =
                (Lanes::ZERO, &mut by_output[first_output + index], index % blocks);
            for lane in 0..BLOCK_WIDTH {
                let value = activation.0[lane];
                by_output.0[lane] += slope * value * value;
                by_sum.0[lane] = 2.0 * slope * output.0[lane] * if value < 1.0 { value } else { 0.0 };
            }
            for &input in &sample.inputs[index / blocks] {
                by_row[usize::from(input) * blocks + block].add(&by_sum);
            }
        }
    }
    total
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
        Position::from_sfen(Variant::Standard, "ln1gk2nl/1r4g2/p1pp1p1p1/9/9/9/PP4PPP/2SG5/LNK4NL b B2Pgs")
            .unwrap()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let weights = Parameters::initial(2, None, &mut Random::seed_from_u64(1));
        let sample = Sample::new(&position(), 0.9);
        let predicted = |weights: &Parameters| loss(weights, &[&Sample::new(&position(), 0.0)], None).sqrt();
        let mut gradient = Parameters::zeroed(2);
        loss(&weights, &[&sample], Some((&mut gradient, 0.1)));
        let (input, output) =
            (2 * usize::from(sample.inputs[1][5]) + 1, 2 * INPUT_COUNT + 4 * sample.phase + 2);
        for (index, lane) in [(input, 0), (output, 0), (weights.values.len() - 1, sample.phase)] {
            let [below, above] = [-0.01, 0.01].map(|step| {
                let mut moved = weights.clone();
                moved.values[index].0[lane] += step;
                let chance = predicted(&moved);
                (chance / (1.0 - chance)).ln()
            });
            let measured =
                f64::from(pull(predicted(&weights) as f32, sample.target, 0.1)) * (above - below) / 0.02;
            let computed = f64::from(gradient.values[index].0[lane]);
            assert!(
                computed != 0.0 && (measured / computed - 1.0).abs() < 0.02,
                "{measured} against {computed}"
            );
        }
    }

    #[test]
    fn a_sample_pulls_towards_its_target_and_a_wild_one_no_harder() {
        let towards = |target| pull(0.5, target, 0.08);
        assert!(towards(0.52) < 0.0 && 0.0 < towards(0.48) && towards(0.48) < towards(0.4));
        assert_eq!(towards(0.4), towards(0.0));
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
