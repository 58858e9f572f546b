//! Extended SFEN: reading and writing.

use std::fmt;

use super::validate::Invalid;
use super::{Diagram, Position};
use crate::rules::Variant;
use crate::types::{Bitboard, Color, Hand, Kind, Piece, Square, excerpt};

/// Far above any real game, and far below an overflow.
const MAX_MOVE_NUMBER: u32 = 1_000_000;

/// Why an SFEN was refused. It prints the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad SFEN: {0}")]
pub struct SfenError(pub(super) Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("the {0} is missing")]
    Missing(&'static str),
    #[error("the board has {found} ranks, but {variant} has {}", variant.rules().geometry.size)]
    RankCount { found: usize, variant: Variant },
    #[error("rank {rank} does not have the {} files of {variant}", variant.rules().geometry.size)]
    FileCount { rank: char, variant: Variant },
    #[error("'{0}' is not a piece")]
    NotAPiece(char),
    #[error("'+' must come before a piece that can promote")]
    StrayPlus,
    #[error("'!' must follow a piece on the board")]
    StrayMark,
    #[error("the side to move is '{0}', not b or w")]
    Side(String),
    #[error("a count in the hands must be from 1 to 18 and come before a piece")]
    HandCount,
    #[error("the move number '{0}' is not a whole number up to {MAX_MOVE_NUMBER}")]
    MoveNumber(String),
    #[error("unexpected '{0}' at the end")]
    Trailing(String),
    #[error(transparent)]
    Invalid(#[from] Invalid),
}

impl Position {
    /// Reads a position of `variant` from extended SFEN. The move number may be left out.
    pub fn from_sfen(variant: Variant, sfen: &str) -> Result<Position, SfenError> {
        read(variant, sfen).map_err(SfenError)?.validate()
    }
}

fn read(variant: Variant, sfen: &str) -> Result<Diagram, Fault> {
    let mut diagram = Diagram::empty(variant.rules());
    let mut fields = sfen.split_whitespace().peekable();
    read_board(fields.next().ok_or(Fault::Missing("board"))?, &mut diagram)?;
    diagram.side_to_move = match fields.next().ok_or(Fault::Missing("side to move"))? {
        "b" => Color::Black,
        "w" => Color::White,
        other => return Err(Fault::Side(excerpt(other))),
    };
    diagram.hands = read_hands(fields.next().ok_or(Fault::Missing("hands field"))?)?;
    if let Some(text) = fields.next_if(|&field| field != "setup") {
        let number = text.parse::<u32>().ok().filter(|&number| number <= MAX_MOVE_NUMBER);
        diagram.move_number = number.ok_or_else(|| Fault::MoveNumber(excerpt(text)))?.max(1);
    }
    let places_kings = diagram.rules.placement().is_some_and(|placement| placement.kit.has(Kind::King));
    let setup_implied = places_kings && diagram.hands.iter().any(|hand| hand.has(Kind::King));
    diagram.in_setup = fields.next_if_eq(&"setup").is_some() || setup_implied;
    match fields.next() {
        Some(extra) => Err(Fault::Trailing(excerpt(extra))),
        None => Ok(diagram),
    }
}

pub(super) fn read_board(text: &str, diagram: &mut Diagram) -> Result<(), Fault> {
    let found = text.split('/').count();
    if found != usize::from(diagram.rules.geometry.size) {
        return Err(Fault::RankCount { found, variant: diagram.rules.variant });
    }
    text.split('/').zip(0..).try_for_each(|(row, rank)| read_rank(row, rank, diagram))
}

fn read_rank(text: &str, rank: u8, diagram: &mut Diagram) -> Result<(), Fault> {
    let wrong_width = Fault::FileCount { rank: char::from(b'a' + rank), variant: diagram.rules.variant };
    let mut squares = diagram.rules.geometry.row(rank);
    let mut chars = text.chars().peekable();
    while let Some(first) = chars.next() {
        let piece = match first {
            '1'..='9' => {
                squares.nth(first as usize - '1' as usize).ok_or(wrong_width.clone())?;
                continue;
            }
            '!' => return Err(Fault::StrayMark),
            '+' => {
                let piece = chars.next().and_then(|letter| read_piece(letter).ok());
                let piece = piece.filter(|piece| piece.kind().can_promote()).ok_or(Fault::StrayPlus)?;
                Piece::new(piece.color(), piece.kind().promoted())
            }
            letter => read_piece(letter)?,
        };
        let square = squares.next().ok_or(wrong_width.clone())?;
        diagram.board[square] = Some(piece);
        if chars.next_if_eq(&'!').is_some() {
            diagram.marks |= Bitboard::of(square);
        }
    }
    if squares.next().is_some() { Err(wrong_width) } else { Ok(()) }
}

fn read_piece(letter: char) -> Result<Piece, Fault> {
    let color = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
    let kind = Kind::from_letter(letter.to_ascii_uppercase()).ok_or(Fault::NotAPiece(letter))?;
    Ok(Piece::new(color, kind))
}

/// Hosts send hands in any order, and may repeat a letter.
fn read_hands(text: &str) -> Result<[Hand; 2], Fault> {
    let mut hands = [Hand::EMPTY; 2];
    if text == "-" {
        return Ok(hands);
    }
    for entry in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let mut chars = entry.chars();
        let piece = read_piece(chars.next_back().filter(|c| !c.is_ascii_digit()).ok_or(Fault::HandCount)?)?;
        let count: u8 = match chars.as_str() {
            "" => 1,
            digits => digits.parse().ok().filter(|&count| count > 0).ok_or(Fault::HandCount)?,
        };
        let hand = &mut hands[piece.color()];
        let total = hand.count(piece.kind()).saturating_add(count);
        if total > Hand::MAX_COUNT {
            return Err(Fault::HandCount);
        }
        *hand = hand.with_count(piece.kind(), total);
    }
    Ok(hands)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in 0..self.geometry().size {
            f.write_str(if rank > 0 { "/" } else { "" })?;
            self.write_rank(f, self.geometry().row(rank))?;
        }
        f.write_str(if self.side_to_move == Color::Black { " b " } else { " w " })?;
        self.write_hands(f)?;
        write!(f, " {}{}", self.move_number, if self.in_setup() { " setup" } else { "" })
    }
}

impl Position {
    fn write_rank(&self, f: &mut fmt::Formatter<'_>, squares: impl Iterator<Item = Square>) -> fmt::Result {
        let mut gap = 0;
        for square in squares {
            let Some(piece) = self.board[square] else {
                gap += 1;
                continue;
            };
            if gap > 0 {
                write!(f, "{}", std::mem::take(&mut gap))?;
            }
            let marked = self.rules.chooses_royal() && self.royals[piece.color()] == Some(square);
            write!(f, "{piece}{}", if marked { "!" } else { "" })?;
        }
        if gap > 0 { write!(f, "{gap}") } else { Ok(()) }
    }

    fn write_hands(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.hands == [Hand::EMPTY; 2] {
            return f.write_str("-");
        }
        for color in Color::ALL {
            for kind in Kind::HAND_ORDER {
                match self.hands[color].count(kind) {
                    0 => {}
                    1 => write!(f, "{}", Piece::new(color, kind))?,
                    count => write!(f, "{count}{}", Piece::new(color, kind))?,
                }
            }
        }
        Ok(())
    }
}
