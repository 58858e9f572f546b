//! The network's arithmetic: plain loops over blocks, which the compiler turns into the vector
//! instructions of each CPU. It is all on integers and wraps, so every CPU gets the same result.

use bytemuck::{cast_slice, cast_slice_mut};

use super::features::{Input, MAX_ACTIVE, Tally, View, tally_changes};
use super::network::{ACTIVATION_ONE, BLOCK_WIDTH, Block, Network, SQUARE_SHIFT};
use super::snapshot::Snapshot;
use crate::memory::prefetch;

/// By view: room for the inputs lost, and for those gained. A byte can index it unchecked.
pub(super) type Scratch = [[[Input; 256]; 2]; 2];
const _: () = assert!(MAX_ACTIVE < 256);

/// The counts are kept apart from the lists, so that they stay in registers.
struct Changes<'a> {
    lists: &'a mut Scratch,
    counts: [[u8; 2]; 2],
}

impl Tally for Changes<'_> {
    #[inline(always)]
    fn note(&mut self, view: usize, is_gained: bool, input: Input, applies: bool) {
        let count = &mut self.counts[view][usize::from(is_gained)];
        self.lists[view][usize::from(is_gained)][usize::from(*count)] = input;
        *count += u8::from(applies);
    }
}

/// Brings a hidden layer for each view from one position to another. The layers lie one after the
/// other in `sums`: the old ones from `from`, and the new ones from `to`.
#[inline(always)]
pub(super) fn update<const N: usize>(
    network: &Network,
    views: [&View; N],
    change: (&Snapshot, &Snapshot),
    scratch: &mut Scratch,
    sums: &mut [Block],
    (from, to): (usize, usize),
) {
    let mut changes = Changes { lists: scratch, counts: [[0; 2]; 2] };
    tally_changes(views, change, &mut changes);
    let Changes { lists, counts } = changes;
    let list = |view: usize, is_gained: usize| &lists[view][is_gained][..counts[view][is_gained].into()];
    // The rows to take away were added not long ago, and the first view's will be read at once.
    if N > 1 {
        prefetch_rows(network, list(1, 1));
    }
    for view in 0..N {
        let offset = view * network.blocks;
        add_rows(network, [list(view, 0), list(view, 1)], sums, (from + offset, to + offset));
    }
}

#[inline(always)]
fn prefetch_rows(network: &Network, inputs: &[Input]) {
    let rows = &network.input_weights[..];
    for &input in inputs {
        for block in &rows[usize::from(input) * network.blocks..][..network.blocks] {
            prefetch(&block.0[0]);
            prefetch(&block.0[BLOCK_WIDTH / 2]);
        }
    }
}

/// Makes the layer at `to` that at `from`, less the rows of the inputs lost and plus those of the gained.
#[inline(always)]
pub(super) fn add_rows(
    network: &Network,
    inputs: [&[Input]; 2],
    sums: &mut [Block],
    (from, to): (usize, usize),
) {
    // Two blocks still fit the registers, and halve the passes over the inputs.
    for first in (0..network.blocks / 2).map(|pair| 2 * pair) {
        add_parts::<{ 2 * BLOCK_WIDTH }>(network, first, inputs, sums, (from + first, to + first));
    }
    if network.blocks % 2 == 1 {
        let last = network.blocks - 1;
        add_parts::<BLOCK_WIDTH>(network, last, inputs, sums, (from + last, to + last));
    }
}

/// The same for `N` values, from the block `first` of each row.
#[inline(always)]
fn add_parts<const N: usize>(
    network: &Network,
    first: usize,
    [lost, gained]: [&[Input]; 2],
    sums: &mut [Block],
    (from, to): (usize, usize),
) {
    let (rows, blocks, length) = (&network.input_weights[first..], network.blocks, N / BLOCK_WIDTH);
    let row = |input: Input| -> &[i16] { cast_slice(&rows[usize::from(input) * blocks..][..length]) };
    let mut values = [0_i16; N];
    values.copy_from_slice(cast_slice(&sums[from..][..length]));
    for &input in gained {
        values.iter_mut().zip(row(input)).for_each(|(value, &weight)| *value = value.wrapping_add(weight));
    }
    for &input in lost {
        values.iter_mut().zip(row(input)).for_each(|(value, &weight)| *value = value.wrapping_sub(weight));
    }
    cast_slice_mut(&mut sums[to..][..length]).copy_from_slice(&values);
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
