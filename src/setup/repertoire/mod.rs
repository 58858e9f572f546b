//! The formations with which the engine plays `hidden`.
//!
//! Nothing can be seen of the opponent there, so every game poses the same problem, and its answer is a
//! mix. The time of one placement is far too short to find one that has no good counter. So the
//! [`solver`] has found it beforehand.

mod solver;

use std::fmt;
use std::sync::LazyLock;

use rand::prelude::*;

use super::{Random, first_mover};
use crate::position::Position;
use crate::rules::Variant;
use crate::search::Line;
use crate::search::value::Value;
use crate::types::{Move, Square};
pub(crate) use solver::Solver;

const GAME: Variant = Variant::Hidden;

static BUILT_IN: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entries = include_str!("formations.txt").lines().map(Entry::parse);
    entries.map(|entry| entry.expect("the repertoire is as the solver printed it")).collect()
});

/// A formation, which stands for its mirror image too. It prints as a line of `formations.txt`.
pub(crate) struct Entry {
    /// Whether it is for the side that opens play.
    opens: bool,
    /// Against the other side's formations.
    value: Value,
    /// As Black would make them.
    placements: Vec<Move>,
}

impl Entry {
    fn parse(line: &str) -> Option<Entry> {
        let mut words = line.split_whitespace();
        let (opens, value) = (words.next()? == "first", words.next()?.parse().ok()?);
        Some(Entry { opens, value, placements: words.map(|word| word.parse().ok()).collect::<Option<_>>()? })
    }

    /// The rest of the formation, on one wing, if `known` is what its first placements lead to.
    fn line_from(&self, known: &Position, is_mirrored: bool) -> Option<Line> {
        let us = known.side_to_move();
        let mut start = Position::start(GAME, us);
        let mut moves = self.placements.iter().map(|&mv| {
            let square = if is_mirrored { mirrored(mv.to()) } else { mv.to() };
            Move::drop(known.moved_kind(mv), known.geometry().as_seen_by(us, square))
        });
        moves.by_ref().take(known.placed(us).len() as usize).for_each(|mv| start.apply(mv));
        (start.key() == known.key()).then(|| Line::exact(1, self.value, moves.collect()))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:6} {:4}", if self.opens { "first" } else { "second" }, self.value)?;
        self.placements.iter().try_for_each(|mv| write!(f, " {mv}"))
    }
}

fn mirrored(square: Square) -> Square {
    Square::new(GAME.board_size() - 1 - square.file(), square.rank())
}

/// One of the formations that begin as the side to move has. To draw anew at each placement makes each
/// of them as likely as to draw once.
pub(crate) fn line(position: &Position, seed: u64) -> Option<Line> {
    if position.variant() != GAME || !position.has_secrets() {
        return None;
    }
    let (known, opens) = (position.as_known_to_mover(), first_mover(position) == position.side_to_move());
    let entries = BUILT_IN.iter().filter(|entry| entry.opens == opens);
    let lines = entries.flat_map(|entry| [false, true].map(|wing| entry.line_from(&known, wing))).flatten();
    lines.choose(&mut Random::seed_from_u64(seed ^ known.key()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::types::Color;

    /// Each side's placements in a game, as Black would make them.
    fn formations(first: Color, seed: u64) -> [Vec<Move>; 2] {
        let mut position = Position::start(GAME, first);
        let mut made = [Vec::new(), Vec::new()];
        while position.in_setup() {
            let (mover, mv) = (position.side_to_move(), line(&position, seed).unwrap().moves[0]);
            position.check_move(mv).unwrap();
            position.apply(mv);
            made[usize::from(mover != first)].push(position.geometry().move_as_seen_by(mover, mv));
        }
        made
    }

    #[test]
    fn each_side_makes_all_of_its_formations_on_both_wings_about_equally_often() {
        const EACH: usize = 30;
        let mut counts = [BTreeMap::new(), BTreeMap::new()];
        for seed in 0..EACH * BUILT_IN.len() {
            for (counts, made) in counts.iter_mut().zip(formations(Color::ALL[seed % 2], seed as u64)) {
                *counts.entry(made).or_insert(0) += 1;
            }
        }
        for entry in BUILT_IN.iter() {
            assert!(counts[usize::from(!entry.opens)].contains_key(&entry.placements), "{entry}");
        }
        for counts in counts {
            assert_eq!(counts.len(), BUILT_IN.len());
            assert!(counts.values().all(|count| (EACH / 3..2 * EACH).contains(count)), "{counts:?}");
        }
    }

    #[test]
    fn it_has_nothing_for_another_beginning_or_other_pieces_or_another_game() {
        let start = Position::start(GAME, Color::Black);
        let no_rook = start.to_string().replace("kr", "k");
        for position in [
            start.after("K*5h".parse().unwrap()),
            Position::from_sfen(GAME, &no_rook).unwrap(),
            Position::start(Variant::FreeLayout, Color::Black),
        ] {
            assert!(line(&position, 1).is_none(), "{position}");
        }
    }
}
