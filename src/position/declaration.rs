//! Winning with an entering king.

use super::{Phase, Position};
use crate::rules::DeclarationRule;
use crate::types::{Bitboard, Color};

impl Position {
    /// Whether the side to move wins by the entering-king declaration, if the players have agreed on
    /// `rule`. A game's definition may overrule them.
    #[inline]
    pub fn can_declare(&self, rule: DeclarationRule) -> bool {
        let us = self.side_to_move;
        let zone = self.geometry().promotion_zone[us];
        self.royals[us].is_some_and(|royal| {
            zone.has(royal) && self.has_entered(rule, self.by_color[us] & zone ^ Bitboard::of(royal))
        })
    }

    /// `escort` are the pieces in the zone with the royal piece.
    fn has_entered(&self, rule: DeclarationRule, escort: Bitboard) -> bool {
        let in_order = self.phase == Phase::Play && !self.in_check();
        in_order
            && escort.len() >= DeclarationRule::PIECES_NEEDED
            && self.points_needed(rule).is_some_and(|needed| self.points(self.side_to_move, escort) >= needed)
    }

    /// The points with which the side to move, in play, could declare. `None` if nobody can.
    pub(crate) fn points_needed(&self, rule: DeclarationRule) -> Option<u32> {
        let (us, rule) = (self.side_to_move, self.rules.declaration_rule(rule));
        let mut needed = rule.points_needed(us)?;
        if rule.counts_handicap() && us == Color::White {
            let present = Color::ALL.map(|color| self.points(color, self.by_color[color])).iter().sum();
            needed = needed.saturating_sub(self.rules.material.points().saturating_sub(present));
        }
        Some(needed)
    }

    /// What the pieces on `squares` and in `holder`'s hand count.
    fn points(&self, holder: Color, squares: Bitboard) -> u32 {
        let hand = self.hands[holder];
        let held = hand.kinds().map(|kind| DeclarationRule::points(kind) * u32::from(hand.count(kind)));
        held.chain(squares.into_iter().map(|square| DeclarationRule::points(self.kind_at(square)))).sum()
    }

    /// Whether the side that has just moved has won by a try. `rule` is the one in force.
    #[inline]
    pub(crate) fn is_lost_by_try(&self, rule: DeclarationRule) -> bool {
        let them = !self.side_to_move;
        rule == DeclarationRule::Try && self.royals[them] == Some(self.rules.try_squares[them])
    }
}
