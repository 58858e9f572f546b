//! Incremental evaluation.
//!
//! We keep the hidden layers of the last position evaluated at each move number, and update those
//! of the nearest by what differs. That is mostly the position one move earlier, so this costs little
//! more than following each move, and the search need report nothing. When a royal piece has moved,
//! its side's layer comes instead from the last position in which it stood on that square.

use std::sync::Arc;

use multiversion::multiversion;

use super::features::{Change, View, phase};
use super::kernels::{self, Scratch};
use super::network::{Block, Network};
use super::snapshot::Snapshot;
use crate::position::Position;
use crate::types::Color;

/// Move numbers so far apart share a slot.
const SLOTS: usize = 16;

/// An evaluated position.
#[derive(Clone)]
struct Slot {
    snapshot: Snapshot,
    /// By side, the index of its view.
    views: [usize; 2],
}

/// A hidden layer for one view, and the position that it was last brought up to.
struct Reserve {
    snapshot: Snapshot,
    sums: Vec<Block>,
}

impl Reserve {
    #[cold]
    fn blank(network: &Network, view: &View) -> Box<Reserve> {
        let mut sums = bytemuck::zeroed_vec(network.blocks);
        network.input_weights.add([&[], &view.blank_inputs()], &mut sums, (0, 0));
        Box::new(Reserve { snapshot: Snapshot::blank(), sums })
    }
}

/// One thread's hidden layers.
pub(crate) struct Accumulators {
    network: Arc<Network>,
    views: &'static [View],
    slots: Box<[Slot; SLOTS]>,
    /// Black's layer and White's, for each slot.
    sums: Vec<Block>,
    last_slot: usize,
    scratch: Box<Scratch>,
    /// One for each view that has been used.
    reserves: Vec<Option<Box<Reserve>>>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Accumulators {
        let views = View::all();
        Accumulators {
            views,
            slots: Box::new(std::array::repeat(Slot {
                snapshot: Snapshot::blank(),
                views: [View::COUNT; 2],
            })),
            sums: bytemuck::zeroed_vec(2 * SLOTS * network.blocks),
            last_slot: 0,
            scratch: bytemuck::zeroed_box(),
            reserves: views.iter().map(|_| None).collect(),
            network,
        }
    }

    /// With the widest vectors that this CPU has.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        #[multiversion(targets(
            "x86_64+avx512bw+avx512vl+avx2+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt"
        ))]
        fn for_this_cpu(accumulators: &mut Accumulators, position: &Position) -> i32 {
            accumulators.evaluate_inline(position)
        }
        for_this_cpu(self, position)
    }

    /// With the instructions of its caller.
    #[inline(always)]
    pub(super) fn evaluate_inline(&mut self, position: &Position) -> i32 {
        let views = [View::index(position, Color::Black), View::index(position, Color::White)];
        let now = Slot { snapshot: Snapshot::of(position), views };
        let target = position.move_number() as usize % SLOTS;
        let source = self.nearest_slot(&now, target);
        let (network, before) = (&*self.network, &self.slots[source]);
        let layer = |slot: usize, side: usize| (2 * slot + side) * network.blocks;

        // Both layers are updated in one go, unless a view has changed.
        let at_once = if before.views[0] == views[0] && before.views[1] == views[1] { 2 } else { 1 };
        let mut side = 0;
        while side < 2 {
            let (index, to) = (views[side], layer(target, side));
            let views = views.map(|index| &self.views[index]);
            let mut reserve = (before.views[side] != index)
                .then(|| self.reserves[index].get_or_insert_with(|| Reserve::blank(network, views[side])));
            let (snapshot, sums, places) = match &mut reserve {
                Some(reserve) => (&reserve.snapshot, &mut reserve.sums, (0, 0)),
                None => (&before.snapshot, &mut self.sums, (layer(source, side), to)),
            };
            let change = Change::new(snapshot, &now.snapshot);
            kernels::update(network, (views, side..side + at_once), &change, &mut self.scratch, sums, places);
            if let Some(reserve) = reserve {
                reserve.snapshot.clone_from(&now.snapshot);
                self.sums[to..][..network.blocks].copy_from_slice(&reserve.sums);
            }
            side += at_once;
        }
        (self.slots[target], self.last_slot) = (now, target);

        let (phase, us, mut sum) = (phase(position), position.side_to_move().index(), 0_i32);
        for seat in 0..2 {
            let sums = &self.sums[layer(target, us ^ seat)..][..network.blocks];
            sum = sum.wrapping_add(kernels::weigh(sums, &network.output_weights[layer(phase, seat)..]));
        }
        network.centipawns(phase, sum)
    }

    /// Of the last position, and those with one move fewer or as many: the one most like `now`.
    #[inline(always)]
    fn nearest_slot(&self, now: &Slot, target: usize) -> usize {
        let mut best = usize::MAX;
        for index in [(target + SLOTS - 1) % SLOTS, target, self.last_slot % SLOTS] {
            let slot = &self.slots[index];
            let turns =
                usize::from(slot.views[0] != now.views[0]) + usize::from(slot.views[1] != now.views[1]);
            best = best.min((slot.snapshot.distance(&now.snapshot) + 4 * turns) * SLOTS + index);
        }
        best % SLOTS
    }
}
