//! Incremental evaluation.
//!
//! For each [`View`] we keep the hidden layer of the last position evaluated with it, and update it
//! by what differs. Positions that a search evaluates in turn differ by a few moves, so this costs
//! little more than following each move, and the search need report nothing.

use std::array;
use std::sync::Arc;

use multiversion::multiversion;

use super::features::{Inputs, View, list_changes, phase};
use super::kernels;
use super::network::{Block, Network};
use super::snapshot::Snapshot;
use crate::position::Position;

/// A hidden layer, and the position that it was last brought up to.
struct Layer {
    snapshot: Snapshot,
    /// The number of that evaluation.
    stamp: u64,
    sums: Vec<Block>,
}

impl Layer {
    #[cold]
    fn blank(network: &Network, view: &View) -> Box<Layer> {
        let mut sums = bytemuck::zeroed_vec(network.blocks);
        kernels::update(network, &mut sums, &view.blank_inputs(), &[]);
        Box::new(Layer { snapshot: Snapshot::blank(), stamp: 0, sums })
    }
}

/// One thread's hidden layers.
pub(crate) struct Accumulators {
    network: Arc<Network>,
    views: &'static [View],
    /// One for each view that has been used.
    layers: Vec<Option<Box<Layer>>>,
    evaluations: u64,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Accumulators {
        let views = View::all();
        Accumulators { network, views, layers: views.iter().map(|_| None).collect(), evaluations: 0 }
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
        let (network, now, us) = (&*self.network, Snapshot::of(position), position.side_to_move());
        let indices = [View::index(position, us), View::index(position, !us)];
        let views = indices.map(|index| &self.views[index]);
        let [ours, theirs] = self.layers.get_disjoint_mut(indices).expect("the viewers differ");
        let layers = [
            ours.get_or_insert_with(|| Layer::blank(network, views[0])),
            theirs.get_or_insert_with(|| Layer::blank(network, views[1])),
        ];
        let (mut added, mut removed) = ([Inputs::new(), Inputs::new()], [Inputs::new(), Inputs::new()]);
        if layers[0].stamp == layers[1].stamp {
            list_changes(views, (&layers[0].snapshot, &now), &mut added, &mut removed);
        } else {
            for side in 0..2 {
                let (added, removed) =
                    (array::from_mut(&mut added[side]), array::from_mut(&mut removed[side]));
                list_changes([views[side]], (&layers[side].snapshot, &now), added, removed);
            }
        }
        // The rows to remove were added not long ago, and the first side's will be read at once.
        kernels::prefetch_rows(network, &added[1]);
        self.evaluations += 1;
        let (phase, mut sum) = (phase(position), 0_i32);
        for (side, layer) in layers.into_iter().enumerate() {
            (layer.snapshot, layer.stamp) = (now.clone(), self.evaluations);
            kernels::update(network, &mut layer.sums, &added[side], &removed[side]);
            let weights = &network.output_weights[(2 * phase + side) * network.blocks..];
            sum = sum.wrapping_add(kernels::weigh(&layer.sums, weights));
        }
        network.centipawns(phase, sum)
    }
}
