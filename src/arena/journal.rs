//! A match's record file: read back to resume, then only added to.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::file::{is_held_elsewhere, is_stream};
use crate::record::jsonl::GameLine;
use crate::text;

/// Several times the line of the longest game allowed.
const MAX_LINE_MEBIBYTES: u64 = 4;

/// How a record file ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileEnd {
    Clean,
    /// The last game is whole, but no line break follows it.
    Unterminated,
    /// A write was cut short. The torn line starts at this byte.
    Torn(u64),
}

/// Hands a file's games to `on_game`, one at a time.
pub(crate) fn read_games(
    file: impl Read,
    path: &Path,
    mut on_game: impl FnMut(&GameLine) -> Result<()>,
) -> Result<FileEnd> {
    let mut reader = BufReader::new(file);
    let (mut bytes, mut offset, mut number) = (Vec::new(), 0, 0);
    loop {
        bytes.clear();
        number += 1;
        let place = || format!("{}, line {number}", path.display());
        let mut limited = reader.by_ref().take(MAX_LINE_MEBIBYTES << 20);
        let length = limited.read_until(b'\n', &mut bytes).with_context(place)? as u64;
        ensure!(limited.limit() > 0, "{} is over the limit of {MAX_LINE_MEBIBYTES} MiB", place());
        let is_last = !bytes.ends_with(b"\n");
        if is_last && is_torn(&bytes) {
            return Ok(FileEnd::Torn(offset));
        }
        let decoded = text::decode(&bytes, Some(encoding_rs::UTF_8));
        ensure!(decoded.damaged_line.is_none(), "{} is not UTF-8", place());
        let text = decoded.text.trim();
        if !text.is_empty() {
            let mut add = || on_game(&GameLine::parse(text)?);
            add().with_context(place)?;
        }
        if is_last {
            return Ok(if length == 0 { FileEnd::Clean } else { FileEnd::Unterminated });
        }
        offset += length;
    }
}

/// The settings of a file's first game. Whatever is wrong with the file, [`Journal::open`] reports it.
pub(super) fn first_settings(path: &Path) -> Option<serde_json::Value> {
    let file = File::open(Some(path).filter(|path| !is_stream(path))?).ok()?;
    let line = BufReader::new(file.take(MAX_LINE_MEBIBYTES << 20)).lines().next()?.ok()?;
    Some(GameLine::parse(&line).ok()?.match_entry?.settings)
}

/// Whether this is the beginning of one of our lines, and so nothing of the user's.
fn is_torn(line: &[u8]) -> bool {
    let begins_like_ours = line.iter().zip(br#"{"format":1,"variant":""#).all(|(a, b)| a == b);
    let json = serde_json::from_slice::<serde::de::IgnoredAny>(line);
    !line.is_empty() && begins_like_ours && json.is_err_and(|error| error.is_eof())
}

pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    /// A pipe or a device has nothing to resume and nothing to sync.
    is_stream: bool,
}

impl Journal {
    /// Opens or creates the file. Its games go to `on_game`, unless it is to be overwritten.
    pub fn open(
        path: &Path,
        overwrite: bool,
        on_game: impl FnMut(&GameLine) -> Result<()>,
    ) -> Result<Journal> {
        let cannot_write = || format!("cannot write to {}", path.display());
        let is_stream = is_stream(path);
        let opened = File::options().read(!is_stream).write(true).create(true).truncate(false).open(path);
        let mut file = opened.with_context(cannot_write)?;
        if !is_stream {
            ensure!(!is_held_elsewhere(&file), "another match is writing to {}", path.display());
            let end = if overwrite {
                FileEnd::Torn(0)
            } else {
                read_games(&file, path, on_game).with_context(|| {
                    format!("cannot resume from {} (name another file, or add --overwrite)", path.display())
                })?
            };
            match end {
                FileEnd::Clean => Ok(()),
                FileEnd::Unterminated => file.write_all(b"\n"),
                FileEnd::Torn(at) => file.set_len(at).and_then(|()| file.seek(SeekFrom::Start(at)).map(drop)),
            }
            .with_context(cannot_write)?;
        }
        Ok(Journal { file, path: path.to_owned(), is_stream })
    }

    /// One unbuffered write, so that the game outlives the runner however that ends.
    pub fn append(&mut self, line: &GameLine) -> Result<()> {
        let written = self.file.write_all(format!("{line}\n").as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }

    /// Waits until the disk has every game.
    pub fn sync(&self) -> Result<()> {
        let synced = if self.is_stream { Ok(()) } else { self.file.sync_data() };
        synced.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}
