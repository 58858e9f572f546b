//! What is known of a position.

use crate::types::Hand;

/// A number of plies, or [`UNLIMITED`].
pub(super) type Plies = u16;
pub(super) const UNLIMITED: Plies = Plies::MAX;

/// The work that one unexplored move stands for.
pub(super) const MOVE: u32 = 16;

/// Hands here are the attacker's. The defender holds what is neither there nor on the board, so a
/// larger hand is better for the attacker in both ways, and one result covers many positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Open(Numbers),
    /// With at least `hand`, the attacker mates in at most `plies`.
    Mate {
        hand: Hand,
        plies: Plies,
    },
    /// With at most `hand`, the attacker has no mate within `plies`.
    Escape {
        hand: Hand,
        plies: Plies,
    },
    /// An escape, provided that some positions still being searched are escapes too.
    Loop,
}

/// Estimates of the work that it would take to prove a mate, and to disprove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    pub const ZERO: Numbers = Numbers { proof: 0, disproof: 0 };
    /// A threshold that no position reaches.
    pub const INFINITE: u32 = u32::MAX;
    pub const LARGEST: u32 = Numbers::INFINITE - 1;

    /// The work for the side to move to win, and for it to lose.
    pub fn for_mover(self, attacks: bool) -> (u32, u32) {
        if attacks { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    /// The inverse of [`Numbers::for_mover`].
    pub fn from_mover(attacks: bool, win: u32, lose: u32) -> Numbers {
        let (proof, disproof) = if attacks { (win, lose) } else { (lose, win) };
        Numbers { proof, disproof }
    }

    #[inline]
    pub fn at_least(self, least: Numbers) -> Numbers {
        Numbers { proof: self.proof.max(least.proof), disproof: self.disproof.max(least.disproof) }
    }

    /// A first guess, tilted. A `lean` of 64 halves the work for a mate and doubles that for an escape.
    #[inline]
    pub fn leaning(self, lean: i32) -> Numbers {
        let scaled =
            |work: u32, power: i32| ((work * (64 + (power & 63) as u32)) >> (6 - (power >> 6))).max(1);
        Numbers { proof: scaled(self.proof, -lean), disproof: scaled(self.disproof, lean) }
    }

    pub fn reach(self, thresholds: Numbers) -> bool {
        self.proof >= thresholds.proof || self.disproof >= thresholds.disproof
    }
}

impl Value {
    /// Whether the attacker, or else the defender, has got its way.
    pub fn is_won_by(self, attacker: bool) -> bool {
        match self {
            Value::Open(_) => false,
            Value::Mate { .. } => attacker,
            Value::Escape { .. } | Value::Loop => !attacker,
        }
    }

    /// Whether this result decides if there is a mate with the hand `other`.
    pub fn settles(self, other: Hand) -> bool {
        match self {
            Value::Mate { hand, .. } => other.covers(hand),
            Value::Escape { hand, plies } => plies == UNLIMITED && hand.covers(other),
            Value::Open(_) | Value::Loop => false,
        }
    }

    /// Whether this result says all that `other` says.
    pub fn implies(self, other: Value) -> bool {
        match (self, other) {
            (Value::Mate { hand, plies }, Value::Mate { hand: more, plies: longer }) => {
                more.covers(hand) && longer >= plies
            }
            (Value::Escape { hand, plies }, Value::Escape { hand: less, plies: shorter }) => {
                hand.covers(less) && shorter <= plies
            }
            _ => false,
        }
    }
}
