//! All that the server holds: the stored games and studies, those of them that are open, and the engines.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::game::{Act, AskedTerms, OpenGame, Start};
use super::phrase::Answer;
use super::store::{Formations, Kind, Shelf, fresh_id};
use super::study::{Adviser, Change, OpenStudy};
use crate::config::Config;
use crate::position::Position;
use crate::record::Record;
use crate::table::{Table, Terms, Thinker};
use crate::types::Move;

/// Each open game has an engine of its own. The one that was left longest ago makes room.
const MAX_OPEN_GAMES: usize = 6;
/// Against the time for a move: the search for each move of a review is shorter, and a live one longer.
const STUDY_TIME_FACTOR: u32 = 10;

pub(super) struct Room {
    config: Config,
    time: Duration,
    shelf: Shelf,
    formations: Formations,
    games: HashMap<String, OpenGame>,
    studies: HashMap<String, OpenStudy>,
    /// Made when it is first needed.
    adviser: Option<Adviser>,
}

impl Room {
    pub fn new(config: &Config, folder: &Path, time: Duration, warn: impl Fn(&str)) -> anyhow::Result<Room> {
        // A bad option is better told now than at the first move.
        config.opponent()?;
        Ok(Room {
            config: config.clone(),
            time,
            formations: Formations::open(folder, &warn),
            shelf: Shelf::open(folder, &warn)?,
            games: HashMap::new(),
            studies: HashMap::new(),
            adviser: None,
        })
    }

    pub fn configured_start(&self) -> Position {
        let settings = self.config.settings();
        Position::start(settings.variant, settings.first_mover)
    }

    /// Lets time pass, closes what no page shows any more, and says whether anything has changed.
    pub fn tick(&mut self) -> bool {
        let mut has_changed = false;
        self.games.values_mut().for_each(|game| has_changed |= game.tick(self.time, &mut self.shelf));
        self.studies.values_mut().for_each(|study| has_changed |= study.tick(&mut self.shelf));
        self.games.retain(|_, game| !game.kept.is_abandoned());
        self.studies.retain(|_, study| study.is_reviewing() || !study.kept.is_abandoned());
        self.adviser.iter_mut().for_each(Adviser::tick);
        has_changed
    }

    pub fn list(&self) -> Value {
        self.shelf.list()
    }

    pub fn remove(&mut self, id: &str) -> Answer<()> {
        self.shelf.remove(id)?;
        self.games.remove(id);
        self.studies.remove(id);
        Ok(())
    }

    pub fn revision(&mut self, id: &str) -> Answer<u64> {
        Ok(match self.shelf.kind(id)? {
            Kind::Game => self.game(id)?.kept.revision,
            Kind::Study => self.study(id)?.kept.revision,
        })
    }

    pub fn view(&mut self, id: &str) -> Answer<Value> {
        if self.shelf.kind(id)? == Kind::Study {
            return Ok(self.study(id)?.view());
        }
        self.game(id)?;
        Ok(self.games[id].view(&self.formations))
    }

    /// A game or a study, unless it still has secrets.
    pub fn open_record(&mut self, id: &str) -> Answer<Record> {
        match self.shelf.kind(id)? {
            Kind::Game => self.game(id)?.open_record(),
            Kind::Study => Ok(self.study(id)?.record.clone()),
        }
    }

    pub fn begin(&mut self, start: Start, terms: AskedTerms) -> Answer<String> {
        let record = match start {
            Start::Fresh(fresh) => fresh.record()?,
            Start::Studied { study, path } => self.study(&study)?.record_up_to(&path)?,
        };
        let terms = Terms { usual_declaration: self.config.settings().declaration_rule, ..terms.checked()? };
        let table = Table::resume(record, "", terms, self.thinker()?)?;
        self.add_game(table)
    }

    pub fn again(&mut self, id: &str) -> Answer<String> {
        let thinker = self.thinker()?;
        let table = self.game(id)?.table.rematch(thinker)?;
        self.add_game(table)
    }

    pub fn act(&mut self, id: &str, played: usize, act: Act) -> Answer<()> {
        self.game(id)?;
        let game = self.games.get_mut(id).expect("it has just been opened");
        let outcome = game.act(played, act, &self.formations);
        // Even a refused move may have shown that the time has run out.
        game.save(&mut self.shelf);
        outcome
    }

    pub fn add_study(&mut self, record: Record) -> Answer<String> {
        self.add_study_as(fresh_id(), record)
    }

    /// A game has one study for each state in which it is studied.
    pub fn study_game(&mut self, id: &str) -> Answer<String> {
        let game = self.game(id)?;
        let (record, state) = (game.open_record()?, crc32fast::hash(game.table.to_json_line().as_bytes()));
        let id = format!("{id}-{state:08x}");
        if self.shelf.kind(&id).is_ok() { Ok(id) } else { self.add_study_as(id, record) }
    }

    pub fn edit(&mut self, id: &str, path: &[Move], change: Change) -> Answer<()> {
        self.study(id)?;
        self.studies.get_mut(id).expect("it has just been opened").edit(path, change, &mut self.shelf)
    }

    /// One review runs at a time.
    pub fn review(&mut self, id: &str, on: bool) -> Answer<()> {
        let (config, time) = (self.config.clone(), self.time / STUDY_TIME_FACTOR);
        self.study(id)?.stop_review();
        if on {
            self.studies.values_mut().for_each(OpenStudy::stop_review);
            self.study(id)?.start_review(&config, time)?;
        }
        Ok(())
    }

    pub fn lines(&mut self, id: &str, path: &[Move], insist: bool) -> Answer<Value> {
        let game = self.study(id)?.game_at(path)?;
        let adviser = match &mut self.adviser {
            Some(adviser) => adviser,
            none => none.insert(Adviser::new(&self.config, self.time.saturating_mul(STUDY_TIME_FACTOR))?),
        };
        Ok(json!(adviser.advice(game, insist)))
    }

    pub fn study(&mut self, id: &str) -> Answer<&mut OpenStudy> {
        if !self.studies.contains_key(id) {
            self.studies.insert(id.to_owned(), OpenStudy::load(id, self.shelf.read(id, Kind::Study)?));
        }
        let study = self.studies.get_mut(id).expect("it is open");
        study.kept.visit();
        Ok(study)
    }

    fn game(&mut self, id: &str) -> Answer<&mut OpenGame> {
        if !self.games.contains_key(id) {
            let game = OpenGame::load(id, self.shelf.read(id, Kind::Game)?, self.thinker()?)?;
            self.seat(game);
        }
        let game = self.games.get_mut(id).expect("it is open");
        game.kept.visit();
        Ok(game)
    }

    fn add_game(&mut self, table: Table) -> Answer<String> {
        let mut game = OpenGame::new(fresh_id(), table);
        game.save(&mut self.shelf);
        let id = game.kept.saved_id()?;
        self.seat(game);
        Ok(id)
    }

    fn seat(&mut self, game: OpenGame) {
        let saved = self.games.values().map(|game| &game.kept).filter(|kept| kept.trouble.is_none());
        let oldest = saved.min_by_key(|kept| kept.visited).map(|kept| kept.id.clone());
        if let Some(id) = oldest.filter(|_| self.games.len() >= MAX_OPEN_GAMES) {
            self.games.remove(&id);
        }
        self.games.insert(game.kept.id.clone(), game);
    }

    fn add_study_as(&mut self, id: String, record: Record) -> Answer<String> {
        let has_moves = !record.game.moves().is_empty();
        let study = OpenStudy::new(id, record, &mut self.shelf)?;
        let id = study.kept.saved_id()?;
        self.studies.insert(id.clone(), study);
        self.review(&id, has_moves)?;
        Ok(id)
    }

    fn thinker(&self) -> Answer<Thinker> {
        let seed = Some(self.config.settings().seed).filter(|&seed| seed != 0);
        Ok(Thinker::new(self.config.opponent().map_err(anyhow::Error::from)?, self.time, seed)?)
    }
}
