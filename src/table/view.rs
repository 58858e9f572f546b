//! What one side may see of a game.

use super::{Deed, Player, Table, clock};
use crate::position::Position;
use crate::record::Ending;
use crate::search::Clock;
use crate::types::{Color, Move};

/// What the player whose turn it is has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Place a king, for either side.
    PlaceKings,
    ChooseSide,
    SetUp,
    Play,
}

/// Nothing in it depends on the opponent's secret placements, but for their number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub side: Color,
    pub players: [Player; 2],
    /// The opponent's secret placements are still in its hand.
    pub position: Position,
    /// `None` for a secret placement of the opponent's.
    pub moves: Vec<Option<Move>>,
    /// The side whose player acts next.
    pub turn: Color,
    pub task: Task,
    /// The side that the chooser took, in a game that has one.
    pub choice: Option<Color>,
    pub ending: Option<Ending>,
    /// What is left at this moment, by side.
    pub clocks: Option<[Clock; 2]>,
    /// Whether the rule in force has a declaration.
    pub has_declaration: bool,
    pub can_declare: bool,
    pub hint: Option<Deed>,
}

impl View {
    /// The last move, unless it is secret.
    pub fn last_move(&self) -> Option<Move> {
        *self.moves.last()?
    }
}

impl Table {
    pub fn view(&self, side: Color) -> View {
        let (course, has_turn) = (&self.course, side == self.course.turn());
        let is_open = |mover: Color| mover == side || !course.position().has_secrets();
        let mut clocks = course.clock(Color::Black).zip(course.clock(Color::White)).map(<[Clock; 2]>::from);
        if let (Some(clocks), Some(running)) = (&mut clocks, course.running_clock()) {
            clocks[course.turn()] = clock::during(running, self.turn_began.elapsed());
        }
        View {
            side,
            players: course.players,
            position: course.position().as_known_to(side),
            moves: course
                .game
                .steps()
                .map(|(before, mv)| is_open(before.side_to_move()).then_some(mv))
                .collect(),
            turn: course.turn(),
            task: course.task(),
            choice: course.choice,
            ending: course.ending.clone(),
            clocks,
            has_declaration: course.game.points_to_declare().is_some(),
            can_declare: has_turn && course.ending.is_none() && course.game.can_declare(),
            hint: self.hint.filter(|_| has_turn),
        }
    }
}
