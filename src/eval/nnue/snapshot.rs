//! All that the network's inputs depend on, in a form that is quick to compare.

use wide::u8x16;

use super::traits::Traits;
use crate::eval::area::Area;
use crate::eval::coverage::{Coverage, SquareBytes, square_bytes};
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait, Hand, Kind, Piece};

pub(super) const ROYAL_FLAG: u8 = 64;
/// The number of values of a square's pressure.
pub(super) const PRESSURES: usize = 64;

#[derive(Clone)]
pub(super) struct Snapshot {
    /// Zero, or a piece's code and [`ROYAL_FLAG`].
    pub contents: SquareBytes,
    /// Two bits each for Black's attackers and White's. Then, for a piece: whether an enemy pawn,
    /// lance or knight attacks it, and whether a pawn could be dropped in front of it.
    pub pressures: SquareBytes,
    by_color: [Bitboard; 2],
    pub hands: [Hand; 2],
    pub traits: [Traits; 2],
}

impl Snapshot {
    /// An empty board.
    pub fn blank() -> Snapshot {
        let (contents, pressures, by_color) = ([0; _], [0; _], [Bitboard::EMPTY; 2]);
        Snapshot { contents, pressures, by_color, hands: [Hand::EMPTY; 2], traits: Default::default() }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// Roughly, the number of squares on which the two differ.
    #[inline(always)]
    pub fn distance(&self, other: &Snapshot) -> usize {
        (self.by_color[0] ^ other.by_color[0] | self.by_color[1] ^ other.by_color[1]).len() as usize
    }

    #[inline(always)]
    pub fn of(position: &Position) -> Snapshot {
        let mut contents = [0; _];
        for (content, piece) in contents.iter_mut().zip(position.board()) {
            *content = piece.map_or(0, Piece::code);
        }
        for royal in Color::ALL.into_iter().filter_map(|color| position.royal(color)) {
            contents[royal.index()] |= ROYAL_FLAG;
        }
        let coverages = Coverage::of(position);
        let [black, white] = &coverages;
        let ([black_low, black_high], [white_low, white_high]) = (black.digits(), white.digits());
        let harried = harried(position, Color::Black, black) | harried(position, Color::White, white);
        let hit = within_pawn_drop(position, Color::Black) | within_pawn_drop(position, Color::White);
        Snapshot {
            contents,
            pressures: square_bytes([black_low, black_high, white_low, white_high, harried, hit.into()]),
            by_color: [position.by_color(Color::Black), position.by_color(Color::White)],
            hands: Color::ALL.map(|color| position.hand(color)),
            traits: Traits::of(position, &coverages),
        }
    }
}

/// The pieces that `color` attacks with its cheapest.
#[inline(always)]
fn harried(position: &Position, color: Color, coverage: &Coverage) -> Area {
    (coverage.by(Gait::Pawn) | coverage.by(Gait::Lance) | coverage.by(Gait::Knight))
        & position.by_color(!color)
}

/// The pieces that `color` could attack by dropping a pawn.
#[inline(always)]
fn within_pawn_drop(position: &Position, color: Color) -> Bitboard {
    let targets =
        (position.vacant() & !position.pawn_files(color)).forward(color) & position.by_color(!color);
    if position.hand(color).has(Kind::Pawn) { targets } else { Bitboard::EMPTY }
}

/// A bit for each byte in which the two differ. `N` is a multiple of 16.
#[inline(always)]
pub(super) fn differing_bytes<const N: usize>(a: &[u8; N], b: &[u8; N]) -> u128 {
    let mut words = [0_u16; 8];
    for (word, (&a, &b)) in words.iter_mut().zip(a.as_chunks().0.iter().zip(b.as_chunks().0)) {
        *word = (!u8x16::from_array(a).simd_eq(u8x16::from_array(b)).to_bitmask() as u16).to_le();
    }
    u128::from_le_bytes(bytemuck::cast(words))
}
