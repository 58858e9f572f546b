//! One recorded game.

use serde::{Deserialize, Serialize};

use super::ending::Ending;
use super::tree::{Note, Place, Variation};
use crate::game::Game;
use crate::types::{Color, Move};

/// One game, and what its file says about it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The main line.
    pub(crate) game: Game,
    /// The players, by side.
    pub(crate) names: [Option<String>; 2],
    /// The side that the chooser took, in a game where one player places both kings.
    pub(crate) choice: Option<Color>,
    /// `None` while the game is unfinished.
    pub(crate) ending: Option<Ending>,
    /// The event, the date and the like, under their KIF keys.
    pub(crate) tags: Vec<(String, String)>,
    /// One for the start, then one for each move.
    pub(crate) notes: Vec<Note>,
    /// The note of the result, such as the time that a resignation took.
    pub(crate) closing: Note,
    pub(crate) match_entry: Option<MatchEntry>,
    /// What the reader left out or doubts, for the user to see.
    pub(crate) warnings: Vec<String>,
}

/// A game's place in a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchEntry {
    /// From 1. Games 1 and 2 are the first pair, and so on.
    pub game: u32,
    /// The side that the match's first player had.
    pub player1: Color,
    /// Whether the match is one pairing of a tournament.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tournament: bool,
    /// All that decides how the match's games are played. Equal in all of them.
    pub settings: serde_json::Value,
}

impl Record {
    /// The start and the moves of the main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The name of a side's player.
    pub fn player(&self, side: Color) -> Option<&str> {
        self.names[side].as_deref()
    }

    /// The winner, or `None` for a draw, and the reason as JSON lines word it, such as `resignation`.
    /// An unfinished game has no result.
    pub fn result(&self) -> Option<(Option<Color>, &str)> {
        self.ending.as_ref().map(|ending| (ending.winner, ending.reason.as_str()))
    }

    /// The lines of comment on the position after this many moves of the main line.
    pub fn comments(&self, moves: usize) -> impl Iterator<Item = &str> {
        let closing = (moves == self.game.moves().len()).then_some(&self.closing);
        self.notes.get(moves).into_iter().chain(closing).flat_map(|note| &note.comments).map(String::as_str)
    }

    /// What the reader left out or doubts, such as a result that the moves contradict.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A game without names, with the result that the rules give it.
    pub(crate) fn new(game: Game) -> Record {
        Record {
            names: [None, None],
            choice: None,
            ending: game.outcome().map(Ending::from),
            tags: Vec::new(),
            notes: vec![Note::default(); game.moves().len() + 1],
            closing: Note::default(),
            match_entry: None,
            warnings: Vec::new(),
            game,
        }
    }

    /// The record from its finished set-up on, or `None` if the set-up is unfinished.
    pub(crate) fn without_setup(mut self) -> Option<Record> {
        let setup_moves = self.game.steps().take_while(|(position, _)| position.in_setup()).count();
        let mut game = Game::new(self.game.truncated(setup_moves).position().clone());
        self.game.moves()[setup_moves..].iter().for_each(|&mv| game.play_legal(mv));
        self.notes.drain(1..=setup_moves);
        (!game.start().in_setup()).then_some(Record { game, choice: None, ..self })
    }

    /// The moves from the start to the end of the main line, and to that of each variation.
    pub(crate) fn lines(&self) -> Vec<Vec<Move>> {
        let mut lines: Vec<Vec<Move>> = Vec::new();
        self.main_line().walk(&Place::start(self.game.start()), false, &mut |visit| {
            // In this order, a line branches off the moves that the one before it has too.
            let shared = lines.last().map_or(&[][..], |last| &last[..visit.places[0].played]);
            let own = visit.line.steps.iter().map(|&(mv, _)| mv);
            lines.push(shared.iter().copied().chain(own).collect());
        });
        lines
    }

    pub(super) fn has_variations(&self) -> bool {
        self.notes.iter().chain([&self.closing]).any(|note| !note.variations.is_empty())
    }

    /// The main line in the form of its variations. A bare position has no closing entry, so that a
    /// GUI can go on from it.
    pub(super) fn main_line(&self) -> Variation {
        let moves = self.game.moves();
        let is_closed = self.ending.is_some() || !moves.is_empty() || !self.closing.is_empty();
        Variation {
            steps: moves.iter().copied().zip(self.notes[1..].iter().cloned()).collect(),
            closing: is_closed.then(|| self.closing.clone()),
            ending: self.ending.clone(),
        }
    }
}
