//! A record that is being studied: its variations can be changed, and the engine gives its opinion.

mod adviser;
mod findings;
mod import;
mod reviewer;
mod tree;
mod view;

use std::time::Duration;

pub(super) use adviser::Adviser;
pub(super) use findings::Findings;
pub(super) use import::{Import, Imported};
use reviewer::Reviewer;
use serde::Deserialize;
use serde_json::{Value, json};
use tree::Tree;
pub(super) use view::view;

use super::phrase::{Answer, Phrase};
use super::shown::as_meant;
use super::store::{Kept, Kind, Marks, Shelf, Stored, formats};
use crate::config::Config;
use crate::game::{Game, MAX_GAME_MOVES};
use crate::record::{self, Format, Record};
use crate::table::Refusal;
use crate::types::Move;

/// What can be done to the last move of a path.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    /// Adds it, and any before it that are missing.
    Add,
    /// Removes it and all that follows.
    Remove,
    /// Makes the main line pass through it.
    Promote,
    Comment(String),
}

pub(super) struct OpenStudy {
    pub kept: Kept,
    pub record: Record,
    findings: Findings,
    reviewer: Option<Reviewer>,
}

impl OpenStudy {
    pub fn new(id: String, record: Record, shelf: &mut Shelf) -> Answer<OpenStudy> {
        Tree::of(&record).check_size()?;
        let mut study =
            OpenStudy { kept: Kept::new(id), record, findings: Findings::default(), reviewer: None };
        study.save(shelf);
        Ok(study)
    }

    pub fn load(id: &str, Stored { record, marks, .. }: Stored) -> OpenStudy {
        let findings = marks.analysis.unwrap_or_default();
        OpenStudy { kept: Kept::new(id.to_owned()), record, findings, reviewer: None }
    }

    pub fn view(&self) -> Value {
        let mut view = view(&self.record, &self.findings);
        view["progress"] = json!(self.reviewer.as_ref().map(Reviewer::progress));
        view["formats"] = json!(formats(&self.record));
        self.kept.sign(view)
    }

    /// The game in which these moves are made, whether the study has them or not.
    pub fn game_at(&self, path: &[Move]) -> Answer<Game> {
        if path.len() > MAX_GAME_MOVES {
            let english = format!("A game has at most {MAX_GAME_MOVES} moves.");
            return Err(Phrase::new(english, format!("1局は{MAX_GAME_MOVES}手までです。")));
        }
        let mut game = self.record.game.truncated(0);
        for &mv in path {
            game.play(as_meant(game.position(), mv)).map_err(Refusal::from)?;
        }
        Ok(game)
    }

    /// The same, to be played on.
    pub fn record_up_to(&self, path: &[Move]) -> Answer<Record> {
        let game = self.game_at(path)?;
        let choice = self.record.choice.filter(|_| !game.position().is_placers_turn());
        Ok(Record { choice, ..Record::new(game) })
    }

    pub fn edit(&mut self, path: &[Move], change: Change, shelf: &mut Shelf) -> Answer<()> {
        let (game, mut tree) = (self.game_at(path)?, Tree::of(&self.record));
        match change {
            Change::Add => tree.add(game.moves()),
            Change::Remove => tree.remove(path)?,
            Change::Promote => tree.promote(path)?,
            Change::Comment(text) => tree.comment(path, &text)?,
        }
        tree.check_size()?;
        self.record = tree.record(&self.record)?;
        self.save(shelf);
        Ok(())
    }

    pub fn is_reviewing(&self) -> bool {
        self.reviewer.is_some()
    }

    /// Judges the main line, with a search of `time` for each move.
    pub fn start_review(&mut self, config: &Config, time: Duration) -> Answer<()> {
        self.reviewer = Some(Reviewer::start(config, time, &self.record.game)?);
        self.kept.touch();
        Ok(())
    }

    pub fn stop_review(&mut self) {
        if self.reviewer.take().is_some() {
            self.kept.touch();
        }
    }

    /// Takes in what the review has found, and says whether there was anything.
    pub fn tick(&mut self, shelf: &mut Shelf) -> bool {
        let Some(reviewer) = &mut self.reviewer else { return false };
        let (news, has_ended) = reviewer.collect();
        if has_ended {
            self.stop_review();
        }
        let Some(findings) = news else { return has_ended };
        self.findings = findings;
        self.save(shelf);
        true
    }

    fn save(&mut self, shelf: &mut Shelf) {
        let line = record::write(&self.record, Format::Jsonl).expect("JSON lines hold every game");
        let mut marks = Marks::new(Kind::Study);
        marks.analysis = Some(self.findings.clone());
        self.kept.save(shelf, &line, marks);
    }
}
