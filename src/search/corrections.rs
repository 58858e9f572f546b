//! Where a thread's searches have found the evaluation to err, by what positions have in common.

use bytemuck::{Pod, Zeroable};

use super::history::{Recent, Tally};
use super::value::Value;
use crate::attacks;
use crate::memory::prefetch;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait};

const HASH_BITS: u32 = 13;
const ASPECTS: usize = 6;
/// A tally's units in a centipawn.
const PER_CENTIPAWN: i32 = 32;

/// What makes positions similar: the side to move, and a hash of each of several aspects.
#[derive(Clone, Copy)]
pub(super) struct Likeness(Color, [usize; ASPECTS]);

impl Likeness {
    /// The pawns, the hands, what surrounds the royal pieces, the rooks and bishops, the last move,
    /// and the last two.
    #[inline(always)]
    pub fn of(position: &Position, recent: Recent) -> Likeness {
        let fold = |squares: Bitboard| {
            squares.bits() as u64 ^ ((squares.bits() >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d)
        };
        let court = |color| position.royal(color).map_or(Bitboard::EMPTY, attacks::ring);
        let majors = [Gait::Rook, Gait::Bishop, Gait::ProRook, Gait::ProBishop];
        let aspects = [
            fold(position.by_gait(Gait::Pawn)),
            position.key() ^ position.board_key(),
            fold((court(Color::Black) | court(Color::White)) & position.occupied()),
            fold(position.pieces_of(Color::Black, majors) | position.pieces_of(Color::White, majors)),
            recent[0].index() as u64,
            (recent[0].index() << u16::BITS | recent[1].index()) as u64,
        ];
        let hash = |bits: u64| (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize;
        Likeness(position.side_to_move(), aspects.map(hash))
    }
}

/// By side, aspect and hash.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Corrections([[[Tally; 1 << HASH_BITS]; ASPECTS]; 2]);

impl Corrections {
    #[inline(always)]
    fn tallies(&self, Likeness(side, hashes): Likeness) -> impl Iterator<Item = &Tally> {
        self.0[side].iter().zip(hashes).map(|(tallies, hash)| &tallies[hash])
    }

    #[inline(always)]
    pub fn prefetch(&self, likeness: Likeness) {
        self.tallies(likeness).for_each(prefetch);
    }

    /// What searches of similar positions suggest adding to the static evaluation.
    #[inline(always)]
    pub fn of(&self, likeness: Likeness) -> Value {
        self.tallies(likeness).map(|tally| tally.get()).sum::<i32>() / PER_CENTIPAWN
    }

    #[inline]
    pub fn add(&mut self, Likeness(side, hashes): Likeness, step: i32) {
        self.0[side].iter_mut().zip(hashes).for_each(|(tallies, hash)| tallies[hash].add(step));
    }
}
