//! An unfinished set-up of drops, and the formations that could finish it.

use rand::prelude::*;

use super::Random;
use crate::eval::piece_value;
use crate::position::{Diagram, Position};
use crate::rules::Placement;
use crate::search::value::{INFINITE, Value};
use crate::types::{Bitboard, Color, Hand, Kind, Move, Piece, Square};

/// The placements that one side has yet to make, in any order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formation {
    pub(super) placements: Vec<(Kind, Square)>,
    /// How many at the front must stay as they are.
    pub(super) fixed: usize,
}

impl Formation {
    pub(super) fn has(&self, mv: Move) -> bool {
        self.placements.iter().any(|&(kind, square)| Move::drop(kind, square) == mv)
    }

    /// The placements as moves: `first`, then by [`lateness`].
    fn moves(&self, first: Option<Move>) -> Vec<Move> {
        let mut placements = self.placements.clone();
        placements.sort_by_key(|&(kind, square)| (Some(Move::drop(kind, square)) != first, lateness(kind)));
        placements.into_iter().map(|(kind, square)| Move::drop(kind, square)).collect()
    }
}

/// The order in which to make placements that are equally good: the pieces that the opponent would
/// most like to know about go last.
pub(super) fn lateness(kind: Kind) -> Value {
    if kind == Kind::King { INFINITE } else { piece_value(kind) }
}

/// Each side's value, given one side's and the other's.
pub(super) fn by_color<T>(color: Color, own: T, other: T) -> [T; 2] {
    if color == Color::Black { [own, other] } else { [other, own] }
}

pub(crate) struct Stage<'a> {
    pub(super) position: &'a Position,
    pub(super) placement: &'static Placement,
    first_mover: Color,
}

impl<'a> Stage<'a> {
    /// `None` if the game's set-up is not made of drops.
    pub fn new(position: &'a Position, first_mover: Color) -> Option<Stage<'a>> {
        Some(Stage { position, placement: position.rules().placement()?, first_mover })
    }

    pub(super) fn free_squares(&self, color: Color) -> Bitboard {
        self.placement.squares[color] & self.position.vacant()
    }

    /// A formation for each side that keeps as much of its hint as is still possible, and is
    /// random for the rest. One that has `first` will never lose it.
    pub fn draft(&self, first: Option<Move>, hints: [&Formation; 2], random: &mut Random) -> [Formation; 2] {
        let mut position = self.position.clone();
        let mut formations = <[Formation; 2]>::default();
        let mut hints = hints.map(|hint| hint.moves(None).into_iter());
        let mut forced = first;
        formations[position.side_to_move()].fixed = first.iter().len();
        while position.in_setup() {
            let mover = position.side_to_move();
            let mv = forced
                .take()
                .or_else(|| hints[mover].find(|&mv| position.is_legal(mv)))
                .or_else(|| position.move_list().choose(random).copied())
                .expect("a set-up has no dead end");
            formations[mover].placements.push((position.moved_kind(mv), mv.to()));
            position.apply(mv);
        }
        formations
    }

    /// The position in which play begins after both formations.
    pub(super) fn complete(&self, formations: [&Formation; 2]) -> Position {
        let mut diagram = Diagram {
            hands: [Hand::EMPTY; 2],
            side_to_move: self.first_mover,
            in_setup: false,
            ..self.position.diagram()
        };
        for color in Color::ALL {
            for &(kind, square) in &formations[color].placements {
                diagram.board[square] = Some(Piece::new(color, kind));
                diagram.move_number += 1;
            }
        }
        Position::from_valid_diagram(&diagram)
    }

    /// Both formations' placements in turn, starting with `first`, for as long as they are legal.
    pub fn line_of_play(&self, first: Option<Move>, formations: [&Formation; 2]) -> Vec<Move> {
        let mut queues = formations.map(|formation| formation.moves(first).into_iter());
        let mut position = self.position.clone();
        std::iter::from_fn(|| {
            let mv = queues[position.side_to_move()].next().filter(|&mv| position.is_legal(mv))?;
            position.apply(mv);
            Some(mv)
        })
        .collect()
    }
}
