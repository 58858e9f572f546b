use std::fmt;
use std::str::FromStr;

use super::words::folded;
use crate::types::{Kind, Square, excerpt};

/// One of the usual handicaps, which White gives. It prints as its English name, such as
/// `two-piece`, and parses from that or the Japanese one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handicap(usize);

/// The names, and what is taken away: each piece's letter and its square in the standard array.
const HANDICAPS: [(&str, &str, &str); 15] = [
    ("lance", "香落ち", "L1a"),
    ("right-lance", "右香落ち", "L9a"),
    ("bishop", "角落ち", "B2b"),
    ("rook", "飛車落ち", "R8b"),
    ("rook-lance", "飛香落ち", "R8b L1a"),
    ("two-piece", "二枚落ち", "R8b B2b"),
    ("three-piece", "三枚落ち", "R8b B2b L1a"),
    ("four-piece", "四枚落ち", "R8b B2b L1a L9a"),
    ("five-piece", "五枚落ち", "R8b B2b L1a L9a N8a"),
    ("left-five-piece", "左五枚落ち", "R8b B2b L1a L9a N2a"),
    ("six-piece", "六枚落ち", "R8b B2b L1a L9a N2a N8a"),
    ("left-seven-piece", "左七枚落ち", "R8b B2b L1a L9a N2a N8a S3a"),
    ("right-seven-piece", "右七枚落ち", "R8b B2b L1a L9a N2a N8a S7a"),
    ("eight-piece", "八枚落ち", "R8b B2b L1a L9a N2a N8a S3a S7a"),
    ("ten-piece", "十枚落ち", "R8b B2b L1a L9a N2a N8a S3a S7a G4a G6a"),
];

impl Handicap {
    /// Every handicap, the smallest first.
    pub fn all() -> impl Iterator<Item = Handicap> + Clone {
        (0..HANDICAPS.len()).map(Handicap)
    }

    /// The name in flags.
    pub fn name(self) -> &'static str {
        HANDICAPS[self.0].0
    }

    /// The name in Japanese records, such as `二枚落ち`.
    pub fn japanese_name(self) -> &'static str {
        HANDICAPS[self.0].1
    }

    /// The pieces taken away, each with its square in the standard array.
    pub(crate) fn pieces(self) -> impl Iterator<Item = (Kind, Square)> {
        let read = |word: &str| match *word.as_bytes() {
            [letter, file, rank] => Kind::from_letter(letter.into()).zip(Square::from_usi(file, rank)),
            _ => None,
        };
        HANDICAPS[self.0].2.split(' ').map(move |word| read(word).expect("the table is well formed"))
    }
}

impl fmt::Display for Handicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Handicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no handicap.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{}' is not a handicap; choose from {}", .0, Handicap::all().map(Handicap::name).collect::<Vec<_>>().join(", "))]
pub struct ParseHandicapError(String);

/// Accepts any letter case, figures for numbers (`2-piece`, `2枚落ち`), and `落` for `落ち`.
impl FromStr for Handicap {
    type Err = ParseHandicapError;

    fn from_str(text: &str) -> Result<Handicap, ParseHandicapError> {
        let wanted = plain(text);
        Handicap::all()
            .find(|handicap| [handicap.name(), handicap.japanese_name()].map(plain).contains(&wanted))
            .ok_or_else(|| ParseHandicapError(excerpt(text)))
    }
}

/// One spelling for all those in use.
fn plain(name: &str) -> String {
    #[rustfmt::skip]
    const NUMBERS: [(&str, &str, &str); 8] = [
        ("2", "two", "二"), ("3", "three", "三"), ("4", "four", "四"), ("5", "five", "五"),
        ("6", "six", "六"), ("7", "seven", "七"), ("8", "eight", "八"), ("10", "ten", "十"),
    ];
    let name = folded(name).replace(['-', '_', ' ', 'ち', '車'], "");
    NUMBERS.iter().fold(name, |name, (figure, word, kanji)| name.replace(word, figure).replace(kanji, figure))
}
