//! The network's arithmetic: plain loops over blocks, which the compiler turns into the vector
//! instructions of each CPU. It is all on integers and wraps, so every CPU gets the same result.

use bytemuck::{cast_slice, cast_slice_mut};

use super::features::Input;
use super::network::{ACTIVATION_ONE, BLOCK_WIDTH, Block, HEAD_UNITS, Network, SQUARE_SHIFT};

/// Adds the rows of the `added` inputs to `sums`, and takes away those of the `removed`.
#[inline(always)]
pub(super) fn update(network: &Network, sums: &mut [Block], added: &[Input], removed: &[Input]) {
    // Two blocks still fit the registers, and halve the passes over the inputs.
    let (pairs, odd) = sums.as_chunks_mut::<2>();
    for (index, pair) in pairs.iter_mut().enumerate() {
        update_part::<{ 2 * BLOCK_WIDTH }>(network, 2 * index, pair, added, removed);
    }
    if !odd.is_empty() {
        update_part::<BLOCK_WIDTH>(network, network.blocks - 1, odd, added, removed);
    }
}

/// `sums` holds `N` values, from the block `first` of a row.
#[inline(always)]
fn update_part<const N: usize>(
    network: &Network,
    first: usize,
    sums: &mut [Block],
    added: &[Input],
    removed: &[Input],
) {
    let (rows, blocks) = (&network.input_weights[first..], network.blocks);
    let row =
        |input: Input| -> &[i16] { cast_slice(&rows[usize::from(input) * blocks..][..N / BLOCK_WIDTH]) };
    let sums: &mut [i16] = cast_slice_mut(sums);
    let mut values = [0; N];
    values.copy_from_slice(sums);
    for &input in added {
        values.iter_mut().zip(row(input)).for_each(|(value, &weight)| *value = value.wrapping_add(weight));
    }
    for &input in removed {
        values.iter_mut().zip(row(input)).for_each(|(value, &weight)| *value = value.wrapping_sub(weight));
    }
    sums.copy_from_slice(&values);
}

/// Clips and squares.
#[inline(always)]
pub(super) fn activate(sums: &[Block], activations: &mut [Block]) {
    for (sums, activations) in sums.iter().zip(activations) {
        for (&sum, activation) in sums.0.iter().zip(&mut activations.0) {
            let clipped = sum.clamp(0, ACTIVATION_ONE) as u16;
            *activation = ((clipped * clipped) >> SQUARE_SHIFT) as i16;
        }
    }
}

/// What each unit of the head reads from both sides' activations.
#[inline(always)]
pub(super) fn weigh(network: &Network, activations: &[Block]) -> [i32; HEAD_UNITS] {
    let activations: &[i16] = cast_slice(activations);
    let weights: &[i16] = cast_slice(&network.head_weights);
    let rows: [&[i16]; HEAD_UNITS] =
        std::array::from_fn(|unit| &weights[unit * activations.len()..][..activations.len()]);
    let mut sums = [0_i32; HEAD_UNITS];
    for (index, &activation) in activations.iter().enumerate() {
        for (sum, row) in sums.iter_mut().zip(rows) {
            *sum = sum.wrapping_add(i32::from(activation) * i32::from(row[index]));
        }
    }
    sums
}
