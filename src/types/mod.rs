//! The small values that everything else is made of.

mod bitboard;
mod color;
mod hand;
mod moves;
mod piece;
mod square;

pub(crate) use bitboard::Bitboard;
pub use color::Color;
pub(crate) use hand::Hand;
pub(crate) use moves::Origin;
pub use moves::{Move, ParseMoveError};
pub(crate) use piece::{Gait, Kind, Piece};
pub(crate) use square::Square;

/// The start of a user's text, short enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
