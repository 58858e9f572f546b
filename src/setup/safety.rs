//! Keeping the second mover's king from being exposed when the set-up ends.

use crate::attacks;
use crate::position::Position;
use crate::types::{Gait, Kind, Move, Origin, Square};

/// Removes the placements of the second mover's king that the opponent could still attack, unless
/// nothing else is left. The search sees such an attack only if one of its plans happens on it.
pub(super) fn keep_king_sheltered(position: &Position, moves: &mut Vec<Move>) {
    let us = position.side_to_move();
    if position.first_mover() == us || position.setup_moves_left(!us) == 0 {
        return;
    }
    let is_safe = |mv: &Move| mv.origin() != Origin::Hand(Kind::King) || is_sheltered(position, mv.to());
    if moves.iter().any(is_safe) {
        moves.retain(is_safe);
    }
}

/// Whether no piece on any of the opponent's set-up squares could attack `square`.
fn is_sheltered(position: &Position, square: Square) -> bool {
    let them = !position.side_to_move();
    position.rules().placement().is_none_or(|placement| {
        let open_to =
            |gait| attacks::towards(gait, them, square, position.occupied()) & placement.squares[them];
        (open_to(Gait::Rook) | open_to(Gait::Bishop) | open_to(Gait::Knight)).is_empty()
    })
}
