//! The moves of the set-up phase.

use super::MoveList;
use crate::position::{Phase, Position, SetupStep};
use crate::rules::Placement;
use crate::types::{Bitboard, Gait, Kind, Kinds, Move, Square};

pub(super) fn setup_moves(position: &Position, list: &mut MoveList) {
    let (us, rules) = (position.side_to_move(), position.rules());
    let heirs = || {
        let ours = position.by_color(us).into_iter();
        ours.filter(|&square| rules.royal_kinds.has(position.kind_at(square).unpromoted()))
    };
    match (position.setup_step(), rules.placement()) {
        (Some(SetupStep::Place), Some(placement)) => {
            let due = kinds_due(position, placement);
            for kind in position.hand(us).kinds().filter(|&kind| due.has(kind)) {
                let closed =
                    shared_files(position, placement, kind) | kept_for_pawns(position, placement, kind);
                list.push_drops(kind, placement.squares[us] & position.vacant() & !closed);
            }
        }
        (Some(SetupStep::Swap), _) => {
            for king in position.by_color(us) & position.by_gait(Gait::King) {
                list.push_each(king, heirs().collect(), false);
            }
        }
        _ => heirs().for_each(|square| list.push(Move::drop(position.kind_at(square).unpromoted(), square))),
    }
    if rules.shields_royal && position.setup_moves_left(us) + position.setup_moves_left(!us) == 1 {
        shield_royal_if_possible(position, list);
    }
}

/// The kinds that the order of placing lets the side to move place now.
pub(super) fn kinds_due(position: &Position, placement: &Placement) -> Kinds {
    let left = position.kinds_to_place(position.side_to_move());
    let tier = left.iter().map(|kind| placement.tier(kind)).min();
    left.iter().filter(|&kind| Some(placement.tier(kind)) == tier).collect()
}

/// The files that already have a piece of the mover with which `kind` may not share one.
pub(super) fn shared_files(position: &Position, placement: &Placement, kind: Kind) -> Bitboard {
    match kind {
        Kind::Pawn => position.pawn_files(position.side_to_move()),
        _ if placement.one_per_file.has(kind) => {
            position.of_kinds(position.side_to_move(), placement.one_per_file).whole_files()
        }
        _ => Bitboard::EMPTY,
    }
}

/// The squares on which `kind` would leave one of the mover's pawns without a file.
pub(super) fn kept_for_pawns(position: &Position, placement: &Placement, kind: Kind) -> Bitboard {
    let us = position.side_to_move();
    let open = placement.squares[us] & position.vacant() & !position.pawn_files(us);
    if kind == Kind::Pawn || open.file_count() > position.hand(us).count(Kind::Pawn).into() {
        return Bitboard::EMPTY;
    }
    let is_last_of_file = |square: &Square| !(open & Bitboard::file(square.file())).has_several();
    open.into_iter().filter(is_last_of_file).collect()
}

/// The last set-up move must leave the mover's royal piece unattacked, if any does.
fn shield_royal_if_possible(position: &Position, list: &mut MoveList) {
    let mut shielding = MoveList::new();
    for &mv in list.iter().filter(|&&mv| position.after(mv).phase() != Phase::Exposed) {
        shielding.push(mv);
    }
    if !shielding.is_empty() {
        *list = shielding;
    }
}
