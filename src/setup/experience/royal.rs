//! The worth of each choice of royal piece.

use std::sync::LazyLock;

use crate::position::Position;
use crate::rules::{Royal, Variant};
use crate::search::value::Value;
use crate::types::{Color, Gait, Square};

/// By the game that was measured, and by the square on which Black's chosen piece starts.
static WORTHS: LazyLock<Vec<(Variant, Square, Value)>> =
    LazyLock::new(|| super::rows(include_str!("royal.tsv")).collect());

pub(super) fn worth(position: &Position, color: Color) -> Option<Value> {
    let rules = position.rules();
    let chosen = match rules.royal {
        Royal::Swapped => (position.by_color(color) & position.by_gait(Gait::King)).first(),
        _ => position.royal(color),
    }?;
    let square = position.geometry().as_seen_by(color, chosen);
    let row = WORTHS.iter().find(|row| row.1 == square && rules.sets_up_as(row.0.rules()));
    row.map(|&(.., worth)| worth)
}

#[cfg(test)]
mod tests {
    use super::super::Experience;
    use super::*;

    #[test]
    fn every_pair_of_choices_gets_the_rows_of_the_squares_chosen() {
        for variant in Variant::built_in().filter(|variant| variant.rules().chooses_royal()) {
            let start = Position::start(variant, Color::White);
            let row = |color, square| {
                let key = (variant, start.geometry().as_seen_by(color, square));
                WORTHS.iter().find(|row| (row.0, row.1) == key).unwrap().2
            };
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
