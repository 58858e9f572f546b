use super::{Phase, Position};
use crate::rules::DeclarationRule;
use crate::types::Kind;

/// Besides the king.
const PIECES_NEEDED_IN_ZONE: u32 = 10;

fn points(kind: Kind) -> u32 {
    if matches!(kind.unpromoted(), Kind::Rook | Kind::Bishop) { 5 } else { 1 }
}

impl Position {
    /// Whether the side to move wins by the entering-king declaration.
    #[inline]
    pub fn can_declare(&self, rule: DeclarationRule) -> bool {
        let us = self.side_to_move;
        let zone = self.geometry().promotion_zone[us];
        if !self.royals[us].is_some_and(|king| zone.has(king)) {
            return false;
        }
        let entered = self.by_color[us] & zone;
        let in_order = self.rules.has_declaration() && self.phase == Phase::Play && !self.in_check();
        if !in_order || entered.len() <= PIECES_NEEDED_IN_ZONE {
            return false;
        }
        let hand = self.hands[us];
        let held: u32 = hand.kinds().map(|kind| points(kind) * u32::from(hand.count(kind))).sum();
        let on_board: u32 = entered.into_iter().map(|square| points(self.kind_at(square))).sum();
        rule.points_needed(us).is_some_and(|needed| held + on_board - points(Kind::King) >= needed)
    }
}
