//! The starts of handicap games.

use super::{Diagram, Phase, Position};
use crate::rules::{Handicap, Variant};
use crate::types::{Color, Kind, Piece, Square};

/// A handicap that has no meaning in a game. It prints the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{variant} has no {handicap} handicap: {obstacle}")]
pub struct HandicapError {
    variant: Variant,
    handicap: Handicap,
    obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Obstacle {
    #[error("White lacks a {0} that it takes away")]
    Lacks(Kind),
    #[error("White would be left without a piece to choose as royal, or Black in check")]
    Unplayable,
}

impl Position {
    /// The start of a game in which White gives a handicap, and so moves first.
    pub fn with_handicap(variant: Variant, handicap: Handicap) -> Result<Position, HandicapError> {
        let refusal = |obstacle| HandicapError { variant, handicap, obstacle };
        let mut diagram = Diagram::start(variant.rules(), Color::White);
        for (kind, square) in handicap.pieces() {
            diagram.take_from_white(kind, square).ok_or(refusal(Obstacle::Lacks(kind)))?;
        }
        let opener = Position::from_valid_diagram(&diagram).next_to_set_up(Color::White, Color::White);
        diagram.side_to_move = opener.unwrap_or(Color::White);
        diagram
            .validate()
            .ok()
            .filter(|start| start.phase != Phase::Exposed)
            .ok_or(refusal(Obstacle::Unplayable))
    }

    /// The handicap of which this position is the start, whatever its move number.
    pub fn handicap(&self) -> Option<Handicap> {
        let start = Position { move_number: 1, ..self.clone() };
        Handicap::all()
            .find(|&handicap| Position::with_handicap(self.variant(), handicap).as_ref() == Ok(&start))
    }
}

impl Diagram {
    /// Removes a piece: from its `usual` square, or from the hand, or the only one of its kind.
    fn take_from_white(&mut self, kind: Kind, usual: Square) -> Option<()> {
        let piece = Piece::new(Color::White, kind);
        let squares =
            Vec::from_iter(self.pieces().filter(|&(_, other)| other == piece).map(|(square, _)| square));
        match squares[..] {
            _ if squares.contains(&usual) => self.board[usual] = None,
            _ if self.hands[Color::White].has(kind) => self.hands[Color::White].remove(kind),
            [only] => self.board[only] = None,
            _ => return None,
        }
        Some(())
    }
}
