//! How likely each quiet move is to be the best, before any search.
//!
//! With a hundred drops to choose from, the search can try only a few, and its histories need time
//! to learn which. This is a sum of weights, learned from self-play. A move's class picks a column,
//! and each thing that can be said of the move picks a row. Each thread of the search goes on
//! teaching a copy of its own.

use arrayvec::ArrayVec;

use super::area::{Area, Quartet};
use super::coverage::{Coverage, LEVELS, SquareBytes, square_bytes};
use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait, Kind, Move, Origin, Square};

/// Drops by kind, then promotions by gait, then other moves by gait.
pub(crate) const CLASSES: usize = 32;
const PROMOTIONS_START: usize = Kind::HELD_COUNT;
const STEPS_START: usize = PROMOTIONS_START + Gait::Gold.index();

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

/// Which weights a quiet move has.
pub(crate) struct Signs {
    pub class: usize,
    pub rows: ArrayVec<u16, 9>,
}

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

/// Column by column, so that the few classes of a position's moves stay in the CPU's cache.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Policy(pub Box<[[i16; ROWS]; CLASSES]>);

impl Policy {
    /// One to which all moves are alike.
    pub fn blank() -> Policy {
        Policy(bytemuck::zeroed_box())
    }

    /// In [`LOGIT_ONE`] units, of which only differences between moves mean anything.
    #[inline(always)]
    pub fn logit(&self, signs: &Signs) -> i32 {
        signs.rows.iter().map(|&row| i32::from(self.0[signs.class][usize::from(row)])).sum()
    }

    /// The same, without keeping the signs.
    #[inline(always)]
    pub fn logit_of(&self, survey: &Survey, mover: Mover, to: Square) -> i32 {
        let (column, mut logit) = (&self.0[mover.class % CLASSES], 0_i16);
        survey.for_each_row(mover, to, |row| logit = logit.wrapping_add(column[row]));
        logit.into()
    }

    /// Adds `step` to each of a move's weights, less as it nears [`LEASH`] from `origin`'s.
    #[inline(always)]
    pub fn nudge(&mut self, origin: &Policy, signs: &Signs, step: i32) {
        let (column, trained) = (&mut self.0[signs.class], &origin.0[signs.class]);
        for row in signs.rows.iter().map(|&row| usize::from(row)) {
            let weight = i32::from(column[row]);
            column[row] = (weight + step - (weight - i32::from(trained[row])) * step.abs() / LEASH) as i16;
        }
    }
}

/// All of a quiet move but its target.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    class: usize,
    /// `None` for a drop.
    from: Option<Square>,
    /// Before the move, and after it.
    pub gait: Gait,
    landed: Gait,
}

impl Mover {
    #[inline(always)]
    pub fn dropping(kind: Kind) -> Mover {
        Mover { class: kind.index(), from: None, gait: kind.gait(), landed: kind.gait() }
    }

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Mover {
        match mv.origin() {
            Origin::Hand(kind) => Mover::dropping(kind),
            Origin::Board(from) => {
                let kind = position.kind_at(from);
                let (start, landed) =
                    if mv.promotes() { (PROMOTIONS_START, kind.promoted()) } else { (STEPS_START, kind) };
                Mover {
                    class: start + kind.gait().index(),
                    from: Some(from),
                    gait: kind.gait(),
                    landed: landed.gait(),
                }
            }
        }
    }
}

/// What all the moves of a position have in common.
pub(crate) struct Survey {
    us: Color,
    occupied: Bitboard,
    /// Below [`DANGERS`], or in check that much higher.
    dangers: SquareBytes,
    /// Whether a square is safe, contested or theirs.
    risks: SquareBytes,
    /// Their royal piece, ours, the last move and the centre: the offsets from each.
    offsets: [[u8; Square::COUNT]; 4],
    /// Their undefended pieces, their generals, their rooks and bishops, and their royal piece.
    prey: Quartet,
    /// Where a move that starts or ends might be answered by a capture.
    exposed: Bitboard,
    /// All the prey but their royal piece.
    spoils: Bitboard,
    /// Where a dropped piece would be lost for nothing, or for a pawn.
    forfeit: Bitboard,
}

impl Survey {
    /// `last_target` is where the opponent has just moved to.
    #[inline(always)]
    pub fn new(position: &Position, last_target: Option<Square>) -> Survey {
        let (us, size) = (position.side_to_move(), position.geometry().size);
        let coverages = Coverage::of(position);
        let (ours, theirs) = (&coverages[us], &coverages[!us]);
        let their_royal = position.royal(!us);
        let [our_low, our_high] = ours.digits();
        let [their_low, their_high] = theirs.digits();
        let dangers = square_bytes([
            our_low,
            our_high,
            their_low,
            their_high,
            theirs.by(Gait::Pawn),
            their_royal.map_or(Bitboard::EMPTY, attacks::ring).into(),
        ]);
        let risk = |danger: u8| {
            let (ours, theirs) = (danger % LEVELS as u8, danger / LEVELS as u8 % LEVELS as u8);
            u8::from(theirs > 0) + u8::from(theirs > ours)
        };
        let centre = position.geometry().as_seen_by(us, Square::new(size / 2, size / 2));
        let landmarks = [their_royal, position.royal(us), last_target.or(their_royal), None];
        // Leaving a horse's leg opens an attack that does not pass through it.
        let has_horses = position.pieces_of(!us, [Gait::Horse, Gait::ReverseHorse]).any();
        let loose = Area::from(position.by_color(!us)).without(theirs.once | position.by_gait(Gait::Pawn));
        let generals = position.pieces_of(!us, [Gait::Gold, Gait::Silver]).into();
        let majors =
            position.pieces_of(!us, [Gait::Rook, Gait::Bishop, Gait::ProRook, Gait::ProBishop]).into();
        Survey {
            us,
            occupied: position.occupied(),
            dangers: dangers.map(|danger| danger + DANGERS as u8 * u8::from(position.in_check())),
            risks: dangers.map(risk),
            exposed: if has_horses { Bitboard::ALL } else { theirs.once.squares() },
            offsets: landmarks.map(|square| OFFSET_ROWS[us][square.unwrap_or(centre)]),
            prey: Quartet::new([
                loose,
                generals,
                majors,
                their_royal.map_or(Bitboard::EMPTY, Bitboard::of).into(),
            ]),
            spoils: (loose | generals | majors).squares(),
            forfeit: (theirs.by(Gait::Pawn) | theirs.once.without(ours.once)).squares(),
        }
    }

    /// Where a dropped piece is not lost at once, and threatens something or stands near a royal piece.
    /// Elsewhere, only a pawn or a check is best more than once in a hundred times.
    #[inline(always)]
    pub fn useful_drops(&self, position: &Position, gait: Gait) -> Bitboard {
        let court = |color| {
            position
                .royal(color)
                .map_or(Bitboard::EMPTY, |royal| attacks::approaches(Gait::King, color, royal))
        };
        let threats = attacks::towards_any_of(gait, self.us, self.spoils, self.occupied);
        (threats | court(Color::Black) | court(Color::White)) & !self.forfeit
    }

    /// Whether the moved piece surely cannot be taken.
    #[inline(always)]
    pub fn is_unopposed(&self, mv: Move) -> bool {
        !self.exposed.has(mv.to()) && !matches!(mv.origin(), Origin::Board(from) if self.exposed.has(from))
    }

    #[inline(always)]
    pub fn signs(&self, position: &Position, mv: Move) -> Signs {
        let (mover, mut rows) = (Mover::of(position, mv), ArrayVec::new());
        self.for_each_row(mover, mv.to(), |row| rows.push(row as u16));
        Signs { class: mover.class, rows }
    }

    #[inline(always)]
    fn for_each_row(&self, mover: Mover, to: Square, mut visit: impl FnMut(usize)) {
        let offset = |landmark: usize| usize::from(self.offsets[landmark][to]);
        visit(TARGET_DANGER + usize::from(self.dangers[to.index()]));
        visit(FROM_THEIR_ROYAL + offset(0));
        visit(FROM_OUR_ROYAL + offset(1));
        visit(FROM_LAST_MOVE + offset(2));
        visit(FROM_CENTRE + offset(3));
        let attacked = attacks::from_any(mover.landed, self.us, to, self.occupied).into();
        visit(THREATS + 3 * self.prey.met_by(attacked) + usize::from(self.risks[to.index()]));
        if let Some(from) = mover.from {
            visit(SOURCE_DANGER + usize::from(self.dangers[from.index()]));
            visit(SOURCE_FROM_OUR_ROYAL + usize::from(self.offsets[1][from]));
            visit(DIRECTION + usize::from(OFFSET_ROWS[self.us][from][to]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn nudges_move_a_logit_only_so_far() {
        let position = Position::start(Variant::Standard, Color::Black);
        let (survey, mv) = (Survey::new(&position, None), "7g7f".parse().unwrap());
        let signs = survey.signs(&position, mv);
        let (origin, mut policy, rows) = (Policy::blank(), Policy::blank(), signs.rows.len() as i32);
        let mut logit_after = |times, step| {
            (0..times).for_each(|_| policy.nudge(&origin, &signs, step));
            policy.logit(&signs)
        };
        assert_eq!(logit_after(1, 10), 10 * rows);
        assert_eq!(logit_after(1000, 38), LEASH * rows);
        assert_eq!(logit_after(1000, -1), -LEASH * rows);
        assert_eq!(policy.logit_of(&survey, Mover::of(&position, mv), mv.to()), -LEASH * rows);
    }
}
