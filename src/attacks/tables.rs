//! The look-up tables, built at compile time so that the engine starts at once.

use crate::types::{Bitboard, Color, Gait, Square};

/// Files and ranks to go, as Black sees them: a negative rank step is forward.
type Step = (i8, i8);

/// A direction and its opposite differ in the lowest bit of their index.
const COMPASS: [Step; 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1)];
const STRAIGHT: &[Step] = COMPASS.split_at(4).0;
const DIAGONAL: &[Step] = COMPASS.split_at(4).1;
const JUMPS: &[Step] = &[(-1, -2), (1, -2), (-1, 2), (1, 2), (-2, -1), (2, -1), (-2, 1), (2, 1)];

/// `for` over `0..count`, which constant expressions lack.
macro_rules! repeat {
    ($index:ident < $count:expr, $body:block) => {{
        let mut $index = 0;
        while $index < $count {
            $body
            $index += 1;
        }
    }};
}

/// An array whose element at each index is the given expression.
macro_rules! table {
    ($index:ident < $count:expr => $element:expr) => {{
        let $index = 0;
        let mut table = [$element; $count];
        repeat!($index < $count, { table[$index] = $element });
        table
    }};
}

/// Up to `range` repeats of each step, turned round for White.
const fn walk(from: usize, color: Color, steps: &[Step], range: i8) -> Bitboard {
    let turn = if matches!(color, Color::Black) { 1 } else { -1 };
    let mut squares = Bitboard::EMPTY;
    repeat!(step < steps.len(), {
        repeat!(taken < range, {
            let stride = turn * (taken + 1);
            if let Some(to) = Square::from_index(from).offset(steps[step].0 * stride, steps[step].1 * stride)
            {
                squares = squares.union(Bitboard::of(to));
            }
        });
    });
    squares
}

const fn empty_board_attacks(gait: Gait, color: Color, from: usize) -> Bitboard {
    let (steps, slides): (&[Step], &[Step]) = match gait {
        Gait::Pawn => (&[(0, -1)], &[]),
        Gait::Lance => (&[], &[(0, -1)]),
        Gait::Knight => (&[(-1, -2), (1, -2)], &[]),
        Gait::Silver => (&[(-1, -1), (0, -1), (1, -1), (-1, 1), (1, 1)], &[]),
        Gait::Gold => (&[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (0, 1)], &[]),
        Gait::King => (&COMPASS, &[]),
        Gait::Horse | Gait::ReverseHorse => (JUMPS, &[]),
        Gait::Bishop => (&[], DIAGONAL),
        Gait::Rook => (&[], STRAIGHT),
        Gait::ProBishop => (STRAIGHT, DIAGONAL),
        Gait::ProRook => (DIAGONAL, STRAIGHT),
    };
    walk(from, color, steps, 1).union(walk(from, color, slides, 8))
}

type ByGait = [[[Bitboard; Gait::COUNT]; Square::COUNT]; 2];

pub(super) static REACH: ByGait = table!(color < 2 => table!(from < Square::COUNT => table!(
    gait < Gait::COUNT => empty_board_attacks(Gait::ALL[gait], Color::ALL[color], from)
)));

const fn approaches(gait: usize, color: usize, centre: usize) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    repeat!(direction < COMPASS.len(), {
        if let Some(next) = Square::from_index(centre).offset(COMPASS[direction].0, COMPASS[direction].1) {
            squares = squares.union(REACH[1 - color][next.index()][gait]);
        }
    });
    squares
}

pub(super) static APPROACHES: ByGait = table!(color < 2 => table!(centre < Square::COUNT => table!(
    gait < Gait::COUNT => approaches(gait, color, centre)
)));

/// The direction between squares that share no line. Its ray, and its opposite's, are empty.
const NO_DIRECTION: usize = COMPASS.len();

pub(super) static RAYS: [[Bitboard; Square::COUNT]; NO_DIRECTION + 2] = table!(direction < NO_DIRECTION + 2 => table!(from < Square::COUNT => {
    if direction < NO_DIRECTION { walk(from, Color::Black, &[COMPASS[direction]], 8) } else { Bitboard::EMPTY }
}));

pub(super) static DIRECTIONS: [[u8; Square::COUNT]; Square::COUNT] = table!(from < Square::COUNT => table!(to < Square::COUNT => {
    let mut direction = 0;
    while direction < NO_DIRECTION && !RAYS[direction][from].has(Square::from_index(to)) {
        direction += 1;
    }
    direction as u8
}));

/// The lines through a square, without the square itself.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub file: Bitboard,
    pub rank: Bitboard,
    pub diagonals: [Bitboard; 2],
}

pub(super) static LINES: [Lines; Square::COUNT] = table!(from < Square::COUNT => Lines {
    file: RAYS[0][from].union(RAYS[1][from]),
    rank: RAYS[2][from].union(RAYS[3][from]),
    diagonals: [RAYS[4][from].union(RAYS[5][from]), RAYS[6][from].union(RAYS[7][from])],
});

const fn file_slide(rank: usize, blockers: usize) -> u16 {
    let mut reached = 0;
    repeat!(to < 9, {
        let (low, high) = if to < rank { (to, rank) } else { (rank, to) };
        if to != rank && blockers & ((1 << high) - (2 << low)) == 0 {
            reached |= 1 << to;
        }
    });
    reached
}

/// By the slider's rank and the occupancy of the file's seven inner squares.
pub(super) static FILE_SLIDES: [[u16; 128]; 9] =
    table!(rank < 9 => table!(inner < 128 => file_slide(rank, inner << 1)));

/// A horse's first step, and the two jumps that a piece there blocks.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub leg: Bitboard,
    pub landings: Bitboard,
}

const fn gate(from: usize, (files, ranks): Step) -> Gate {
    let landings = match (files, ranks) {
        (0, _) => [(-1, 2 * ranks), (1, 2 * ranks)],
        (_, 0) => [(2 * files, -1), (2 * files, 1)],
        _ => [(2 * files, ranks), (files, 2 * ranks)],
    };
    Gate {
        leg: walk(from, Color::Black, &[(files, ranks)], 1),
        landings: walk(from, Color::Black, &landings, 1),
    }
}

pub(super) static HORSE_GATES: [[Gate; 4]; Square::COUNT] =
    table!(from < Square::COUNT => table!(leg < 4 => gate(from, STRAIGHT[leg])));

pub(super) static REVERSE_HORSE_GATES: [[Gate; 4]; Square::COUNT] =
    table!(from < Square::COUNT => table!(leg < 4 => gate(from, DIAGONAL[leg])));
