use std::fmt;

use crate::types::Color;

/// How the rules ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The rule that applied.
    pub reason: Reason,
}

/// A rule that ends a game. It prints as in game records, such as `no legal move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The loser cannot move, in check or not.
    NoLegalMove,
    /// Play began with the loser in check and the winner to move.
    ExposedKing,
    /// A position occurred for the fourth time.
    Repetition,
    /// A position occurred for the fourth time, and the loser gave check all along.
    PerpetualCheck,
    /// The agreed number of moves has been made.
    MoveLimit,
    /// Under the try rule, the winner's king has reached the square on which the other king starts.
    Try,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::NoLegalMove => "no legal move",
            Reason::ExposedKing => "exposed king",
            Reason::Repetition => "repetition",
            Reason::PerpetualCheck => "perpetual check",
            Reason::MoveLimit => "move limit",
            Reason::Try => "try",
        })
    }
}
