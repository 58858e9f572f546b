//! What a written move says, before any position gives it a meaning.

use crate::notation::japanese::{piece_glyph, reaching, square_digits, square_name};
use crate::position::Position;
use crate::record::words::{csa_code, csa_sign};
use crate::types::{Color, Kind, Move, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub side: Option<Color>,
    pub source: Source,
    pub to: Square,
    pub kind: Kind,
    /// Whether `kind` is the piece after the move, as in CSA, and so tells a promotion.
    pub names_result: bool,
    pub promotes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Hand,
    Board(Square),
    /// KI2 gives at most a side (左, 右, 直) and a motion (上, 寄, 引).
    Described {
        side: Option<char>,
        motion: Option<char>,
    },
}

/// A square from its file and rank, each counted from 1.
pub(super) fn square(file: u64, rank: u64) -> Option<Square> {
    let on_board = |number| (1..=9).contains(&number);
    (on_board(file) && on_board(rank)).then(|| Square::new(file as u8 - 1, rank as u8 - 1))
}

/// A square from two digits such as 77.
pub(super) fn square_from_digits(digits: &str) -> Option<Square> {
    let number: u64 = digits.parse().ok().filter(|_| digits.len() == 2)?;
    square(number / 10, number % 10)
}

impl Claim {
    /// The move in clean KIF or KI2, without its number or mark.
    pub fn japanese(self) -> String {
        let promotion = if self.promotes { "成" } else { "" };
        let detail = match self.source {
            Source::Hand => "打".to_owned(),
            Source::Board(from) => format!("{promotion}({})", square_digits(from)),
            Source::Described { side, motion } => {
                String::from_iter(side.into_iter().chain(motion)) + promotion
            }
        };
        format!("{}{}{detail}", square_name(self.to), piece_glyph(self.kind))
    }

    pub fn csa(self) -> String {
        let from = if let Source::Board(from) = self.source { square_digits(from) } else { "00".to_owned() };
        let sign = csa_sign(self.side.unwrap_or(Color::Black));
        let kind = if self.promotes { self.kind.promoted() } else { self.kind };
        format!("{sign}{from}{}{}", square_digits(self.to), csa_code(kind))
    }

    /// Every move, legal or not, that the claim could stand for if its words of place are ignored.
    fn readings(self, position: &Position) -> Vec<Move> {
        let board_move = |from: Square| {
            let changes = position
                .piece_at(from)
                .is_some_and(|piece| piece.kind() != self.kind && piece.kind().promoted() == self.kind);
            Move::board(from, self.to, self.promotes || (self.names_result && changes))
        };
        let drop = (!self.kind.is_promoted() && !self.promotes).then(|| Move::drop(self.kind, self.to));
        match self.source {
            Source::Hand => Vec::from_iter(drop),
            Source::Board(from) => Vec::from_iter((from != self.to).then(|| board_move(from))),
            Source::Described { side, motion } => match reaching(position, self.kind, self.to) {
                sources if sources.is_empty() => {
                    let held = position.hand(position.side_to_move()).has(self.kind.unpromoted());
                    Vec::from_iter(drop.filter(|_| held && side.or(motion).is_none()))
                }
                sources => sources.into_iter().map(board_move).collect(),
            },
        }
    }

    /// Checks that some legal move fits the claim, or says why none does.
    pub fn check(self, position: &Position) -> Result<(), String> {
        let mover = position.side_to_move();
        if self.side.is_some_and(|side| side != mover) {
            return Err(format!("illegal move: it is {mover}'s turn"));
        }
        let readings = self.readings(position);
        let Some(&first) = readings.first() else {
            return Err(format!("illegal move: no {} of {mover} can go to {}", self.kind, self.to));
        };
        let mv = readings.iter().copied().find(|&mv| position.is_legal(mv)).unwrap_or(first);
        position.check_move(mv).map_err(|error| error.to_string())?;
        let moved = if self.names_result { position.landed_kind(mv) } else { position.moved_kind(mv) };
        if self.kind == moved {
            Ok(())
        } else {
            Err(format!("illegal move {mv}: the piece there is a {moved}, not a {}", self.kind))
        }
    }
}
