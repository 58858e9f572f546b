use super::{Choice, DeclarationRule};
use crate::types::{Hand, Kind, Kinds};

/// The pieces that a game can have in play, of both sides together.
#[derive(Debug)]
pub(crate) struct Material {
    /// By unpromoted kind, counting every piece that might be chosen.
    most: [u32; Kind::HELD_COUNT],
    /// The kinds that the sides choose among, and how many of those there are in play.
    pub chosen: Option<Choice>,
}

impl Material {
    /// No game has more pieces in play, nor more of one kind: hands and the network's inputs have
    /// room for these.
    pub(super) const MAX_PIECES: u32 = 40;

    pub(super) const fn max_of(kind: Kind) -> u32 {
        match kind {
            Kind::Pawn => 18,
            Kind::Bishop | Kind::Rook | Kind::King => 2,
            _ => 4,
        }
    }

    pub(super) fn new(
        on_board: impl Iterator<Item = Kind>,
        hands: [Hand; 2],
        choice: Option<Choice>,
    ) -> Self {
        let mut most = [0; Kind::HELD_COUNT];
        on_board.for_each(|kind| most[kind.unpromoted().index()] += 1);
        let chosen = choice.map(|Choice { kinds, count }| Choice {
            kinds,
            count: 2 * count + kinds.iter().map(|kind| most[kind.index()]).sum::<u32>(),
        });
        for hand in hands {
            hand.kinds().for_each(|kind| most[kind.index()] += u32::from(hand.count(kind)));
        }
        Material { most, chosen }
    }

    pub fn most(&self, kind: Kind) -> u32 {
        self.most[kind.index()]
    }

    /// The most pieces of these kinds that can be in play at once.
    pub(super) fn most_among(&self, kinds: Kinds) -> u32 {
        let sum = |optional| {
            let kinds = kinds.iter().filter(|&kind| self.is_optional(kind) == optional);
            kinds.map(|kind| self.most(kind)).sum::<u32>()
        };
        sum(false) + sum(true).min(self.chosen.map_or(0, |chosen| chosen.count))
    }

    /// The fewest points that all the pieces in play can count without a handicap, kings included.
    pub fn points(&self) -> u32 {
        let points_of = |optional| {
            let kinds = Kinds::ALL.iter().filter(move |&kind| self.is_optional(kind) == optional);
            kinds
                .flat_map(|kind| std::iter::repeat_n(DeclarationRule::points(kind), self.most(kind) as usize))
        };
        let mut optional = Vec::from_iter(points_of(true));
        optional.sort_unstable();
        optional.truncate(self.chosen.map_or(0, |chosen| chosen.count as usize));
        points_of(false).chain(optional).sum()
    }

    pub(super) fn fits_in(&self, other: &Material) -> bool {
        Kinds::ALL.iter().all(|kind| self.most(kind) <= other.most(kind))
            && other.chosen.is_none_or(|chosen| self.most_among(chosen.kinds) <= chosen.count)
    }

    fn is_optional(&self, kind: Kind) -> bool {
        self.chosen.is_some_and(|chosen| chosen.kinds.has(kind))
    }
}
