//! Incremental evaluation.
//!
//! For each [`View`] we keep the hidden layer of the last position evaluated with it, and update it
//! by the squares and hands that differ. Positions that a search evaluates in turn differ by a few
//! moves, so this costs little more than following each move, and the search need report nothing.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::features::{self, Contents, Input, MAX_ACTIVE, View};
#[cfg(target_arch = "x86_64")]
use super::kernels::Avx2;
use super::kernels::{Kernels, Portable};
use super::network::{ACTIVATION_ONE, Block, Network, OUTPUT_ONE};
use crate::position::Position;
use crate::search::CENTIPAWNS_PER_LOGIT;
use crate::types::{Bitboard, Color, Hand};

/// The position that a hidden layer was last brought up to.
#[derive(Clone)]
struct Snapshot {
    contents: Contents,
    hands: [Hand; 2],
}

/// One thread's hidden layers.
pub(crate) struct Accumulators {
    network: Arc<Network>,
    views: &'static [View],
    snapshots: Vec<Snapshot>,
    /// One row for each view.
    sums: Vec<Block>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

type Inputs = ArrayVec<Input, MAX_ACTIVE>;

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Accumulators {
        let views = View::all();
        Accumulators {
            sums: views.iter().flat_map(|view| network.row(view.board_input())).copied().collect(),
            snapshots: vec![Snapshot { contents: [0; _], hands: [Hand::EMPTY; 2] }; views.len()],
            views,
            network,
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            // SAFETY: an `Avx2` exists only once these instructions have been detected.
            return unsafe { self.evaluate_with_avx2(avx2, position) };
        }
        self.evaluate_portably(position)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1")]
    fn evaluate_with_avx2(&mut self, avx2: Avx2, position: &Position) -> i32 {
        self.evaluate_with(avx2, position)
    }

    #[inline(never)]
    pub(super) fn evaluate_portably(&mut self, position: &Position) -> i32 {
        self.evaluate_with(Portable, position)
    }

    #[inline(always)]
    fn evaluate_with(&mut self, kernels: impl Kernels, position: &Position) -> i32 {
        let now =
            Snapshot { contents: features::contents(position), hands: Color::ALL.map(|c| position.hand(c)) };
        let (network, us) = (&*self.network, position.side_to_move());
        let mut total = 0_i64;
        for (side, viewer) in [us, !us].into_iter().enumerate() {
            let index = View::index(position, viewer);
            let (mut added, mut removed) = (Inputs::new(), Inputs::new());
            list_changes(&self.views[index], &self.snapshots[index], &now, &mut added, &mut removed);
            self.snapshots[index] = now.clone();
            let sums = &mut self.sums[index * network.blocks..][..network.blocks];
            kernels.update(network, sums, &added, &removed);
            total += i64::from(kernels.weigh(sums, &network.output_weights[side * network.blocks..]));
        }
        centipawns(network, total)
    }
}

/// Turns the weighed sum of both hidden layers into a score.
#[inline(always)]
pub(super) fn centipawns(network: &Network, total: i64) -> i32 {
    let (activation_one, output_one) = (i64::from(ACTIVATION_ONE), i64::from(OUTPUT_ONE));
    let logit = total + i64::from(network.output_bias) * activation_one;
    (logit * CENTIPAWNS_PER_LOGIT as i64 / (activation_one * activation_one * output_one)) as i32
}

#[inline(always)]
fn list_changes(view: &View, before: &Snapshot, now: &Snapshot, added: &mut Inputs, removed: &mut Inputs) {
    for square in differing_squares(&before.contents, &now.contents) {
        for (snapshot, inputs) in [(before, &mut *removed), (now, &mut *added)] {
            let content = snapshot.contents[square.index()];
            if content != 0 {
                let [place, offset] = view.piece_inputs(square, content);
                inputs.push(place);
                inputs.push(offset);
            }
        }
    }
    for owner in Color::ALL {
        let (old, new) = (before.hands[owner], now.hands[owner]);
        for kind in old.kinds_differing_from(new) {
            let (old, new) = (old.count(kind), new.count(kind));
            let inputs = if new > old { &mut *added } else { &mut *removed };
            for before in old.min(new)..old.max(new) {
                inputs.push(view.hand_input(owner, kind, before));
            }
        }
    }
}

/// Compares eight squares at a time. Contents are below 128, so adding 127 to a byte of their
/// difference sets its top bit unless it is zero, and a product gathers the eight top bits.
#[inline(always)]
fn differing_squares(a: &Contents, b: &Contents) -> Bitboard {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let mut bits = 0;
    for (index, (&a, &b)) in a.as_chunks().0.iter().zip(b.as_chunks().0).enumerate() {
        let difference = u64::from_le_bytes(a) ^ u64::from_le_bytes(b);
        let top_bits = (difference + 127 * EACH_BYTE) & (128 * EACH_BYTE);
        bits |= u128::from(top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
    }
    Bitboard::from_bits(bits)
}
