//! The move list, which turns sets of squares into moves eight at a time and without branching.

use std::mem::MaybeUninit;
use std::ops::Deref;

use crate::types::{Bitboard, Color, Kind, Move, Origin, Square};

/// A power of two above any position's moves: ten kinds of drop on 81 squares make 810, and all
/// the pieces that have more moves than the ten drops that they block add under 140 to that.
const CAPACITY: usize = 1024;
const LANES: usize = 8;

/// Up to eight numbers, padded with zeros, to be added to the bits that some moves share.
struct Batches<const N: usize> {
    lanes: [[u16; LANES]; N],
    counts: [u8; N],
}

impl<const N: usize> Batches<N> {
    /// For each index, the `values` that its set bits select.
    const fn selecting(values: &[i16]) -> Self {
        let mut batches = Batches { lanes: [[0; LANES]; N], counts: [0; N] };
        let mut index = 0;
        while index < N {
            let (mut bits, mut count) = (index, 0);
            while bits != 0 && count < LANES {
                batches.lanes[index][count] = values[bits.trailing_zeros() as usize] as u16;
                bits &= bits - 1;
                count += 1;
            }
            batches.counts[index] = count as u8;
            index += 1;
        }
        batches
    }
}

/// By one byte of a bitboard: the offsets of its squares.
static BYTES: Batches<256> = Batches::selecting(&[0, 1, 2, 3, 4, 5, 6, 7]);
/// By the 3x3 window around a square: the offsets of its neighbours.
static WINDOWS: Batches<512> = Batches::selecting(&[-10, -9, -8, -1, 0, 1, 8, 9, 10]);

/// Added to a move's bits, this shifts both its source and its target by one square.
const BOTH_SQUARES: u16 = (1 << Move::SOURCE_SHIFT) + 1;

/// Moves on the stack. The slots below `len` hold the bits of well-formed moves.
pub(crate) struct MoveList {
    len: usize,
    slots: [MaybeUninit<u16>; CAPACITY + LANES],
}

impl MoveList {
    pub const CAPACITY: usize = CAPACITY;

    #[inline(always)]
    pub fn new() -> MoveList {
        MoveList { len: 0, slots: [const { MaybeUninit::uninit() }; CAPACITY + LANES] }
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.push_bits(mv.bits());
    }

    /// Moves from `from` to each of `targets`, which must not include it.
    #[inline(always)]
    pub(super) fn push_each(&mut self, from: Square, targets: Bitboard, promotes: bool) {
        let shared = Origin::Board(from).bits() | promotion_bit(promotes);
        targets.into_iter().for_each(|to| self.push_bits(shared | to.index() as u16));
    }

    /// Moves from `from` to `targets`, which must be its neighbours.
    #[inline(always)]
    pub(super) fn push_steps(&mut self, from: Square, targets: Bitboard, promotes: bool) {
        let around = targets.window(from.index() as i32 - 10) as usize;
        let window = (around & 0o007) | (around >> 6 & 0o050) | (around >> 12 & 0o700);
        let shared = from.index() as u16 * BOTH_SQUARES + promotion_bit(promotes);
        self.push_batch(shared, WINDOWS.lanes[window], WINDOWS.counts[window]);
    }

    /// Moves of `color`'s pawns to each of `targets`.
    #[inline(always)]
    pub(super) fn push_pawn_moves(&mut self, color: Color, targets: Bitboard, promotes: bool) {
        let one_source_on = 1_u16 << Move::SOURCE_SHIFT;
        let behind = if color == Color::Black { one_source_on } else { one_source_on.wrapping_neg() };
        let shared = behind.wrapping_add(promotion_bit(promotes));
        targets
            .into_iter()
            .for_each(|to| self.push_bits((to.index() as u16 * BOTH_SQUARES).wrapping_add(shared)));
    }

    /// Drops of `kind` on each of `targets`.
    #[inline(always)]
    pub(super) fn push_drops(&mut self, kind: Kind, targets: Bitboard) {
        let bytes = targets.bits().to_le_bytes();
        for (index, &byte) in bytes[..Square::COUNT.div_ceil(8)].iter().enumerate() {
            let shared = Origin::Hand(kind).bits() + 8 * index as u16;
            self.push_batch(shared, BYTES.lanes[usize::from(byte)], BYTES.counts[usize::from(byte)]);
        }
    }

    #[inline(always)]
    fn push_bits(&mut self, bits: u16) {
        self.slots[self.len % CAPACITY].write(bits);
        self.len += 1;
    }

    /// Writes all eight lanes, as one vector, and keeps the first `count`.
    #[inline(always)]
    fn push_batch(&mut self, shared: u16, offsets: [u16; LANES], count: u8) {
        let moves = offsets.map(|offset| MaybeUninit::new(shared.wrapping_add(offset)));
        self.slots[self.len % CAPACITY..][..LANES].copy_from_slice(&moves);
        self.len += usize::from(count);
    }
}

#[inline(always)]
fn promotion_bit(promotes: bool) -> u16 {
    if promotes { Move::PROMOTION_BIT } else { 0 }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        assert!(self.len <= CAPACITY, "more moves than any position has");
        // SAFETY: `len` grows only over slots just written, and none has wrapped round. Each holds
        // a drop or a move between different squares, so it is not zero, which is all that `Move`,
        // a transparent `NonZeroU16`, requires.
        unsafe { std::slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }
}
