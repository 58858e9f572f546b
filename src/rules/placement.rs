use crate::types::{Bitboard, Hand, Kind, Kinds};

/// The part of a set-up that is made of drops.
#[derive(Debug)]
pub(crate) struct Placement {
    /// What each side holds at the start. It places all of that but for its `choice`.
    pub kit: Hand,
    /// The squares to choose from, which are empty at the start.
    pub squares: [Bitboard; 2],
    pub choice: Option<Choice>,
    /// Whether the first mover makes all its placements before the other side makes any.
    pub consecutive: bool,
    /// Whether neither side sees the other's placements until all are made. Implies `consecutive`.
    pub secret: bool,
    /// The kinds that a side places before the rest, and after it.
    pub first: Kinds,
    pub last: Kinds,
    /// No piece of these kinds may go on a file that holds an own piece of these kinds.
    pub one_per_file: Kinds,
    pub has_placer: bool,
}

/// Kinds of the kit of which a side places only `count` pieces in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub kinds: Kinds,
    pub count: u32,
}

impl Placement {
    /// How many pieces a side places, without a handicap.
    pub fn count(&self) -> u32 {
        self.count_from(self.kit, self.choice.map_or(0, |choice| choice.count))
    }

    /// How many pieces of `hand` are still to be placed, if `choices_left` may be of the choice.
    pub fn count_from(&self, hand: Hand, choices_left: u32) -> u32 {
        let optional = self.choice.map_or(0, |choice| choice.kinds.part_of(hand).len());
        hand.len() - optional + optional.min(choices_left)
    }

    pub fn is_optional(&self, kind: Kind) -> bool {
        self.choice.is_some_and(|choice| choice.kinds.has(kind))
    }

    /// A side may place a kind only when it has placed all of those of a lower tier.
    pub fn tier(&self, kind: Kind) -> u8 {
        1 + u8::from(self.last.has(kind)) - u8::from(self.first.has(kind))
    }
}
