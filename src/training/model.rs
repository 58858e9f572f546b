//! The network in floating point, and the way to and from integers.

use bytemuck::{Pod, Zeroable};
use rand::prelude::*;

use crate::eval::nnue::features::{BIAS_INPUTS, INPUT_COUNT, PHASES};
use crate::eval::nnue::{ACTIVATION_ONE, BLOCK_WIDTH, Block, LOGIT_ONE, Network, OUTPUT_ONE};
use crate::eval::policy::Policy;
use crate::memory::Paged;
use crate::setup::Random;

/// One block of a row.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub [f32; BLOCK_WIDTH]);

impl Lanes {
    pub const ZERO: Lanes = Lanes([0.0; BLOCK_WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Lanes) {
        for lane in 0..BLOCK_WIDTH {
            self.0[lane] += other.0[lane];
        }
    }
}

/// So that the sums of active rows fit 16 bits, and the output's 32.
pub(super) const MAX_WEIGHT: f32 = 1.5;

/// One number for each weight of a network: the weights themselves, a gradient or a moment.
#[derive(Clone, PartialEq)]
pub(super) struct Parameters {
    /// The width of a row, in blocks.
    pub blocks: usize,
    /// A row for each input, two for each phase, and a block that starts with the output biases.
    pub values: Paged<Lanes>,
}

impl Parameters {
    pub fn zeroed(blocks: usize) -> Parameters {
        Parameters { blocks, values: Paged::zeroed((INPUT_COUNT + 2 * PHASES) * blocks + 1) }
    }

    /// The inputs' rows, the output rows, and the biases.
    #[inline(always)]
    pub fn parts(&self) -> (&[Lanes], &[Lanes], &Lanes) {
        let (last, rows) = self.values.split_last().expect("there is a last block");
        let (inputs, outputs) = rows.split_at(INPUT_COUNT * self.blocks);
        (inputs, outputs, last)
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> (&mut [Lanes], &mut [Lanes], &mut Lanes) {
        let (last, rows) = self.values.split_last_mut().expect("there is a last block");
        let (inputs, outputs) = rows.split_at_mut(INPUT_COUNT * self.blocks);
        (inputs, outputs, last)
    }

    /// Weights that start as `base`, if there is one. Neurons that it lacks start at
    /// random, and too quiet to change its output.
    pub fn initial(blocks: usize, base: Option<&Network>, random: &mut Random) -> Parameters {
        let mut parameters = Parameters::zeroed(blocks);
        let (inputs, outputs, biases) = parameters.parts_mut();
        let mut noise = |limit: f32| Lanes(std::array::from_fn(|_| random.random_range(-limit..limit)));
        let inherited = |rows: &[Block], index: usize, one: i16| {
            let base = base.filter(|base| index % blocks < base.blocks)?;
            let block = rows[index / blocks * base.blocks + index % blocks];
            Some(Lanes(block.0.map(|weight| f32::from(weight) / f32::from(one))))
        };
        let (base_inputs, base_outputs) =
            base.map(|base| (base.input_weights.to_blocks(), &base.output_weights[..])).unwrap_or_default();
        for (index, lanes) in inputs.iter_mut().enumerate() {
            *lanes = inherited(&base_inputs, index, ACTIVATION_ONE).unwrap_or_else(|| {
                if index / blocks < BIAS_INPUTS { Lanes([0.3; BLOCK_WIDTH]) } else { noise(0.015) }
            });
        }
        // The phases start alike.
        let fresh: Vec<Lanes> =
            (0..2 * blocks).map(|_| noise(if base.is_some() { 0.002 } else { 0.1 })).collect();
        for (index, lanes) in outputs.iter_mut().enumerate() {
            *lanes = inherited(base_outputs, index, OUTPUT_ONE).unwrap_or(fresh[index % fresh.len()]);
        }
        for (bias, &inherited) in biases.0.iter_mut().zip(base.iter().flat_map(|base| &base.output_biases)) {
            *bias = inherited as f32 / LOGIT_ONE as f32;
        }
        parameters
    }

    /// The weights that lie `share` of the way from these to `end`.
    pub fn towards(&self, end: &Parameters, share: f32) -> Parameters {
        let mut between = self.clone();
        for (Lanes(weights), Lanes(end)) in between.values.iter_mut().zip(end.values.iter()) {
            weights.iter_mut().zip(end).for_each(|(weight, end)| *weight += share * (end - *weight));
        }
        between
    }

    /// With noise that makes the inputs' weights round up or down by lot, and so keep their mean.
    /// Rounding to the nearest would undo a change that is spread thinly over many of them.
    pub fn dithered(&self, random: &mut Random) -> Parameters {
        let mut dithered = self.clone();
        for weight in dithered.parts_mut().0.iter_mut().flat_map(|lanes| &mut lanes.0) {
            *weight += random.random_range(-0.499..0.499) / f32::from(ACTIVATION_ONE);
        }
        dithered
    }

    pub fn quantised(&self, policy: Policy) -> Network {
        let rounded = |rows: &[Lanes], one: i16| -> Vec<Block> {
            rows.iter()
                .map(|lanes| Block(lanes.0.map(|weight| (weight * f32::from(one)).round() as i16)))
                .collect()
        };
        let (inputs, outputs, biases) = self.parts();
        Network {
            blocks: self.blocks,
            input_weights: trimmed(rounded(inputs, ACTIVATION_ONE)).into(),
            output_weights: rounded(outputs, OUTPUT_ONE),
            output_biases: std::array::from_fn(|phase| (biases.0[phase] * LOGIT_ONE as f32).round() as i32),
            policy,
            games: Vec::new(),
        }
    }
}

/// Cuts the weights to bytes if none misses by much, since the engine reads bytes faster.
fn trimmed(mut rows: Vec<Block>) -> Vec<Block> {
    const NEARLY_A_BYTE: u16 = 192;
    if rows.iter().flat_map(|row| row.0).all(|weight| weight.unsigned_abs() <= NEARLY_A_BYTE) {
        for weight in rows.iter_mut().flat_map(|row| &mut row.0) {
            *weight = (*weight).clamp(i8::MIN.into(), i8::MAX.into());
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_trimmed_to_bytes_only_if_all_nearly_fit() {
        let firsts = |weights: [i16; 2]| {
            let rows = trimmed(weights.map(|weight| Block([weight; BLOCK_WIDTH])).into());
            [rows[0].0[0], rows[1].0[0]]
        };
        assert_eq!(firsts([-131, 135]), [-128, 127]);
        assert_eq!(firsts([-131, 200]), [-131, 200]);
    }

    #[test]
    fn dithering_keeps_whole_weights_and_the_mean_of_a_change_too_small_to_round() {
        let mean_after = |units: f32| {
            let mut weights = Parameters::zeroed(1);
            weights.parts_mut().0.fill(Lanes([units / f32::from(ACTIVATION_ONE); BLOCK_WIDTH]));
            let network = weights.dithered(&mut Random::seed_from_u64(1)).quantised(Policy::blank());
            let sum: i32 =
                network.input_weights.to_blocks().iter().flat_map(|row| row.0).map(i32::from).sum();
            f64::from(sum) / (INPUT_COUNT * BLOCK_WIDTH) as f64
        };
        assert_eq!(mean_after(3.0), 3.0);
        assert!((mean_after(3.1) - 3.1).abs() < 0.005);
    }
}
