//! The grammar of CSA: what one line says.

use winnow::combinator::{alt, eof, not, opt, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::{one_of, rest, take, take_till, take_while};

use crate::notation::tokens::{Parsed, blanks, leading, number, numbered_square, sign, whole};
use crate::notation::written::{Promotion, Source, WrittenMove};
use crate::record::words::kind_of_csa_code;
use crate::types::{Color, Kind, Piece, Square};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Statement<'a> {
    /// The line between two games.
    Separator,
    Encoding,
    Version,
    Name(Color, &'a str),
    Tag(&'a str, &'a str),
    Comment(&'a str),
    /// A server's own verdict, such as `toryo:A win:B lose`.
    Summary(&'a str),
    Aside(&'a str),
    /// The even start, without these pieces.
    Even(Vec<(Square, Kind)>),
    /// Its number from 1, and its squares from file 9.
    Rank(u32, Vec<Option<Piece>>),
    Pieces(Color, Vec<Placing>),
    Turn(Color),
    Move(WrittenMove),
    TimeMs(u64),
    Closing(&'a str),
    /// It begins as a statement does, and should have been this.
    Damaged(&'static str),
    /// No part of CSA.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Placing {
    Board(Square, Kind),
    Hand(Kind),
    /// Every piece not shown, in hand.
    Rest,
}

/// The statements of a line, each with its text. Commas part them, except in names, tags and comments.
pub(super) fn statements(line: &str) -> impl Iterator<Item = (Statement<'_>, &str)> {
    let mut unread = Some(line);
    std::iter::from_fn(move || {
        let text = unread.take()?.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if let Some(statement) = whole(to_line_end, text) {
            return Some((statement, text));
        }
        let (first, others) = text.split_at(text.find([',', '\'']).unwrap_or(text.len()));
        let statement =
            whole(statement, first).or_else(|| Some(Statement::Damaged(leading(damaged, first)?.0)));
        unread = statement.is_some().then_some(others);
        statement
            .map(|statement| (statement, first.trim_end()))
            .or((!text.is_empty()).then_some((Statement::Text, text)))
    })
}

fn first_statement(line: &str) -> Option<Statement<'_>> {
    statements(line).next().map(|(statement, _)| statement)
}

/// Whether only CSA has such a line.
pub(super) fn is_typical(line: &str) -> bool {
    matches!(first_statement(line), Some(Statement::Even(_) | Statement::Rank(..) | Statement::Move(_)))
        || matches!(first_statement(line), Some(Statement::Pieces(_, placings)) if !placings.is_empty())
}

pub(super) fn is_header(line: &str) -> bool {
    matches!(first_statement(line), Some(Statement::Version | Statement::Name(..)))
}

fn to_line_end<'a>(input: &mut &'a str) -> Parsed<Statement<'a>> {
    let tag = |input: &mut &'a str| {
        ('$', take_till(1.., ':'), ':', rest)
            .map(|(_, key, _, value)| Statement::Tag(key, value))
            .parse_next(input)
    };
    let comment = alt((
        preceded('*', rest).map(Statement::Comment),
        preceded("summary:", rest).map(Statement::Summary),
        (opt("CSA "), "encoding=", rest).value(Statement::Encoding),
        // Servers write the time of the end so.
        tag,
        rest.map(Statement::Aside),
    ));
    alt((
        preceded('\'', comment),
        preceded('#', rest).map(Statement::Aside),
        ('N', side, rest).map(|(_, color, name)| Statement::Name(color, name)),
        tag,
    ))
    .parse_next(input)
}

fn statement<'a>(input: &mut &'a str) -> Parsed<Statement<'a>> {
    let cell = alt((sign("*").value(None), (side, kind).map(|(color, kind)| Some(Piece::new(color, kind)))));
    let placing = alt((
        (blanks, "00AL").value(Placing::Rest),
        preceded((blanks, "00"), kind).map(Placing::Hand),
        (square, kind).map(|(square, kind)| Placing::Board(square, kind)),
    ));
    let is_word = |c: char| c.is_ascii_alphanumeric() || "_+-".contains(c);
    alt((
        '/'.value(Statement::Separator),
        ('V', number, opt(('.', number))).value(Statement::Version),
        preceded("PI", repeat(0.., (square, kind))).map(Statement::Even),
        ('P', number, repeat(9, cell)).map(|(_, rank, cells)| Statement::Rank(rank, cells)),
        ('P', side, repeat(0.., placing)).map(|(_, color, placings)| Statement::Pieces(color, placings)),
        written_move.map(Statement::Move),
        side.map(Statement::Turn),
        preceded('T', milliseconds).map(Statement::TimeMs),
        preceded('%', take_while(1.., is_word)).map(Statement::Closing),
    ))
    .parse_next(input)
}

fn damaged(input: &mut &str) -> Parsed<&'static str> {
    alt((
        (side, one_of('0'..='9')).value("a whole move"),
        (sign("Pp"), sign("Ii0123456789+-"), not(one_of('a'..='z'))).value("a part of a position"),
        terminated('T', alt((one_of('0'..='9').void(), eof.void()))).value("a time"),
        '%'.value("a result"),
    ))
    .parse_next(input)
}

fn side(input: &mut &str) -> Parsed<Color> {
    alt((sign("+").value(Color::Black), sign("-").value(Color::White))).parse_next(input)
}

fn kind(input: &mut &str) -> Parsed<Kind> {
    take(2usize).verify_map(kind_of_csa_code).parse_next(input)
}

fn square(input: &mut &str) -> Parsed<Square> {
    let digit = || one_of('1'..='9').map(|digit: char| u64::from(digit) - u64::from('0'));
    preceded(blanks, (digit(), digit()))
        .verify_map(|(file, rank)| numbered_square(file, rank))
        .parse_next(input)
}

fn written_move(input: &mut &str) -> Parsed<WrittenMove> {
    let source = alt(("00".value(Source::Hand), square.map(Source::Board)));
    let (side, source, to, kind) = (side, source, square, kind).parse_next(input)?;
    Ok(WrittenMove { side: Some(side), source, to: Some(to), kind, promotion: Promotion::AsNamed })
}

fn milliseconds(input: &mut &str) -> Parsed<u64> {
    let seconds = (number, opt(('.', take_while(0.., '0'..='9'))))
        .take()
        .verify_map(|text: &str| text.trim().parse::<f64>().ok());
    seconds.map(|seconds| (seconds * 1000.0).round() as u64).parse_next(input)
}
