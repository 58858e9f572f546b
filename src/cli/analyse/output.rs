//! Writing records back with their analysis.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::input::Entry;
use crate::analysis::{Review, annotate};
use crate::cli::source::warn;
use crate::language::Language;
use crate::record::{Encoding, Format, Record, Writer};

#[derive(Args)]
#[command(next_help_heading = "Annotated records")]
pub(super) struct OutputArgs {
    /// Write the record back with scores, best lines and better moves: kif, csa, ki2, jkf or jsonl [default: by the name of --output, or kif with --output-dir]
    #[arg(
        long,
        value_name = "FORMAT",
        ignore_case = true,
        hide_possible_values = true,
        conflicts_with = "at"
    )]
    to: Option<Format>,
    /// Write it to this file, not to standard output
    #[arg(long, short, value_name = "FILE", conflicts_with = "at")]
    pub output: Option<PathBuf>,
    /// Write each game to a file in this folder, named after its input
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["at", "output", "html"])]
    pub output_dir: Option<PathBuf>,
    /// The encoding of KIF, KI2 or CSA
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    encoding: Encoding,
    /// The language of the verdicts in it: en or ja [default: the system's]
    #[arg(long)]
    language: Option<Language>,
}

/// Makes the bytes of annotated records.
pub(super) struct Annotator {
    writer: Writer,
    language: Language,
}

impl OutputArgs {
    /// `None` if no record is asked for.
    pub fn annotator(&self) -> Result<Option<Annotator>> {
        let format = match (self.to, &self.output, &self.output_dir) {
            (Some(format), ..) => format,
            (None, Some(path), _) => {
                Format::of_path(path).context("the output's name does not tell its format; give --to")?
            }
            (None, None, Some(_)) => Format::Kif,
            (None, None, None) => return Ok(None),
        };
        ensure!(format != Format::Usi, "USI text holds no comments; write kif, csa, ki2, jkf or jsonl");
        let language = self.language.unwrap_or_else(Language::of_system);
        Ok(Some(Annotator { writer: Writer::new(format, self.encoding)?, language }))
    }
}

impl Annotator {
    /// Refuses, before the long search, a record that could not be written, and warns of what the
    /// format leaves out.
    pub fn check(&self, record: &Record, name: &str) -> Result<()> {
        self.writer.bytes(record).with_context(|| name.to_owned())?;
        self.writer.losses(record).iter().for_each(|loss| warn(&format!("{name}: {loss}")));
        Ok(())
    }

    pub fn bytes(&self, record: &Record, review: &Review) -> Result<Vec<u8>> {
        let mut record = record.clone();
        annotate(&mut record, review, self.writer.format(), self.language);
        self.writer.bytes(&record)
    }

    /// A file in `folder` for each of `entries`, no two alike even where case does not count.
    pub fn paths(&self, folder: &Path, entries: &[Entry]) -> Result<Vec<PathBuf>> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let mut taken = HashSet::new();
        let path = |entry: &Entry| {
            let stem = entry.file.file_stem().filter(|&stem| stem != "-").unwrap_or("game".as_ref());
            let stem = match entry.is_alone {
                true => stem.display().to_string(),
                false => format!("{}-{:05}", stem.display(), entry.number),
            };
            let mut names =
                (1..).map(|copy| if copy == 1 { stem.clone() } else { format!("{stem} ({copy})") });
            let name = names.find(|name| taken.insert(name.to_lowercase())).expect("the names never end");
            folder.join(format!("{name}.{}", self.writer.extension()))
        };
        Ok(entries.iter().map(path).collect())
    }
}
