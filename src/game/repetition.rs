//! Repetition and perpetual check.

use crate::position::Position;
use crate::types::{Color, Hand};

/// What repetition needs to remember of a position of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Footprint {
    pub board_key: u64,
    /// The hand of the side to move. Within one game, it and the board fix the other hand.
    pub hand: Hand,
    pub in_check: bool,
}

impl Footprint {
    #[inline]
    pub fn of(position: &Position) -> Footprint {
        Footprint {
            board_key: position.board_key(),
            hand: position.hand(position.side_to_move()),
            in_check: position.in_check(),
        }
    }
}

/// If the last position has now occurred four times: the positions after its first occurrence.
pub(crate) fn since_first_of_four(footprints: &[Footprint]) -> Option<&[Footprint]> {
    let current = footprints.last()?;
    let mut occurrences = (0..footprints.len()).filter(|&index| footprints[index] == *current);
    let first = occurrences.next()?;
    occurrences.nth(2).map(|_| &footprints[first + 1..])
}

/// The side that gave check with all its moves in `cycle`, if exactly one did. `side_to_move` is
/// that of the cycle's last position.
pub(crate) fn perpetual_checker(cycle: &[Footprint], side_to_move: Color) -> Option<Color> {
    let always_checked = |skip| cycle.iter().rev().skip(skip).step_by(2).all(|footprint| footprint.in_check);
    match (always_checked(0), always_checked(1)) {
        (true, false) => Some(!side_to_move),
        (false, true) => Some(side_to_move),
        _ => None,
    }
}
