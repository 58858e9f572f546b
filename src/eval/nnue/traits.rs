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

/// A side has at most one trait for each of these questions.
const ON_FLIGHTS: usize = 0;
const ON_DROP_CHECKS: usize = ON_FLIGHTS + 1;
const ON_MOVE_CHECKS: usize = ON_DROP_CHECKS + Kind::HELD_COUNT;
const ON_PINS: usize = ON_MOVE_CHECKS + CHECKING_GAITS;
const ON_WEAKNESS: usize = ON_PINS + 1;
const ON_MOBILITY: usize = ON_WEAKNESS + 1;
const ON_HOLES: usize = ON_MOBILITY + 4;
const ON_ENTRIES: usize = ON_HOLES + 1;
pub(super) const MAX_TRAITS: usize = ON_ENTRIES + 1;
/// Rounded up to whole words.
pub(super) const QUESTIONS: usize = MAX_TRAITS.next_power_of_two();

/// For each question, zero, or one more than a trait's number, which is below [`TRAIT_COUNT`].
#[derive(Clone, Copy, Default)]
pub(super) struct Traits(pub [u8; QUESTIONS]);
const _: () = assert!(TRAIT_COUNT <= u8::MAX as usize);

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
            traits.add_if(pieces.any(), ON_MOBILITY + index, MOBILITY + index * MOBILITY_LEVELS + level);
        }
        let (unguarded, hand) =
            (position.geometry().promotion_zone[!color] & !own.once, position.hand(!color));
        let invaders = 2 * usize::from(hand.has(Kind::Rook)) + usize::from(hand.has(Kind::Bishop));
        traits.add(ON_HOLES, HOLES + count(unguarded & position.vacant(), 14) / 2 * 4 + invaders);
        traits.add(ON_ENTRIES, ENTRIES + count(unguarded & foe.once & !position.by_color(!color), 4));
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
        self.add(ON_FLIGHTS, FLIGHTS + flights);
        let flights = flights.min(FLIGHT_LEVELS - 1);

        let checks = |gait| attacks::towards(gait, !color, royal, occupied);
        let (diagonal, straight, ring) = (checks(Gait::Bishop), checks(Gait::Rook), attacks::ring(royal));
        // Only the royal piece guards these, and it cannot take a piece that is protected.
        let soft = steps & !own.twice;
        let safe_drops = position.vacant() & (!own.once | soft & foe.once);
        let mut add_drop = |kind: Kind, checks: Bitboard| {
            let safe = checks & safe_drops;
            let detail = 2 * flights + usize::from((safe & steps).any());
            self.add_if(
                hand.has(kind) & safe.any(),
                ON_DROP_CHECKS + kind.index(),
                DROP_CHECKS + kind.index() * 2 * FLIGHT_LEVELS + detail,
            );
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
            self.add_if(
                (checks & safe_moves).any(),
                ON_MOVE_CHECKS + index,
                MOVE_CHECKS + index * FLIGHT_LEVELS + flights,
            );
        }

        let rooks = foe.by(Gait::Rook) | foe.by(Gait::ProRook) | foe.by(Gait::Lance);
        let between = straight & rooks | diagonal & (foe.by(Gait::Bishop) | foe.by(Gait::ProBishop));
        // Seen by the royal piece along a line, and attacked by a piece that moves on such lines.
        self.add(ON_PINS, PINS + count(between & position.by_color(color), 2));
        let wealth = hand.with_count(Kind::Pawn, 0).len().min(6) as usize;
        self.add(
            ON_WEAKNESS,
            WEAKNESS + 4 * wealth + count(soft & foe.once | steps & foe.twice & !own.thrice, 3),
        );
    }

    #[inline(always)]
    fn add(&mut self, question: usize, index: usize) {
        self.add_if(true, question, index);
    }

    #[inline(always)]
    fn add_if(&mut self, holds: bool, question: usize, index: usize) {
        self.0[question] = u8::from(holds) * (index + 1) as u8;
    }
}

#[inline(always)]
fn count(squares: Bitboard, most: usize) -> usize {
    (squares.len() as usize).min(most)
}
