//! The quantised weights.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::features::PHASES;
use super::rows::Rows;
use crate::eval::CENTIPAWNS_PER_LOGIT;
use crate::eval::policy::Policy;
use crate::rules::Variant;

/// The hidden layer's width is a multiple of this: as many values as four AVX2 registers hold.
pub(crate) const BLOCK_WIDTH: usize = 64;
pub(crate) const MAX_WIDTH: usize = 1024;

/// The integer that stands for 1 in the hidden layer, where activations are clipped to 0..=1.
pub(crate) const ACTIVATION_ONE: i16 = 255;
/// A squared activation loses this many bits, to fit 15.
pub(super) const SQUARE_SHIFT: u32 = 2;
/// The integer that stands for 1 among the output weights.
pub(crate) const OUTPUT_ONE: i16 = 1024;
/// The integer that stands for 1 in the output's sum and bias.
pub(crate) const LOGIT_ONE: i32 = (ACTIVATION_ONE as i32).pow(2) * (OUTPUT_ONE as i32 >> SQUARE_SHIFT);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [i16; BLOCK_WIDTH]);

#[derive(Debug, PartialEq)]
pub(crate) struct Network {
    /// The hidden layer's width, in blocks.
    pub blocks: usize,
    pub input_weights: Rows,
    /// For each [phase](super::features::phase), a row for the side to move and one for the other.
    pub output_weights: Vec<Block>,
    pub output_biases: [i32; PHASES],
    pub policy: Policy,
    /// The [`identity`] of each game that it has been trained on.
    pub games: Vec<String>,
}

impl Network {
    pub fn width(&self) -> usize {
        self.blocks * BLOCK_WIDTH
    }

    /// `network`, unless there is none or it has no policy, as in version 1: then the built-in one.
    pub fn with_policy(network: Option<&Arc<Network>>) -> Arc<Network> {
        network.filter(|network| network.policy != Policy::blank()).cloned().unwrap_or_else(Network::built_in)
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

    /// The score, given the weighed sum of both hidden layers.
    #[inline(always)]
    pub(super) fn centipawns(&self, phase: usize, sum: i32) -> i32 {
        sum.wrapping_add(self.output_biases[phase]) / (LOGIT_ONE / CENTIPAWNS_PER_LOGIT as i32)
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
