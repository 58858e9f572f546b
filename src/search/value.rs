//! Scores inside the search: centipawns, with wins and losses at the ends of the range.

use super::Score;

pub(crate) type Value = i32;

/// The search looks no further ahead.
pub(crate) const MAX_PLY: usize = 128;

pub(crate) const DRAW: Value = 0;
pub(crate) const INFINITE: Value = 32_001;
const MATE: Value = 32_000;
/// Leaves room for a mate that the table holds, seen from the deepest ply.
const LONGEST_MATE: Value = MATE - 4 * MAX_PLY as Value;
/// Above every evaluation, but no forced mate: a repetition that favours one side.
pub(crate) const WINNING: Value = 28_000;

pub(crate) const fn win_in(plies: usize) -> Value {
    MATE - plies as Value
}

pub(crate) const fn loss_in(plies: usize) -> Value {
    -win_in(plies)
}

pub(crate) const fn is_decisive(value: Value) -> bool {
    value.abs() >= WINNING
}

/// The plies to the end, if `value` is a forced win or loss.
pub(crate) const fn plies_to_mate(value: Value) -> Option<u32> {
    if value.abs() >= LONGEST_MATE { Some((MATE - value.abs()) as u32) } else { None }
}

/// The same value with any mate `plies` further off, or nearer if that is negative.
pub(crate) const fn delayed(value: Value, plies: i32) -> Value {
    if value.abs() >= LONGEST_MATE { value - value.signum() * plies } else { value }
}

/// The same value, `centipawns` higher unless it is decisive.
pub(crate) const fn shifted(value: Value, centipawns: Value) -> Value {
    if is_decisive(value) { value } else { value + centipawns }
}

pub(crate) fn to_score(value: Value) -> Score {
    match plies_to_mate(value) {
        Some(plies) if value > 0 => Score::Win(plies),
        Some(plies) => Score::Loss(plies),
        None => Score::Centipawns(value),
    }
}
