//! Which games the arguments stand for.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::source::{SourceArgs, configured_start, file_text, label, record_files, text_or_file, warn};
use crate::config::Config;
use crate::record::{self, Record};

pub(super) enum Input {
    /// A position line given as the argument.
    Typed(String),
    /// A record file, or `-`.
    File(String),
    /// Files whose every game is wanted.
    Many(Vec<PathBuf>),
}

/// One game of many.
pub(super) struct Entry {
    pub file: PathBuf,
    /// Its number in the file.
    pub number: usize,
    pub is_alone: bool,
    pub record: Record,
}

impl Entry {
    pub fn label(&self) -> String {
        if self.is_alone { label(&self.file) } else { format!("{}, game {}", label(&self.file), self.number) }
    }
}

impl Input {
    /// The `words` of a position line, or of a file's name, need no quotes around them.
    pub fn new(words: &[String], all_games: bool) -> Result<Input> {
        ensure!(
            !words.is_empty() || !io::stdin().is_terminal(),
            "give a position or a record file, as in: komagumi analyse startpos"
        );
        let joined = if words.is_empty() { "-".to_owned() } else { words.join(" ") };
        let path = Path::new(&joined);
        if record::is_position_line(&joined) && !path.is_file() {
            return Ok(Input::Typed(joined));
        } else if path.is_dir() {
            return Ok(Input::Many(record_files(path)?));
        } else if joined == "-" || path.exists() {
            return Ok(if all_games { Input::Many(vec![joined.into()]) } else { Input::File(joined) });
        }
        ensure!(
            words.iter().any(|word| Path::new(word).exists()),
            "'{joined}' is neither a file nor an SFEN or USI position line"
        );
        let mut files = Vec::new();
        for path in words.iter().map(PathBuf::from) {
            ensure!(path.exists(), "there is no file {}", path.display());
            files.extend(if path.is_dir() { record_files(&path)? } else { vec![path] });
        }
        Ok(Input::Many(files))
    }
}

/// The one game of a position line or a file.
pub(super) fn one_game(input: &str, source: &SourceArgs, config: &Config) -> Result<Record> {
    let ((text, name), mut chosen) = (text_or_file(input)?, None);
    source.for_each_among(&[configured_start(config)], &text, &name, |_, record| {
        ensure!(
            chosen.is_none(),
            "it holds several games; choose one, as with --game 1, or give --all-games"
        );
        Ok(chosen.insert(record).warnings.clone())
    })?;
    chosen.context("there is no game")
}

/// The games of `files`, and the number of files that were left out because they cannot be read.
pub(super) fn every_game(files: &[PathBuf], source: &SourceArgs, config: &Config) -> (Vec<Entry>, usize) {
    let read = |file: &PathBuf| -> Result<Vec<Entry>> {
        let mut records = Vec::new();
        source.for_each_among(
            &[configured_start(config)],
            &file_text(file)?,
            &label(file),
            |number, record| {
                let warnings = record.warnings.clone();
                records.push((number, record));
                Ok(warnings)
            },
        )?;
        let is_alone = records.len() == 1;
        let entry = |(number, record)| Entry { file: file.clone(), number, is_alone, record };
        Ok(records.into_iter().map(entry).collect())
    };
    let (mut entries, mut unread) = (Vec::new(), 0);
    for file in files {
        match read(file) {
            Ok(games) => entries.extend(games),
            Err(error) => {
                warn(&format!("{error:#}; the file is left out"));
                unread += 1;
            }
        }
    }
    (entries, unread)
}
