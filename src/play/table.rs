//! The game on the table: who plays it, how it stands, and what each player may see of it.

use std::fmt;

use super::{Level, Seat};
use crate::game::{Game, MAX_GAME_MOVES};
use crate::position::Position;
use crate::record::{self, Ending, Format, Record};
use crate::types::{Color, Move};

/// It prints as its name in a record, which is how a saved game remembers its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    Person,
    Engine(Level),
}

const PERSON_NAME: &str = "Human";
const ENGINE_NAME: &str = "Komagumi level ";

impl Player {
    fn from_name(name: &str) -> Option<Player> {
        match name.strip_prefix(ENGINE_NAME) {
            Some(level) => level.parse().ok().map(Player::Engine),
            None => (name == PERSON_NAME).then_some(Player::Person),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Person => f.write_str(PERSON_NAME),
            Player::Engine(level) => write!(f, "{ENGINE_NAME}{level}"),
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum UndoError {
    #[error("You have no move to take back.")]
    NoMove,
    #[error("The hidden set-ups have been revealed, so they cannot be taken back.")]
    Revealed,
}

pub(crate) struct Table {
    pub(super) game: Game,
    pub(super) ending: Option<Ending>,
    pub(super) seat: Seat,
    /// The engine's, unless two people play.
    pub(super) level: Level,
}

impl Table {
    pub fn new(mut game: Game, seat: Seat, level: Level) -> Table {
        // A longer game could not be read again.
        game.set_move_limit(Some(game.start().move_number() - 1 + MAX_GAME_MOVES as u32));
        Table { ending: game.outcome().map(Ending::from), game, seat, level }
    }

    /// Goes on from a record. What is not given comes from its players' names, if this command
    /// saved it; if not, the person takes the side to move.
    pub fn resume(record: Record, seat: Option<Seat>, level: Option<Level>) -> Table {
        let (saved_seat, saved_level) = match record.names.map(|name| Player::from_name(&name?)) {
            [Some(Player::Person), Some(Player::Person)] => (Seat::Both, Level::DEFAULT),
            [Some(Player::Person), Some(Player::Engine(level))] => (Seat::One(Color::Black), level),
            [Some(Player::Engine(level)), Some(Player::Person)] => (Seat::One(Color::White), level),
            _ => (Seat::One(record.game.position().side_to_move()), Level::DEFAULT),
        };
        let table = Table::new(record.game, seat.unwrap_or(saved_seat), level.unwrap_or(saved_level));
        Table { ending: table.ending.or(record.ending), ..table }
    }

    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(super) fn mover(&self) -> Color {
        self.position().side_to_move()
    }

    pub(super) fn player(&self, color: Color) -> Player {
        match self.seat {
            Seat::One(person) if person != color => Player::Engine(self.level),
            _ => Player::Person,
        }
    }

    /// The side of the person at the keyboard.
    pub(super) fn viewer(&self) -> Color {
        match self.seat {
            Seat::One(person) => person,
            Seat::Both => self.mover(),
        }
    }

    pub(super) fn has_secrets(&self) -> bool {
        self.position().in_setup() && self.position().rules().has_secret_setup()
    }

    /// Whether the viewer may not see the moves that `color` has made.
    pub(super) fn conceals(&self, color: Color) -> bool {
        self.has_secrets() && color != self.viewer()
    }

    pub(super) fn last_move(&self) -> Option<Move> {
        self.game.moves().last().copied()
    }

    /// Makes a legal move.
    pub(super) fn play(&mut self, mv: Move) {
        self.game.play_legal(mv);
        self.ending = self.game.outcome().map(Ending::from);
    }

    /// Takes back the last thing that a person did, and the engine's answer to it.
    pub(super) fn undo(&mut self) -> Result<(), UndoError> {
        let ended_by_choice = self.ending.is_some() && self.game.outcome().is_none();
        if !(ended_by_choice && self.player(self.mover()) == Player::Person) {
            let steps = self.game.steps().enumerate();
            let (count, (before, _)) = steps
                .filter(|(_, (before, _))| self.player(before.side_to_move()) == Player::Person)
                .last()
                .filter(|(_, (before, _))| !self.conceals(before.side_to_move()))
                .ok_or(UndoError::NoMove)?;
            if before.in_setup() && before.rules().has_secret_setup() && !self.has_secrets() {
                return Err(UndoError::Revealed);
            }
            self.game = self.game.truncated(count);
        }
        self.ending = None;
        Ok(())
    }

    /// The whole game as one line of JSON, secrets included.
    pub(super) fn to_json_line(&self) -> String {
        let record = Record {
            names: Color::ALL.map(|color| Some(self.player(color).to_string())),
            ending: self.ending.clone(),
            ..Record::new(self.game.clone())
        };
        record::write(&record, Format::Jsonl).expect("JSON lines hold every game")
    }
}
