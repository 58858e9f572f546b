use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use super::source::{SourceArgs, check_free, configured_start, file_text, label, print_record};
use crate::config::Config;
use crate::file::write_whole;
use crate::record::{Conversion, Encoding, Format};

/// Convert game records
///
/// Reads KIF, KI2, CSA, JKF, JSON lines and USI text, whatever the file's name and encoding, and
/// writes any of them, with the comments, times and variations that it can hold.
/// A file may have up to 1024 MB; a game up to 16 MB and 10,000 moves.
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
    /// Replace files that exist, but never the input
    #[arg(long)]
    force: bool,
    /// Start from the finished set-up, which KIF and CSA can hold
    #[arg(long)]
    skip_setup: bool,
    /// The encoding of KIF, KI2 or CSA
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    encoding: Encoding,
    #[command(flatten)]
    source: SourceArgs,
}

impl Convert {
    pub fn run(self, config: &Config) -> anyhow::Result<()> {
        let named = self.output.as_deref().and_then(Format::of_path);
        let format = self.to.or(self.json.then_some(Format::Jsonl)).or(named);
        let format = format.context("the output's name does not tell its format; give --to")?;
        let mut conversion = Conversion::new(format, self.encoding, self.skip_setup)?;
        let inputs = Vec::from_iter([self.file.as_path()].into_iter().chain(config.path()));
        let check = |path: &Path| check_free(path, self.force, &inputs);
        self.output.iter().try_for_each(|path| check(path))?;
        let text = file_text(&self.file)?;
        if let Some(folder) = &self.output_dir {
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
            check(&folder.join(conversion.file_name(self.source.game.map_or(1, usize::from))))?;
        }
        // Nothing is written until every game has converted.
        self.source.for_each_among(
            &[configured_start(config)],
            &text,
            &label(&self.file),
            |number, record| conversion.add(number, record).with_context(|| format!("game {number}")),
        )?;
        match (&self.output_dir, &self.output) {
            (Some(folder), _) => {
                conversion.files().try_for_each(|(name, _)| check(&folder.join(name)))?;
                conversion.files().try_for_each(|(name, bytes)| write_whole(&folder.join(name), bytes))
            }
            (None, Some(path)) => write_whole(path, &conversion.joined()?),
            (None, None) => Ok(print_record(&conversion.joined()?)?),
        }
    }
}
