//! Static exchange evaluation: the material outcome of the captures on one square.

use super::value::Value;
use crate::eval::piece_value;
use crate::position::Position;
use crate::types::{Bitboard, Kind, Move, Origin};

/// A capture takes the piece off one side's board and adds it to the other's hand.
#[inline]
pub(super) const fn capture_value(kind: Kind) -> Value {
    piece_value(kind) + piece_value(kind.unpromoted())
}

/// The material that a legal move wins at once.
#[inline(always)]
pub(super) fn immediate_gain(position: &Position, mv: Move) -> Value {
    let captured = position.piece_at(mv.to()).map_or(0, |piece| capture_value(piece.kind()));
    if mv.promotes() {
        let kind = position.moved_kind(mv);
        captured + piece_value(kind.promoted()) - piece_value(kind)
    } else {
        captured
    }
}

/// Whether a legal move wins at least `threshold` when both sides go on capturing with their
/// cheapest piece for as long as it pays. Pins and later promotions are ignored.
pub(super) fn wins_at_least(position: &Position, mv: Move, threshold: Value) -> bool {
    let (us, target) = (position.side_to_move(), mv.to());
    // What the side that captured last is ahead of what it needs, should its piece survive.
    let mut surplus = immediate_gain(position, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    let mut occupied = position.occupied();
    if let Origin::Board(from) = mv.origin() {
        if position.royal(us) == Some(from) {
            return true;
        }
        occupied ^= Bitboard::of(from);
    }
    let mut at_stake = capture_value(position.landed_kind(mv));
    let mut last_taker = us;
    while surplus < at_stake {
        let side = !last_taker;
        // Looked up afresh, since each capture may open a ray or a horse's leg.
        let attackers = position.attackers(target, side, occupied) & occupied;
        let royal = position.royal(side).map_or(Bitboard::EMPTY, Bitboard::of);
        let candidates =
            (attackers & !royal).into_iter().map(|from| (capture_value(position.kind_at(from)), from));
        let Some((value, from)) = candidates.min() else {
            // The royal piece may take only what is no longer defended.
            if attackers.any()
                && (position.attackers(target, last_taker, occupied ^ royal) & occupied).is_empty()
            {
                last_taker = side;
            }
            break;
        };
        occupied ^= Bitboard::of(from);
        (surplus, at_stake, last_taker) = (at_stake - surplus - 1, value, side);
    }
    last_taker == us
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    fn assert_outcome(variant: Variant, sfen: &str, mv: &str, outcome: Value) {
        let (position, mv) = (Position::from_sfen(variant, sfen).unwrap(), mv.parse().unwrap());
        assert!(
            wins_at_least(&position, mv, outcome) && !wins_at_least(&position, mv, outcome + 1),
            "{sfen}"
        );
    }

    const PAWN: Value = capture_value(Kind::Pawn);
    const SILVER: Value = capture_value(Kind::Silver);

    #[test]
    fn a_piece_behind_joins_in() {
        assert_outcome(Variant::Standard, "k8/9/9/4s4/4p4/4S4/9/9/K8 b -", "5f5e", PAWN - SILVER);
        assert_outcome(Variant::Standard, "k8/9/9/4s4/4p4/4S4/9/9/K3L4 b -", "5f5e", PAWN);
    }

    #[test]
    fn a_royal_piece_takes_only_what_is_undefended() {
        assert_outcome(Variant::MaskedKing, "9/9/9/4p!4/4p4/4S4/9/9/K!8 b -", "5f5e", PAWN - SILVER);
        assert_outcome(Variant::MaskedKing, "9/9/9/4p!4/4p4/4S4/9/9/K!3R4 b -", "5f5e", PAWN);
    }

    #[test]
    fn leaving_a_leg_lets_a_horse_capture() {
        assert_outcome(Variant::KnightChoice, "k8/9/9/9/4p4/3S5/3h5/9/K8 b -", "6f5e", PAWN - SILVER);
    }
}
