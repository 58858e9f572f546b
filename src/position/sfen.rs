//! Extended SFEN: reading and writing.

use std::fmt;

use super::validate::Invalid;
use super::{Diagram, Position};
use crate::rules::Variant;
use crate::types::{BoardField, Color, FieldFault, HandsField, Kind, excerpt};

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
    #[error("the board has {found} ranks, but {variant} has {}", variant.board_size())]
    RankCount { found: usize, variant: Variant },
    #[error(transparent)]
    Field(#[from] FieldFault),
    #[error("the side to move is '{0}', not b or w")]
    Side(String),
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
    let mut fields = sfen.split_whitespace().peekable();
    let board = fields.next().ok_or(Fault::Missing("board"))?;
    if BoardField::rank_count(board) != usize::from(variant.board_size()) {
        return Err(Fault::RankCount { found: BoardField::rank_count(board), variant });
    }
    let BoardField { board, marks, .. } = BoardField::read(board)?;
    let mut diagram = Diagram { board, marks, ..Diagram::empty(variant.rules()) };
    diagram.side_to_move = match fields.next().ok_or(Fault::Missing("side to move"))? {
        "b" => Color::Black,
        "w" => Color::White,
        other => return Err(Fault::Side(excerpt(other))),
    };
    diagram.hands = HandsField::read(fields.next().ok_or(Fault::Missing("hands field"))?)?.0;
    if let Some(text) = fields.next_if(|&field| field != "setup") {
        let number = text.parse::<u32>().ok().filter(|&number| number <= MAX_MOVE_NUMBER);
        diagram.move_number = number.ok_or_else(|| Fault::MoveNumber(excerpt(text)))?.max(1);
    }
    // Once royal pieces are chosen, a king in hand is one that has been captured.
    let holds_king = marks.is_empty() && diagram.hands.iter().any(|hand| hand.has(Kind::King));
    diagram.in_setup = fields.next_if_eq(&"setup").is_some() || holds_king && diagram.rules.places_kings();
    match fields.next() {
        Some(extra) => Err(Fault::Trailing(excerpt(extra))),
        None => Ok(diagram),
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagram { board, marks, hands, .. } = self.diagram();
        let board = BoardField { size: self.geometry().size, board, marks };
        let side = if self.side_to_move == Color::Black { "b" } else { "w" };
        let setup = if self.in_setup() { " setup" } else { "" };
        write!(f, "{board} {side} {} {}{setup}", HandsField(hands), self.move_number)
    }
}
