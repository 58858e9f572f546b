use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

use super::{Kind, Square, excerpt};

/// A move, a drop or a set-up choice. It prints and parses as USI: `7g7f`, `8h2b+`, `K*5i`.
// Bits 0-6 hold the target, bits 7-13 the source (81 plus the kind for a drop), bit 14 promotion.
// No move is zero, which would lead from 1a to 1a. Training data stores these bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Move(NonZeroU16);

/// Where a move's piece comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The square that it leaves.
    Board(Square),
    /// The kind that is dropped, placed, or named as royal.
    Hand(Kind),
}

impl Origin {
    /// The bits that this origin contributes to a move.
    #[inline]
    pub(crate) const fn bits(self) -> u16 {
        let source = match self {
            Origin::Board(square) => square.index(),
            Origin::Hand(kind) => Square::COUNT + kind.index(),
        };
        (source as u16) << Move::SOURCE_SHIFT
    }
}

impl Move {
    pub(crate) const SOURCE_SHIFT: u32 = 7;
    pub(crate) const PROMOTION_BIT: u16 = 1 << 14;
    /// The number of values of [`Move::source_index`].
    pub(crate) const SOURCE_COUNT: usize = Square::COUNT + Kind::HELD_COUNT;
    const FIELD: u16 = 0x7f;

    /// A move between two different squares.
    #[inline]
    pub(crate) fn board(from: Square, to: Square, promotes: bool) -> Move {
        let promotion = if promotes { Move::PROMOTION_BIT } else { 0 };
        let bits = Origin::Board(from).bits() | to.index() as u16 | promotion;
        Move(NonZeroU16::new(bits).expect("a move changes squares"))
    }

    #[inline]
    pub(crate) fn drop(kind: Kind, to: Square) -> Move {
        let bits = Origin::Hand(kind).bits() | to.index() as u16;
        Move(NonZeroU16::new(bits).expect("a drop's source is not zero"))
    }

    #[inline]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The move with these [`bits`](Move::bits), if they are well formed.
    #[inline]
    pub(crate) fn from_bits(bits: u16) -> Option<Move> {
        let mv = Move(NonZeroU16::new(bits)?);
        let sources = if mv.promotes() { Square::COUNT } else { Move::SOURCE_COUNT };
        let fits = bits < 2 * Move::PROMOTION_BIT && usize::from(bits & Move::FIELD) < Square::COUNT;
        (fits && mv.source_index() < sources).then_some(mv)
    }

    /// The source square's index, or 81 plus the index of the kind dropped.
    #[inline]
    pub(crate) const fn source_index(self) -> usize {
        (self.bits() >> Move::SOURCE_SHIFT & Move::FIELD) as usize
    }

    /// Where the piece comes from.
    #[inline]
    pub const fn origin(self) -> Origin {
        if self.is_drop() {
            Origin::Hand(Kind::ALL[self.source_index() - Square::COUNT])
        } else {
            Origin::Board(Square::from_index(self.source_index()))
        }
    }

    /// The square on which the piece lands.
    #[inline]
    pub const fn to(self) -> Square {
        Square::from_index((self.bits() & Move::FIELD) as usize)
    }

    #[inline]
    pub(crate) const fn is_drop(self) -> bool {
        self.source_index() >= Square::COUNT
    }

    /// Whether the piece promotes.
    #[inline]
    pub const fn promotes(self) -> bool {
        self.bits() & Move::PROMOTION_BIT != 0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin() {
            Origin::Hand(kind) => write!(f, "{}*{}", kind.letter(), self.to()),
            Origin::Board(from) => write!(f, "{from}{}{}", self.to(), if self.promotes() { "+" } else { "" }),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a move in USI notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a USI move such as 7g7f, 8h2b+ or P*5e")]
pub struct ParseMoveError(String);

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        parse(text.as_bytes()).ok_or_else(|| ParseMoveError(excerpt(text)))
    }
}

fn parse(text: &[u8]) -> Option<Move> {
    match *text {
        [letter, b'*', file, rank] => {
            Some(Move::drop(Kind::from_letter(letter.into())?, Square::from_usi(file, rank)?))
        }
        [from_file, from_rank, file, rank] | [from_file, from_rank, file, rank, b'+'] => {
            let (from, to) = (Square::from_usi(from_file, from_rank)?, Square::from_usi(file, rank)?);
            (from != to).then(|| Move::board(from, to, text.len() == 5))
        }
        _ => None,
    }
}
