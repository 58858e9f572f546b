//! The weights of the inputs, and adding their rows to a hidden layer.

use bytemuck::{cast_slice, cast_slice_mut};

use super::features::{INPUT_COUNT, Input};
use super::network::{BLOCK_WIDTH, Block};
use crate::memory::{Paged, prefetch};

/// One row of weights for each input.
#[derive(Debug, PartialEq)]
pub(crate) enum Rows {
    /// If each weight fits one. Adding rows mostly waits for memory, and these need half.
    Bytes(Paged<i8>),
    Words(Paged<i16>),
}

impl From<Vec<Block>> for Rows {
    fn from(blocks: Vec<Block>) -> Rows {
        let weights: &[i16] = cast_slice(&blocks);
        if !weights.iter().fold(true, |fits, &weight| fits & i8::try_from(weight).is_ok()) {
            return Rows::Words(weights.into());
        }
        let mut bytes = Paged::zeroed(weights.len());
        bytes.iter_mut().zip(weights).for_each(|(byte, &weight)| *byte = weight as i8);
        Rows::Bytes(bytes)
    }
}

impl Rows {
    pub fn to_blocks(&self) -> Vec<Block> {
        match self {
            Rows::Bytes(bytes) => {
                bytes.as_chunks().0.iter().map(|block| Block(block.map(i16::from))).collect()
            }
            Rows::Words(words) => words.as_chunks().0.iter().copied().map(Block).collect(),
        }
    }

    /// Starts to fetch what [`Rows::add`] will read for these inputs.
    #[inline(always)]
    pub(super) fn prefetch(&self, inputs: &[Input]) {
        let bytes: &[i8] = match self {
            Rows::Bytes(bytes) => bytes,
            Rows::Words(words) => cast_slice(words),
        };
        let length = bytes.len() / INPUT_COUNT;
        // The CPU fetches the rest of a row by itself.
        inputs.iter().for_each(|&input| prefetch(&bytes[usize::from(input) * length]));
    }

    /// Makes the layer at `to` that at `from`, less the rows of the inputs lost and plus those of the gained.
    #[inline(always)]
    pub(super) fn add(&self, inputs: [&[Input]; 2], sums: &mut [Block], places: (usize, usize)) {
        match self {
            Rows::Bytes(bytes) => add_rows(bytes, inputs, sums, places),
            Rows::Words(words) => add_rows(words, inputs, sums, places),
        }
    }
}

#[inline(always)]
fn add_rows<Weight: Copy + Into<i16>>(
    weights: &[Weight],
    inputs: [&[Input]; 2],
    sums: &mut [Block],
    (from, to): (usize, usize),
) {
    let width = weights.len() / INPUT_COUNT;
    let blocks = width / BLOCK_WIDTH;
    let part = |first: usize| (&weights[first * BLOCK_WIDTH..], (from + first, to + first));
    // Two blocks still fit the registers, and halve the passes over the inputs.
    for (weights, places) in (0..blocks / 2).map(|pair| part(2 * pair)) {
        add_parts::<{ 2 * BLOCK_WIDTH }, _>(weights, width, inputs, sums, places);
    }
    if blocks % 2 == 1 {
        let (weights, places) = part(blocks - 1);
        add_parts::<BLOCK_WIDTH, _>(weights, width, inputs, sums, places);
    }
}

/// The same for the first `N` weights of each row.
#[inline(always)]
fn add_parts<const N: usize, Weight: Copy + Into<i16>>(
    weights: &[Weight],
    width: usize,
    [lost, gained]: [&[Input]; 2],
    sums: &mut [Block],
    (from, to): (usize, usize),
) {
    let row = |input: Input| weights[usize::from(input) * width..][..N].iter().map(|&weight| weight.into());
    let mut values = [0_i16; N];
    values.copy_from_slice(cast_slice(&sums[from..][..N / BLOCK_WIDTH]));
    for &input in gained {
        values.iter_mut().zip(row(input)).for_each(|(value, weight)| *value = value.wrapping_add(weight));
    }
    for &input in lost {
        values.iter_mut().zip(row(input)).for_each(|(value, weight)| *value = value.wrapping_sub(weight));
    }
    cast_slice_mut(&mut sums[to..][..N / BLOCK_WIDTH]).copy_from_slice(&values);
}
