//! One way in which a set-up of drops might end, and how each side improves its part of it.

use rand::prelude::*;

use super::Random;
use crate::eval::piece_value;
use crate::position::{Diagram, Position};
use crate::rules::Placement;
use crate::search::Searcher;
use crate::search::value::{INFINITE, Value};
use crate::types::{Bitboard, Color, Hand, Kind, Move, Piece, Square};

/// The loss in centipawns that a long run of changes at first accepts about one time in three.
const START_TEMPERATURE: f32 = 25.0;
/// Shorter runs start cooler, or they would undo more than they have time to mend.
const STEPS_FOR_FULL_HEAT: u32 = 3000;

/// The placements that one side has yet to make, in any order.
#[derive(Clone, Debug, Default)]
pub(super) struct Formation(Vec<(Kind, Square)>);

impl Formation {
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.iter().map(|&(kind, square)| Move::drop(kind, square))
    }

    pub fn has(&self, mv: Move) -> bool {
        self.moves().any(|own| own == mv)
    }
}

/// The order in which to make placements that are equally good: the pieces that the opponent would
/// most like to know about go last.
pub(super) fn lateness(kind: Kind) -> Value {
    if kind == Kind::King { INFINITE } else { piece_value(kind) }
}

/// An unfinished set-up of drops.
pub(crate) struct Stage<'a> {
    pub(super) position: &'a Position,
    placement: &'static Placement,
    first_mover: Color,
}

impl<'a> Stage<'a> {
    /// `None` if the game's set-up is not made of drops.
    pub fn new(position: &'a Position, first_mover: Color) -> Option<Stage<'a>> {
        Some(Stage { position, placement: position.rules().placement()?, first_mover })
    }

    fn free_squares(&self, color: Color) -> Bitboard {
        self.placement.squares[color] & self.position.vacant()
    }

    /// The position in which play begins after both formations.
    fn complete(&self, formations: [&Formation; 2]) -> Position {
        let mut diagram = Diagram {
            hands: [Hand::EMPTY; 2],
            side_to_move: self.first_mover,
            in_setup: false,
            ..self.position.diagram()
        };
        for color in Color::ALL {
            for &(kind, square) in &formations[color].0 {
                diagram.board[square] = Some(Piece::new(color, kind));
                diagram.move_number += 1;
            }
        }
        Position::from_valid_diagram(&diagram)
    }

    /// What `ours` against `theirs` is worth to the side to move, by a search to `depth`.
    pub(super) fn value(
        &self,
        searcher: &mut Searcher,
        ours: &Formation,
        theirs: &Formation,
        depth: i32,
    ) -> Value {
        let us = self.position.side_to_move();
        let formations = if us == Color::Black { [ours, theirs] } else { [theirs, ours] };
        value_above(searcher, &self.complete(formations), us, -INFINITE, depth)
    }
}

/// The value of `position` to `color`: exact if it is above `floor`.
fn value_above(
    searcher: &mut Searcher,
    position: &Position,
    color: Color,
    floor: Value,
    depth: i32,
) -> Value {
    if position.side_to_move() == color {
        searcher.opening_value(position, depth, floor, INFINITE)
    } else {
        -searcher.opening_value(position, depth, -INFINITE, -floor)
    }
}

/// A formation for each side.
#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    pub(super) formations: [Formation; 2],
    /// How many placements, at the front of each formation, must stay as they are.
    fixed: [usize; 2],
}

impl Scenario {
    /// Random placements to the end, after `first` if that is given. `first` will never be changed.
    pub fn random(stage: &Stage, first: Option<Move>, random: &mut Random) -> Scenario {
        let mut position = stage.position.clone();
        let mut scenario = Scenario { formations: Default::default(), fixed: [0; 2] };
        scenario.fixed[position.side_to_move()] = first.iter().len();
        let mut forced = first;
        while position.in_setup() {
            let mv = forced
                .take()
                .or_else(|| position.move_list().choose(random).copied())
                .expect("a set-up has no dead end");
            scenario.formations[position.side_to_move()].0.push((position.moved_kind(mv), mv.to()));
            position.apply(mv);
        }
        scenario
    }

    /// Simulated annealing: each side tries its number of small changes, interleaved with the
    /// other's, and keeps those that help it.
    pub fn improve(&mut self, stage: &Stage, searcher: &mut Searcher, steps: [u32; 2], random: &mut Random) {
        let total = steps[0] + steps[1];
        let heat = START_TEMPERATURE * (total as f32 / STEPS_FOR_FULL_HEAT as f32).min(1.0);
        let squares = Color::ALL.map(|color| Vec::from_iter(stage.free_squares(color)));
        let mut position = stage.complete(self.formations.each_ref());
        let mut for_black = value_above(searcher, &position, Color::Black, -INFINITE, 0);
        let mut trial = Formation::default();

        for step in 0..total {
            let color = if random.random_range(0..total) < steps[0] { Color::Black } else { Color::White };
            trial.0.clone_from(&self.formations[color].0);
            let Some(changed) = self.change(stage, &position, color, &squares[color], &mut trial, random)
            else {
                searcher.count_node();
                continue;
            };
            let sign = if color == Color::Black { 1 } else { -1 };
            let temperature = heat * (1.0 - step as f32 / total as f32);
            let allowed_loss = (-temperature * (1.0 - random.random::<f32>()).ln()) as Value;
            let floor = (sign * for_black - allowed_loss - 1).max(-INFINITE);
            let value = value_above(searcher, &changed, color, floor, 0);
            if searcher.is_aborted() {
                return;
            }
            if value > floor {
                std::mem::swap(&mut self.formations[color], &mut trial);
                (position, for_black) = (changed, sign * value);
            }
        }
    }

    /// Makes one random change to `trial`, which is `color`'s formation in `position`, and returns
    /// the new position. `None` if the change drawn is void or not allowed.
    fn change(
        &self,
        stage: &Stage,
        position: &Position,
        color: Color,
        free_squares: &[Square],
        trial: &mut Formation,
        random: &mut Random,
    ) -> Option<Position> {
        let fixed = self.fixed[color];
        let index = (fixed..trial.0.len()).choose(random)?;
        let (kind, from) = trial.0[index];

        if let Some(choice) = stage
            .placement
            .choice
            .as_ref()
            .filter(|choice| choice.kinds.contains(&kind) && random.random_bool(0.5))
        {
            // The kit holds enough of each of these kinds to fill all their places.
            trial.0[index].0 = *choice.kinds.choose(random).filter(|&&other| other != kind)?;
            let mut formations = self.formations.each_ref();
            formations[color] = trial;
            return Some(stage.complete(formations));
        }

        // Each file keeps its one pawn.
        let to = match kind {
            Kind::Pawn => (stage.free_squares(color) & Bitboard::file(from.file()) ^ Bitboard::of(from))
                .into_iter()
                .choose(random)?,
            _ => *free_squares.choose(random)?,
        };
        if let Some(other) = trial.0.iter().position(|&(_, square)| square == to) {
            let other_kind = trial.0[other].0;
            if other < fixed || other_kind == kind || other_kind == Kind::Pawn && from.file() != to.file() {
                return None;
            }
            trial.0[other].1 = from;
        }
        trial.0[index].1 = to;
        let mut changed = position.clone();
        changed.rearrange(from, to);
        Some(changed)
    }

    /// The formations as a line of play, for as long as it is legal.
    pub fn moves(&self, stage: &Stage) -> Vec<Move> {
        line_of_play(stage.position, None, self.formations.each_ref())
    }
}

/// Both formations' placements in turn, starting with `first`, for as long as they are legal.
pub(super) fn line_of_play(root: &Position, first: Option<Move>, formations: [&Formation; 2]) -> Vec<Move> {
    let mut queues = formations.map(|formation| {
        let mut queue = formation.0.clone();
        queue.sort_by_key(|&(kind, square)| (Some(Move::drop(kind, square)) != first, lateness(kind)));
        queue.into_iter().map(|(kind, square)| Move::drop(kind, square))
    });
    let mut position = root.clone();
    std::iter::from_fn(|| {
        let mv = queues[position.side_to_move()].next().filter(|&mv| position.is_legal(mv))?;
        position.apply(mv);
        Some(mv)
    })
    .collect()
}
