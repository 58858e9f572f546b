//! What the commands that read records and write files have in common.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, bail};
use clap::Args;

use super::args::parse_color;
use crate::file::write_whole;
use crate::record::{self, Hints, Record};
use crate::rules::Variant;
use crate::types::Color;

/// Past this many, a file's warnings are only counted.
const WARNINGS_SHOWN: usize = 10;

/// How to read a text of games.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct SourceArgs {
    /// Take only this game of the file, counted from 1
    #[arg(long, value_name = "NUMBER")]
    pub game: Option<NonZeroUsize>,
    /// The game that USI text belongs to: standard, fuseki, free-layout, free-layout-6x6,
    /// knight-choice, hidden, masked-king or replacement-king [default: the one its SFEN implies]
    #[arg(long, value_name = "GAME")]
    variant: Option<Variant>,
    /// The side that moves first from startpos: black or white [default: black]
    #[arg(long, value_name = "SIDE", value_parser = parse_color)]
    first_mover: Option<Color>,
}

impl SourceArgs {
    /// Hands each chosen game of `text` to `visit` with its number, and prints the warnings that
    /// `visit` returns. `name` is the text's name in messages.
    pub fn for_each_game(
        &self,
        text: &str,
        name: &str,
        mut visit: impl FnMut(usize, Record) -> anyhow::Result<Vec<String>>,
    ) -> anyhow::Result<()> {
        let hints = Hints { variant: self.variant, first_mover: self.first_mover };
        let chosen = self.game.map(NonZeroUsize::get);
        let (mut count, mut warnings) = (0, 0);
        for record in record::records(text, hints).take(chosen.unwrap_or(usize::MAX)) {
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

pub(super) fn warn(message: &str) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "warning: {message}");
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
    Ok((record::load(path).with_context(|| label(path))?, label(path)))
}

/// Refuses a path at which saving would fail or replace a file unasked.
pub(super) fn check_free(path: &Path, force: bool) -> anyhow::Result<()> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        _ if path.is_dir() => bail!("{} is a folder", path.display()),
        _ if path.is_file() && !force => bail!("{} exists; give --force to replace it", path.display()),
        Some(folder) if !folder.is_dir() => bail!("there is no folder {}", folder.display()),
        _ => Ok(()),
    }
}

/// Writes a whole file or none, if [`check_free`] allows it.
pub(super) fn save(path: &Path, bytes: &[u8], force: bool) -> anyhow::Result<()> {
    check_free(path, force)?;
    write_whole(path, bytes)
}
