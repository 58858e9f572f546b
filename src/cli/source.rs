//! What the commands that read records and write files have in common.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::Args;

use super::args::parse_color;
use crate::config::Config;
use crate::file::{check_output, is_plain};
use crate::position::Position;
use crate::record::{self, Format, Hints, Record};
use crate::rules::Variant;
use crate::text::one_line;
use crate::types::Color;

/// Past this many, a file's warnings are only counted.
const WARNINGS_SHOWN: usize = 10;

/// How to read a text of games.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct SourceArgs {
    /// Take only this game of the file, counted from 1
    #[arg(long, value_name = "NUMBER")]
    pub game: Option<NonZeroUsize>,
    /// The game that USI text belongs to [default: the one its SFEN implies]
    #[arg(long, value_name = "GAME")]
    pub variant: Option<Variant>,
    /// The side that moves first from startpos: black or white [default: black]
    #[arg(long, value_name = "SIDE", value_parser = parse_color)]
    first_mover: Option<Color>,
}

impl SourceArgs {
    /// Hands each chosen game of `text` to `visit` with its number, and prints the warnings that
    /// `visit` returns. `name` is the text's name in messages.
    /// USI text most `likely` begins at one of these starts.
    pub fn for_each_among(
        &self,
        likely: &[Position],
        text: &str,
        name: &str,
        mut visit: impl FnMut(usize, Record) -> anyhow::Result<Vec<String>>,
    ) -> anyhow::Result<()> {
        let hints = Hints { variant: self.variant, first_mover: self.first_mover };
        let chosen = self.game.map(NonZeroUsize::get);
        let (mut count, mut warnings) = (0, 0);
        for record in record::records_among(text, hints, likely).take(chosen.unwrap_or(usize::MAX)) {
            count += 1;
            let place = if count == 1 { name.to_owned() } else { format!("{name}: game {count}") };
            let record = record.with_context(|| place.clone())?;
            if chosen.is_some_and(|chosen| chosen != count) {
                continue;
            }
            for warning in visit(count, record).with_context(|| name.to_owned())? {
                warnings += 1;
                if warnings <= WARNINGS_SHOWN {
                    warn(&format!("{place}: {warning}"));
                }
            }
        }
        if warnings > WARNINGS_SHOWN {
            warn(&format!("{name}: and {} more", warnings - WARNINGS_SHOWN));
        }
        match chosen {
            Some(chosen) if chosen > count => {
                bail!("{name}: there is no game {chosen}; the last is game {count}")
            }
            _ => Ok(()),
        }
    }
}

/// What `startpos` means by the configuration.
pub(super) fn configured_start(config: &Config) -> Position {
    let settings = config.settings();
    Position::start(settings.variant, settings.first_mover)
}

pub(super) fn warn(message: &str) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "warning: {}", one_line(message));
}

/// An input's name in messages.
pub(super) fn label(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// The text that an argument stands for, and its name in messages.
pub(super) fn text_or_file(input: &str) -> anyhow::Result<(String, String)> {
    let path = Path::new(input);
    if record::is_position_line(input) && !path.is_file() {
        return Ok((input.to_owned(), "the position".to_owned()));
    }
    Ok((file_text(path)?, label(path)))
}

/// The text of a file of records, or of standard input for `-`.
pub(super) fn file_text(path: &Path) -> anyhow::Result<String> {
    let file = record::read_file(path).with_context(|| label(path))?;
    file.warning.iter().for_each(|warning| warn(&format!("{}: {warning}", label(path))));
    Ok(file.text)
}

/// The files directly in `folder` that are named like records, in the order of their names.
pub(super) fn record_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.with_context(|| format!("cannot read {}", folder.display()))?;
    // macOS leaves a `._game.kif` beside each file on a foreign disk.
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    files.retain(|path| path.is_file() && Format::of_path(path).is_some() && !is_hidden(path));
    ensure!(!files.is_empty(), "{} has no file named like a record, such as game.kif", folder.display());
    files.sort();
    Ok(files)
}

/// Prints the bytes of a record file. A Windows console takes text and not bytes, so it is given that.
pub(super) fn print_record(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if cfg!(windows) && out.is_terminal() && str::from_utf8(bytes).is_err() {
        return out.write_all(encoding_rs::SHIFT_JIS.decode(bytes).0.as_bytes());
    }
    out.write_all(bytes)
}

/// Refuses a path at which saving would fail, replace a file unasked, or replace one of the `inputs`.
pub(super) fn check_free(path: &Path, force: bool, inputs: &[&Path]) -> anyhow::Result<()> {
    check_output(path, inputs)?;
    ensure!(force || !is_plain(path), "{} exists; give --force to replace it", path.display());
    Ok(())
}
