mod conditions;
mod player;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::thread;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt;
use super::summary::ResultArgs;
use crate::arena::{Journal, Report, Runner, Settings, Summary, game_numbers};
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
    pub fn run(self) -> Result<()> {
        let settings = self.conditions.settings(&self.players)?;
        let concurrency = self.concurrency.map_or_else(|| default_concurrency(&settings), usize::from);
        let runner = Runner::new(settings, interrupt::watch()?)?;
        let mut summary = Summary::of_match(runner.stored_settings().clone());
        let open = |path: &PathBuf| Journal::open(path, self.overwrite, &mut summary);
        let mut journal = self.out.as_ref().map(open).transpose()?;

        let sprt = self.results.sprt;
        let is_decided = |summary: &Summary| sprt.is_some_and(|test| summary.decides(test));
        let length = self.games.unwrap_or(if sprt.is_some() { 100_000 } else { 100 });
        let played = summary.played();
        let games = game_numbers(length, self.shard).filter(|game| !played.contains(game));
        let mut left = games.clone().count();
        let progress = progress_bar(played.len(), left)?;
        if !is_decided(&summary) {
            runner.play(games, concurrency.min(left), |line| {
                journal.iter_mut().try_for_each(|journal| journal.append(line))?;
                summary.add(line)?;
                left -= 1;
                show_game(&progress, line, || Report::headline(&summary, sprt));
                Ok(if is_decided(&summary) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
        }
        progress.finish_and_clear();

        self.results.print(&summary)?;
        if left > 0 && !is_decided(&summary) {
            let advice = if self.out.is_some() { "; the same command resumes the match" } else { "" };
            bail!("interrupted with {left} games to play{advice}");
        }
        Ok(())
    }
}

/// The players of a game think in turn, so a game needs as many processors as the hungrier one.
fn default_concurrency(settings: &Settings) -> usize {
    let options = settings.player1.engine.options.iter().chain(&settings.player2.engine.options);
    let threads = options.filter(|(name, _)| name.eq_ignore_ascii_case("Threads"));
    let threads = threads.filter_map(|(_, value)| value.parse().ok()).fold(1, usize::max);
    (thread::available_parallelism().map_or(1, usize::from) / threads).max(1)
}

/// It draws only on a terminal.
fn progress_bar(played: usize, left: usize) -> Result<ProgressBar> {
    if played > 0 {
        writeln!(io::stderr(), "Resuming: the file has {played} of the games.")?;
    }
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3}  {wide_msg}")?;
    let bar = ProgressBar::new((played + left) as u64).with_style(style).with_position(played as u64);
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
