//! The quantised weights.

use bytemuck::{Pod, Zeroable};

use crate::eval::CENTIPAWNS_PER_LOGIT;
use crate::eval::policy::Policy;
use crate::memory::Paged;
use crate::rules::Variant;

/// The hidden layer's width is a multiple of this: as many values as four AVX2 registers hold.
pub(crate) const BLOCK_WIDTH: usize = 64;
pub(crate) const MAX_WIDTH: usize = 1024;
/// The units that read both hidden layers. The first is linear, and the others are rectified.
pub(crate) const HEAD_UNITS: usize = 8;

/// The integer that stands for 1 in the hidden layer, where activations are clipped to 0..=1.
pub(crate) const ACTIVATION_ONE: i16 = 255;
/// A squared activation loses this many bits, to fit 15.
pub(super) const SQUARE_SHIFT: u32 = 2;
/// The integer that stands for 1 among the weights into and out of the head.
pub(crate) const HEAD_ONE: i16 = 1024;
/// The integer that stands for 1 in a head unit's sum and bias.
pub(crate) const HEAD_SUM_ONE: i32 = (ACTIVATION_ONE as i32).pow(2) * (HEAD_ONE as i32 >> SQUARE_SHIFT);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [i16; BLOCK_WIDTH]);

#[derive(Debug, PartialEq)]
pub(crate) struct Network {
    /// The hidden layer's width, in blocks.
    pub blocks: usize,
    /// One row of `blocks` for each input.
    pub input_weights: Paged<Block>,
    /// For each unit, a row for the side to move and one for the other.
    pub head_weights: Vec<Block>,
    pub head_biases: [i32; HEAD_UNITS],
    pub output_weights: [i32; HEAD_UNITS],
    pub policy: Policy,
    /// The [`identity`] of each game that it has been trained on.
    pub games: Vec<String>,
}

impl Network {
    pub fn width(&self) -> usize {
        self.blocks * BLOCK_WIDTH
    }

    /// Whether it has been trained on a game whose play includes this one's.
    pub fn knows(&self, variant: Variant) -> bool {
        self.games.iter().filter_map(|text| identified(text)).any(|learned| variant.plays_as(learned))
    }

    pub fn mark_learned(&mut self, variant: Variant) {
        if !self.games.iter().any(|text| text == identity(variant)) {
            self.games.push(identity(variant).to_owned());
        }
    }

    /// The score, given what each unit has read from the hidden layers.
    #[inline(always)]
    pub(super) fn centipawns(&self, sums: [i32; HEAD_UNITS]) -> i32 {
        let mut logit = 0_i64;
        for (unit, sum) in sums.into_iter().enumerate() {
            let sum = sum.wrapping_add(self.head_biases[unit]);
            let floor = if unit == 0 { i32::MIN } else { 0 };
            logit = logit.wrapping_add(i64::from(sum.max(floor)) * i64::from(self.output_weights[unit]));
        }
        (logit / (HEAD_SUM_ONE as i64 * HEAD_ONE as i64 / CENTIPAWNS_PER_LOGIT as i64)) as i32
    }
}

/// The text by which a file names a game: a built-in one's name, or a user's one's definition.
pub(crate) fn identity(variant: Variant) -> &'static str {
    if variant.built_in_index().is_some() { variant.name() } else { variant.definition() }
}

/// The game with this [`identity`].
pub(crate) fn identified(text: &str) -> Option<Variant> {
    Variant::built_in().find(|variant| variant.name() == text).or_else(|| Variant::from_definition(text).ok())
}
