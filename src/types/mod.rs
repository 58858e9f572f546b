//! The small values that everything else is made of.

mod bitboard;
mod color;
mod hand;
mod kinds;
mod moves;
mod piece;
mod sfen;
mod square;

pub(crate) use bitboard::Bitboard;
pub use color::Color;
pub(crate) use hand::Hand;
pub(crate) use kinds::Kinds;
pub use moves::{Move, Origin, ParseMoveError};
pub(crate) use piece::Gait;
pub use piece::{Kind, Piece};
pub(crate) use sfen::{BoardField, FieldFault, HandsField};
pub use square::Square;

/// The start of a user's text, short enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
