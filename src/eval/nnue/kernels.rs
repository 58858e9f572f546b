//! The network's arithmetic: plain loops over blocks, which the compiler turns into the vector
//! instructions of each CPU. It is all on integers and wraps, so every CPU gets the same result.

use std::ops::Range;

use bytemuck::cast_slice;

use super::features::{Change, Input, MAX_ACTIVE, Pair, Tally, View};
use super::network::{ACTIVATION_ONE, Block, Network, SQUARE_SHIFT};

/// By view: room for the inputs lost, and for those gained. A byte can index it unchecked.
pub(super) type Scratch = [[[Input; 256]; 2]; 2];
const _: () = assert!(MAX_ACTIVE < 256);

/// The counts are kept apart from the lists, so that they stay in registers.
struct Changes<'a> {
    lists: &'a mut Scratch,
    counts: [u8; 2],
}

impl Tally for Changes<'_> {
    #[inline(always)]
    fn note(&mut self, is_gained: bool, inputs: Pair, applies: bool) {
        let count = &mut self.counts[usize::from(is_gained)];
        for (lists, input) in self.lists.iter_mut().zip(inputs.halves()) {
            lists[usize::from(is_gained)][usize::from(*count)] = input;
        }
        *count += u8::from(applies);
    }
}

/// Makes a change in the hidden layers of one or both `sides`. The layers lie one after the other in
/// `sums`: the old ones from `from`, and the new ones from `to`.
#[inline(always)]
pub(super) fn update(
    network: &Network,
    (views, sides): ([&View; 2], Range<usize>),
    change: &Change,
    scratch: &mut Scratch,
    sums: &mut [Block],
    (mut from, mut to): (usize, usize),
) {
    let mut changes = Changes { lists: scratch, counts: [0; 2] };
    change.tally(views, &mut changes);
    let Changes { lists, counts } = changes;
    // The rows to take away were added not long ago.
    for side in sides.clone() {
        network.input_weights.prefetch(&lists[side][1][..counts[1].into()]);
    }
    for side in sides {
        let ([lost, gained], [mut losses, mut gains]) = (&mut lists[side], counts);
        change.tally_court(views[side], |inputs| {
            [lost[usize::from(losses)], gained[usize::from(gains)]] = inputs;
            (losses, gains) = (losses + 1, gains + 1);
        });
        network.input_weights.add([&lost[..losses.into()], &gained[..gains.into()]], sums, (from, to));
        (from, to) = (from + network.blocks, to + network.blocks);
    }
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
