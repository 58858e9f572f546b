//! Reading KIF, KI2, CSA and JKF through `rsshogi`.
//!
//! That crate reads clean records well, but it refuses some sound ones and passes over some damage:
//! an unknown handicap becomes an even game, a move cut short becomes a result, a king in hand
//! vanishes. So each format's module first sorts the lines into a [`Draft`], keeping their numbers
//! for errors. `rsshogi` then reads the start and the moves in a clean form, and our own rules
//! check all that it returns.

mod claim;
pub(super) mod csa;
mod guard;
pub(super) mod jkf;
pub(super) mod kif;
mod kif_move;

use super::ending::Terminal;
use super::error::{Fault, ReadError};
use super::jsonl::reason;
use super::{Ending, Note, Record};
use crate::game::{Game, MAX_GAME_MOVES};
use crate::position::Position;
use crate::types::Color;
use claim::Claim;
use guard::Dialect;

/// A game whose moves have not been tried yet.
struct Draft {
    names: [Option<String>; 2],
    tags: Vec<(String, String)>,
    moves: Vec<WrittenMove>,
    /// One for the start, then one for each move.
    notes: Vec<Note>,
    terminal: Option<Terminal>,
    has_variations: bool,
}

struct WrittenMove {
    /// `None` in JKF, which has no lines to speak of.
    line: Option<usize>,
    /// As the file has it.
    text: String,
    claim: Claim,
}

impl Draft {
    fn new() -> Draft {
        Draft {
            names: [None, None],
            tags: Vec::new(),
            moves: Vec::new(),
            notes: vec![Note::default()],
            terminal: None,
            has_variations: false,
        }
    }

    fn set_name(&mut self, color: Color, name: &str) {
        self.names[color] = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
    }

    fn add_tag(&mut self, key: &str, value: &str) {
        if !key.is_empty() && !value.trim().is_empty() {
            self.tags.push((key.to_owned(), value.trim().to_owned()));
        }
    }

    fn add_move(&mut self, line: Option<usize>, text: &str, claim: Claim) -> Result<(), Fault> {
        if self.terminal.is_some() {
            return Err(Fault::AfterEnd);
        }
        if self.moves.len() == MAX_GAME_MOVES {
            return Err(Fault::TooManyMoves);
        }
        self.moves.push(WrittenMove { line, text: text.to_owned(), claim });
        self.notes.push(Note::default());
        Ok(())
    }

    /// The note of the last move, or of the start.
    fn note(&mut self) -> &mut Note {
        &mut self.notes[self.moves.len()]
    }

    /// Plays the moves from `start`.
    fn finish(mut self, start: Position, dialect: Dialect) -> Result<Record, ReadError> {
        let mut game = Game::new(start);
        let claims: Vec<Claim> = self.moves.iter().map(|written| written.claim).collect();
        let refusal = guard::play(&mut game, &claims, dialect).err().map(|cause| self.refusal(&game, cause));
        let mover = game.position().side_to_move();
        let ends_in_foul = self.terminal.is_some_and(Terminal::is_foul);
        let mut record = Record::new(game);
        match refusal {
            // A game lost by an illegal move is recorded with that move as its last.
            Some(error) if ends_in_foul && record.game.moves().len() + 1 == self.moves.len() => {
                record.warnings.push(format!("{error}; it lost the game, and is left out"));
                let detail = self.moves.pop().map(|written| written.text);
                record.ending = Some(Ending { detail, ..Ending::new(Some(!mover), reason::ILLEGAL_MOVE) });
                self.notes.pop();
            }
            Some(error) => return Err(error),
            None => record.ending = self.ending(record.ending, mover),
        }
        record.warnings.extend(self.doubts(&record));
        Ok(Record { names: self.names, tags: self.tags, notes: self.notes, ..record })
    }

    /// The error for the move that `game` stopped before.
    fn refusal(&self, game: &Game, cause: String) -> ReadError {
        let index = game.moves().len();
        let WrittenMove { line, text, .. } = &self.moves[index];
        let fault = Fault::Move { number: index + 1, text: text.clone(), cause };
        match *line {
            Some(line) => fault.at(line),
            None => fault.into(),
        }
    }

    /// The stated result, unless there is none or the rules can say which foul it was.
    fn ending(&self, by_rules: Option<Ending>, mover: Color) -> Option<Ending> {
        match (self.terminal.and_then(|terminal| terminal.ending(mover)), by_rules) {
            (Some(stated), Some(ruled))
                if stated.reason == reason::ILLEGAL_MOVE && stated.winner == ruled.winner =>
            {
                Some(ruled)
            }
            (stated, ruled) => stated.or(ruled),
        }
    }

    fn doubts(&self, record: &Record) -> Vec<String> {
        let mut doubts = Vec::new();
        if self.has_variations {
            doubts.push("only the main line is read, not the variations".to_owned());
        }
        if let (Some(last), None, None) = (self.moves.last(), self.terminal, &record.ending) {
            let place = last.line.map(|line| format!("line {line}: ")).unwrap_or_default();
            let count = self.moves.len();
            doubts.push(format!(
                "{place}no result follows move {count}: the game is unfinished, or the record is cut off"
            ));
        }
        doubts
    }
}
