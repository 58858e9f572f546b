//! The network in floating point: its loss, its gradient, and the way to and from integers.

use multiversion::multiversion;
use rand::prelude::*;

use super::samples::Sample;
use crate::eval::nnue::features::{BIAS_INPUTS, INPUT_COUNT, Input};
use crate::eval::nnue::{
    ACTIVATION_ONE, BLOCK_WIDTH, Block, MAX_OUTPUT_WEIGHT, MAX_WIDTH, Network, OUTPUT_ONE,
};
use crate::setup::Random;

/// One block of a row.
pub(super) type Lanes = [f32; BLOCK_WIDTH];

/// So that the sum of all active rows fits 16 bits.
pub(super) const MAX_INPUT_WEIGHT: f32 = 1.5;
pub(super) const MAX_OUTPUT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
/// After the inputs' rows come the two output rows, and one whose first value is the output bias.
const OUTPUT_ROW: usize = INPUT_COUNT;
const BIAS_ROW: usize = OUTPUT_ROW + 2;
const ROWS: usize = BIAS_ROW + 1;

/// One number for each weight of a network: the weights themselves, a gradient or a moment.
#[derive(Clone, PartialEq)]
pub(super) struct Parameters {
    /// The width of a row, in blocks.
    pub blocks: usize,
    pub values: Vec<Lanes>,
}

impl Parameters {
    pub fn zeroed(blocks: usize) -> Parameters {
        Parameters { blocks, values: vec![[0.0; BLOCK_WIDTH]; ROWS * blocks] }
    }

    /// Weights that start as `base`, if there is one. Neurons that it lacks start at random, and
    /// too quiet to change its output.
    pub fn initial(blocks: usize, base: Option<&Network>, random: &mut Random) -> Parameters {
        let mut parameters = Parameters::zeroed(blocks);
        let loudness = if base.is_some() { 0.005 } else { 0.1 };
        for (index, lanes) in parameters.values.iter_mut().enumerate() {
            let (row, block) = (index / blocks, index % blocks);
            let scaled = |block: &Block, one: i16| block.0.map(|weight| f32::from(weight) / f32::from(one));
            *lanes = match (base.filter(|base| block < base.blocks), row) {
                (_, BIAS_ROW) => continue,
                (Some(base), ..OUTPUT_ROW) => {
                    scaled(&base.input_weights[row * base.blocks + block], ACTIVATION_ONE)
                }
                (Some(base), _) => {
                    scaled(&base.output_weights[(row - OUTPUT_ROW) * base.blocks + block], OUTPUT_ONE)
                }
                (None, ..BIAS_INPUTS) => [0.3; BLOCK_WIDTH],
                (None, ..OUTPUT_ROW) => std::array::from_fn(|_| random.random_range(-0.015..0.015)),
                (None, _) => std::array::from_fn(|_| random.random_range(-loudness..loudness)),
            };
        }
        parameters.values[BIAS_ROW * blocks][0] = base.map_or(0.0, |base| base.output_bias as f32 / BIAS_ONE);
        parameters
    }

    pub fn quantised(&self) -> Network {
        let rounded = |rows: &[Lanes], one: i16| -> Vec<Block> {
            rows.iter()
                .map(|lanes| Block(lanes.map(|weight| (weight * f32::from(one)).round() as i16)))
                .collect()
        };
        Network {
            blocks: self.blocks,
            input_weights: rounded(&self.values[..self.first_output()], ACTIVATION_ONE),
            output_weights: rounded(&self.values[self.first_output()..BIAS_ROW * self.blocks], OUTPUT_ONE),
            output_bias: (self.values[BIAS_ROW * self.blocks][0] * BIAS_ONE).round() as i32,
        }
    }

    /// The index in `values` at which the inputs' rows end.
    pub fn first_output(&self) -> usize {
        OUTPUT_ROW * self.blocks
    }
}

const BIAS_ONE: f32 = ACTIVATION_ONE as f32 * OUTPUT_ONE as f32;

/// The summed squared error of `weights` on `samples`. Adds its gradient to `gradient`, if given.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn loss(weights: &Parameters, samples: &[&Sample], mut gradient: Option<&mut Parameters>) -> f64 {
    let blocks = weights.blocks;
    let mut activations = [[0.0; BLOCK_WIDTH]; 2 * MAX_WIDTH / BLOCK_WIDTH];
    let activations = &mut activations[..2 * blocks];
    let output_weights = &weights.values[weights.first_output()..][..2 * blocks];
    let mut total = 0.0;
    for sample in samples {
        let mut terms = [0.0; BLOCK_WIDTH];
        for (index, (activation, output)) in activations.iter_mut().zip(output_weights).enumerate() {
            *activation = sum_rows(weights, &sample.inputs[index / blocks], index % blocks);
            for lane in 0..BLOCK_WIDTH {
                activation[lane] = activation[lane].clamp(0.0, 1.0);
                terms[lane] += activation[lane] * activation[lane] * output[lane];
            }
        }
        let logit = terms.iter().sum::<f32>() + weights.values[BIAS_ROW * blocks][0];
        let predicted = 1.0 / (1.0 + (-logit).exp());
        let error = predicted - sample.target;
        total += f64::from(error * error);

        let Some(gradient) = gradient.as_deref_mut() else { continue };
        let slope = 2.0 * error * predicted * (1.0 - predicted);
        gradient.values[BIAS_ROW * blocks][0] += slope;
        for (index, (activation, output)) in activations.iter().zip(output_weights).enumerate() {
            let mut by_sum = [0.0; BLOCK_WIDTH];
            let by_output = &mut gradient.values[weights.first_output() + index];
            for lane in 0..BLOCK_WIDTH {
                by_output[lane] += slope * activation[lane] * activation[lane];
                let unclipped = if activation[lane] < 1.0 { activation[lane] } else { 0.0 };
                by_sum[lane] = 2.0 * slope * unclipped * output[lane];
            }
            for &input in &sample.inputs[index / blocks] {
                add(&mut gradient.values[usize::from(input) * blocks + index % blocks], &by_sum);
            }
        }
    }
    total
}

#[inline(always)]
fn sum_rows(weights: &Parameters, inputs: &[Input], block: usize) -> Lanes {
    let mut sums = [0.0; BLOCK_WIDTH];
    for &input in inputs {
        add(&mut sums, &weights.values[usize::from(input) * weights.blocks + block]);
    }
    sums
}

#[inline(always)]
pub(super) fn add(sums: &mut Lanes, lanes: &Lanes) {
    for lane in 0..BLOCK_WIDTH {
        sums[lane] += lanes[lane];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::Accumulators;
    use crate::eval::nnue::features::active_inputs;
    use crate::position::Position;
    use crate::rules::Variant;
    use crate::search::Score;
    use crate::types::Color;

    fn sample(position: &Position, target: f32) -> Sample {
        Sample { inputs: [Color::Black, Color::White].map(|viewer| active_inputs(position, viewer)), target }
    }

    fn position() -> Position {
        Position::from_sfen(Variant::Standard, "ln1gk2nl/1r4g2/p1pp1p1p1/9/9/9/PP4PPP/2SG5/LNK4NL b B2Ps")
            .unwrap()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let weights = Parameters::initial(2, None, &mut Random::seed_from_u64(1));
        let sample = sample(&position(), 0.9);
        let mut gradient = Parameters::zeroed(2);
        loss(&weights, &[&sample], Some(&mut gradient));
        for index in [2 * usize::from(sample.inputs[1][5]) + 1, weights.first_output() + 2, BIAS_ROW * 2] {
            let [below, above] = [-0.01, 0.01].map(|step| {
                let mut moved = weights.clone();
                moved.values[index][0] += step;
                loss(&moved, &[&sample], None)
            });
            let (measured, computed) = ((above - below) / 0.02, f64::from(gradient.values[index][0]));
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
        let sample = sample(&position(), Score::Centipawns(centipawns).winning_chance() as f32);
        let mut random = Random::seed_from_u64(1);
        assert_eq!(Parameters::initial(network.blocks, Some(&network), &mut random).quantised(), *network);
        assert!(
            loss(&Parameters::initial(network.blocks + 1, Some(&network), &mut random), &[&sample], None)
                < 1e-5
        );
    }
}
