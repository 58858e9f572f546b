//! The smallest parts of Japanese notation. Each may follow blanks, and come in either width.

use winnow::combinator::{alt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, take_while};

use super::japanese::{RANKS, piece_glyph, piece_name};
use crate::types::{Color, Kind, Square};

/// A parser only tells whether text fits. Its caller knows the line, and words the error.
pub(crate) type Parsed<T> = Result<T, EmptyError>;

/// ASCII for the wide digits, letters and signs.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    }
}

pub(crate) fn blanks(input: &mut &str) -> Parsed<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

/// One of the characters of `choices`, which are given narrow.
pub(crate) fn sign<'a>(choices: &'static str) -> impl Parser<&'a str, char, EmptyError> {
    preceded(blanks, any.map(narrow).verify(|&c| choices.contains(c)))
}

/// The first of `choices` that fits.
pub(crate) fn word<'a>(choices: &'static [&'static str]) -> impl Parser<&'a str, &'static str, EmptyError> {
    preceded(blanks, move |input: &mut &'a str| {
        let &found = choices.iter().find(|&choice| input.starts_with(choice)).ok_or(EmptyError)?;
        *input = &input[found.len()..];
        Ok(found)
    })
}

fn digit(input: &mut &str) -> Parsed<u8> {
    any.verify_map(|c| narrow(c).to_digit(10).map(|digit| digit as u8)).parse_next(input)
}

/// A number below a billion.
pub(crate) fn number(input: &mut &str) -> Parsed<u32> {
    let digits = repeat(1..=9, digit).fold(|| 0, |total, digit| total * 10 + u32::from(digit));
    preceded(blanks, digits).parse_next(input)
}

/// From 一 to 九.
pub(crate) fn numeral(input: &mut &str) -> Parsed<u8> {
    let value = |c| RANKS.iter().position(|&numeral| numeral == c).map(|index| index as u8 + 1);
    preceded(blanks, any.verify_map(value)).parse_next(input)
}

/// Such as ７六 or 76.
pub(crate) fn square(input: &mut &str) -> Parsed<Square> {
    let coordinate = || alt((preceded(blanks, digit), numeral));
    let numbered = |(file, rank): (u8, u8)| numbered_square(file.into(), rank.into());
    (coordinate(), coordinate()).verify_map(numbered).parse_next(input)
}

/// A square from its file and rank, each counted from 1.
pub(crate) fn numbered_square(file: u64, rank: u64) -> Option<Square> {
    let on_board = |number| (1..=9).contains(&number);
    (on_board(file) && on_board(rank)).then(|| Square::new(file as u8 - 1, rank as u8 - 1))
}

/// A kind by its name in a move, or by its character on a board.
pub(crate) fn piece(input: &mut &str) -> Parsed<Kind> {
    let text = input.trim_start();
    let named = |kind| Some((kind, text.strip_prefix(piece_name(kind))?));
    let drawn = |(kind, glyph): (Kind, char)| Some((kind, text.strip_prefix(glyph)?));
    let glyphs = Kind::ALL.into_iter().map(|kind| (kind, piece_glyph(kind)));
    let mut glyphs = glyphs.chain([(Kind::King, '王'), (Kind::ProRook, '竜')]);
    let (kind, rest) =
        Kind::ALL.into_iter().find_map(named).or_else(|| glyphs.find_map(drawn)).ok_or(EmptyError)?;
    *input = rest;
    Ok(kind)
}

pub(crate) fn side_mark(input: &mut &str) -> Parsed<Color> {
    alt((sign("▲☗▼").value(Color::Black), sign("△☖▽").value(Color::White))).parse_next(input)
}

/// What `parser` makes of the whole of `text`.
pub(crate) fn whole<'a, T>(mut parser: impl Parser<&'a str, T, EmptyError>, text: &'a str) -> Option<T> {
    parser.parse(text.trim_end()).ok()
}

/// What `parser` makes of the start of `text`, and the rest.
pub(crate) fn leading<'a, T>(
    mut parser: impl Parser<&'a str, T, EmptyError>,
    mut text: &'a str,
) -> Option<(T, &'a str)> {
    parser.parse_next(&mut text).ok().map(|value| (value, text))
}
