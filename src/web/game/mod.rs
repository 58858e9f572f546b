//! A table that a page can see and play at.

mod act;
mod start;
mod view;

use std::time::{Duration, Instant};

pub(super) use act::Act;
pub(super) use start::{AskedTerms, Start};

use super::phrase::{Answer, Phrase};
use super::store::{Kept, Kind, Marks, Shelf, Stored};
use crate::record::Record;
use crate::table::{Edit, Table, Task, Terms, Thinker, saved_players};
use crate::types::Move;

/// An engine that answers at once is hard to follow. It waits this long, or a share of its time if less.
const PACE: Duration = Duration::from_millis(600);
const PACE_SHARE: u32 = 5;
/// There is less to take in about a placement.
const SETUP_PACE_DIVISOR: u32 = 3;

pub(super) struct OpenGame {
    pub kept: Kept,
    pub table: Table,
    /// Only a game of the engine against itself can be.
    is_paused: bool,
    /// The engine's next deed waits for its pace from then on.
    changed: Instant,
    /// What is in the file: the record, the draft, and whether it is paused.
    saved: Option<(String, Vec<Move>, bool)>,
}

impl OpenGame {
    pub fn new(id: String, table: Table) -> OpenGame {
        OpenGame { kept: Kept::new(id), table, is_paused: false, changed: Instant::now(), saved: None }
    }

    pub fn load(id: &str, Stored { text, record, marks }: Stored, thinker: Thinker) -> Answer<OpenGame> {
        let mut table = Table::resume(record, &text, Terms::default(), thinker)?;
        if !marks.draft.is_empty() {
            table.edit_draft(table.side_at_screen(), Edit::Replace(marks.draft))?;
        }
        let game = OpenGame { is_paused: marks.paused, ..OpenGame::new(id.to_owned(), table) };
        Ok(OpenGame { saved: Some(game.state()), ..game })
    }

    /// Lets the engine and the clock act, and says whether they did. `time` is the engine's for a move.
    pub fn tick(&mut self, time: Duration, shelf: &mut Shelf) -> bool {
        let divisor = if self.table.task() == Task::Play { 1 } else { SETUP_PACE_DIVISOR };
        if self.is_paused || self.changed.elapsed() < PACE.min(time / PACE_SHARE) / divisor {
            return false;
        }
        match self.table.advance(Duration::ZERO) {
            Ok(true) => self.save(shelf),
            Err(error) if self.kept.trouble.is_none() => {
                self.kept.trouble = Some(error.to_string());
                self.kept.touch();
            }
            _ => return false,
        }
        true
    }

    /// Tells the pages of a change, and writes the file unless it would be the same.
    pub fn save(&mut self, shelf: &mut Shelf) {
        let state = self.state();
        if self.saved.as_ref() == Some(&state) && self.kept.trouble.is_none() {
            return self.kept.touch();
        }
        let mut marks = Marks::new(Kind::Game);
        (marks.draft, marks.paused) = (state.1.clone(), self.is_paused);
        self.kept.save(shelf, &state.0, marks);
        (self.saved, self.changed) = (Some(state), Instant::now());
    }

    pub fn open_record(&self) -> Answer<Record> {
        if self.table.open_game().is_none() {
            return Err(Phrase::new("The set-ups are still secret.", "駒組みはまだ公開されていません。"));
        }
        let mut record =
            Record::parse(&self.table.to_json_line()).map_err(anyhow::Error::from)?.swap_remove(0);
        let players = saved_players(&record).into_iter().flatten();
        for (name, player) in record.names.iter_mut().zip(players) {
            *name = Some(player.name_by_skill());
        }
        Ok(record)
    }

    fn state(&self) -> (String, Vec<Move>, bool) {
        (self.table.to_json_line(), self.table.draft(self.table.side_at_screen()).to_vec(), self.is_paused)
    }
}
