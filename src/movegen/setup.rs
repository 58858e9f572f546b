//! The moves of the set-up phase.

use super::MoveList;
use crate::position::{Phase, Position};
use crate::rules::{Placement, Setup};
use crate::types::{Bitboard, Gait, Kind, Move, Square};

pub(super) fn setup_moves(position: &Position, list: &mut MoveList) {
    let us = position.side_to_move();
    let ours = position.by_color(us);
    match &position.rules().setup {
        Setup::None => {}
        Setup::Place(placement) => {
            for kind in position.hand(us).kinds() {
                list.push_drops(kind, placement_squares(position, placement, kind));
            }
            if position.setup_moves_left(us) + position.setup_moves_left(!us) == 1 {
                shield_king_if_possible(position, list);
            }
        }
        Setup::MarkRoyal => {
            for square in ours {
                list.push(Move::drop(position.kind_at(square), square));
            }
        }
        Setup::SwapRoyal => {
            for king in ours & position.by_gait(Gait::King) {
                list.push_each(king, ours ^ Bitboard::of(king), false);
            }
        }
    }
}

/// Where the side to move may place `kind`, which it holds, leaving aside the rule on the last move.
pub(crate) fn placement_squares(position: &Position, placement: &Placement, kind: Kind) -> Bitboard {
    let us = position.side_to_move();
    let hand = position.hand(us);
    if placement
        .choice
        .as_ref()
        .is_some_and(|c| c.kinds.contains(&kind) && c.remaining(placement.kit, hand) == 0)
    {
        return Bitboard::EMPTY;
    }
    let free = placement.squares[us] & position.vacant();
    if !hand.has(Kind::Pawn) {
        return free;
    }
    let awaiting_pawn = free & !position.pawn_files(us);
    if kind == Kind::Pawn {
        return awaiting_pawn;
    }
    let is_last_of_file = |square: &Square| !(awaiting_pawn & Bitboard::file(square.file())).has_several();
    free ^ awaiting_pawn.into_iter().filter(is_last_of_file).collect()
}

/// The last placement must leave the mover's king unattacked, if any does.
fn shield_king_if_possible(position: &Position, list: &mut MoveList) {
    let mut shielding = MoveList::new();
    for &mv in list.iter().filter(|&&mv| position.after(mv).phase() != Phase::Exposed) {
        shielding.push(mv);
    }
    if !shielding.is_empty() {
        *list = shielding;
    }
}
