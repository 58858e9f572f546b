//! What the board alone suggests about a quiet move. Drops are too many for the histories to know.

use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait, Square};

const NEAR_ROYAL_BONUS: i32 = 1500;
/// For a piece on a square that the opponent attacks, and in addition if a pawn does.
const ATTACKED_PENALTY: i32 = 2000;
const PAWN_ATTACKED_PENALTY: i32 = 3000;

pub(super) struct Hints {
    attacked: Bitboard,
    pawn_attacked: Bitboard,
    /// Beside either royal piece, or just in front of that.
    near_royals: Bitboard,
}

impl Hints {
    #[inline(always)]
    pub fn new(position: &Position) -> Hints {
        let them = !position.side_to_move();
        // An answer to check stands where it is attacked in any case.
        let attackers = if position.in_check() { Bitboard::EMPTY } else { position.by_color(them) };
        let pawns = attackers & position.by_gait(Gait::Pawn);
        let pawn_attacked = pawns.forward(them);
        let attacked = (attackers ^ pawns)
            .into_iter()
            .fold(pawn_attacked, |squares, from| squares | position.attacks_from(from, position.occupied()));
        let near = |color| {
            let ring = position.royal(color).map_or(Bitboard::EMPTY, attacks::ring);
            ring | ring.forward(color)
        };
        Hints { attacked, pawn_attacked, near_royals: near(Color::Black) | near(Color::White) }
    }

    #[inline(always)]
    pub fn for_move(&self, gait: Gait, from: Square, to: Square) -> i32 {
        self.danger(gait, from) - self.danger(gait, to)
    }

    #[inline(always)]
    pub fn for_drop(&self, gait: Gait, to: Square) -> i32 {
        NEAR_ROYAL_BONUS * i32::from(self.near_royals.has(to)) - self.danger(gait, to)
    }

    /// Pawns are often given up on purpose.
    #[inline(always)]
    fn danger(&self, gait: Gait, square: Square) -> i32 {
        if gait == Gait::Pawn {
            return 0;
        }
        ATTACKED_PENALTY * i32::from(self.attacked.has(square))
            + PAWN_ATTACKED_PENALTY * i32::from(self.pawn_attacked.has(square))
    }
}
