//! A quick test for the common mates in one: a contact check or a knight drop on a stepping royal
//! piece. It may miss a mate, but each one it reports has been played out.

use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Gait, Kind, Move, Square};

/// The side to move must not be in check.
pub(super) fn find(position: &Position) -> Option<Move> {
    let us = position.side_to_move();
    let royal = position.royal(!us)?;
    let gait = position.kind_at(royal).gait();
    if !matches!(gait, Gait::King | Gait::Gold | Gait::Silver | Gait::Pawn) {
        return None;
    }
    let occupied = position.occupied() ^ Bitboard::of(royal);
    let board = position.geometry().squares;
    let attacked = position.attacks_around(royal, us, occupied);
    let steps = attacks::reach(gait, !us, royal) & board;
    let net = Net { position, royal, occupied, flights: steps & !position.by_color(!us) & !attacked };

    // Next to the royal piece, where it cannot simply take.
    let contacts = attacks::ring(royal) & board & !position.by_color(us) & (attacked | !steps);
    let knight_checks = match position.hand(us).has(Kind::Knight) {
        true => attacks::reach(Gait::Knight, !us, royal) & position.vacant(),
        false => Bitboard::EMPTY,
    };
    contacts.into_iter().find_map(|to| net.contact_mate(to)).or_else(|| {
        knight_checks.into_iter().find_map(|to| net.mate_by(Move::drop(Kind::Knight, to), Kind::Knight))
    })
}

struct Net<'a> {
    position: &'a Position,
    royal: Square,
    /// Without the royal piece, so that rays pass through it.
    occupied: Bitboard,
    /// Where the royal piece could step now.
    flights: Bitboard,
}

impl Net<'_> {
    fn contact_mate(&self, to: Square) -> Option<Move> {
        let (position, us) = (self.position, self.position.side_to_move());
        if self.is_guarded(to) {
            return None;
        }
        if position.piece_at(to).is_none() {
            let mut kinds = position.hand(us).kinds().filter(|&kind| kind != Kind::Pawn);
            if let Some(mate) = kinds.find_map(|kind| self.mate_by(Move::drop(kind, to), kind)) {
                return Some(mate);
            }
        }
        position.attackers(to, us, position.occupied()).into_iter().find_map(|from| {
            let kind = position.kind_at(from);
            let promoting =
                kind.can_promote().then(|| self.mate_by(Move::board(from, to, true), kind.promoted()));
            promoting.flatten().or_else(|| self.mate_by(Move::board(from, to, false), kind))
        })
    }

    /// Whether a defender other than the royal piece could take on `square`.
    fn is_guarded(&self, square: Square) -> bool {
        let position = self.position;
        (position.attackers(square, !position.side_to_move(), position.occupied()) & self.occupied).any()
    }

    /// `mv`, if it is legal and mates. It leaves a piece of `kind` on its target.
    #[inline]
    fn mate_by(&self, mv: Move, kind: Kind) -> Option<Move> {
        let covered = attacks::from(kind.gait(), self.position.side_to_move(), mv.to(), self.occupied);
        let plausible = covered.has(self.royal) && (self.flights & !covered).is_empty();
        (plausible && self.position.is_legal(mv) && !self.position.after(mv).has_legal_move()).then_some(mv)
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::rules::Variant;
    use crate::types::Color;

    #[test]
    fn finds_most_mates_in_one_and_no_others() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut existing, mut found) = (0, 0);
        for variant in Variant::all().cycle().take(120) {
            let mut position = Position::start(variant, Color::Black);
            while let Some(&mv) =
                position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 250)
            {
                if !position.in_setup() && !position.in_check() {
                    let mut mates = position.legal_moves();
                    mates.retain(|&mv| !position.after(mv).has_legal_move());
                    let mate = find(&position);
                    assert!(mate.is_none_or(|mate| mates.contains(&mate)), "{position:?}");
                    existing += usize::from(!mates.is_empty());
                    found += usize::from(mate.is_some());
                }
                position.apply(mv);
            }
        }
        assert!(existing > 500 && 10 * found > 6 * existing, "{found} of {existing}");
    }
}
