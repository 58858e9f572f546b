//! The squares that each piece attacks on the 9x9 board. Callers mask them for a smaller one.

mod tables;

use crate::types::{Bitboard, Color, Gait, Square};

/// The squares attacked from `from` on an empty board: for a stepping piece, on any board.
#[inline(always)]
pub(crate) fn reach(gait: Gait, color: Color, from: Square) -> Bitboard {
    tables::REACH[color][from][gait.index()]
}

/// The eight neighbours.
#[inline(always)]
pub(crate) fn ring(centre: Square) -> Bitboard {
    reach(Gait::King, Color::Black, centre)
}

/// The squares attacked from `from`, up to and including the first piece in each direction.
#[inline(always)]
pub(crate) fn from(gait: Gait, color: Color, from: Square, occupied: Bitboard) -> Bitboard {
    match gait {
        Gait::Lance => along_file(from, occupied, reach(gait, color, from)),
        Gait::Bishop => bishop(from, occupied),
        Gait::Rook => rook(from, occupied),
        Gait::ProBishop => bishop(from, occupied) | ring(from),
        Gait::ProRook => rook(from, occupied) | ring(from),
        Gait::Horse => jumps(&tables::HORSE_GATES[from], occupied),
        Gait::ReverseHorse => jumps(&tables::REVERSE_HORSE_GATES[from], occupied),
        Gait::Pawn | Gait::Knight | Gait::Silver | Gait::Gold | Gait::King => reach(gait, color, from),
    }
}

/// The same in less code, where the gait is not known at compile time.
#[inline(always)]
pub(crate) fn from_any(gait: Gait, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
    #[inline(never)]
    fn blockable(gait: Gait, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        from(gait, color, square, occupied)
    }
    if gait.can_be_blocked() { blockable(gait, color, square, occupied) } else { reach(gait, color, square) }
}

/// The squares from which a piece of `color` would attack `target`.
#[inline(always)]
pub(crate) fn towards(gait: Gait, color: Color, target: Square, occupied: Bitboard) -> Bitboard {
    from(backwards(gait), !color, target, occupied)
}

/// The same for any of `targets`.
#[inline(always)]
pub(crate) fn towards_any_of(gait: Gait, color: Color, targets: Bitboard, occupied: Bitboard) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    for target in targets {
        squares |= from_any(backwards(gait), !color, target, occupied);
    }
    squares
}

/// Walked backwards, a horse's path is a reverse horse's.
#[inline(always)]
fn backwards(gait: Gait) -> Gait {
    match gait {
        Gait::Horse => Gait::ReverseHorse,
        Gait::ReverseHorse => Gait::Horse,
        other => other,
    }
}

/// The squares from which a piece of `color` could attack a neighbour of `centre`.
#[inline(always)]
pub(crate) fn approaches(gait: Gait, color: Color, centre: Square) -> Bitboard {
    tables::APPROACHES[color][centre][gait.index()]
}

/// The squares strictly between two on a line; none if they share no line.
#[inline(always)]
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    let direction = usize::from(tables::DIRECTIONS[a][b]);
    tables::RAYS[direction][a] & tables::RAYS[direction ^ 1][b]
}

/// The squares on which another piece would stop an attack from `from` on `target`.
#[inline]
pub(crate) fn path(gait: Gait, from: Square, target: Square) -> Bitboard {
    let gates = match gait {
        Gait::Horse => &tables::HORSE_GATES[from],
        Gait::ReverseHorse => &tables::REVERSE_HORSE_GATES[from],
        _ => return between(from, target),
    };
    gates.iter().find(|gate| gate.landings.has(target)).map_or(Bitboard::EMPTY, |gate| gate.leg)
}

#[inline(always)]
fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    along_file(from, occupied, tables::LINES[from].file)
        | across_files(from, occupied, tables::LINES[from].rank)
}

#[inline(always)]
fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling] = tables::LINES[from].diagonals;
    across_files(from, occupied, rising) | across_files(from, occupied, falling)
}

/// The squares reached on `line`, which is the slider's file or a part of it.
#[inline(always)]
fn along_file(from: Square, occupied: Bitboard, line: Bitboard) -> Bitboard {
    let rank = from.rank();
    let top = from.index() as i32 - i32::from(rank);
    let inner_squares = (occupied & line).window(top + 1) as usize & 0x7f;
    line.select_window(top, tables::FILE_SLIDES[usize::from(rank)][inner_squares].into())
}

/// A subtraction borrows up to the first blocker. A line that crosses files has at most one square
/// in each byte, so swapping the bytes reverses it, and the same subtraction serves the other way.
#[inline(always)]
fn across_files(from: Square, occupied: Bitboard, line: Bitboard) -> Bitboard {
    let (slider, blockers) = (Bitboard::of(from).bits(), (occupied & line).bits());
    let up = blockers.wrapping_sub(slider);
    let down = blockers.swap_bytes().wrapping_sub(slider.swap_bytes()).swap_bytes();
    Bitboard::from_bits(up ^ down) & line
}

#[inline]
fn jumps(gates: &[tables::Gate; 4], occupied: Bitboard) -> Bitboard {
    let open = gates.iter().filter(|gate| (gate.leg & occupied).is_empty());
    open.fold(Bitboard::EMPTY, |landings, gate| landings | gate.landings)
}
