use serde::{Deserialize, Serialize};

use crate::types::{Bitboard, Color, Gait, Kind, Move, Origin, Square};

/// A board's size and the regions that follow from it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    /// The number of files, and of ranks.
    pub size: u8,
    pub(super) promotion_ranks: u8,
    pub squares: Bitboard,
    pub promotion_zone: [Bitboard; 2],
    knight_zone: [Bitboard; 2],
    horse_zone: [Bitboard; 2],
    last_rank: [Bitboard; 2],
    closed_to_knights: [Bitboard; 2],
}

/// What becomes of a knight on the second-last rank, where that is outside the promotion zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum DeadKnight {
    /// It may not go there.
    Forbidden,
    /// It may, and never moves again.
    Allowed,
    /// It promotes there.
    Promotes,
}

/// The `depth` ranks farthest from each side.
fn far_ranks(size: u8, depth: u8) -> [Bitboard; 2] {
    [Bitboard::rectangle(size, 0, depth), Bitboard::rectangle(size, size - depth, size)]
}

impl Geometry {
    pub(super) fn new(size: u8, promotion_ranks: u8) -> Geometry {
        let promotion_zone = far_ranks(size, promotion_ranks);
        Geometry {
            size,
            promotion_ranks,
            squares: Bitboard::rectangle(size, 0, size),
            promotion_zone,
            knight_zone: promotion_zone,
            horse_zone: promotion_zone,
            last_rank: far_ranks(size, 1),
            closed_to_knights: far_ranks(size, 2),
        }
    }

    pub(super) fn with_rulings(mut self, dead_knight: DeadKnight, horses_promote: bool) -> Geometry {
        match dead_knight {
            DeadKnight::Forbidden => {}
            DeadKnight::Allowed => self.closed_to_knights = self.last_rank,
            DeadKnight::Promotes => self.knight_zone = self.closed_to_knights,
        }
        if !horses_promote {
            self.horse_zone = [Bitboard::EMPTY; 2];
        }
        self
    }

    /// The `depth` ranks nearest to `color`.
    pub(super) fn home_ranks(&self, color: Color, depth: u8) -> Bitboard {
        far_ranks(self.size, depth)[!color]
    }

    /// Where a move must start or end for such a piece to promote. Nowhere if it cannot.
    #[inline(always)]
    pub fn zone_of(&self, kind: Kind, color: Color) -> Bitboard {
        match kind {
            Kind::Knight => self.knight_zone[color],
            Kind::Horse | Kind::ReverseHorse => self.horse_zone[color],
            _ if kind.can_promote() => self.promotion_zone[color],
            _ => Bitboard::EMPTY,
        }
    }

    /// Where no move or drop may leave such a piece, because it could never move again.
    #[inline(always)]
    pub fn dead_squares(&self, gait: Gait, color: Color) -> Bitboard {
        match gait {
            Gait::Pawn | Gait::Lance => self.last_rank[color],
            Gait::Knight => self.closed_to_knights[color],
            _ => Bitboard::EMPTY,
        }
    }

    pub(super) fn treats_alike(&self, other: &Geometry, kind: Kind) -> bool {
        let regions =
            |g: &Geometry| (g.zone_of(kind, Color::Black), g.dead_squares(kind.gait(), Color::Black));
        regions(self) == regions(other)
    }

    /// The square as `color` sees it from its seat: White's board is turned round.
    #[inline]
    pub fn as_seen_by(&self, color: Color, square: Square) -> Square {
        match color {
            Color::Black => square,
            Color::White => Square::from_index(10 * usize::from(self.size - 1) - square.index()),
        }
    }

    /// The same for a move.
    pub fn move_as_seen_by(&self, color: Color, mv: Move) -> Move {
        let to = self.as_seen_by(color, mv.to());
        match mv.origin() {
            Origin::Board(from) => Move::board(self.as_seen_by(color, from), to, mv.promotes()),
            Origin::Hand(kind) => Move::drop(kind, to),
        }
    }

    /// The squares of one rank from left to right, as diagrams and SFEN show them.
    pub fn row(&self, rank: u8) -> impl Iterator<Item = Square> + use<> {
        Square::row(self.size, rank)
    }
}
