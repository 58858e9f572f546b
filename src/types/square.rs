use std::fmt;
use std::ops::{Index, IndexMut};

/// A square of the 9x9 board, or of a smaller one, which is its corner at 1a. It prints as in USI.
// Numbered file by file: 1a is 0, 1i is 8, 9i is 80.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    pub(crate) const COUNT: usize = 81;

    /// The square on a file and rank counted from zero: `Square::new(6, 0)` is 7a.
    ///
    /// # Panics
    /// If either is above 8.
    pub const fn new(file: u8, rank: u8) -> Square {
        assert!(file < 9 && rank < 9);
        Square(file * 9 + rank)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Square {
        assert!(index < Square::COUNT);
        Square(index as u8)
    }

    /// # Safety
    /// `index` must be below [`Square::COUNT`].
    #[inline]
    pub(super) const unsafe fn from_index_unchecked(index: u32) -> Square {
        debug_assert!((index as usize) < Square::COUNT);
        Square(index as u8)
    }

    /// Reads USI coordinates such as `7g`.
    pub(crate) fn from_usi(file: u8, rank: u8) -> Option<Square> {
        let (file, rank) = (file.wrapping_sub(b'1'), rank.wrapping_sub(b'a'));
        (file < 9 && rank < 9).then(|| Square::new(file, rank))
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        // SAFETY: the field is private, and every constructor checks or requires this bound.
        // Stating it removes the bounds check from each table look-up.
        unsafe { std::hint::assert_unchecked((self.0 as usize) < Square::COUNT) };
        self.0 as usize
    }

    /// Zero for file 1.
    #[inline]
    pub const fn file(self) -> u8 {
        (self.index() / 9) as u8
    }

    /// Zero for rank `a`.
    #[inline]
    pub const fn rank(self) -> u8 {
        (self.index() % 9) as u8
    }

    /// The square that lies `files` and `ranks` away, if the 9x9 board has it.
    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        let (file, rank) = (self.file() as i8 + files, self.rank() as i8 + ranks);
        if file >= 0 && file < 9 && rank >= 0 && rank < 9 {
            Some(Square::new(file as u8, rank as u8))
        } else {
            None
        }
    }

    /// One rank of a board of `size` files, from left to right as diagrams and SFEN show it.
    pub(crate) fn row(size: u8, rank: u8) -> impl Iterator<Item = Square> {
        (0..size).rev().map(move |file| Square::new(file, rank))
    }

    /// The number of king steps to `other`.
    pub(crate) fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file() + 1, char::from(b'a' + self.rank()))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> Index<Square> for [T; Square::COUNT] {
    type Output = T;

    #[inline]
    fn index(&self, square: Square) -> &T {
        &self[square.index()]
    }
}

impl<T> IndexMut<Square> for [T; Square::COUNT] {
    #[inline]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self[square.index()]
    }
}
