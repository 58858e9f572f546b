//! Text files with one entry a line: positions and formations.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::record::{Record, is_record_line};
use crate::rules::Variant;
use crate::text;

const MAX_MEBIBYTES: u64 = 64;

/// A list whose lines may each start with the name of the one game that they are for.
/// Blank lines are skipped, and `#` starts a comment.
pub(crate) struct ListFile {
    name: String,
    text: String,
    /// Where each line came from, if not from the lines of one file.
    places: Vec<String>,
}

impl ListFile {
    pub fn read(path: &Path) -> Result<ListFile> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take((MAX_MEBIBYTES << 20) + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() as u64 <= MAX_MEBIBYTES << 20, "{name} is over the limit of {MAX_MEBIBYTES} MiB");
        // A damaged byte is harmless in a comment, and makes an entry that is refused by its line.
        Ok(ListFile::new(name, &text::decode(&bytes, None).text))
    }

    /// `name` says in messages where the text came from.
    pub fn new(name: String, text: &str) -> ListFile {
        ListFile { name, text: text.replace("\r\n", "\n").replace('\r', "\n"), places: Vec::new() }
    }

    /// The text, if it is a record and no list after all.
    pub fn as_record(&self) -> Option<&str> {
        self.text.lines().map(without_comment).any(is_record_line).then_some(&self.text)
    }

    /// Adds the main line and each variation of a record, which `place` names in messages.
    pub fn add_record(&mut self, place: &str, record: &Record) {
        let start = record.game.start();
        for moves in record.lines() {
            let moves: String = moves.iter().map(|mv| format!(" {mv}")).collect();
            self.text += &format!("{} sfen {start} moves{moves}\n", start.variant());
            self.places.push(place.to_owned());
        }
    }

    /// Reads the entries for `variant`, of which there must be one at least.
    pub(super) fn entries<T>(
        &self,
        variant: Variant,
        mut read: impl FnMut(&str) -> Result<T>,
    ) -> Result<Vec<T>> {
        ensure!(self.has_entry(variant), "{} has no line for {variant}", self.name);
        let place = |number: usize| match self.places.get(number - 1) {
            Some(place) => place.clone(),
            None => format!("{}, line {number}, in {variant}", self.name),
        };
        self.lines_for(variant).map(|(entry, number)| read(entry).with_context(|| place(number))).collect()
    }

    pub(super) fn has_entry(&self, variant: Variant) -> bool {
        self.lines_for(variant).next().is_some()
    }

    fn lines_for(&self, variant: Variant) -> impl Iterator<Item = (&str, usize)> {
        self.text.lines().zip(1..).filter_map(move |(line, number)| {
            let (game, entry) = split_game(without_comment(line));
            (!entry.is_empty() && game.is_none_or(|game| game == variant)).then_some((entry, number))
        })
    }
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn split_game(line: &str) -> (Option<Variant>, &str) {
    let named = line.split_once(char::is_whitespace).and_then(|(word, rest)| {
        // `fuseki moves ...` is a whole position.
        let entry = if rest.trim_start().starts_with("moves") { line } else { rest.trim_start() };
        Some((Some(word.parse().ok()?), entry))
    });
    named.unwrap_or((None, line))
}

/// Stands for a list's entries in the stored settings, however its file is named and laid out.
pub(super) fn checksum(entries: impl Iterator<Item = String>) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for entry in entries {
        hasher.update(entry.as_bytes());
        hasher.update(b"\n");
    }
    format!("crc32 {:08x}", hasher.finalize())
}
