use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::{Args, ValueEnum};

use super::source::{SourceArgs, check_free, label, save};
use crate::record::{self, Format, Record};

/// Convert game records
///
/// Reads KIF, KI2, CSA, JKF, JSON lines and USI text, whatever the file's name and encoding, and
/// writes the main line. A file may have up to 1024 MB; a game up to 16 MB and 10,000 moves.
#[derive(Args)]
#[command(after_help = "Examples:
  komagumi convert game.kif --to usi
  komagumi convert match.jsonl --game 3 --skip-setup --output third.kif
  komagumi convert games.csa --to kif --output-dir games")]
pub(super) struct Convert {
    /// A record file, or - for standard input
    file: PathBuf,
    /// The format to write [default: by the name of --output]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present_any = ["output", "json"])]
    to: Option<Format>,
    /// The same as --to jsonl
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write each game to a numbered file in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    output_dir: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Start from the finished set-up, which KIF and CSA can hold
    #[arg(long)]
    skip_setup: bool,
    /// The encoding of KIF or CSA
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    encoding: Encoding,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Encoding {
    #[default]
    #[value(name = "utf-8", alias = "utf8")]
    Utf8,
    #[value(aliases = ["shift_jis", "sjis", "cp932"])]
    ShiftJis,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<()> {
        let format = self.format()?;
        let name = label(&self.file);
        let text = record::load(&self.file).context(name.clone())?;
        // Nothing is written until every game has converted.
        let mut games = Vec::new();
        self.source.for_each_game(&text, &name, |number, mut record| {
            if format == Format::Jsonl && record.notes.iter().any(|note| !note.comments.is_empty()) {
                record.warnings.push("JSON lines hold no comments, so they are left out".to_owned());
            }
            let warnings = std::mem::take(&mut record.warnings);
            games.push((number, self.convert(record, format).with_context(|| format!("game {number}"))?));
            Ok(warnings)
        })?;
        match &self.output_dir {
            Some(folder) => self.write_folder(folder, &games, format),
            None => self.write_together(games, format),
        }
    }

    fn format(&self) -> anyhow::Result<Format> {
        let extension = self.output.as_deref().and_then(Path::extension).and_then(|text| text.to_str());
        let named = extension
            .and_then(|text| Format::from_str(&text.to_lowercase().replace("kifu", "kif"), false).ok());
        let format = self.to.or(self.json.then_some(Format::Jsonl)).or(named);
        let format = format.context("the output's name does not tell its format; give --to")?;
        if self.encoding == Encoding::ShiftJis && format == Format::Jsonl {
            bail!("JSON lines are always UTF-8");
        }
        Ok(format)
    }

    fn convert(&self, record: Record, format: Format) -> anyhow::Result<Vec<u8>> {
        let record = if self.skip_setup {
            record.without_setup().context("its set-up is unfinished")?
        } else {
            record
        };
        let text = record::write(&record, format).map_err(|error| {
            if record.without_setup().is_some_and(|played| record::write(&played, format).is_ok()) {
                anyhow!("{error}, or give --skip-setup to start from the finished set-up")
            } else {
                error.into()
            }
        })?;
        match self.encoding {
            Encoding::Utf8 => Ok(text.into_bytes()),
            Encoding::ShiftJis => shift_jis(&text),
        }
    }

    fn write_together(&self, games: Vec<(usize, Vec<u8>)>, format: Format) -> anyhow::Result<()> {
        let count = games.len();
        if count > 1 && format.separator().is_none() {
            bail!(
                "a {format} file holds one game, not {count}; choose one with --game, give --output-dir, or write csa, jsonl or usi"
            );
        }
        let texts: Vec<Vec<u8>> = games.into_iter().map(|(_, text)| text).collect();
        let bytes = texts.join(format.separator().unwrap_or_default().as_bytes());
        match &self.output {
            Some(path) => save(path, &bytes, self.force),
            None => Ok(io::stdout().lock().write_all(&bytes)?),
        }
    }

    fn write_folder(&self, folder: &Path, games: &[(usize, Vec<u8>)], format: Format) -> anyhow::Result<()> {
        // GUIs tell a KIF file's encoding by its name.
        let suffix = if (format, self.encoding) == (Format::Kif, Encoding::Utf8) { "u" } else { "" };
        let path = |number: usize| folder.join(format!("{number:05}.{}{suffix}", format.extension()));
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        games.iter().try_for_each(|&(number, _)| check_free(&path(number), self.force))?;
        games.iter().try_for_each(|(number, bytes)| save(&path(*number), bytes, self.force))
    }
}

fn shift_jis(text: &str) -> anyhow::Result<Vec<u8>> {
    let encode = |text: &str| match encoding_rs::SHIFT_JIS.encode(text) {
        (bytes, _, false) => Some(bytes.into_owned()),
        _ => None,
    };
    // The first line of KIF and of CSA names the encoding.
    encode(&text.replacen("encoding=UTF-8", "encoding=Shift_JIS", 1)).with_context(|| {
        let missing = text.chars().find(|c| encode(&c.to_string()).is_none()).unwrap_or_default();
        format!("Shift_JIS has no '{missing}'; write UTF-8 instead")
    })
}
