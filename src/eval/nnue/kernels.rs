//! The network's arithmetic: plain loops over blocks, which the compiler turns into the vector
//! instructions of each CPU. It is all on integers and wraps, so every CPU gets the same result.

use bytemuck::{cast_slice, cast_slice_mut};

use super::features::Input;
use super::network::{ACTIVATION_ONE, BLOCK_WIDTH, Block, Network, SQUARE_SHIFT};
use crate::memory::prefetch;

/// Starts to fetch the rows of these inputs.
#[inline(always)]
pub(super) fn prefetch_rows(network: &Network, inputs: &[Input]) {
    let rows = &network.input_weights[..];
    for &input in inputs {
        for block in &rows[usize::from(input) * network.blocks..][..network.blocks] {
            prefetch(&block.0[0]);
            prefetch(&block.0[BLOCK_WIDTH / 2]);
        }
    }
}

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

/// The sum of each clipped and squared value times its weight.
#[inline(always)]
pub(super) fn weigh(sums: &[Block], weights: &[Block]) -> i32 {
    let (sums, weights): (&[i16], &[i16]) = (cast_slice(sums), cast_slice(weights));
    sums.iter().zip(weights).fold(0, |total: i32, (&sum, &weight)| {
        let clipped = sum.clamp(0, ACTIVATION_ONE) as u16;
        let activation = ((clipped * clipped) >> SQUARE_SHIFT) as i16;
        total.wrapping_add(i32::from(activation) * i32::from(weight))
    })
}
