//! The worth of each choice of royal piece.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::position::Position;
use crate::rules::{Setup, Variant};
use crate::search::value::Value;
use crate::types::{Color, Kind, Square};

/// By game, and by the square on which Black's chosen piece starts.
static WORTHS: LazyLock<HashMap<(Variant, Square), Value>> = LazyLock::new(|| {
    let rows = super::rows(include_str!("royal.tsv"));
    rows.map(|(variant, square, worth)| ((variant, square), worth)).collect()
});

pub(super) fn worth(position: &Position, color: Color) -> Option<Value> {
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
    use super::super::Experience;
    use super::*;

    #[test]
    fn every_pair_of_choices_gets_the_rows_of_the_squares_chosen() {
        for variant in Variant::all().filter(|variant| variant.rules().chooses_royal()) {
            let start = Position::start(variant, Color::White);
            let row = |color, square| WORTHS[&(variant, start.geometry().as_seen_by(color, square))];
            for first in start.legal_moves() {
                for second in start.after(first).legal_moves() {
                    let expected = row(Color::White, first.to()) - row(Color::Black, second.to());
                    let found = Experience::of(&start.after(first).after(second));
                    assert_eq!(found.map(|found| found.lead), Some(expected), "{first} {second}");
                }
            }
        }
    }
}
