//! What a player would say of one side's position as a whole: how its royal piece could be checked
//! and where it could flee, how free its rooks and bishops are, and how open its camp is.

use crate::attacks;
use crate::eval::coverage::Coverage;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait, Kind, Square};

/// Checks are told apart by this many counts of the royal piece's flights.
const FLIGHT_LEVELS: usize = 4;
const CHECKING_GAITS: usize = 7;
const MOBILITY_LEVELS: usize = 8;

const FLIGHTS: usize = 0;
const DROP_CHECKS: usize = FLIGHTS + 6;
const MOVE_CHECKS: usize = DROP_CHECKS + Kind::HELD_COUNT * FLIGHT_LEVELS * 2;
const PINS: usize = MOVE_CHECKS + CHECKING_GAITS * FLIGHT_LEVELS;
const WEAKNESS: usize = PINS + 3;
const MOBILITY: usize = WEAKNESS + 7 * 4;
const HOLES: usize = MOBILITY + 4 * MOBILITY_LEVELS;
const ENTRIES: usize = HOLES + 8 * 4;
pub(super) const TRAIT_COUNT: usize = ENTRIES + 5;
/// No side has more at once.
pub(super) const MAX_TRAITS: usize = Kind::HELD_COUNT + CHECKING_GAITS + 4 + 5;

/// A set of numbers below [`TRAIT_COUNT`].
#[derive(Clone, Copy, Default)]
pub(super) struct Traits([u64; 4]);

impl Traits {
    #[inline(always)]
    pub fn of(position: &Position, color: Color, own: &Coverage, foe: &Coverage) -> Traits {
        let mut traits = Traits::default();
        if let Some(royal) = position.royal(color) {
            traits.add_dangers(position, color, royal, own, foe);
        }
        let free = position.geometry().squares & !position.by_color(color) & !foe.once;
        for (index, gait) in
            [Gait::Bishop, Gait::Rook, Gait::ProBishop, Gait::ProRook].into_iter().enumerate()
        {
            let pieces = position.by_gait(gait) & position.by_color(color);
            let squares = (own.by(gait) & free).len() >> u32::from(pieces.has_several());
            let level = [0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7][squares.min(11) as usize];
            traits.add_if(pieces.any(), MOBILITY + index * MOBILITY_LEVELS + level);
        }
        let (unguarded, hand) =
            (position.geometry().promotion_zone[!color] & !own.once, position.hand(!color));
        let invaders = 2 * usize::from(hand.has(Kind::Rook)) + usize::from(hand.has(Kind::Bishop));
        traits.add(HOLES + count(unguarded & position.vacant(), 14) / 2 * 4 + invaders);
        traits.add(ENTRIES + count(unguarded & foe.once & !position.by_color(!color), 4));
        traits
    }

    #[inline(always)]
    fn add_dangers(
        &mut self,
        position: &Position,
        color: Color,
        royal: Square,
        own: &Coverage,
        foe: &Coverage,
    ) {
        let (occupied, board, hand) =
            (position.occupied(), position.geometry().squares, position.hand(!color));
        let steps = position.attacks_from(royal, occupied) & board;
        let flights = count(steps & !position.by_color(color) & !foe.once, 5);
        self.add(FLIGHTS + flights);
        let flights = flights.min(FLIGHT_LEVELS - 1);

        let checks = |gait| attacks::towards(gait, !color, royal, occupied);
        let (diagonal, straight, ring) = (checks(Gait::Bishop), checks(Gait::Rook), attacks::ring(royal));
        // Only the royal piece guards these, and it cannot take a piece that is protected.
        let soft = steps & !own.twice;
        let safe_drops = position.vacant() & (!own.once | soft & foe.once);
        let mut add_drop = |kind: Kind, checks: Bitboard| {
            let safe = checks & safe_drops;
            let detail = 2 * flights + usize::from((safe & steps).any());
            self.add_if(hand.has(kind) & safe.any(), DROP_CHECKS + kind.index() * 2 * FLIGHT_LEVELS + detail);
        };
        add_drop(Kind::Pawn, checks(Gait::Pawn));
        add_drop(Kind::Lance, straight & attacks::reach(Gait::Lance, color, royal));
        add_drop(Kind::Knight, checks(Gait::Knight));
        add_drop(Kind::Silver, checks(Gait::Silver));
        add_drop(Kind::Gold, checks(Gait::Gold));
        add_drop(Kind::Bishop, diagonal);
        add_drop(Kind::Rook, straight);
        for kind in [Kind::Horse, Kind::ReverseHorse, Kind::King] {
            if hand.has(kind) {
                add_drop(kind, checks(kind.gait()));
            }
        }

        let safe_moves = board & !position.by_color(!color) & (!own.once | soft & foe.twice);
        let by_moves: [_; CHECKING_GAITS] = [
            checks(Gait::Knight) & foe.by(Gait::Knight),
            checks(Gait::Silver) & foe.by(Gait::Silver),
            checks(Gait::Gold) & foe.by(Gait::Gold),
            diagonal & foe.by(Gait::Bishop),
            straight & foe.by(Gait::Rook),
            (diagonal | ring) & foe.by(Gait::ProBishop),
            (straight | ring) & foe.by(Gait::ProRook),
        ];
        for (index, checks) in by_moves.into_iter().enumerate() {
            self.add_if((checks & safe_moves).any(), MOVE_CHECKS + index * FLIGHT_LEVELS + flights);
        }

        let rooks = foe.by(Gait::Rook) | foe.by(Gait::ProRook) | foe.by(Gait::Lance);
        let between = straight & rooks | diagonal & (foe.by(Gait::Bishop) | foe.by(Gait::ProBishop));
        // Seen by the royal piece along a line, and attacked by a piece that moves on such lines.
        self.add(PINS + count(between & position.by_color(color), 2));
        let wealth = hand.with_count(Kind::Pawn, 0).len().min(6) as usize;
        self.add(WEAKNESS + 4 * wealth + count(soft & foe.once | steps & foe.twice & !own.thrice, 3));
    }

    #[inline(always)]
    fn add(&mut self, index: usize) {
        self.add_if(true, index);
    }

    #[inline(always)]
    fn add_if(&mut self, holds: bool, index: usize) {
        self.0[index / 64] |= u64::from(holds) << (index % 64);
    }

    /// Those that `other` lacks.
    #[inline(always)]
    pub fn not_in(&self, other: &Traits) -> impl Iterator<Item = usize> {
        let word = |index: usize| u128::from(self.0[index] & !other.0[index]);
        let (mut low, mut high) = (word(0) | word(1) << 64, word(2) | word(3) << 64);
        std::iter::from_fn(move || {
            let index = match low {
                0 if high == 0 => return None,
                0 => 128 + high.trailing_zeros(),
                _ => low.trailing_zeros(),
            };
            high &= high.wrapping_sub(u128::from(low == 0));
            low &= low.wrapping_sub(1);
            Some(index as usize)
        })
    }
}

#[inline(always)]
fn count(squares: Bitboard, most: usize) -> usize {
    (squares.len() as usize).min(most)
}
