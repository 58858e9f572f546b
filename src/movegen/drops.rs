//! Drops, in play.

use super::{MoveList, board_moves};
use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Gait, Kind, Move, Square};

/// Appends every legal drop.
#[inline]
pub(crate) fn drops(position: &Position, list: &mut MoveList) {
    #[inline(never)]
    fn from_hand(position: &Position, list: &mut MoveList) {
        let open = open_squares(position);
        if open.any() {
            for kind in position.hand(position.side_to_move()).kinds() {
                list.push_drops(kind, narrow(position, kind, open));
            }
        }
    }
    if !position.hand(position.side_to_move()).is_empty() {
        from_hand(position, list);
    }
}

/// Those of `candidates` on which the side to move may drop `kind`, which it holds.
#[inline]
pub(crate) fn drop_squares(position: &Position, kind: Kind, candidates: Bitboard) -> Bitboard {
    narrow(position, kind, open_squares(position) & candidates)
}

/// The vacant squares; in check, only those that block it.
#[inline(always)]
fn open_squares(position: &Position) -> Bitboard {
    match position.royal(position.side_to_move()) {
        Some(royal) => position.vacant() & position.parries(position.checkers(), royal),
        None => position.vacant(),
    }
}

#[inline(always)]
fn narrow(position: &Position, kind: Kind, open: Bitboard) -> Bitboard {
    let us = position.side_to_move();
    let mut squares = open & !position.geometry().dead_squares(kind.gait(), us);
    if kind == Kind::Pawn {
        squares &= !position.pawn_files(us);
        if let Some(royal) = position.royal(!us)
            && let Some(check) = (attacks::reach(Gait::Pawn, !us, royal) & squares).first()
            && pawn_drop_mates(position, check, royal)
        {
            squares ^= Bitboard::of(check);
        }
    }
    squares
}

/// Whether a pawn dropped on `square`, in front of `royal`, leaves no reply.
#[inline(never)]
fn pawn_drop_mates(position: &Position, square: Square, royal: Square) -> bool {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    let undefended = position.attackers(square, us, occupied ^ Bitboard::of(royal)).is_empty();
    // A royal pawn or lance that may not promote cannot take on the last rank.
    let closed = position.geometry().dead_squares(position.kind_at(royal).gait(), !us);
    if undefended && (position.attacks_from(royal, occupied) & !closed).has(square) {
        return false;
    }
    // No drop answers a check from the next square.
    let checked = position.after(Move::drop(Kind::Pawn, square));
    let mut replies = MoveList::new();
    board_moves(&checked, checked.geometry().squares ^ checked.by_color(!us), &mut replies);
    replies.is_empty()
}
