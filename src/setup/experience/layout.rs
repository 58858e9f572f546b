//! The worth of each officer on each square behind the pawns.

use std::sync::LazyLock;

use crate::position::Position;
use crate::search::value::Value;
use crate::types::{Color, Kind, Square};

const LAST_FILE: u8 = 8;

/// By kind and square, for Black with its king on files 1 to 5.
static WORTHS: LazyLock<[[Value; Square::COUNT]; Kind::COUNT]> = LazyLock::new(|| {
    let mut worths = [[0; Square::COUNT]; Kind::COUNT];
    for (letter, square, worth) in super::rows(include_str!("layout.tsv")) {
        worths[Kind::from_letter(letter).expect("the table names pieces").index()][square.index()] = worth;
    }
    worths
});

pub(super) fn worth(position: &Position, color: Color) -> Option<Value> {
    let seen = |square| position.geometry().as_seen_by(color, square);
    let is_mirrored = seen(position.royal(color)?).file() > LAST_FILE / 2;
    let worth_on = |square| {
        let seen = seen(square);
        let file = if is_mirrored { LAST_FILE - seen.file() } else { seen.file() };
        WORTHS[position.kind_at(square).index()][Square::new(file, seen.rank()).index()]
    };
    Some(position.by_color(color).into_iter().map(worth_on).sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn a_formation_gets_its_rows_on_either_wing_and_for_either_side() {
        let placements = ["K1i", "S2i", "G3i", "N4i", "L7i", "S2h", "G3h", "N4h", "B6h", "L7h", "R9h"];
        let rows = super::super::rows::<char>(include_str!("layout.tsv"));
        let worths: Vec<Value> = rows
            .filter(|(letter, square, _)| placements.contains(&&*format!("{letter}{square}")))
            .map(|(.., worth)| worth)
            .collect();
        assert_eq!(worths.len(), placements.len());

        for sfen in [
            "ksgn2l2/1sgn1bl1r/ppppppppp/9/9/9/PPPPPPPPP/R1LB1NGS1/2L2NGSK b - 23",
            "2l2ngsk/r1lb1ngs1/ppppppppp/9/9/9/PPPPPPPPP/1SGN1BL1R/KSGN2L2 b - 23",
        ] {
            let position = Position::from_sfen(Variant::FreeLayout, sfen).unwrap();
            assert_eq!(Color::ALL.map(|color| worth(&position, color)), [Some(worths.iter().sum()); 2]);
        }
    }
}
