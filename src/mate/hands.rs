//! Proof pieces and disproof pieces: the least hand with which a mate still works, and the
//! largest with which it still fails.

use super::checks::Checks;
use crate::position::Position;
use crate::types::{Bitboard, Color, Hand, Kind, Move, Origin};

/// More of every kind than any game has.
pub(super) const EVERYTHING: Hand = {
    let (mut hand, mut index) = (Hand::EMPTY, 0);
    while index < Kind::HELD_COUNT {
        hand = hand.with_count(Kind::ALL[index], Hand::MAX_COUNT);
        index += 1;
    }
    hand
};

/// The attacker's hand after its move `mv` in `position`, given the `hand` before it.
#[inline(always)]
pub(super) fn after_check(position: &Position, mv: Move, mut hand: Hand) -> Hand {
    match (mv.origin(), position.piece_at(mv.to())) {
        (Origin::Hand(kind), _) => hand.remove(kind),
        (_, Some(captured)) => hand.add(captured.kind().unpromoted()),
        _ => {}
    }
    hand
}

/// The attacker's hand before its move `mv` in `position`, given the `hand` after it.
pub(super) fn before_check(position: &Position, mv: Move, hand: Hand) -> Hand {
    match (mv.origin(), position.piece_at(mv.to())) {
        (Origin::Hand(kind), _) => hand.with_count(kind, (hand.count(kind) + 1).min(Hand::MAX_COUNT)),
        (_, Some(captured)) => {
            let kind = captured.kind().unpromoted();
            hand.with_count(kind, hand.count(kind).saturating_sub(1))
        }
        _ => hand,
    }
}

/// The disproof pieces before the defence `mv`: a piece that is dropped must be the defender's.
pub(super) fn before_defence(position: &Position, mv: Move, hand: Hand) -> Hand {
    let Origin::Hand(kind) = mv.origin() else { return hand };
    let us = position.side_to_move();
    let off_board = position.hand(us).count(kind) + position.hand(!us).count(kind);
    hand.with_count(kind, hand.count(kind).min(off_board - 1))
}

/// What the attacker must hold so that the defender, who is to move, has no new kind to interpose.
pub(super) fn kept_from_defender(position: &Position) -> Hand {
    let us = position.side_to_move();
    if position.blocking_squares().is_empty() {
        return Hand::EMPTY;
    }
    position.hand(us).kinds().fold(position.hand(!us), |hand, kind| hand.with_count(kind, 0))
}

/// The most that the attacker, who is to move, may hold without having a new check.
pub(super) fn without_new_checks(position: &Position) -> Hand {
    let (us, checks) = (position.side_to_move(), Checks::of(position));
    let gives_check = |kind| {
        let open = if kind == Kind::Pawn { !position.pawn_files(us) } else { Bitboard::ALL };
        checks.as_ref().is_some_and(|checks| (checks.squares(kind) & open & position.vacant()).any())
    };
    let missing =
        position.hand(!us).kinds().filter(|&kind| !position.hand(us).has(kind) && gives_check(kind));
    missing.fold(EVERYTHING, |hand, kind| hand.with_count(kind, 0))
}

/// All the pieces of the game, on the board and off it.
pub(super) fn all_pieces(position: &Position) -> [u8; Kind::HELD_COUNT] {
    let held = |kind| Color::ALL.into_iter().map(|color| position.hand(color).count(kind)).sum();
    let mut counts = std::array::from_fn(|index| held(Kind::ALL[index]));
    position.pieces().for_each(|(_, piece)| counts[piece.kind().unpromoted().index()] += 1);
    counts
}

/// The larger count of each kind.
pub(super) fn union(a: Hand, b: Hand) -> Hand {
    b.kinds().fold(a, |hand, kind| hand.with_count(kind, a.count(kind).max(b.count(kind))))
}

/// The smaller count of each kind.
pub(super) fn intersection(a: Hand, b: Hand) -> Hand {
    a.kinds().fold(a, |hand, kind| hand.with_count(kind, a.count(kind).min(b.count(kind))))
}
