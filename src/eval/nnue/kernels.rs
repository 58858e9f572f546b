//! The network's arithmetic: plain loops over blocks, which the compiler turns into the vector
//! instructions of each CPU. It is all on integers and wraps, so every CPU gets the same result.

use bytemuck::cast_slice;

use super::features::{Input, MAX_ACTIVE, Tally, View, tally_changes};
use super::network::{ACTIVATION_ONE, Block, Network, SQUARE_SHIFT};
use super::snapshot::Snapshot;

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
        network.input_weights.prefetch(list(1, 1));
    }
    for view in 0..N {
        let offset = view * network.blocks;
        network.input_weights.add([list(view, 0), list(view, 1)], sums, (from + offset, to + offset));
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
