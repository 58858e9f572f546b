//! How a weaker player misjudges a position: it can count the pieces, but sees little else.

use super::piece_value;
use crate::position::Position;
use crate::types::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blur {
    /// The percentage that it sees of what a position is worth beyond its material.
    pub insight: i32,
    /// The most centipawns by which it errs at random.
    pub whim: i32,
    /// Decides those errors.
    pub seed: u64,
}

impl Blur {
    /// What it makes of a position that is worth `value`.
    #[cold]
    pub(super) fn apply(&self, position: &Position, value: i32) -> i32 {
        let us = position.side_to_move();
        let balance = material(position, us) - material(position, !us);
        let hash = (position.key() ^ self.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let error = (hash >> 33) as i32 % (2 * self.whim + 1) - self.whim;
        balance + (value - balance) * self.insight / 100 + error
    }
}

fn material(position: &Position, color: Color) -> i32 {
    let (hand, royal) = (position.hand(color), position.royal(color));
    let on_board = position.by_color(color).into_iter().filter(|&square| Some(square) != royal);
    on_board.map(|square| piece_value(position.kind_at(square))).sum::<i32>()
        + hand.kinds().map(|kind| i32::from(hand.count(kind)) * piece_value(kind)).sum::<i32>()
}
