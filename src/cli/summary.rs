use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use crate::arena::{CrossTable, FileEnd, Report, Sprt, Standings, read_games};

/// Merge the record files of one match or tournament and print its results
#[derive(Args)]
#[command(after_help = "Example:\n  komagumi summary part1.jsonl part2.jsonl --sprt 0,10")]
pub(super) struct Summary {
    /// Files that `komagumi match` or `komagumi tournament` wrote; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    results: ResultArgs,
}

/// How a match's results are judged and printed.
#[derive(Args)]
#[command(next_help_heading = "Results")]
pub(super) struct ResultArgs {
    /// Test whether player 1 is ELO1 stronger or only ELO0; a match stops once that is decided
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

impl ResultArgs {
    pub fn print(&self, standings: &Standings) -> Result<()> {
        if let Some(summary) = standings.as_match() {
            return self.write(Report::new(summary, self.sprt));
        }
        ensure!(self.sprt.is_none(), "--sprt is for a match, and these games are of a tournament");
        self.write(CrossTable::new(standings))
    }

    fn write(&self, results: impl Serialize + Display) -> Result<()> {
        let text = if self.json { serde_json::to_string(&results)? + "\n" } else { results.to_string() };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

impl Summary {
    pub fn run(self) -> Result<()> {
        let mut standings = Standings::default();
        for path in &self.files {
            let end = if path.as_os_str() == "-" {
                read_games(io::stdin(), "standard input".as_ref(), |line| standings.add(line))?
            } else {
                let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
                read_games(file, path, |line| standings.add(line))?
            };
            if let FileEnd::Torn(_) = end {
                writeln!(io::stderr(), "warning: {} ends in a cut-off line, left out", path.display())?;
            }
        }
        ensure!(standings.games() > 0, "there are no games to sum up");
        self.results.print(&standings)
    }
}
