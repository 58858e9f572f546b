//! Game records: reading and writing.
//!
//! Every format is read into a [`Record`], whose moves our own rules have checked, and written
//! from one. [`load`] and [`records`] read, [`write()`] writes. `docs/records.md` says what each format keeps.

mod ending;
mod error;
mod export;
mod import;
mod input;
pub(crate) mod jsonl;
#[cfg(test)]
mod tests;
mod usi;
mod words;

pub(crate) use ending::Ending;
pub(crate) use export::{Format, one_line, write};
pub(crate) use input::{load, records};
pub(crate) use usi::is_position_line;

use crate::game::Game;
use crate::rules::Variant;
use crate::search::Score;
use crate::types::Color;
use jsonl::{GameLine, GameLineError, MatchEntry};

/// The main line of one game, and what its file says about it.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub game: Game,
    /// The players, by side.
    pub names: [Option<String>; 2],
    /// `None` while the game is unfinished.
    pub ending: Option<Ending>,
    /// The event, the date and the like, under their KIF keys.
    pub tags: Vec<(String, String)>,
    /// One for the start, then one for each move.
    pub notes: Vec<Note>,
    pub match_entry: Option<MatchEntry>,
    /// What the reader left out or doubts, for the user to see.
    pub warnings: Vec<String>,
}

/// What a record holds about one move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Note {
    pub comments: Vec<String>,
    pub time_ms: Option<u64>,
    /// What the mover thought the position worth.
    pub score: Option<Score>,
}

/// What the user says about a text that may not say it itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    pub variant: Option<Variant>,
    /// Who moves first from `startpos`.
    pub first_mover: Option<Color>,
}

impl Record {
    /// A game without names, with the result that the rules give it.
    pub fn new(game: Game) -> Record {
        Record {
            names: [None, None],
            ending: game.outcome().map(Ending::from),
            tags: Vec::new(),
            notes: vec![Note::default(); game.moves().len() + 1],
            match_entry: None,
            warnings: Vec::new(),
            game,
        }
    }

    /// The record from its finished set-up on, or `None` if the set-up is unfinished.
    pub fn without_setup(mut self) -> Option<Record> {
        let setup_moves = self.game.steps().take_while(|(position, _)| position.in_setup()).count();
        let mut game = Game::new(self.game.truncated(setup_moves).position().clone());
        self.game.moves()[setup_moves..].iter().for_each(|&mv| game.play_legal(mv));
        self.notes.drain(1..=setup_moves);
        (!game.start().in_setup()).then_some(Record { game, ..self })
    }

    fn from_line(line: GameLine) -> Result<Record, GameLineError> {
        let mut record = Record::new(line.to_game()?);
        for (index, note) in record.notes[1..].iter_mut().enumerate() {
            note.score = line.scores.get(index).copied().flatten();
            note.time_ms = line.times_ms.get(index).copied().flatten();
        }
        let GameLine { winner, reason, detail, black, white, match_entry, .. } = line;
        let ending = (reason != jsonl::reason::UNFINISHED).then_some(Ending { winner, reason, detail });
        Ok(Record { names: [black, white], ending, match_entry, ..record })
    }

    fn to_line(&self) -> GameLine {
        let mut line = GameLine::from_game(&self.game);
        [line.black, line.white] = self.names.clone();
        if let Some(ending) = self.ending.clone() {
            (line.winner, line.reason, line.detail) = (ending.winner, ending.reason, ending.detail);
        }
        line.scores = self.column(|note| note.score);
        line.times_ms = self.column(|note| note.time_ms);
        line.match_entry = self.match_entry.clone();
        line
    }

    /// One field of every move's note, or nothing if no move has it.
    fn column<T>(&self, field: impl Fn(&Note) -> Option<T>) -> Vec<Option<T>> {
        let values: Vec<_> = self.notes[1..].iter().map(field).collect();
        if values.iter().any(Option::is_some) { values } else { Vec::new() }
    }
}
