//! Who attacks what: checks, pins and the squares that answer them.

use super::Position;
use crate::attacks;
use crate::types::{Bitboard, Color, Gait, Square};

impl Position {
    #[inline]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    #[inline]
    pub(crate) fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The squares that the piece on `from` attacks, when `occupied` are the squares that block.
    #[inline(always)]
    pub(crate) fn attacks_from(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let Some(piece) = self.board[from] else { return Bitboard::EMPTY };
        attacks::from_any(piece.kind().gait(), piece.color(), from, occupied)
    }

    /// The pieces of `color` that attack `target`, when `occupied` are the squares that block.
    #[inline]
    pub(crate) fn attackers(&self, target: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let mut attackers = self.stepping_attackers(target, color);
        self.for_each_blockable_attacker(target, color, |attacker, path| {
            if (path & occupied).is_empty() {
                attackers |= Bitboard::of(attacker);
            }
        });
        attackers
    }

    /// Squares that `color` attacks, among them every neighbour of `centre` that it attacks.
    #[inline(always)]
    pub(crate) fn attacks_around(&self, centre: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let near = |gait| attacks::approaches(gait, color, centre);
        let jumpers =
            self.by_gait(Gait::Knight) | self.by_gait(Gait::Horse) | self.by_gait(Gait::ReverseHorse);
        let suspects = near(Gait::King)
            | near(Gait::Horse) & jumpers
            | near(Gait::Lance) & self.by_gait(Gait::Lance)
            | near(Gait::Bishop) & (self.by_gait(Gait::Bishop) | self.by_gait(Gait::ProBishop))
            | near(Gait::Rook) & (self.by_gait(Gait::Rook) | self.by_gait(Gait::ProRook));
        let suspects = suspects & self.by_color[color];
        suspects
            .into_iter()
            .fold(Bitboard::EMPTY, |attacked, from| attacked | self.attacks_from(from, occupied))
    }

    pub(crate) fn royal_is_attacked(&self, color: Color) -> bool {
        self.royals[color].is_some_and(|royal| self.attackers(royal, !color, self.occupied()).any())
    }

    /// Whether the mover's royal piece on `from` may go to `to`, which it attacks.
    #[inline]
    pub(crate) fn is_safe_for_royal(&self, from: Square, to: Square) -> bool {
        // Once it has left, it no longer blocks a ray or a horse's leg.
        let without_royal = self.occupied() ^ Bitboard::of(from);
        let is_safe = |square| self.attackers(square, !self.side_to_move, without_royal).is_empty();
        is_safe(to)
            && (self.rules.royal_powers.passes_attacks || attacks::between(from, to).into_iter().all(is_safe))
    }

    /// The squares on which one piece would take or block every one of `attackers` of `royal`.
    ///
    /// Several attackers can share such a square: one leg gates two horses, and may lie on a ray.
    #[inline]
    pub(crate) fn parries(&self, attackers: Bitboard, royal: Square) -> Bitboard {
        attackers.into_iter().fold(Bitboard::ALL, |squares, attacker| {
            squares & (attacks::path(self.kind_at(attacker).gait(), attacker, royal) | Bitboard::of(attacker))
        })
    }

    /// The squares on which the pinned piece on `from` still keeps `royal` safe.
    pub(crate) fn pinned_freedom(&self, from: Square, royal: Square) -> Bitboard {
        let attackers = self.attackers(royal, !self.side_to_move, self.occupied() ^ Bitboard::of(from));
        self.parries(attackers, royal)
    }

    /// The attackers of `royal` by `color`, and the pieces of either side that alone block one more.
    #[inline(always)]
    pub(crate) fn attackers_and_shields(&self, royal: Square, color: Color) -> (Bitboard, Bitboard) {
        self.attackers_and_shields_among(self.occupied(), royal, color)
    }

    #[inline(always)]
    fn attackers_and_shields_among(
        &self,
        occupied: Bitboard,
        royal: Square,
        color: Color,
    ) -> (Bitboard, Bitboard) {
        let mut attackers = self.stepping_attackers(royal, color);
        let mut shields = Bitboard::EMPTY;
        self.for_each_blockable_attacker(royal, color, |attacker, path| {
            let blockers = path & occupied;
            if blockers.is_empty() {
                attackers |= Bitboard::of(attacker);
            } else if !blockers.has_several() {
                shields |= blockers;
            }
        });
        (attackers, shields)
    }

    /// The caller supplies `occupied`: reading back bitboards that were just written stalls the CPU.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self, occupied: Bitboard) {
        let us = self.side_to_move;
        let (checkers, shields) = match self.royals[us] {
            Some(royal) => self.attackers_and_shields_among(occupied, royal, !us),
            None => (Bitboard::EMPTY, Bitboard::EMPTY),
        };
        self.checkers = checkers;
        self.pinned = shields & self.by_color[us];
    }

    #[inline(always)]
    fn stepping_attackers(&self, target: Square, color: Color) -> Bitboard {
        let within_reach = |gait| attacks::reach(gait, !color, target) & self.by_gait(gait);
        let king_steppers =
            self.by_gait(Gait::King) | self.by_gait(Gait::ProBishop) | self.by_gait(Gait::ProRook);
        let steppers = within_reach(Gait::Pawn)
            | within_reach(Gait::Knight)
            | within_reach(Gait::Silver)
            | within_reach(Gait::Gold)
            | attacks::reach(Gait::King, !color, target) & king_steppers;
        steppers & self.by_color[color]
    }

    /// Visits each slider and horse that would attack `target` on an empty board, with its path.
    #[inline(always)]
    fn for_each_blockable_attacker(
        &self,
        target: Square,
        color: Color,
        mut visit: impl FnMut(Square, Bitboard),
    ) {
        let reach = |gait| attacks::reach(gait, !color, target);
        let sliders = reach(Gait::Lance) & self.by_gait(Gait::Lance)
            | reach(Gait::Bishop) & (self.by_gait(Gait::Bishop) | self.by_gait(Gait::ProBishop))
            | reach(Gait::Rook) & (self.by_gait(Gait::Rook) | self.by_gait(Gait::ProRook));
        for slider in sliders & self.by_color[color] {
            visit(slider, attacks::between(slider, target));
        }
        let horses = self.by_gait(Gait::Horse) | self.by_gait(Gait::ReverseHorse);
        for horse in reach(Gait::Horse) & horses & self.by_color[color] {
            visit(horse, attacks::path(self.kind_at(horse).gait(), horse, target));
        }
    }
}
