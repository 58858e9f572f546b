//! The course of a game: who plays, whose turn it is, what may be done and what may be taken back.
//! It has no thread and reads no time.

use std::time::Duration;

use super::{Deed, Level, Player, Refusal, Task, TimeControl, clock};
use crate::game::Game;
use crate::position::Position;
use crate::record::Ending;
use crate::record::jsonl::reason;
use crate::search::Clock;
use crate::types::Color;

#[derive(Clone)]
pub(super) struct Course {
    pub game: Game,
    /// By side. Until the sides are chosen, the placer has that of the first mover.
    pub players: [Player; 2],
    /// The sides whose set-up the engine finishes for them.
    pub delegated: [bool; 2],
    /// The side that the chooser took.
    pub choice: Option<Color>,
    pub ending: Option<Ending>,
    pub time_control: Option<TimeControl>,
    /// For each move, its time if it was made on the clock.
    pub times: Vec<Option<Duration>>,
}

impl Course {
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn is_person(&self, side: Color) -> bool {
        self.players[side] == Player::Person
    }

    pub fn task(&self) -> Task {
        match self.position() {
            position if position.is_placers_turn() => Task::PlaceKings,
            position if position.offers_side_choice() && self.choice.is_none() => Task::ChooseSide,
            position if position.in_setup() => Task::SetUp,
            _ => Task::Play,
        }
    }

    /// The side at which the player of the two kings sits, in a game that has one.
    pub fn placer(&self) -> Color {
        self.choice.map_or_else(|| self.game.start().first_mover(), |chooser| !chooser)
    }

    /// The side whose player acts next, which need not be the side to move.
    pub fn turn(&self) -> Color {
        match self.task() {
            Task::PlaceKings => self.placer(),
            Task::ChooseSide => !self.placer(),
            Task::SetUp | Task::Play => self.position().side_to_move(),
        }
    }

    /// The level at which the engine acts next, unless a person does or the game is over.
    pub fn engine_to_act(&self) -> Option<Level> {
        let stands_in = self.delegated[self.turn()] && self.position().in_setup();
        let level = self.players[self.turn()].level().or(stands_in.then_some(Level::FULL));
        level.filter(|_| self.ending.is_none())
    }

    /// A side's clock when the current turn began.
    pub fn clock(&self, side: Color) -> Option<Clock> {
        // Only moves of play have times, and in play the sides alternate.
        let is_to_move = side == self.position().side_to_move();
        let own_times = self.times.iter().rev().skip(is_to_move.into()).step_by(2).rev();
        Some(self.time_control?.clock_after(own_times.flatten().copied()))
    }

    pub fn running_clock(&self) -> Option<Clock> {
        self.clock(self.turn()).filter(|_| self.task() == Task::Play && self.ending.is_none())
    }

    /// Ends the game if the current turn may not take so long, and says whether it did.
    pub fn lose_on_time(&mut self, elapsed: Duration) -> bool {
        let has_run_out = self.running_clock().is_some_and(|clock| clock::has_run_out(clock, elapsed));
        if has_run_out {
            self.ending = Some(Ending::new(Some(!self.turn()), reason::TIME));
        }
        has_run_out
    }

    fn check_playing(&self, side: Color) -> Result<(), Refusal> {
        require(self.ending.is_none(), Refusal::GameOver)?;
        require(self.is_person(side), Refusal::EnginesSide)
    }

    pub fn check_turn(&self, side: Color) -> Result<(), Refusal> {
        self.check_playing(side)?;
        require(side == self.turn(), Refusal::NotYourTurn)
    }

    /// Whether the person at `side` may do this now.
    pub fn check(&self, side: Color, deed: Deed) -> Result<(), Refusal> {
        if deed != Deed::Resign {
            self.check_turn(side)?;
        }
        match deed {
            Deed::Resign => self.check_playing(side),
            Deed::Choose(_) => require(self.task() == Task::ChooseSide, Refusal::NoChoice),
            _ if self.task() == Task::ChooseSide => Err(Refusal::ChoiceDue),
            Deed::Play(mv) => Ok(self.position().check_move(mv)?),
            Deed::Declare => {
                let points = self.game.points_to_declare().ok_or(Refusal::NoDeclaration)?;
                require(self.game.can_declare(), Refusal::CannotDeclare(points))
            }
        }
    }

    /// Carries out a deed that the rules allow, and that took `elapsed`.
    pub fn apply(&mut self, side: Color, deed: Deed, elapsed: Duration) {
        match deed {
            Deed::Play(mv) => {
                self.times.push(self.running_clock().map(|_| elapsed));
                self.game.play_legal(mv);
                self.ending = self.game.outcome().map(Ending::from);
            }
            Deed::Choose(chosen) => self.set_choice(Some(chosen)),
            Deed::Declare => self.ending = Some(Ending::new(Some(side), reason::DECLARATION)),
            Deed::Resign => self.ending = Some(Ending::new(Some(!side), reason::RESIGNATION)),
        }
    }

    /// The players change sides if the placer's changes.
    fn set_choice(&mut self, choice: Option<Color>) {
        let placer = self.placer();
        self.choice = choice;
        if self.placer() != placer {
            self.players.reverse();
            self.delegated.reverse();
        }
    }

    pub fn delegate(&mut self, side: Color) -> Result<(), Refusal> {
        self.check_playing(side)?;
        require(self.position().in_setup(), Refusal::NoSetup)?;
        self.delegated[side] = true;
        Ok(())
    }

    pub fn set_level(&mut self, level: Level) -> Result<(), Refusal> {
        require(self.players != [Player::Person; 2], Refusal::NoEngine)?;
        self.players = self.players.map(|player| player.level().map_or(player, |_| Player::Engine(level)));
        Ok(())
    }

    /// The game as it was before the last thing that a person did.
    pub fn undone(&self) -> Result<Course, Refusal> {
        require(self.players.contains(&Player::Person), Refusal::NothingToUndo)?;
        let mut earlier = Course { ending: None, delegated: [false; 2], ..self.clone() };
        if self.ended_by().is_some_and(|side| self.is_person(side)) {
            return Ok(earlier);
        }
        earlier.step_back()?;
        while !earlier.is_person(earlier.turn()) {
            earlier.step_back()?;
        }
        if earlier.position().has_secrets() {
            require(self.position().has_secrets(), Refusal::Revealed)?;
            // The second of two people must not be shown the first one's placements.
            require(earlier.turn() == self.turn() || !self.is_person(self.turn()), Refusal::NothingToUndo)?;
        }
        Ok(earlier)
    }

    /// The side that declared, gave up or ran out of time, unless the rules ended the game.
    fn ended_by(&self) -> Option<Color> {
        let ending = self.ending.as_ref().filter(|_| self.game.outcome().is_none())?;
        let has_declared = ending.reason == reason::DECLARATION;
        Some(ending.winner.map_or(self.turn(), |winner| if has_declared { winner } else { !winner }))
    }

    pub fn step_back(&mut self) -> Result<(), Refusal> {
        if self.choice.is_some() && self.position().offers_side_choice() {
            self.set_choice(None);
        } else {
            self.times.pop().ok_or(Refusal::NothingToUndo)?;
            self.game = self.game.truncated(self.times.len());
        }
        Ok(())
    }
}

pub(super) fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}
