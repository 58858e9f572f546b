//! The board and hands fields of an SFEN, which positions and games' definitions share.

use std::fmt;

use super::{Bitboard, Color, Hand, Kind, Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FieldFault {
    #[error("rank {rank} does not have the board's {size} files")]
    FileCount { rank: char, size: u8 },
    #[error("'{}' is not a piece", .0.escape_debug())]
    NotAPiece(char),
    #[error("'+' must come before a piece that can promote")]
    StrayPlus,
    #[error("'!' must follow a piece on the board")]
    StrayMark,
    #[error("a count of pieces must be from 1 to 18 and come before a piece")]
    HandCount,
}

/// What stands on a square board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BoardField {
    pub size: u8,
    pub board: [Option<Piece>; Square::COUNT],
    /// The pieces marked `!`.
    pub marks: Bitboard,
}

impl BoardField {
    pub fn rank_count(text: &str) -> usize {
        text.split('/').count()
    }

    /// The text must have at most nine ranks.
    pub fn read(text: &str) -> Result<BoardField, FieldFault> {
        let size = BoardField::rank_count(text) as u8;
        let mut field = BoardField { size, board: [None; Square::COUNT], marks: Bitboard::EMPTY };
        text.split('/').zip(0..).try_for_each(|(row, rank)| field.read_rank(row, rank))?;
        Ok(field)
    }

    fn read_rank(&mut self, text: &str, rank: u8) -> Result<(), FieldFault> {
        let wrong_width = FieldFault::FileCount { rank: char::from(b'a' + rank), size: self.size };
        let mut squares = Square::row(self.size, rank);
        let mut chars = text.chars().peekable();
        while let Some(first) = chars.next() {
            let piece = match first {
                '1'..='9' => {
                    squares.nth(first as usize - '1' as usize).ok_or(wrong_width)?;
                    continue;
                }
                '!' => return Err(FieldFault::StrayMark),
                '+' => {
                    let piece = chars.next().and_then(|letter| read_piece(letter).ok());
                    let piece = piece.filter(|piece| piece.kind().can_promote());
                    let piece = piece.ok_or(FieldFault::StrayPlus)?;
                    Piece::new(piece.color(), piece.kind().promoted())
                }
                letter => read_piece(letter)?,
            };
            let square = squares.next().ok_or(wrong_width)?;
            self.board[square] = Some(piece);
            if chars.next_if_eq(&'!').is_some() {
                self.marks |= Bitboard::of(square);
            }
        }
        if squares.next().is_some() { Err(wrong_width) } else { Ok(()) }
    }

    fn write_rank(&self, f: &mut fmt::Formatter<'_>, rank: u8) -> fmt::Result {
        let mut gap = 0;
        for square in Square::row(self.size, rank) {
            let Some(piece) = self.board[square] else {
                gap += 1;
                continue;
            };
            if gap > 0 {
                write!(f, "{}", std::mem::take(&mut gap))?;
            }
            write!(f, "{piece}{}", if self.marks.has(square) { "!" } else { "" })?;
        }
        if gap > 0 { write!(f, "{gap}") } else { Ok(()) }
    }
}

impl fmt::Display for BoardField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.size).try_for_each(|rank| {
            f.write_str(if rank > 0 { "/" } else { "" })?;
            self.write_rank(f, rank)
        })
    }
}

fn read_piece(letter: char) -> Result<Piece, FieldFault> {
    let color = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
    let kind = Kind::from_letter(letter.to_ascii_uppercase()).ok_or(FieldFault::NotAPiece(letter))?;
    Ok(Piece::new(color, kind))
}

/// Both sides' hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HandsField(pub [Hand; 2]);

impl HandsField {
    /// Hosts send hands in any order, and may repeat a letter.
    pub fn read(text: &str) -> Result<HandsField, FieldFault> {
        let mut hands = [Hand::EMPTY; 2];
        for entry in text.split_inclusive(|c: char| !c.is_ascii_digit()).filter(|_| text != "-") {
            let mut chars = entry.chars();
            let letter = chars.next_back().filter(|c| !c.is_ascii_digit()).ok_or(FieldFault::HandCount)?;
            let piece = read_piece(letter)?;
            let count: u8 = match chars.as_str() {
                "" => 1,
                digits => digits.parse().ok().filter(|&count| count > 0).ok_or(FieldFault::HandCount)?,
            };
            let hand = &mut hands[piece.color()];
            let total = hand.count(piece.kind()).saturating_add(count);
            if total > Hand::MAX_COUNT {
                return Err(FieldFault::HandCount);
            }
            *hand = hand.with_count(piece.kind(), total);
        }
        Ok(HandsField(hands))
    }
}

impl fmt::Display for HandsField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == [Hand::EMPTY; 2] {
            return f.write_str("-");
        }
        for color in Color::ALL {
            for kind in Kind::HAND_ORDER {
                match self.0[color].count(kind) {
                    0 => {}
                    1 => write!(f, "{}", Piece::new(color, kind))?,
                    count => write!(f, "{count}{}", Piece::new(color, kind))?,
                }
            }
        }
        Ok(())
    }
}
