//! What each side attacks.
//!
//! A network could work this out from where the pieces stand, but only from far more games than we
//! can play.

use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait};

/// A byte for each square, padded to whole vectors.
pub(super) type SquareBytes = [u8; 96];

/// Counts of attackers stop at one less than this.
pub(super) const LEVELS: usize = 4;

/// The squares that one side attacks.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    pub once: Bitboard,
    pub twice: Bitboard,
    pub thrice: Bitboard,
    by_gait: [Bitboard; Gait::COUNT],
}

impl Coverage {
    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> Coverage {
        let empty = Bitboard::EMPTY;
        let mut coverage = Coverage { once: empty, twice: empty, thrice: empty, by_gait: [empty; _] };
        let own = position.by_color(color);
        coverage.add(Gait::Pawn, (position.by_gait(Gait::Pawn) & own).forward(color));
        coverage.add_all(position, color, Gait::Lance);
        coverage.add_all(position, color, Gait::Knight);
        coverage.add_all(position, color, Gait::Silver);
        coverage.add_all(position, color, Gait::Gold);
        coverage.add_all(position, color, Gait::King);
        coverage.add_all(position, color, Gait::Bishop);
        coverage.add_all(position, color, Gait::Rook);
        coverage.add_all(position, color, Gait::ProBishop);
        coverage.add_all(position, color, Gait::ProRook);
        for from in (position.by_gait(Gait::Horse) | position.by_gait(Gait::ReverseHorse)) & own {
            coverage.add(Gait::Horse, position.attacks_from(from, position.occupied()));
        }
        coverage
    }

    /// Reverse horses count as horses.
    #[inline(always)]
    pub fn by(&self, gait: Gait) -> Bitboard {
        self.by_gait[gait.index()]
    }

    /// The counts in binary, the lower digit first.
    #[inline(always)]
    pub fn digits(&self) -> [Bitboard; 2] {
        [self.once ^ self.twice ^ self.thrice, self.twice]
    }

    /// Inlining makes a specialised loop for each gait.
    #[inline(always)]
    fn add_all(&mut self, position: &Position, color: Color, gait: Gait) {
        for from in position.by_gait(gait) & position.by_color(color) {
            self.add(gait, attacks::from(gait, color, from, position.occupied()));
        }
    }

    #[inline(always)]
    fn add(&mut self, gait: Gait, attacked: Bitboard) {
        self.thrice |= self.twice & attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
        self.by_gait[gait.index()] |= attacked;
    }
}

/// For each square, the number whose binary digits say which of the sets have it.
#[inline(always)]
pub(super) fn square_bytes<const N: usize>(digits: [Bitboard; N]) -> SquareBytes {
    let digits = digits.map(|digit| digit.bits().to_le_bytes());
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
