use super::Kind;

/// The pieces that one side holds: five bits of count and a guard bit for each unpromoted kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hand(u64);

const FIELD_BITS: usize = 6;
const LOWEST_BITS: u64 = ((1 << (FIELD_BITS * Kind::HELD_COUNT)) - 1) / ((1 << FIELD_BITS) - 1);
const GUARDS: u64 = LOWEST_BITS << (FIELD_BITS - 1);

impl Hand {
    pub const EMPTY: Hand = Hand(0);
    /// The most of one kind that a hand can count.
    pub const MAX_COUNT: u8 = 31;

    #[cfg(test)]
    pub const fn of(counts: &[(Kind, u8)]) -> Hand {
        match counts {
            [] => Hand::EMPTY,
            [(kind, count), rest @ ..] => Hand::of(rest).with_count(*kind, *count),
        }
    }

    #[inline]
    const fn shift(kind: Kind) -> usize {
        debug_assert!(!kind.is_promoted());
        FIELD_BITS * kind.index()
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn count(self, kind: Kind) -> u8 {
        (self.0 >> Hand::shift(kind)) as u8 & Hand::MAX_COUNT
    }

    #[inline]
    pub const fn has(self, kind: Kind) -> bool {
        self.count(kind) != 0
    }

    #[inline]
    pub const fn with_count(self, kind: Kind, count: u8) -> Hand {
        debug_assert!(count <= Hand::MAX_COUNT);
        let shift = Hand::shift(kind);
        Hand(self.0 & !((Hand::MAX_COUNT as u64) << shift) | (count as u64) << shift)
    }

    #[inline]
    pub const fn add(&mut self, kind: Kind) {
        self.0 += 1 << Hand::shift(kind);
    }

    #[inline]
    pub const fn remove(&mut self, kind: Kind) {
        debug_assert!(self.has(kind));
        self.0 -= 1 << Hand::shift(kind);
    }

    /// Whether this hand has at least as many of every kind as `other`.
    #[inline]
    pub const fn covers(self, other: Hand) -> bool {
        self.0.wrapping_sub(other.0) & GUARDS == 0
    }

    /// The kinds held, each once, pawn first.
    #[inline]
    pub fn kinds(self) -> impl Iterator<Item = Kind> {
        let mut held = (self.0 + (GUARDS - LOWEST_BITS)) & GUARDS;
        std::iter::from_fn(move || {
            let kind = (held != 0).then(|| Kind::ALL[held.trailing_zeros() as usize / FIELD_BITS])?;
            held &= held - 1;
            Some(kind)
        })
    }

    /// The kinds of which `other` holds another number.
    #[inline]
    pub fn kinds_differing_from(self, other: Hand) -> impl Iterator<Item = Kind> {
        Hand(self.0 ^ other.0).kinds()
    }

    /// The number of pieces.
    #[inline]
    pub const fn len(self) -> u32 {
        // Neighbouring counts are added into fields of twice the width, and a product sums those in the last.
        const PAIR_BITS: usize = 2 * FIELD_BITS;
        const PAIRS: u64 = LOWEST_BITS / ((1 << FIELD_BITS) + 1);
        const COUNTS: u64 = PAIRS * Hand::MAX_COUNT as u64;
        let pairs = (self.0 & COUNTS) + (self.0 >> FIELD_BITS & COUNTS);
        (pairs.wrapping_mul(PAIRS) >> (FIELD_BITS * Kind::HELD_COUNT - PAIR_BITS)) as u32 % (1 << PAIR_BITS)
    }
}
