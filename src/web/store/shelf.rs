//! The stored games and studies: one file each, a JSON-lines record with the board's marks under a key
//! of their own. An id from a request is only ever looked up among those that are known.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{FORMAT, now_ms, read_versioned};
use crate::file::write_whole;
use crate::position::Position;
use crate::record::{self, Record};
use crate::types::Move;
use crate::web::phrase::{Answer, Phrase};
use crate::web::shown::{self, Frame};
use crate::web::study::Findings;

const KEY: &str = "board";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::web) enum Kind {
    Game,
    Study,
}

/// What the board keeps besides the record.
#[derive(Serialize, Deserialize)]
pub(in crate::web) struct Marks {
    format: u64,
    kind: Kind,
    /// In milliseconds since 1970.
    changed: u64,
    /// The placements of a secret set-up that are not confirmed yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draft: Vec<Move>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub analysis: Option<Findings>,
}

impl Marks {
    pub fn new(kind: Kind) -> Marks {
        Marks { format: FORMAT, kind, changed: now_ms(), draft: Vec::new(), paused: false, analysis: None }
    }
}

pub(in crate::web) struct Stored {
    pub text: String,
    pub record: Record,
    pub marks: Marks,
}

struct Entry {
    path: PathBuf,
    kind: Kind,
    changed: u64,
    /// `None` while nothing has happened that is worth listing.
    summary: Option<Value>,
}

pub(in crate::web) struct Shelf {
    folder: PathBuf,
    entries: HashMap<String, Entry>,
}

pub(in crate::web) fn fresh_id() -> String {
    format!("{}-{:06x}", now_ms() / 1000, rand::random::<u32>() >> 8)
}

impl Shelf {
    /// A file that cannot be read is left as it is, and told to `warn`.
    pub fn open(folder: &Path, warn: impl Fn(&str)) -> Result<Shelf> {
        let mut shelf = Shelf { folder: folder.join("games"), entries: HashMap::new() };
        let files = fs::create_dir_all(&shelf.folder).and_then(|()| fs::read_dir(&shelf.folder));
        for file in files.with_context(|| format!("cannot use the folder {}", shelf.folder.display()))? {
            let path = file?.path();
            let Some(id) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".jsonl")) else {
                continue;
            };
            let is_plain = id.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
            match Stored::read(&path) {
                Ok(stored) if is_plain => drop(shelf.entries.insert(id.to_owned(), stored.entry(id, &path))),
                Ok(_) => {
                    warn(&format!("{} is left out: name it with letters, digits and hyphens", path.display()))
                }
                Err(error) => warn(&format!("{} is left out: {error:#}", path.display())),
            }
        }
        Ok(shelf)
    }

    /// The latest first.
    pub fn list(&self) -> Value {
        let mut entries = Vec::from_iter(self.entries.values());
        entries.sort_by_key(|entry| Reverse(entry.changed));
        entries.into_iter().filter_map(|entry| entry.summary.clone()).collect()
    }

    pub fn kind(&self, id: &str) -> Answer<Kind> {
        Ok(self.entry(id)?.kind)
    }

    pub fn read(&self, id: &str, kind: Kind) -> Answer<Stored> {
        let entry = Some(self.entry(id)?).filter(|entry| entry.kind == kind).ok_or_else(unknown)?;
        Ok(Stored::read(&entry.path)?)
    }

    /// `line` is a record in JSON lines. Nothing is written that could not be read again.
    pub(super) fn write(&mut self, id: &str, line: &str, marks: Marks) -> Result<()> {
        let fields = line.trim_end().strip_suffix('}').context("a record is a JSON object")?;
        let stored = Stored::parse(format!("{fields},\"{KEY}\":{}}}\n", serde_json::to_string(&marks)?))?;
        let path = self.folder.join(format!("{id}.jsonl"));
        ensure!(self.entries.contains_key(id) || !path.exists(), "{} is in the way", path.display());
        write_whole(&path, stored.text.as_bytes())?;
        self.entries.insert(id.to_owned(), stored.entry(id, &path));
        Ok(())
    }

    /// The file is only moved aside.
    pub fn remove(&mut self, id: &str) -> Answer<()> {
        let (path, bin) = (&self.entry(id)?.path, self.folder.with_file_name("deleted"));
        let target = bin.join(format!("{id}-{}.jsonl", now_ms()));
        let moved = fs::create_dir_all(&bin).and_then(|()| fs::rename(path, target));
        moved.with_context(|| format!("cannot move {}", path.display()))?;
        self.entries.remove(id);
        Ok(())
    }

    fn entry(&self, id: &str) -> Answer<&Entry> {
        self.entries.get(id).ok_or_else(unknown)
    }
}

fn unknown() -> Phrase {
    Phrase::new("There is no such game.", "その棋譜はありません。")
}

impl Stored {
    fn read(path: &Path) -> Result<Stored> {
        Stored::parse(record::read_file(path)?.text)
    }

    fn parse(text: String) -> Result<Stored> {
        let line: Value = serde_json::from_str(&text)?;
        let marks = read_versioned(line.get(KEY).context("the board did not save it; open it as a record")?)?;
        let record = Record::parse(&text)?.swap_remove(0);
        Ok(Stored { text, record, marks })
    }

    fn entry(&self, id: &str, path: &Path) -> Entry {
        let (record, Marks { kind, changed, draft, .. }) = (&self.record, &self.marks);
        let (position, moves) = (record.game.position(), record.game.moves().len());
        let usual = Position::start(position.variant(), position.side_to_move());
        let is_untouched = moves == 0 && draft.is_empty() && record.ending.is_none() && *position == usual;
        // The list is for both sides' eyes.
        let pictured = if *kind == Kind::Game && position.has_secrets() { &usual } else { position };
        let summary = json!({
            "id": id,
            "kind": kind,
            "changed": changed,
            "title": shown::title(position.variant()),
            "names": shown::player_names(record),
            "moves": moves,
            "ending": record.ending.as_ref().map(|ending| shown::ending(ending, position)),
            "frame": Frame::of(pictured),
        });
        Entry {
            path: path.to_owned(),
            kind: *kind,
            changed: *changed,
            summary: (!is_untouched).then_some(summary),
        }
    }
}
