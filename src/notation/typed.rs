//! Squares and moves by their coordinates, as people type them. Letter case, character width, blanks
//! and hyphens do not matter, and a rank may be a letter, a digit or a numeral.

use unicode_normalization::UnicodeNormalization;

use super::japanese::RANKS;
use super::tokens::{piece, whole};
use crate::types::{Kind, Move, Origin, Square};

/// With ASCII for the full-width forms that a Japanese keyboard types.
pub(crate) fn narrow(text: &str) -> String {
    text.nfkc().collect()
}

/// The items of a list, between blanks or commas of either width.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",，、;".contains(c)).filter(|word| !word.is_empty())
}

/// One spelling for all that mean the same.
pub(crate) fn plain(text: &str) -> String {
    let respell = |c: char| match (c, RANKS.iter().position(|&numeral| numeral == c)) {
        (_, Some(index)) => char::from(b'1' + index as u8),
        ('@', _) => '*',
        _ => c.to_ascii_lowercase(),
    };
    narrow(text).chars().filter(|&c| !c.is_whitespace() && !"-▲△☗☖".contains(c)).map(respell).collect()
}

pub(crate) fn square(text: &str) -> Option<Square> {
    square_of(plain(text).as_bytes())
}

/// A square, or the letter or Japanese name of a piece in hand.
pub(crate) fn origin(text: &str) -> Option<Origin> {
    if let Some(kind) = whole(piece, text) {
        return Some(Origin::Hand(kind));
    }
    match plain(text).trim_end_matches('*').as_bytes() {
        &[letter] => kind(letter).map(Origin::Hand),
        other => square_of(other).map(Origin::Board),
    }
}

/// A move in USI notation, legal or not. A drop needs no star.
pub(crate) fn coordinates(text: &str) -> Option<Move> {
    let text = plain(text).into_bytes();
    match text[..] {
        [letter, b'*', file, rank] | [letter, file, rank] => {
            Some(Move::drop(kind(letter)?, square_of(&[file, rank])?))
        }
        [_, _, _, _] | [_, _, _, _, b'+'] => {
            let (from, to) = (square_of(&text[..2])?, square_of(&text[2..4])?);
            (from != to).then(|| Move::board(from, to, text.len() == 5))
        }
        _ => None,
    }
}

fn kind(letter: u8) -> Option<Kind> {
    Kind::from_letter(letter.to_ascii_uppercase().into())
}

fn square_of(text: &[u8]) -> Option<Square> {
    match *text {
        [file, digit @ b'1'..=b'9'] => Square::from_usi(file, digit - b'1' + b'a'),
        [file, letter] => Square::from_usi(file, letter),
        _ => None,
    }
}
