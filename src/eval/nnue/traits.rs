//! What a player would say of one side's position as a whole: how its royal piece could be checked
//! and where it could flee, how free its rooks and bishops are, and how open its camp is.

use multiversion::multiversion;

use crate::attacks;
use crate::eval::area::Area;
use crate::eval::coverage::Coverage;
use crate::position::Position;
use crate::types::{Color, Gait, Kind, Square};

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
    /// Black's and White's.
    #[inline(always)]
    pub fn of(position: &Position, coverages: &[Coverage; 2]) -> [Traits; 2] {
        // One copy serves both sides, since the search hardly fits the CPU's cache for code.
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
        fn fill(traits: &mut Traits, position: &Position, color: Color, coverages: &[Coverage; 2]) {
            let (own, foe) = (&coverages[color], &coverages[!color]);
            if let Some(royal) = position.royal(color) {
                traits.add_dangers(position, color, royal, own, foe);
            }
            traits.add_mobility(position, color, own, foe);
            traits.add_openings(position, color, own, foe);
        }
        let mut both = [Traits::default(); 2];
        Color::ALL.into_iter().for_each(|color| fill(&mut both[color], position, color, coverages));
        both
    }

    #[inline(always)]
    fn add_mobility(&mut self, position: &Position, color: Color, own: &Coverage, foe: &Coverage) {
        let barred = foe.once | position.by_color(color);
        let free = Area::from(position.geometry().squares).without(barred);
        for (index, gait) in
            [Gait::Bishop, Gait::Rook, Gait::ProBishop, Gait::ProRook].into_iter().enumerate()
        {
            let pieces = position.pieces_of(color, [gait]);
            if pieces.any() {
                let squares = (own.by(gait) & free).len() >> u32::from(pieces.has_several());
                let level = [0_u8, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7][squares.min(11)];
                self.add(ON_MOBILITY + index, MOBILITY + index * MOBILITY_LEVELS + usize::from(level));
            }
        }
    }

    /// Where the other side could get into the camp.
    #[inline(always)]
    fn add_openings(&mut self, position: &Position, color: Color, own: &Coverage, foe: &Coverage) {
        let unguarded = Area::from(position.geometry().promotion_zone[!color]).without(own.once);
        let (open, hand) = (unguarded.without(position.by_color(!color)), position.hand(!color));
        let invaders = 2 * usize::from(hand.has(Kind::Rook)) + usize::from(hand.has(Kind::Bishop));
        self.add(ON_HOLES, HOLES + open.without(position.by_color(color)).len().min(14) / 2 * 4 + invaders);
        self.add(ON_ENTRIES, ENTRIES + (open & foe.once).len().min(4));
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
        let (occupied, hand) = (position.occupied(), position.hand(!color));
        let board = Area::from(position.geometry().squares);
        let steps = board & position.attacks_from(royal, occupied);
        let flights = steps.without(foe.once | position.by_color(color)).len().min(5);
        self.add(ON_FLIGHTS, FLIGHTS + flights);
        let flights = flights.min(FLIGHT_LEVELS - 1);

        let checks = |gait| Area::from(attacks::towards(gait, !color, royal, occupied));
        let (diagonal, straight, ring) = (checks(Gait::Bishop), checks(Gait::Rook), attacks::ring(royal));
        // Only the royal piece guards these, and it cannot take a piece that is protected.
        let soft = steps.without(own.twice);
        let safe_drops = (board.without(own.once) | soft & foe.once).without(occupied);
        for kind in hand.kinds() {
            let reach = attacks::reach(kind.gait(), color, royal);
            let checks = match kind {
                Kind::Horse => checks(Gait::Horse),
                Kind::ReverseHorse => checks(Gait::ReverseHorse),
                _ => (diagonal | straight | checks(Gait::Knight)) & reach,
            };
            let safe = checks & safe_drops;
            let detail = 2 * flights + usize::from((safe & steps).any());
            self.add_if(
                safe.any(),
                ON_DROP_CHECKS + kind.index(),
                DROP_CHECKS + kind.index() * 2 * FLIGHT_LEVELS + detail,
            );
        }

        let safe_moves = (board.without(own.once) | soft & foe.twice).without(position.by_color(!color));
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
        self.add(ON_PINS, PINS + (between & position.by_color(color)).len().min(2));
        let wealth = hand.with_count(Kind::Pawn, 0).len().min(6) as usize;
        let weak = soft & foe.once | (steps & foe.twice).without(own.thrice);
        self.add(ON_WEAKNESS, WEAKNESS + 4 * wealth + weak.len().min(3));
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
