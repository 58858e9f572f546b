use std::fmt;

use super::{Hand, Kind};

/// A set of unpromoted kinds. It prints as their letters, such as `RL`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u32);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);
    pub const ALL: Kinds = Kinds((1 << Kind::HELD_COUNT) - 1);

    /// Never so for a promoted kind.
    pub const fn has(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn without(self, kind: Kind) -> Kinds {
        Kinds(self.0 & !(1 << kind.index()))
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::HAND_ORDER.into_iter().filter(move |&kind| self.has(kind))
    }

    /// The pieces of `hand` that are of these kinds.
    pub fn part_of(self, hand: Hand) -> Hand {
        hand.kinds().filter(|&kind| !self.has(kind)).fold(hand, |part, kind| part.with_count(kind, 0))
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Kinds {
        Kinds(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind.unpromoted().index()))
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|kind| write!(f, "{}", kind.letter()))
    }
}
