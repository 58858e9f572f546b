//! What each side attacks.
//!
//! A network could work this out from where the pieces stand, but only from far more games than we
//! can play.

use multiversion::multiversion;

use super::area::Area;
use crate::attacks;
use crate::position::Position;
use crate::types::{Color, Gait, Square};

/// A byte for each square, padded to whole vectors.
pub(super) type SquareBytes = [u8; 96];

/// Counts of attackers stop at one less than this.
pub(super) const LEVELS: usize = 4;

/// The squares that one side attacks.
#[derive(Default)]
pub(super) struct Coverage {
    pub once: Area,
    pub twice: Area,
    pub thrice: Area,
    by_gait: [Area; Gait::COUNT],
}

impl Coverage {
    /// Black's and White's.
    #[inline(always)]
    pub fn of(position: &Position) -> [Coverage; 2] {
        // One copy serves every caller, since the search hardly fits the CPU's cache for code.
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
        fn of_side(position: &Position, color: Color) -> Coverage {
            let mut coverage = Coverage::default();
            coverage.add_pieces(position, color);
            coverage
        }
        [of_side(position, Color::Black), of_side(position, Color::White)]
    }

    #[inline(always)]
    pub fn by(&self, gait: Gait) -> Area {
        self.by_gait[gait.index()]
    }

    /// The counts in binary, the lower digit first.
    #[inline(always)]
    pub fn digits(&self) -> [Area; 2] {
        [self.once ^ self.twice ^ self.thrice, self.twice]
    }

    #[inline(always)]
    fn add_pieces(&mut self, position: &Position, color: Color) {
        use Gait::*;
        let occupied = position.occupied();
        self.add(Pawn, position.pieces_of(color, [Pawn]).forward(color).into());
        position.pieces_of(color, [Knight, Silver, Gold, King]).into_iter().for_each(|from| {
            let gait = position.kind_at(from).gait();
            self.add(gait, attacks::reach(gait, color, from).into());
        });
        for from in position.pieces_of(color, [Lance]) {
            self.add(Lance, attacks::from(Lance, color, from, occupied).into());
        }
        // An unpromoted piece attacks what the promoted one would, within its own reach.
        let mut add_within_reach = |from: Square, promoted_attacks: Area| {
            let gait = position.kind_at(from).gait();
            self.add(gait, promoted_attacks & attacks::reach(gait, color, from));
        };
        for from in position.pieces_of(color, [Bishop, ProBishop]) {
            add_within_reach(from, attacks::from(ProBishop, color, from, occupied).into());
        }
        for from in position.pieces_of(color, [Rook, ProRook]) {
            add_within_reach(from, attacks::from(ProRook, color, from, occupied).into());
        }
        for from in position.pieces_of(color, [Horse, ReverseHorse]) {
            self.add(position.kind_at(from).gait(), position.attacks_from(from, occupied).into());
        }
    }

    #[inline(always)]
    fn add(&mut self, gait: Gait, attacked: Area) {
        self.thrice |= self.twice & attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
        self.by_gait[gait.index()] |= attacked;
    }
}

/// For each square, the number whose binary digits say which of the sets have it.
#[inline(always)]
pub(super) fn square_bytes<const N: usize>(digits: [Area; N]) -> SquareBytes {
    let digits = digits.map(Area::bytes);
    // A word holds eight squares of each set, as a matrix of bits, which three swaps transpose.
    let mut words = [0_u64; size_of::<SquareBytes>() / 8];
    for (index, word) in words.iter_mut().enumerate() {
        let mut bits =
            u64::from_le_bytes(std::array::from_fn(|set| digits.get(set).map_or(0, |set| set[index])));
        for (distance, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
            let swapped = (bits ^ bits >> distance) & mask;
            bits ^= swapped ^ swapped << distance;
        }
        *word = bits.to_le();
    }
    bytemuck::cast(words)
}
