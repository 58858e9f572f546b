//! How a recorded game ended, and whether its moves bear that out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Game, Outcome, Reason};
use crate::position::Position;
use crate::rules::DeclarationRule;
use crate::types::{Color, Move};

/// The values of [`Ending::reason`] besides the rules' own, which [`crate::Reason`] prints.
pub(crate) mod reason {
    pub const UNFINISHED: &str = "unfinished";
    pub const RESIGNATION: &str = "resignation";
    pub const DECLARATION: &str = "declaration";
    pub const ADJUDICATION: &str = "adjudication";
    pub const TIME: &str = "time";
    pub const ILLEGAL_MOVE: &str = "illegal move";
    pub const FALSE_DECLARATION: &str = "false declaration";
    pub const CRASH: &str = "crash";
    pub const HANG: &str = "hang";
    pub const FLOOD: &str = "flood";
}

/// The result of a finished game. It prints as a sentence without the full stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// As in JSON lines: see [`reason`].
    pub reason: String,
    /// What happened, when a player lost by a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl Ending {
    pub fn new(winner: Option<Color>, reason: &str) -> Ending {
        Ending { winner, reason: reason.to_owned(), detail: None }
    }

    /// Why `game` cannot have ended so, if its moves show that.
    pub(super) fn objection(&self, game: &Game) -> Option<String> {
        let outcome = game.outcome();
        if let Some(outcome) = outcome.filter(|outcome| outcome.winner != self.winner) {
            return Some(format!("by the rules the result is: {}", Ending::from(outcome)));
        }
        let claims = |reason: Reason| self.reason == reason.to_string() && outcome.is_none();
        let mover = game.position().side_to_move();
        if claims(Reason::NoLegalMove) && !(self.winner == Some(!mover) && is_mate_by_custom(game.position()))
        {
            Some("the last position is not mate".to_owned())
        } else if claims(Reason::Repetition) || claims(Reason::PerpetualCheck) {
            Some("no position has occurred four times".to_owned())
        } else if self.reason == reason::DECLARATION && !(self.winner == Some(mover) && may_declare(game)) {
            Some("no rule lets the winner declare in the last position".to_owned())
        } else {
            None
        }
    }
}

/// Mate problems end where the only replies put a piece in the way, to be captured.
fn is_mate_by_custom(position: &Position) -> bool {
    let is_futile = |reply: Move| {
        let after = position.after(reply);
        let mover = position.side_to_move();
        let interposes =
            position.piece_at(reply.to()).is_none() && after.royal(mover) == position.royal(mover);
        interposes && after.legal_moves().iter().any(|capture| capture.to() == reply.to())
    };
    position.in_check() && position.legal_moves().into_iter().all(is_futile)
}

/// Records do not say which declaration rule was in force.
fn may_declare(game: &Game) -> bool {
    let mut game = game.clone();
    DeclarationRule::ALL.into_iter().any(|rule| {
        game.set_declaration_rule(rule);
        game.can_declare()
    })
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        Ending::new(outcome.winner, &outcome.reason.to_string())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins ({})", self.reason)?,
            None => write!(f, "Draw ({})", self.reason)?,
        }
        self.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
    }
}
