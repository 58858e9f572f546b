//! Moves of the pieces on the board, in play.

use multiversion::multiversion;

use super::MoveList;
use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait, Kind, Move, Origin, Square};

/// Appends the legal moves that end on `targets`: squares of the board without a piece of the mover.
pub(crate) fn board_moves(position: &Position, targets: Bitboard, list: &mut MoveList) {
    generate::<false>(position, targets, list);
}

/// The same, less those that [decline a free promotion](declines_free_promotion).
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub(crate) fn sensible_board_moves(position: &Position, targets: Bitboard, list: &mut MoveList) {
    generate::<true>(position, targets, list);
}

#[inline(always)]
fn generate<const SENSIBLE: bool>(position: &Position, mut targets: Bitboard, list: &mut MoveList) {
    let us = position.side_to_move();
    let mut movers = position.by_color(us);
    let mut generator = Generator::<SENSIBLE> { position, us, occupied: position.occupied(), list };

    if let Some(royal) = position.royal(us) {
        generator.royal_moves(royal, targets);
        movers ^= Bitboard::of(royal) | position.pinned();
        targets &= position.parries(position.checkers(), royal);
        for from in position.pinned() {
            generator.any_piece_moves(from, targets & position.pinned_freedom(from, royal));
        }
    }

    generator.pawn_moves(movers, targets);
    generator.moves_of(Kind::Lance, movers, targets);
    generator.moves_of(Kind::Knight, movers, targets);
    generator.moves_of(Kind::Silver, movers, targets);
    generator.moves_of(Kind::Gold, movers, targets);
    generator.moves_of(Kind::Bishop, movers, targets);
    generator.moves_of(Kind::Rook, movers, targets);
    generator.moves_of(Kind::ProBishop, movers, targets);
    generator.moves_of(Kind::ProRook, movers, targets);
    let unorthodox =
        position.by_gait(Gait::King) | position.by_gait(Gait::Horse) | position.by_gait(Gait::ReverseHorse);
    for from in unorthodox & movers {
        generator.any_piece_moves(from, targets);
    }
}

struct Generator<'a, const SENSIBLE: bool> {
    position: &'a Position,
    us: Color,
    occupied: Bitboard,
    list: &'a mut MoveList,
}

impl<const SENSIBLE: bool> Generator<'_, SENSIBLE> {
    #[inline(always)]
    fn pawn_moves(&mut self, movers: Bitboard, targets: Bitboard) {
        let geometry = self.position.geometry();
        let targets = (self.position.by_gait(Gait::Pawn) & movers).forward(self.us) & targets;
        let promoting = targets & geometry.promotion_zone[self.us];
        if promoting.any() {
            self.list.push_pawn_moves(self.us, promoting, true);
        }
        let barred = if SENSIBLE { promoting } else { geometry.dead_squares(Gait::Pawn, self.us) };
        self.list.push_pawn_moves(self.us, targets & !barred, false);
    }

    /// All `movers` that move like `kind`. Inlining makes a specialised loop for each kind.
    #[inline(always)]
    fn moves_of(&mut self, kind: Kind, movers: Bitboard, targets: Bitboard) {
        for from in self.position.by_gait(kind.gait()) & movers {
            let zone = self.position.geometry().zone_of(kind, self.us);
            self.push(kind, from, attacks::from(kind.gait(), self.us, from, self.occupied) & targets, zone);
        }
    }

    /// The slower way, for the pieces that are rare.
    #[inline(always)]
    fn any_piece_moves(&mut self, from: Square, targets: Bitboard) {
        #[inline(never)]
        fn out_of_line<const SENSIBLE: bool>(
            position: &Position,
            from: Square,
            targets: Bitboard,
            list: &mut MoveList,
        ) {
            let (us, occupied) = (position.side_to_move(), position.occupied());
            let targets = position.attacks_from(from, occupied) & targets;
            let (kind, zone) = (position.kind_at(from), position.promotion_zone(from));
            Generator::<SENSIBLE> { position, us, occupied, list }.push(kind, from, targets, zone);
        }
        out_of_line::<SENSIBLE>(self.position, from, targets, self.list);
    }

    #[inline(always)]
    fn royal_moves(&mut self, royal: Square, targets: Bitboard) {
        if self.position.by_gait(Gait::King).has(royal) {
            // Once it has left, the king no longer blocks a ray or a horse's leg.
            let without_royal = self.occupied ^ Bitboard::of(royal);
            let steps = attacks::ring(royal) & targets;
            if steps.any() {
                self.list.push_steps(
                    royal,
                    steps & !self.position.attacks_around(royal, !self.us, without_royal),
                    false,
                );
            }
        } else {
            let candidates = self.position.attacks_from(royal, self.occupied) & targets;
            let is_safe = |&to: &Square| self.position.is_safe_for_royal(royal, to);
            self.any_piece_moves(royal, candidates.into_iter().filter(is_safe).collect());
        }
    }

    /// Each way of moving from `from` to `targets`: promoting where it may, and not where it need not.
    #[inline(always)]
    fn push(&mut self, kind: Kind, from: Square, targets: Bitboard, zone: Bitboard) {
        // The search mostly asks for captures, of which few pieces have any.
        if SENSIBLE && targets.is_empty() {
            return;
        }
        let mut barred = self.position.geometry().dead_squares(kind.gait(), self.us);
        if kind.can_promote() && ((targets | Bitboard::of(from)) & zone).any() {
            let promoting = if zone.has(from) { targets } else { targets & zone };
            self.push_all(kind, from, promoting, true);
            if SENSIBLE {
                barred |= promoting & free_promotions(self.position, kind);
            }
        }
        self.push_all(kind, from, targets & !barred, false);
    }

    #[inline(always)]
    fn push_all(&mut self, kind: Kind, from: Square, targets: Bitboard, promotes: bool) {
        match kind.gait() {
            Gait::Silver | Gait::Gold | Gait::King => self.list.push_steps(from, targets, promotes),
            _ => self.list.push_each(from, targets, promotes),
        }
    }
}

/// Where promoting costs the mover's piece of this kind none of its moves.
#[inline(always)]
fn free_promotions(position: &Position, kind: Kind) -> Bitboard {
    match kind {
        Kind::Pawn | Kind::Bishop | Kind::Rook => Bitboard::ALL,
        Kind::Lance => position.geometry().dead_squares(Gait::Knight, position.side_to_move()),
        _ => Bitboard::EMPTY,
    }
}

/// Whether a legal move passes up a promotion that would keep every move the piece has. That helps only
/// to avoid a pawn-drop mate.
#[inline]
pub(crate) fn declines_free_promotion(position: &Position, mv: Move) -> bool {
    match mv.origin() {
        Origin::Board(from) if !mv.promotes() => {
            let ends = Bitboard::of(from) | Bitboard::of(mv.to());
            free_promotions(position, position.kind_at(from)).has(mv.to())
                && (ends & position.promotion_zone(from)).any()
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::rules::Variant;

    #[test]
    fn the_sensible_moves_are_those_that_decline_no_free_promotion() {
        let (mut rng, mut declined) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for variant in Variant::built_in().cycle().take(30) {
            let mut position = Position::start(variant, Color::Black);
            while let Some(&mv) =
                position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 200)
            {
                if !position.in_setup() {
                    let targets = position.vacant() | position.by_color(!position.side_to_move());
                    let (mut all, mut sensible) = (MoveList::new(), MoveList::new());
                    board_moves(&position, targets, &mut all);
                    sensible_board_moves(&position, targets, &mut sensible);
                    let expected = all.iter().filter(|&&mv| !declines_free_promotion(&position, mv));
                    assert!(expected.eq(sensible.iter()), "{position:?}");
                    declined += all.len() - sensible.len();
                }
                position.apply(mv);
            }
        }
        assert!(declined > 1000, "{declined}");
    }
}
