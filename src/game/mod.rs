//! A game: a start, the moves made since, and how it ends.

mod hosted;
mod outcome;
mod repetition;
mod text;

pub(crate) use hosted::{HostedGame, with_kings};
pub use outcome::{Outcome, Reason};
pub(crate) use repetition::{Footprint, perpetual_checker, since_first_of_four};
pub(crate) use text::{PositionLineError, UNSEEN_MOVE};

use crate::movegen::IllegalMove;
use crate::position::{Phase, Position};
use crate::rules::DeclarationRule;
use crate::types::Move;

/// The most moves that any reader accepts for one game. The longest real games have about 500.
pub(crate) const MAX_GAME_MOVES: usize = 10_000;

/// A start position and the legal moves made from it.
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// One for each position of play so far, the current one last.
    footprints: Vec<Footprint>,
    move_limit: Option<u32>,
    declaration_rule: DeclarationRule,
}

impl Game {
    /// A game from `start`, with no move limit and the 27-point declaration, or its own rule.
    pub fn new(start: Position) -> Game {
        Game {
            footprints: Vec::from_iter((!start.in_setup()).then(|| Footprint::of(&start))),
            position: start.clone(),
            declaration_rule: start.rules().declaration_rule(DeclarationRule::default()),
            start,
            moves: Vec::new(),
            move_limit: None,
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves made so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Makes the game a draw once the move of this number has been made, unless that move wins.
    pub fn set_move_limit(&mut self, limit: Option<u32>) {
        self.move_limit = limit;
    }

    /// Sets the rule by which an entering king wins, unless the game's definition has fixed one.
    pub fn set_declaration_rule(&mut self, rule: DeclarationRule) {
        self.declaration_rule = self.start.rules().declaration_rule(rule);
    }

    pub(crate) fn move_limit(&self) -> Option<u32> {
        self.move_limit
    }

    /// The one in force.
    pub(crate) fn declaration_rule(&self) -> DeclarationRule {
        self.declaration_rule
    }

    pub(crate) fn footprints(&self) -> &[Footprint] {
        &self.footprints
    }

    /// Makes a move if it is legal. Play may go on after a repetition or the move limit, since
    /// hosts differ on those: ask [`Game::outcome`] after each move.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.check_move(mv)?;
        self.play_legal(mv);
        Ok(())
    }

    /// Makes a move that is known to be legal.
    pub(crate) fn play_legal(&mut self, mv: Move) {
        self.position.apply(mv);
        self.moves.push(mv);
        if !self.position.in_setup() {
            self.footprints.push(Footprint::of(&self.position));
        }
    }

    /// The game as it stood after its first `count` moves.
    pub(crate) fn truncated(&self, count: usize) -> Game {
        let mut game = Game {
            move_limit: self.move_limit,
            declaration_rule: self.declaration_rule,
            ..Game::new(self.start.clone())
        };
        self.moves.iter().take(count).for_each(|&mv| game.play_legal(mv));
        game
    }

    /// Each move, with the position in which it was made.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves.iter().scan(self.start.clone(), |position, &mv| {
            let before = position.clone();
            position.apply(mv);
            Some((before, mv))
        })
    }

    /// Whether the side to move may declare a win.
    pub(crate) fn can_declare(&self) -> bool {
        self.position.can_declare(self.declaration_rule)
    }

    /// The points with which the side to move could declare. `None` if nobody can.
    pub(crate) fn points_to_declare(&self) -> Option<u32> {
        self.position.points_needed(self.declaration_rule)
    }

    /// How the rules end the game in the current position, if they do. A declaration is the
    /// player's to make: see [`Position::can_declare`].
    pub fn outcome(&self) -> Option<Outcome> {
        let us = self.position.side_to_move();
        let (winner, reason) = if self.position.phase() == Phase::Exposed {
            (Some(us), Reason::ExposedKing)
        } else if self.position.is_lost_by_try(self.declaration_rule) {
            (Some(!us), Reason::Try)
        } else if !self.position.has_legal_move() {
            (Some(!us), Reason::NoLegalMove)
        } else if let Some(cycle) = since_first_of_four(&self.footprints) {
            match perpetual_checker(cycle, us) {
                Some(checker) => (Some(!checker), Reason::PerpetualCheck),
                None => (None, Reason::Repetition),
            }
        } else if self.move_limit.is_some_and(|limit| self.position.move_number() > limit) {
            (None, Reason::MoveLimit)
        } else {
            return None;
        };
        Some(Outcome { winner, reason })
    }
}
