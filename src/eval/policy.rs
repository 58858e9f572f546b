//! How likely each quiet move is to be the best, before any search.
//!
//! With a hundred drops to choose from, the search can try only a few, and its histories need time
//! to learn which. This is a sum of weights, learned from self-play. A move's class picks a column,
//! and each thing that can be said of the move picks a row. Each thread of the search goes on
//! teaching a copy of its own.

use arrayvec::ArrayVec;

use super::coverage::{Coverage, LEVELS, SquareBytes, square_bytes};
use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait, Kind, Move, Origin, Square};

/// Drops by kind, then promotions by gait, then other moves by gait.
pub(crate) const CLASSES: usize = 32;
const PROMOTIONS_START: usize = Kind::HELD_COUNT;
const STEPS_START: usize = PROMOTIONS_START + Gait::Gold.index();
/// The columns that hold the drops, rounded up to a vector.
const DROP_LANES: usize = 16;

/// Left and right count alike.
const OFFSETS: usize = 9 * 17;
/// Both sides' attackers, and whether an enemy pawn or the enemy royal piece is among them.
const DANGERS: usize = 4 * LEVELS * LEVELS;

const TARGET_DANGER: usize = 0;
const FROM_THEIR_ROYAL: usize = TARGET_DANGER + 2 * DANGERS;
const FROM_OUR_ROYAL: usize = FROM_THEIR_ROYAL + OFFSETS;
const FROM_LAST_MOVE: usize = FROM_OUR_ROYAL + OFFSETS;
const FROM_CENTRE: usize = FROM_LAST_MOVE + OFFSETS;
const THREATS: usize = FROM_CENTRE + OFFSETS;
const SOURCE_DANGER: usize = THREATS + 3 * 16;
const SOURCE_FROM_OUR_ROYAL: usize = SOURCE_DANGER + 2 * DANGERS;
const DIRECTION: usize = SOURCE_FROM_OUR_ROYAL + OFFSETS;
pub(crate) const ROWS: usize = DIRECTION + OFFSETS;

/// The integer that multiplies a move's odds by e.
pub(crate) const LOGIT_ONE: i32 = 256;
/// So that a move's weights add up within 16 bits.
pub(crate) const MAX_WEIGHT: i16 = 12 * LOGIT_ONE as i16;
/// How far a search may move a weight from its trained value.
const LEASH: i32 = 3 * LOGIT_ONE / 4;

pub(crate) type Rows = ArrayVec<u16, 9>;

/// By side to move, a centre, and a square: where the square lies from the centre.
static OFFSET_ROWS: [[[u8; Square::COUNT]; Square::COUNT]; 2] = {
    let mut rows = [[[0; Square::COUNT]; Square::COUNT]; 2];
    let mut index = 0;
    while index < Square::COUNT * Square::COUNT {
        let (centre, square) = (index / Square::COUNT, index % Square::COUNT);
        let (files, rank) = ((centre / 9).abs_diff(square / 9), square % 9 + 8 - centre % 9);
        rows[0][centre][square] = (17 * files + rank) as u8;
        rows[1][centre][square] = (17 * files + 16 - rank) as u8;
        index += 1;
    }
    rows
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Policy(pub Box<[[i16; CLASSES]; ROWS]>);

impl Policy {
    /// One to which all moves are alike.
    pub fn blank() -> Policy {
        Policy(bytemuck::zeroed_box())
    }

    /// In [`LOGIT_ONE`] units, of which only differences between moves mean anything.
    #[inline(always)]
    pub fn logit(&self, survey: &Survey, position: &Position, mv: Move) -> i32 {
        let (class, mut logit) = (class(position, mv), 0);
        survey.for_each_row(position, mv, |row| logit += i32::from(self.0[row][class]));
        logit
    }

    /// Adds `step` to each of a move's weights, less as it nears [`LEASH`] from `origin`'s.
    #[inline(always)]
    pub fn nudge(&mut self, origin: &Policy, survey: &Survey, position: &Position, mv: Move, step: i32) {
        let class = class(position, mv);
        survey.for_each_row(position, mv, |row| {
            let weight = i32::from(self.0[row][class]);
            let strayed = weight - i32::from(origin.0[row][class]);
            self.0[row][class] = (weight + step - strayed * step.abs() / LEASH) as i16;
        });
    }

    /// What the drops on a square owe to the square alone, by kind.
    #[inline(always)]
    pub fn drop_logits(&self, survey: &Survey, to: Square) -> [i16; DROP_LANES] {
        let mut logits = [0_i16; DROP_LANES];
        for row in survey.target_rows(to) {
            for (logit, &weight) in logits.iter_mut().zip(&self.0[row]) {
                *logit = logit.wrapping_add(weight);
            }
        }
        logits
    }

    /// The rest of a drop's logit.
    #[inline(always)]
    pub fn drop_threat_logit(&self, survey: &Survey, kind: Kind, to: Square) -> i32 {
        self.0[survey.threat_row(kind.gait(), to)][kind.index()].into()
    }
}

#[inline(always)]
pub(crate) fn class(position: &Position, mv: Move) -> usize {
    let class = match mv.origin() {
        Origin::Hand(kind) => kind.index(),
        Origin::Board(from) => {
            position.kind_at(from).gait().index() + if mv.promotes() { PROMOTIONS_START } else { STEPS_START }
        }
    };
    class % CLASSES
}

/// What all the moves of a position have in common.
pub(crate) struct Survey {
    us: Color,
    occupied: Bitboard,
    /// Below [`DANGERS`], or in check that much higher.
    dangers: SquareBytes,
    /// Their royal piece, ours, the last move and the centre: the offsets from each.
    offsets: [&'static [u8; Square::COUNT]; 4],
    /// Their royal piece, their rooks and bishops, their generals, and their undefended pieces.
    prey: [Bitboard; 4],
    /// Where a move that starts or ends might be answered by a capture.
    exposed: Bitboard,
}

impl Survey {
    /// `last_target` is where the opponent has just moved to.
    #[inline(always)]
    pub fn new(position: &Position, last_target: Option<Square>) -> Survey {
        let (us, size) = (position.side_to_move(), position.geometry().size);
        let (ours, theirs) = (Coverage::of(position, us), Coverage::of(position, !us));
        let enemies = |gaits: &[Gait]| {
            gaits.iter().fold(Bitboard::EMPTY, |set, &gait| set | position.by_gait(gait))
                & position.by_color(!us)
        };
        let their_royal = position.royal(!us);
        let [our_low, our_high] = ours.digits();
        let [their_low, their_high] = theirs.digits();
        let dangers = square_bytes([
            our_low,
            our_high,
            their_low,
            their_high,
            theirs.by(Gait::Pawn),
            their_royal.map_or(Bitboard::EMPTY, attacks::ring),
        ])
        .map(|danger| danger + DANGERS as u8 * u8::from(position.in_check()));
        let centre = position.geometry().as_seen_by(us, Square::new(size / 2, size / 2));
        let landmarks = [their_royal, position.royal(us), last_target.or(their_royal), None];
        Survey {
            us,
            occupied: position.occupied(),
            dangers,
            // Leaving a horse's leg opens an attack that does not pass through it.
            exposed: if enemies(&[Gait::Horse, Gait::ReverseHorse]).any() {
                Bitboard::ALL
            } else {
                theirs.once
            },
            offsets: landmarks.map(|square| &OFFSET_ROWS[us][square.unwrap_or(centre)]),
            prey: [
                their_royal.map_or(Bitboard::EMPTY, Bitboard::of),
                enemies(&[Gait::Rook, Gait::Bishop, Gait::ProRook, Gait::ProBishop]),
                enemies(&[Gait::Gold, Gait::Silver]),
                position.by_color(!us) & !theirs.once & !position.by_gait(Gait::Pawn),
            ],
        }
    }

    /// Whether the moved piece surely cannot be taken.
    #[inline(always)]
    pub fn is_unopposed(&self, mv: Move) -> bool {
        !self.exposed.has(mv.to()) && !matches!(mv.origin(), Origin::Board(from) if self.exposed.has(from))
    }

    /// The rows of a quiet move.
    pub fn rows(&self, position: &Position, mv: Move) -> Rows {
        let mut rows = Rows::new();
        self.for_each_row(position, mv, |row| rows.push(row as u16));
        rows
    }

    #[inline(always)]
    fn for_each_row(&self, position: &Position, mv: Move, mut visit: impl FnMut(usize)) {
        self.target_rows(mv.to()).into_iter().for_each(&mut visit);
        visit(self.threat_row(position.landed_kind(mv).gait(), mv.to()));
        if let Origin::Board(from) = mv.origin() {
            visit(SOURCE_DANGER + usize::from(self.dangers[from.index()]));
            visit(SOURCE_FROM_OUR_ROYAL + usize::from(self.offsets[1][from]));
            visit(DIRECTION + usize::from(OFFSET_ROWS[self.us][from][mv.to()]));
        }
    }

    #[inline(always)]
    fn target_rows(&self, to: Square) -> [usize; 5] {
        let offset = |landmark: usize| usize::from(self.offsets[landmark][to]);
        [
            TARGET_DANGER + usize::from(self.dangers[to.index()]),
            FROM_THEIR_ROYAL + offset(0),
            FROM_OUR_ROYAL + offset(1),
            FROM_LAST_MOVE + offset(2),
            FROM_CENTRE + offset(3),
        ]
    }

    /// What a piece would attack from `to`, and whether that square is safe, contested or theirs.
    #[inline(always)]
    fn threat_row(&self, gait: Gait, to: Square) -> usize {
        let attacked = attacks::from(gait, self.us, to, self.occupied);
        let threats = self.prey.iter().fold(0, |bits, &prey| 2 * bits + usize::from((attacked & prey).any()));
        let danger = usize::from(self.dangers[to.index()]);
        let (ours, theirs) = (danger % LEVELS, danger / LEVELS % LEVELS);
        THREATS + 3 * threats + usize::from(theirs > 0) + usize::from(theirs > ours)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn nudges_move_a_logit_only_so_far() {
        let position = Position::start(Variant::Standard, Color::Black);
        let (origin, survey, mv) = (Policy::blank(), Survey::new(&position, None), "7g7f".parse().unwrap());
        let (mut policy, rows) = (origin.clone(), survey.rows(&position, mv).len() as i32);
        let mut logit_after = |times, step| {
            (0..times).for_each(|_| policy.nudge(&origin, &survey, &position, mv, step));
            policy.logit(&survey, &position, mv)
        };
        assert_eq!(logit_after(1, 10), 10 * rows);
        assert_eq!(logit_after(1000, 38), LEASH * rows);
        assert_eq!(logit_after(1000, -1), -LEASH * rows);
    }
}
