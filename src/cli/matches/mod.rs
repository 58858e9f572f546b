mod conditions;
mod player;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt;
use super::summary::ResultArgs;
use crate::arena::{Contest, Plan, Report};
use crate::config::Config;
use crate::file::check_distinct;
use crate::record::Format;
use crate::record::jsonl::GameLine;
use crate::shard::Shard;
use crate::types::Color;
use conditions::ConditionArgs;
use player::{KEYS_HELP, PlayerArgs};

const EXAMPLES: &str = "\
Examples:
  komagumi match --variant fuseki --games 4 --nodes 2000 --out games.jsonl
  komagumi match --variant all --setup random --player2 option.Evaluation=handwritten --sprt 0,20
  komagumi match --variant free-layout --player2 engine=fairy-stockfish setup=standard";

/// Play a refereed match between two USI engines
#[derive(Args)]
#[command(after_help = format!("{KEYS_HELP}\n\n{EXAMPLES}"))]
pub(super) struct Match {
    /// The number of games, in pairs with the sides swapped [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// How many games are played at once [default: as many as the processors allow]
    #[arg(long, short = 'j', value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Add each finished game to this file as a JSON line; games that it already has are not played again
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Empty that file first
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// Play only part I of N of the match, for `komagumi summary` to merge
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
    #[command(flatten)]
    results: ResultArgs,
}

impl Match {
    pub fn run(self, config: &Config) -> Result<()> {
        self.out.iter().try_for_each(|path| self.check_out(path, config))?;
        let sprt = self.results.sprt;
        let plan = Plan {
            games: self.games.unwrap_or(if sprt.is_some() { 100_000 } else { 100 }),
            shard: self.shard,
            sprt,
            concurrency: self.concurrency.map(usize::from),
            out: self.out.clone(),
            overwrite: self.overwrite,
        };
        let settings = self.conditions.settings(&self.players, &plan, config)?;
        let mut contest = Contest::new(settings, plan, interrupt::watch()?)?;
        let progress = progress_bar(contest.summary().games().into(), contest.games_left() as u64)?;
        contest.play(|line, summary| show_game(&progress, line, || Report::headline(summary, sprt)))?;
        progress.finish_and_clear();

        let printed = self.results.print(contest.summary());
        let advice = if self.out.is_some() { "; the same command resumes the match" } else { "" };
        match contest.games_left() {
            0 => printed,
            left => bail!("interrupted with {left} games to play{advice}"),
        }
    }

    fn check_out(&self, path: &Path, config: &Config) -> Result<()> {
        if let Some(format) = Format::of_path(path).filter(|&format| format != Format::Jsonl) {
            bail!(
                "{} is named like a {format} file, but --out writes JSON lines; name a .jsonl file, and \
                 make {format} of it with 'komagumi convert'",
                path.display()
            );
        }
        let inputs = self.players.files().chain(self.conditions.positions.as_deref()).chain(config.path());
        check_distinct(path, &Vec::from_iter(inputs))
    }
}

/// It draws only on a terminal.
fn progress_bar(played: u64, left: u64) -> Result<ProgressBar> {
    if played > 0 {
        writeln!(io::stderr(), "Resuming: the file has {played} of the games.")?;
    }
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3}  {wide_msg}")?;
    let bar = ProgressBar::new(played + left).with_style(style).with_position(played);
    bar.reset_eta();
    bar.tick();
    Ok(bar)
}

fn show_game(progress: &ProgressBar, line: &GameLine, headline: impl Fn() -> String) {
    if let (Some(detail), Some(entry)) = (&line.detail, &line.match_entry) {
        let loser = if line.winner == Some(Color::Black) { &line.white } else { &line.black };
        let (game, loser) = (entry.game, loser.as_deref().unwrap_or_default());
        // The record has it too, so a closed standard error is no reason to stop.
        let _ = progress
            .suspend(|| writeln!(io::stderr(), "game {game}: {loser} loses ({}): {detail}", line.reason));
    }
    if !progress.is_hidden() {
        progress.set_message(headline());
    }
    progress.inc(1);
}
