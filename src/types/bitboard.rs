use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

/// A set of squares: bit `n` is the square of index `n`. The upper 47 bits are always clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitboard(u128);

static SINGLES: [Bitboard; Square::COUNT] = {
    let mut singles = [Bitboard::EMPTY; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT {
        singles[index] = Bitboard(1 << index);
        index += 1;
    }
    singles
};

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard(0);
    pub const ALL: Bitboard = Bitboard((1 << Square::COUNT) - 1);
    const TOP_RANK: Bitboard = Bitboard::rectangle(9, 0, 1);
    const BOTTOM_RANK: Bitboard = Bitboard::rectangle(9, 8, 9);

    /// Keeps the bits that are squares.
    #[inline]
    pub const fn from_bits(bits: u128) -> Bitboard {
        Bitboard(bits & Bitboard::ALL.0)
    }

    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// One square. A load is cheaper than a 128-bit shift.
    #[inline]
    pub const fn of(square: Square) -> Bitboard {
        SINGLES[square.index()]
    }

    /// The first `files` files, from rank `top` down to just above rank `bottom`.
    pub const fn rectangle(files: u8, top: u8, bottom: u8) -> Bitboard {
        let column: u128 = (1 << bottom) - (1 << top);
        let mut bits = 0;
        let mut file = 0;
        while file < files {
            bits |= column << (9 * file);
            file += 1;
        }
        Bitboard::from_bits(bits)
    }

    pub const fn file(file: u8) -> Bitboard {
        Bitboard::from_bits(0x1ff << (9 * file))
    }

    /// `|` for constants.
    pub const fn union(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 | other.0)
    }

    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn has(self, square: Square) -> bool {
        self.0 & Bitboard::of(square).0 != 0
    }

    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The square of lowest index.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        // SAFETY: some bit is set, and only the lowest 81 can be.
        Some(unsafe { Square::from_index_unchecked(self.0.trailing_zeros()) })
    }

    /// These squares as one word, with `first` at bit 0. They must all lie within 64 of `first`.
    /// Laying the halves over each other and rotating is much cheaper than a 128-bit shift.
    #[inline(always)]
    pub const fn window(self, first: i32) -> u64 {
        (self.0 as u64 | (self.0 >> 64) as u64).rotate_right(first as u32)
    }

    /// The reverse of [`Bitboard::window`], for the squares of this set.
    #[inline(always)]
    pub const fn select_window(self, first: i32, window: u64) -> Bitboard {
        let word = window.rotate_left(first as u32) as u128;
        Bitboard(self.0 & (word << 64 | word))
    }

    /// Every square moved one rank towards `color`'s far side.
    #[inline]
    pub const fn forward(self, color: Color) -> Bitboard {
        match color {
            Color::Black => Bitboard((self.0 & !Bitboard::TOP_RANK.0) >> 1),
            Color::White => Bitboard((self.0 & !Bitboard::BOTTOM_RANK.0) << 1),
        }
    }

    /// The whole of each file that holds one of these squares.
    #[inline]
    pub const fn whole_files(self) -> Bitboard {
        // Adding 0xff to a file's first eight bits carries into the ninth if any is set.
        let upper = Bitboard::ALL.0 ^ Bitboard::BOTTOM_RANK.0;
        let marks = (((self.0 & upper) + upper) | self.0) & Bitboard::BOTTOM_RANK.0;
        Bitboard(marks | (marks - (marks >> 8)))
    }

    /// The number of files that hold one of these squares.
    pub const fn file_count(self) -> u32 {
        self.whole_files().len() / 9
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident $assign_trait:ident $assign_method:ident) => {
        impl $trait for Bitboard {
            type Output = Bitboard;

            #[inline]
            fn $method(self, other: Bitboard) -> Bitboard {
                Bitboard(self.0.$method(other.0))
            }
        }

        impl $assign_trait for Bitboard {
            #[inline]
            fn $assign_method(&mut self, other: Bitboard) {
                self.0.$assign_method(other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand BitAndAssign bitand_assign);
set_operator!(BitOr bitor BitOrAssign bitor_assign);
set_operator!(BitXor bitxor BitXorAssign bitxor_assign);

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline]
    fn not(self) -> Bitboard {
        self ^ Bitboard::ALL
    }
}

/// The squares of a [`Bitboard`], lowest index first.
pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    /// Word by word, which is quicker for the larger sets.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Square) -> B>(self, mut accumulator: B, mut step: F) -> B {
        for (mut word, first) in [(self.0.0 as u64, 0), ((self.0.0 >> 64) as u64, 64)] {
            while word != 0 {
                // SAFETY: this bit is set, and only the lowest 81 can be.
                accumulator =
                    step(accumulator, unsafe { Square::from_index_unchecked(first + word.trailing_zeros()) });
                word &= word - 1;
            }
        }
        accumulator
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | Bitboard::of(square))
    }
}
