//! Keeping the second mover's king from being exposed when the set-up ends. The search sees such an
//! attack only if one of its plans happens on it.

use crate::attacks;
use crate::position::Position;
use crate::rules::Placement;
use crate::types::{Bitboard, Color, Gait, Kind, Move, Origin, Square};

/// Removes the placements of the second mover's king that the opponent could still attack, unless
/// nothing else is left. A king that must come first is granted that its own pieces will follow.
pub(super) fn keep_king_sheltered(position: &Position, first_mover: Color, moves: &mut Vec<Move>) {
    let (us, rules) = (position.side_to_move(), position.rules());
    let Some(placement) = rules.placement().filter(|_| !rules.chooses_royal()) else { return };
    if first_mover == us || position.placements_left(!us) == 0 {
        return;
    }
    let to_come = if placement.first.has(Kind::King) { placement.squares[us] } else { Bitboard::EMPTY };
    let is_safe = |mv: &Move| {
        mv.origin() != Origin::Hand(Kind::King) || is_sheltered(position, placement, us, mv.to(), to_come)
    };
    if moves.iter().any(is_safe) {
        moves.retain(is_safe);
    }
}

/// Whether the second mover's king stands where an attack could not be blocked, whatever it places.
pub(crate) fn king_is_lost(position: &Position) -> bool {
    let second = !position.first_mover();
    position.rules().placement().zip(position.royal(second)).is_some_and(|(placement, king)| {
        !is_sheltered(position, placement, second, king, placement.squares[second])
    })
}

/// Whether no placement could attack `color`'s king on `square`, once own pieces stand on `to_come`.
fn is_sheltered(
    position: &Position,
    placement: &Placement,
    color: Color,
    square: Square,
    to_come: Bitboard,
) -> bool {
    let open_to = |gait| attacks::towards(gait, !color, square, position.occupied() | to_come);
    let gaits = [Gait::Rook, Gait::Bishop, Gait::Knight].into_iter();
    let mut gaits = gaits.chain(placement.kit.kinds().map(Kind::gait));
    gaits.all(|gait| (open_to(gait) & placement.squares[!color]).is_empty())
}

/// The second mover's king, where it already stands, and what the first mover could still do to it.
pub(super) struct Danger {
    king: Square,
    attacker: Color,
    gaits: Vec<Gait>,
    /// The squares from which an attack could still come.
    posts: Bitboard,
    occupied: Bitboard,
}

impl Danger {
    /// `None` if no placement could attack that king.
    pub fn of(position: &Position, first_mover: Color) -> Option<Danger> {
        let danger = Danger {
            king: position.royal(!first_mover)?,
            attacker: first_mover,
            gaits: position.kinds_to_place(first_mover).iter().map(Kind::gait).collect(),
            posts: position.rules().placement()?.squares[first_mover] & position.vacant(),
            occupied: position.occupied(),
        };
        danger.remains_in(position).then_some(danger)
    }

    /// Whether the defender's pieces in `finished` leave a line to its king open.
    pub fn remains_in(&self, finished: &Position) -> bool {
        let blockers = self.occupied | finished.by_color(!self.attacker);
        self.gaits
            .iter()
            .any(|&gait| (attacks::towards(gait, self.attacker, self.king, blockers) & self.posts).any())
    }
}
