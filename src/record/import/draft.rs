//! A record in the making. Every reader hands it a game's entries in the order of KIF.

use std::fmt::Display;
use std::mem;

use super::claims::{Claim, judge};
use super::error::{At, Fault, ReadError};
use crate::game::{Game, MAX_GAME_MOVES};
use crate::position::Position;
use crate::record::ending::{Ending, reason};
use crate::record::model::Record;
use crate::record::tree::{MAX_DEPTH, Note, Variation};
use crate::text::one_line;
use crate::types::{Color, Move, excerpt};

pub(super) struct Draft {
    /// All but the moves and their notes.
    record: Record,
    main: OpenLine,
    /// The variation being read, after those that it lies within.
    branches: Vec<OpenLine>,
    /// The main line's illegal move, which may yet prove to be the foul that ended the game.
    refusal: Option<(ReadError, String)>,
    names_foul: bool,
    last_move_at: At,
}

#[derive(Default)]
struct OpenLine {
    /// The number of moves before its first.
    after: usize,
    /// Before each of its moves and after the last, with the move that led there.
    positions: Vec<(Position, Option<Move>)>,
    /// What stands above its first move.
    lead: Note,
    line: Variation,
    claims: Vec<Claim>,
    /// The moves that were passed over since a fault, if there was one.
    skipped: Option<usize>,
}

impl OpenLine {
    /// The number of moves from the start to its end, as written.
    fn length(&self) -> usize {
        self.after + self.line.steps.len() + self.skipped.unwrap_or(0)
    }

    fn push(&mut self, mv: Move, note: Note) {
        let position = self.positions[self.line.steps.len()].0.after(mv);
        self.positions.push((position, Some(mv)));
        self.line.steps.push((mv, note));
    }
}

impl Draft {
    pub fn new(start: Position) -> Draft {
        Draft {
            main: OpenLine { positions: vec![(start.clone(), None)], ..OpenLine::default() },
            record: Record::new(Game::new(start)),
            branches: Vec::new(),
            refusal: None,
            names_foul: false,
            last_move_at: None,
        }
    }

    /// A draft whose moves have been checked already.
    pub fn of(game: &Game) -> Draft {
        let mut draft = Draft::new(game.start().clone());
        game.moves().iter().for_each(|&mv| draft.main.push(mv, Note::default()));
        draft
    }

    fn current(&self) -> &OpenLine {
        self.branches.last().unwrap_or(&self.main)
    }

    fn current_mut(&mut self) -> &mut OpenLine {
        self.branches.last_mut().unwrap_or(&mut self.main)
    }

    /// The position and the last move of the line being read.
    pub fn state(&self) -> (&Position, Option<Move>) {
        let (position, previous) = self.current().positions.last().unwrap_or(&self.main.positions[0]);
        (position, *previous)
    }

    pub fn position(&self) -> &Position {
        self.state().0
    }

    /// The number of moves from the start to the end of the line being read, an illegal one included.
    pub fn length(&self) -> usize {
        self.current().length()
    }

    pub fn is_closed(&self) -> bool {
        self.current().line.closing.is_some()
    }

    /// Whether the line being read has stopped at a fault, so that its result means nothing.
    pub fn is_broken(&self) -> bool {
        self.current().skipped.is_some()
    }

    pub fn names(&self) -> &[Option<String>; 2] {
        &self.record.names
    }

    pub fn set_name(&mut self, at: At, color: Color, name: &str) {
        let name = name.trim();
        if !name.is_empty()
            && let Some(old) = self.record.names[color].replace(name.to_owned()).filter(|old| old != name)
        {
            self.warn(at, format!("{color} is named twice, and '{}' is left out", excerpt(&old)));
        }
    }

    pub fn add_tag(&mut self, key: &str, value: &str) {
        if !key.is_empty() && !value.trim().is_empty() {
            self.record.tags.push((key.to_owned(), value.trim().to_owned()));
        }
    }

    /// Takes the chooser's pick, if the game has one.
    pub fn choose(&mut self, at: At, choice: Option<Color>) {
        let start = self.record.game.start();
        if start.rules().has_placer() {
            self.record.choice = choice.or(self.record.choice);
        } else if choice.is_some() {
            self.warn(at, format!("{} has no choice of sides, so it is left out", start.variant()));
        }
    }

    pub fn warn(&mut self, at: At, doubt: impl Display) {
        let place = at.map(|line| format!("line {line}: ")).unwrap_or_default();
        self.record.warnings.push(one_line(&format!("{place}{doubt}")));
    }

    /// The note of the last entry.
    pub fn note(&mut self) -> &mut Note {
        let OpenLine { line, lead, .. } = self.current_mut();
        line.closing.as_mut().or(line.steps.last_mut().map(|(_, note)| note)).unwrap_or(lead)
    }

    /// A fault in the main line is an error. One in a variation costs only the rest of that.
    pub fn fail(&mut self, error: ReadError) -> Result<(), ReadError> {
        match self.branches.last_mut() {
            None => return Err(self.refusal.take().map_or(error, |(earlier, _)| earlier)),
            Some(OpenLine { skipped: Some(_), .. }) => {}
            Some(branch) => {
                branch.skipped = Some(0);
                self.warn(None, format!("{error}; the rest of this variation is left out"));
            }
        }
        Ok(())
    }

    /// Counts a move that cannot be read.
    pub fn fail_move(&mut self, error: ReadError) -> Result<(), ReadError> {
        self.fail(error)?;
        self.current_mut().skipped.iter_mut().for_each(|skipped| *skipped += 1);
        Ok(())
    }

    /// Plays the move that `resolve` finds from a position and the move before it.
    pub fn play<E: Display>(
        &mut self,
        at: At,
        text: impl Display,
        resolve: impl FnOnce(&Position, Option<Move>) -> Result<Move, E>,
    ) -> Result<(), ReadError> {
        let number = self.length() + 1;
        if self.is_closed() || self.is_broken() {
            return self.fail_move(Fault::AfterEnd.at(at));
        } else if number > MAX_GAME_MOVES {
            return self.fail_move(Fault::TooManyMoves.at(at));
        }
        let (position, previous) = self.state();
        match (resolve(position, previous), self.branches.last_mut()) {
            (Ok(mv), Some(branch)) => {
                let lead = mem::take(&mut branch.lead);
                branch.push(mv, lead);
            }
            (Ok(mv), None) => {
                self.main.push(mv, Note::default());
                self.last_move_at = at;
            }
            (Err(cause), branch) => {
                let error = Fault::Move { number, text: text.to_string(), cause: cause.to_string() }.at(at);
                if branch.is_some() {
                    return self.fail_move(error);
                }
                (self.refusal, self.main.skipped) = (Some((error, text.to_string())), Some(1));
            }
        }
        Ok(())
    }

    /// Gives the last entry its time, unless that entry was left out.
    pub fn set_time(&mut self, time_ms: Option<u64>) {
        if time_ms.is_some() && (self.is_closed() || !self.is_broken()) {
            self.note().time_ms = time_ms;
        }
    }

    /// Closes the line with a result, or as unfinished. A line may be closed more than once.
    pub fn close(&mut self, at: At, ending: Option<Ending>) {
        let is_foul = ending.as_ref().is_some_and(|ending| ending.reason == reason::ILLEGAL_MOVE);
        self.names_foul |= is_foul && self.branches.is_empty();
        let current = self.current_mut();
        current.line.closing.get_or_insert_default();
        current.claims.push((at, ending));
    }

    /// Closes the line with words that tell no result that we know. They are kept as a comment.
    pub fn close_unknown(&mut self, at: At, words: &str) {
        self.names_foul |= words.contains("反則") && self.branches.is_empty();
        self.current_mut().line.closing.get_or_insert_default().comments.push(words.to_owned());
        self.warn(at, format!("'{}' tells no known result, and is kept as a comment", excerpt(words)));
    }

    /// Begins a variation `after` so many moves of the latest line that has them.
    pub fn branch(&mut self, at: At, after: Option<usize>) -> Result<(), ReadError> {
        let passes =
            |line: &OpenLine| after.is_some_and(|after| line.after < after && after <= line.length());
        while self.branches.last().is_some_and(|line| !passes(line)) {
            self.fold_branch();
        }
        let parent = self.current();
        let (exists, is_broken) = (after.is_some_and(|after| after <= parent.length()), self.is_broken());
        let origin = after.and_then(|after| parent.positions.get(after - parent.after)).cloned();
        let is_too_deep = self.branches.len() >= MAX_DEPTH;
        let positions = Vec::from_iter(origin.filter(|_| !is_too_deep));
        // What branches off a part that was left out goes with it, and needs no warning of its own.
        let skipped = (positions.is_empty() && exists && is_broken && !self.branches.is_empty()).then_some(0);
        let is_lost = positions.is_empty();
        self.branches.push(OpenLine { after: after.unwrap_or(0), positions, skipped, ..OpenLine::default() });
        match is_lost {
            true if is_too_deep => self.fail(Fault::TooDeep.at(at)),
            true => self.fail(Fault::NoBranch(after.map_or(0, |after| after + 1)).at(at)),
            false => Ok(()),
        }
    }

    /// Ends the variation being read, and hangs it on the entry that it replaces.
    fn fold_branch(&mut self) {
        let Some(OpenLine { after, mut line, lead, claims, skipped, .. }) = self.branches.pop() else {
            return;
        };
        match (skipped, &mut line.closing) {
            (Some(_), closing) => drop(closing.take_if(|note| note.variations.is_empty())),
            (None, closing) => {
                line.ending = claims.into_iter().find_map(|(_, ending)| ending);
                if !lead.comments.is_empty() {
                    closing.get_or_insert_default().comments.splice(0..0, lead.comments);
                }
            }
        }
        if !line.steps.is_empty() || line.closing.is_some() {
            let parent = self.current_mut();
            let replaced = parent.line.steps.get_mut(after - parent.after).map(|(_, note)| note);
            replaced.unwrap_or_else(|| parent.line.closing.get_or_insert_default()).variations.push(line);
        }
    }

    pub fn finish(mut self) -> Result<Record, ReadError> {
        let is_closed = self.main.line.closing.is_some();
        while !self.branches.is_empty() {
            self.fold_branch();
        }
        let OpenLine { lead, line, claims, .. } = mem::take(&mut self.main);
        self.record.notes = vec![lead];
        for (mv, note) in line.steps {
            self.record.game.play_legal(mv);
            self.record.notes.push(note);
        }
        self.record.closing = line.closing.unwrap_or_default();
        self.record.ending = match self.refusal.take() {
            None => {
                let (ending, doubts) = judge(&self.record.game, &claims);
                doubts.into_iter().for_each(|(at, doubt)| self.warn(at, doubt));
                ending
            }
            // A game lost by an illegal move is recorded with that move as its last.
            Some((error, text)) if self.names_foul => {
                self.warn(None, format!("{error}; it lost the game, and is left out"));
                let winner = !self.record.game.position().side_to_move();
                Some(Ending { detail: Some(text), ..Ending::new(Some(winner), reason::ILLEGAL_MOVE) })
            }
            Some((error, _)) => return Err(error),
        };
        let count = self.record.game.moves().len();
        if count > 0 && !is_closed && self.record.ending.is_none() {
            let doubt =
                format!("no result follows move {count}: the game is unfinished, or the record is cut off");
            self.warn(self.last_move_at, doubt);
        }
        Ok(self.record)
    }
}
