//! What each choice of royal piece has been worth in self-play.
//!
//! The choice tells only dozens of moves later, beyond any search, and the network misjudges it.
//! `docs/setup.md` has the command that makes the table.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::position::Position;
use crate::rules::{Setup, Variant};
use crate::search::value::{self, Value};
use crate::types::{Color, Kind, Square};

/// The search, which sees what is special to a pair of choices, has one part in so many.
const PARTS: Value = 4;

/// By game, and by the square on which Black's chosen piece starts.
static WORTHS: LazyLock<HashMap<(Variant, Square), Value>> = LazyLock::new(|| {
    let read = |row: &str| {
        let [variant, square, worth] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        let &[file, rank] = square.as_bytes() else { return None };
        Some(((variant.parse().ok()?, Square::from_usi(file, rank)?), worth.parse().ok()?))
    };
    let rows = include_str!("royal_worth.tsv").lines().skip(1);
    rows.map(|row| read(row).expect("the table is well formed")).collect()
});

/// The lead that the table gives the side to move, in a position that a set-up has just produced.
/// `None` if the sides did not choose their royal pieces.
pub(super) fn lead(position: &Position) -> Option<Value> {
    let us = position.side_to_move();
    Some(worth(position, us)? - worth(position, !us)?)
}

/// The table's `lead`, tempered by the value that a search gave the same position.
pub(super) fn blend(lead: Value, searched: Value) -> Value {
    if value::is_decisive(searched) { searched } else { lead + (searched - lead) / PARTS }
}

fn worth(position: &Position, color: Color) -> Option<Value> {
    let chosen = match position.rules().setup {
        Setup::MarkRoyal => position.royal(color),
        Setup::SwapRoyal => {
            position.by_color(color).into_iter().find(|&square| position.kind_at(square) == Kind::King)
        }
        Setup::None | Setup::Place(_) => None,
    }?;
    WORTHS.get(&(position.variant(), position.geometry().as_seen_by(color, chosen))).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_choices_gets_the_rows_of_the_squares_chosen() {
        for variant in Variant::all().filter(|variant| variant.rules().chooses_royal()) {
            let start = Position::start(variant, Color::White);
            let row = |color, square| WORTHS[&(variant, start.geometry().as_seen_by(color, square))];
            for first in start.legal_moves() {
                for second in start.after(first).legal_moves() {
                    let expected = row(Color::White, first.to()) - row(Color::Black, second.to());
                    assert_eq!(lead(&start.after(first).after(second)), Some(expected), "{first} {second}");
                }
            }
        }
    }
}
