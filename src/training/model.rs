//! The network in floating point, and the way to and from integers.

use bytemuck::{Pod, Zeroable};
use rand::prelude::*;

use crate::eval::nnue::features::{BIAS_INPUTS, INPUT_COUNT};
use crate::eval::nnue::{ACTIVATION_ONE, BLOCK_WIDTH, Block, HEAD_ONE, HEAD_SUM_ONE, HEAD_UNITS, Network};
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

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Lanes, factor: f32) {
        for lane in 0..BLOCK_WIDTH {
            self.0[lane] += factor * other.0[lane];
        }
    }
}

/// So that the sums of active rows fit 16 bits, and the head's 32.
pub(super) const MAX_WEIGHT: f32 = 1.5;
/// In the last block, the head's biases come first, and its output weights start here.
pub(super) const OUTPUT_LANE: usize = HEAD_UNITS;

/// One number for each weight of a network: the weights themselves, a gradient or a moment.
#[derive(Clone, PartialEq)]
pub(super) struct Parameters {
    /// The width of a row, in blocks.
    pub blocks: usize,
    /// A row for each input, two for each unit of the head, and one last block.
    pub values: Paged<Lanes>,
}

impl Parameters {
    pub fn zeroed(blocks: usize) -> Parameters {
        Parameters { blocks, values: Paged::zeroed((INPUT_COUNT + 2 * HEAD_UNITS) * blocks + 1) }
    }

    /// The inputs' rows, the head's rows, and the last block.
    #[inline(always)]
    pub fn parts(&self) -> (&[Lanes], &[Lanes], &Lanes) {
        let (last, rows) = self.values.split_last().expect("there is a last block");
        let (inputs, head) = rows.split_at(INPUT_COUNT * self.blocks);
        (inputs, head, last)
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> (&mut [Lanes], &mut [Lanes], &mut Lanes) {
        let (last, rows) = self.values.split_last_mut().expect("there is a last block");
        let (inputs, head) = rows.split_at_mut(INPUT_COUNT * self.blocks);
        (inputs, head, last)
    }

    /// Weights that start as `base`, if there is one. Neurons and units that it lacks start at
    /// random, and too quiet to change its output.
    pub fn initial(blocks: usize, base: Option<&Network>, random: &mut Random) -> Parameters {
        let mut parameters = Parameters::zeroed(blocks);
        let (inputs, head, last) = parameters.parts_mut();
        let mut noise = |limit: f32| Lanes(std::array::from_fn(|_| random.random_range(-limit..limit)));
        let inherited = |rows: fn(&Network) -> &[Block], index: usize, one: i16| {
            let base = base.filter(|base| index % blocks < base.blocks)?;
            let block = rows(base)[index / blocks * base.blocks + index % blocks];
            Some(Lanes(block.0.map(|weight| f32::from(weight) / f32::from(one))))
        };
        for (index, lanes) in inputs.iter_mut().enumerate() {
            *lanes = inherited(|base| &base.input_weights, index, ACTIVATION_ONE).unwrap_or_else(|| {
                if index / blocks < BIAS_INPUTS { Lanes([0.3; BLOCK_WIDTH]) } else { noise(0.015) }
            });
        }
        for unit in 0..HEAD_UNITS {
            let base = base.filter(|base| base.output_weights[unit] != 0);
            for (index, lanes) in head.iter_mut().enumerate().skip(2 * unit * blocks).take(2 * blocks) {
                *lanes = match base {
                    Some(_) => {
                        inherited(|base| &base.head_weights, index, HEAD_ONE).unwrap_or_else(|| noise(0.002))
                    }
                    None => noise(0.1),
                };
            }
            (last.0[unit], last.0[OUTPUT_LANE + unit]) = match base {
                Some(base) => (
                    base.head_biases[unit] as f32 / HEAD_SUM_ONE as f32,
                    base.output_weights[unit] as f32 / f32::from(HEAD_ONE),
                ),
                None if unit == 0 => (0.0, 1.0),
                None => (0.0, if unit % 2 == 0 { 0.02 } else { -0.02 }),
            };
        }
        parameters
    }

    pub fn quantised(&self, policy: Policy) -> Network {
        let rounded = |rows: &[Lanes], one: i16| -> Vec<Block> {
            rows.iter()
                .map(|lanes| Block(lanes.0.map(|weight| (weight * f32::from(one)).round() as i16)))
                .collect()
        };
        let (inputs, head, last) = self.parts();
        let per_unit =
            |first: usize, one: f32| std::array::from_fn(|unit| (last.0[first + unit] * one).round() as i32);
        Network {
            blocks: self.blocks,
            input_weights: rounded(inputs, ACTIVATION_ONE)[..].into(),
            head_weights: rounded(head, HEAD_ONE),
            head_biases: per_unit(0, HEAD_SUM_ONE as f32),
            output_weights: per_unit(OUTPUT_LANE, HEAD_ONE.into()),
            policy,
            games: Vec::new(),
        }
    }
}
