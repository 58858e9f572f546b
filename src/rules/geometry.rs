use crate::types::{Bitboard, Color, Gait, Square};

/// A board's size and the regions that follow from it.
#[derive(Debug)]
pub(crate) struct Geometry {
    /// The number of files, and of ranks.
    pub size: u8,
    pub squares: Bitboard,
    pub promotion_zone: [Bitboard; 2],
    last_rank: [Bitboard; 2],
    last_two_ranks: [Bitboard; 2],
}

/// The `depth` ranks farthest from each side.
const fn far_ranks(size: u8, depth: u8) -> [Bitboard; 2] {
    [Bitboard::rectangle(size, 0, depth), Bitboard::rectangle(size, size - depth, size)]
}

impl Geometry {
    pub const LARGE: Geometry = Geometry::new(9, 3);
    pub const SMALL: Geometry = Geometry::new(6, 1);

    const fn new(size: u8, zone_depth: u8) -> Geometry {
        Geometry {
            size,
            squares: Bitboard::rectangle(size, 0, size),
            promotion_zone: far_ranks(size, zone_depth),
            last_rank: far_ranks(size, 1),
            last_two_ranks: far_ranks(size, 2),
        }
    }

    /// The `depth` ranks nearest to each side.
    pub const fn home_ranks(&self, depth: u8) -> [Bitboard; 2] {
        let [top, bottom] = far_ranks(self.size, depth);
        [bottom, top]
    }

    /// Where no move or drop may leave such a piece, because it could never move again.
    #[inline(always)]
    pub fn dead_squares(&self, gait: Gait, color: Color) -> Bitboard {
        match gait {
            Gait::Pawn | Gait::Lance => self.last_rank[color],
            Gait::Knight => self.last_two_ranks[color],
            _ => Bitboard::EMPTY,
        }
    }

    /// The square as `color` sees it from its seat: White's board is turned round.
    #[inline]
    pub fn as_seen_by(&self, color: Color, square: Square) -> Square {
        match color {
            Color::Black => square,
            Color::White => Square::from_index(10 * usize::from(self.size - 1) - square.index()),
        }
    }

    /// The squares of one rank from left to right, as diagrams and SFEN show them.
    pub fn row(&self, rank: u8) -> impl Iterator<Item = Square> + use<> {
        (0..self.size).rev().map(move |file| Square::new(file, rank))
    }
}
