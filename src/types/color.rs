use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// One of the two sides. Either may move first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Sits at the bottom; upper case in SFEN.
    Black,
    /// Sits at the top; lower case in SFEN.
    White,
}

impl Color {
    pub(crate) const ALL: [Color; 2] = [Color::Black, Color::White];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The name in options, flags and JSON.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Color::Black => "black",
            Color::White => "white",
        }
    }

    /// Reads [`Color::name`] in any letter case.
    pub(crate) fn from_name(name: &str) -> Option<Color> {
        Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(name))
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Color::Black => "Black",
            Color::White => "White",
        })
    }
}

impl<T> Index<Color> for [T; 2] {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        &self[color.index()]
    }
}

impl<T> IndexMut<Color> for [T; 2] {
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self[color.index()]
    }
}
