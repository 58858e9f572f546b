//! The forms that a definition's values take.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fault::Fault;
use crate::rules::DeclarationRule;
use crate::types::{Bitboard, BoardField, Color, Hand, HandsField, Kinds, Piece, Square, excerpt};

const BOARD_SIZES: RangeInclusive<usize> = 5..=9;

/// Stores a type as the text that it prints.
macro_rules! stored_as_text {
    ($type:ty, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(String::deserialize(deserializer)?.trim()).map_err(serde::de::Error::custom)
            }
        }
    };
}

/// The position before the set-up, as an SFEN with Black to move. All but the board may be left out.
#[derive(Clone)]
pub(super) struct Start {
    pub field: BoardField,
    pub hands: [Hand; 2],
}

impl Start {
    fn read(text: &str) -> Result<Start, Fault> {
        let mut fields = text.split_whitespace();
        let board = fields.next().unwrap_or_default();
        if !BOARD_SIZES.contains(&BoardField::rank_count(board)) {
            return Err(Fault::BoardSize(BoardField::rank_count(board)));
        }
        let field = BoardField::read(board)?;
        if field.marks.any() {
            return Err(Fault::MarkedStart);
        } else if fields.next().is_some_and(|side| side != "b") {
            return Err(Fault::StartSide);
        }
        let HandsField(hands) = HandsField::read(fields.next().unwrap_or("-"))?;
        match fields.find(|field| !matches!(*field, "1" | "setup")) {
            Some(extra) => Err(Fault::Trailing(excerpt(extra))),
            None => Ok(Start { field, hands }),
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Bitboard::ALL.into_iter().filter_map(|square| Some((square, self.field.board[square]?)))
    }

    /// The squares of the pieces that are `wanted`.
    pub fn squares(&self, wanted: impl Fn(Piece) -> bool) -> Bitboard {
        self.pieces().filter(|&(_, piece)| wanted(piece)).map(|(square, _)| square).collect()
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} b {}", self.field, HandsField(self.hands))
    }
}

stored_as_text!(Start, Start::read);

/// One side's pieces, written as Black's hand in an SFEN.
#[derive(Clone, Copy, Default)]
pub(super) struct Kit(pub Hand);

impl Kit {
    fn read(text: &str) -> Result<Kit, Fault> {
        let HandsField(hands) = HandsField::read(&text.replace([' ', ','], ""))?;
        if hands[Color::White].is_empty() { Ok(Kit(hands[Color::Black])) } else { Err(Fault::LowerCase) }
    }
}

impl fmt::Display for Kit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        HandsField([self.0, Hand::EMPTY]).fmt(f)
    }
}

stored_as_text!(Kit, Kit::read);

fn read_kinds(text: &str) -> Result<Kinds, Fault> {
    if text.contains(|c: char| c.is_ascii_digit()) {
        return Err(Fault::CountedKinds);
    }
    Ok(Kit::read(text)?.0.kinds().collect())
}

stored_as_text!(Kinds, read_kinds);

/// Black's set-up squares. White's are the same, turned round.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number of ranks, or a list of squares such as [\"8i\", \"2i\"]")]
pub(super) enum Zone {
    Ranks(u8),
    Squares(Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Order {
    Alternate,
    Consecutive,
}

/// `None` leaves the rule to the players.
#[derive(Clone, Copy)]
pub(super) struct Declaration(pub Option<DeclarationRule>);

impl Declaration {
    const AGREED: &str = "agreed";

    fn read(text: &str) -> Result<Declaration, Fault> {
        match DeclarationRule::from_name(text) {
            None if !text.eq_ignore_ascii_case(Declaration::AGREED) => Err(Fault::UnknownDeclaration),
            rule => Ok(Declaration(rule)),
        }
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.map_or(Declaration::AGREED, DeclarationRule::name))
    }
}

stored_as_text!(Declaration, Declaration::read);
