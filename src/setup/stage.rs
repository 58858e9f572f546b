//! An unfinished set-up of drops, and the formations that could finish it.

use rand::prelude::*;

use super::Random;
use super::safety::Danger;
use super::taste::Taste;
use crate::eval::piece_value;
use crate::position::{Diagram, Position, SetupStep};
use crate::rules::{Placement, Royal};
use crate::search::Searcher;
use crate::search::value::{INFINITE, Value};
use crate::types::{Bitboard, Color, Hand, Kind, Move, Piece, Square};

/// Values are squeezed into this range, so that one rout does not outweigh every other rival.
const VALUE_RANGE: f32 = 1200.0;
/// What the second mover pays for leaving a line to its king that a later placement could use.
const OPEN_LINE: Value = 300;

/// How closely a finished set-up is looked at.
#[derive(Clone, Copy)]
pub(super) enum Look {
    Static,
    FirstCaptures,
    Search { depth: i32 },
}

/// The placements that one side has yet to make, in any order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formation {
    pub(super) placements: Vec<(Kind, Square)>,
    /// How many at the front must stay as they are.
    pub(super) fixed: usize,
    /// The piece that it will then choose as royal, if the game has that.
    pub(super) heir: Option<Square>,
}

impl Formation {
    pub(super) fn has(&self, mv: Move) -> bool {
        self.placements.iter().any(|&(kind, square)| Move::drop(kind, square) == mv)
    }

    /// The placements as moves: `first`, then in the order that the rules ask, then by [`lateness`].
    fn moves(&self, first: Option<Move>, placement: &Placement) -> Vec<Move> {
        let mut placements = self.placements.clone();
        placements.sort_by_key(|&(kind, square)| {
            (Some(Move::drop(kind, square)) != first, placement.tier(kind), lateness(kind))
        });
        placements.into_iter().map(|(kind, square)| Move::drop(kind, square)).collect()
    }
}

/// The order in which to make placements that are equally good: the pieces that the opponent would
/// most like to know about go last.
pub(crate) fn lateness(kind: Kind) -> Value {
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
    danger: Option<Danger>,
    /// That of the side to move.
    pub(super) taste: Taste,
}

impl<'a> Stage<'a> {
    /// `None` if no pieces are left to place.
    pub fn new(position: &'a Position, first_mover: Color) -> Option<Stage<'a>> {
        let placement =
            position.rules().placement().filter(|_| position.setup_step() == Some(SetupStep::Place))?;
        let danger = Danger::of(position, first_mover);
        Some(Stage { position, placement, first_mover, danger, taste: Taste::default() })
    }

    pub(super) fn free_squares(&self, color: Color) -> Bitboard {
        self.placement.squares[color] & self.position.vacant()
    }

    /// A formation for each side that keeps as much of its hint as is still possible, and is
    /// random for the rest. One that has `first` will never lose it.
    pub fn draft(&self, first: Option<Move>, hints: [&Formation; 2], random: &mut Random) -> [Formation; 2] {
        let mut position = self.position.clone();
        let mut formations = <[Formation; 2]>::default();
        let heirs = hints.map(|hint| hint.heir);
        let mut hints = hints.map(|hint| hint.moves(None, self.placement).into_iter());
        let mut forced = first;
        formations[position.side_to_move()].fixed = first.iter().len();
        while position.setup_step() == Some(SetupStep::Place) {
            let mover = position.side_to_move();
            let mv = forced
                .take()
                .or_else(|| hints[mover].find(|&mv| position.is_legal(mv)))
                .or_else(|| position.move_list().choose(random).copied())
                .expect("a set-up has no dead end");
            formations[mover].placements.push((position.moved_kind(mv), mv.to()));
            position.apply(mv);
        }
        while position.in_setup() {
            let (mover, choices) = (position.side_to_move(), position.move_list());
            let hinted = choices.iter().find(|mv| Some(mv.to()) == heirs[mover]);
            let king = || choices.iter().find(|mv| position.kind_at(mv.to()) == Kind::King);
            let mv =
                *hinted.or_else(king).or_else(|| choices.choose(random)).expect("a set-up has no dead end");
            formations[mover].heir = Some(mv.to());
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
            if let Some(heir) = formations[color].heir {
                choose_royal(&mut diagram, color, heir);
            }
        }
        Position::from_valid_diagram(&diagram)
    }

    /// What a finished set-up is worth to `color`.
    pub(super) fn worth(
        &self,
        searcher: &mut Searcher,
        finished: &Position,
        color: Color,
        look: Look,
    ) -> f32 {
        let mut value = match look {
            Look::Static => searcher.static_opening_value(finished),
            Look::FirstCaptures => searcher.brief_opening_value(finished),
            Look::Search { depth } => searcher.opening_value(finished, depth, -INFINITE, INFINITE),
        };
        if self.danger.as_ref().is_some_and(|danger| danger.remains_in(finished)) {
            value += OPEN_LINE;
        }
        let value = if self.first_mover == color { value } else { -value } as f32;
        value / (1.0 + (value / VALUE_RANGE).powi(2)).sqrt()
    }

    /// What `color` adds to a formation's value when it compares it with another.
    pub(super) fn favour(&self, color: Color, formation: &Formation) -> f32 {
        if color == self.position.side_to_move() { self.taste.favour(formation) } else { 0.0 }
    }

    /// Both formations' placements in turn, starting with `first`, for as long as they are legal.
    pub fn line_of_play(&self, first: Option<Move>, formations: [&Formation; 2]) -> Vec<Move> {
        let mut queues = formations.map(|formation| formation.moves(first, self.placement).into_iter());
        let mut position = self.position.clone();
        std::iter::from_fn(|| {
            let mv = queues[position.side_to_move()].next().filter(|&mv| position.is_legal(mv))?;
            position.apply(mv);
            Some(mv)
        })
        .collect()
    }
}

fn choose_royal(diagram: &mut Diagram, color: Color, heir: Square) {
    let mut royal = heir;
    if diagram.rules.royal == Royal::Swapped {
        let king = diagram.pieces().find(|&(_, piece)| piece == Piece::new(color, Kind::King));
        royal = king.expect("a side that swaps has a king").0;
        diagram.board.swap(royal.index(), heir.index());
    }
    diagram.marks |= Bitboard::of(royal);
    diagram.move_number += 1;
}
