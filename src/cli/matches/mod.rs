mod conditions;
mod player;
mod tournament;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ArgGroup, Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt;
use super::summary::ResultArgs;
use crate::arena::{Archive, Contest, CrossTable, Plan, Report, Standings};
use crate::config::Config;
use crate::file::check_distinct;
use crate::record::jsonl::GameLine;
use crate::record::{Encoding, Format, Writer};
use crate::shard::Shard;
use crate::types::Color;
use conditions::ConditionArgs;
use player::{Described, PlayerArgs, keys_help};
pub(super) use tournament::Tournament;

const EXAMPLES: &str = "\
Examples:
  komagumi match --variant fuseki --games 4 --nodes 2000 --out games.jsonl
  komagumi match --variant all --setup random --player2 option.Evaluation=handwritten --sprt 0,20
  komagumi match --variant free-layout --player2 engine=fairy-stockfish setup=standard";

/// Play a refereed match between two USI engines
#[derive(Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", keys_help("--player1, --player2 and --both")))]
#[command(mut_arg("shard", |shard| shard.conflicts_with("sprt")))]
pub(super) struct Match {
    /// The number of games, in pairs with the sides swapped [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
    #[command(flatten)]
    results: ResultArgs,
}

/// What may differ between two runs of one match or tournament.
#[derive(Args)]
#[command(group = ArgGroup::new("files").args(["out", "output_dir"]).multiple(true))]
struct RunArgs {
    /// How many games are played at once [default: as many as the processors allow]
    #[arg(long, short = 'j', value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Add each finished game to this file as a JSON line; games that it already has are not played again
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write each game to a file of its own in this folder, with the players' scores
    #[arg(long, value_name = "FOLDER")]
    output_dir: Option<PathBuf>,
    /// The format of those files, such as kif or csa
    #[arg(long, default_value = "kif", value_name = "FORMAT", ignore_case = true)]
    #[arg(requires = "output_dir", hide_possible_values = true)]
    to: Format,
    /// Their encoding
    #[arg(long, value_enum, default_value_t, ignore_case = true, requires = "output_dir")]
    encoding: Encoding,
    /// Empty the file of --out first, and replace files in the folder
    #[arg(long, requires = "files")]
    overwrite: bool,
    /// Play only part I of N of the games, for `komagumi summary` to merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Match {
    pub fn run(self, config: &Config) -> Result<()> {
        let sprt = self.results.sprt;
        let games = self.games.unwrap_or(if sprt.is_some() { 100_000 } else { 100 });
        let plan = Plan { sprt, ..self.run.plan(games)? };
        hold(plan, &self.players.described(), &[[0, 1]], &self.conditions, &self.results, config)
    }
}

impl RunArgs {
    fn plan(&self, games: u32) -> Result<Plan> {
        let writer = Writer::new(self.to, self.encoding)?;
        Ok(Plan {
            games,
            is_tournament: false,
            shard: self.shard,
            sprt: None,
            concurrency: self.concurrency.map(usize::from),
            out: self.out.clone(),
            archive: self.output_dir.clone().map(|folder| Archive { folder, writer }),
            overwrite: self.overwrite,
        })
    }
}

/// Plays a match for each of the `pairings` of `players`, and prints the results.
fn hold(
    plan: Plan,
    players: &Described<'_>,
    pairings: &[[usize; 2]],
    conditions: &ConditionArgs,
    results: &ResultArgs,
    config: &Config,
) -> Result<()> {
    if let Some(path) = &plan.out {
        let positions = conditions.files()?;
        let inputs = players.files().chain(positions.iter().map(PathBuf::as_path)).chain(config.path());
        check_out(path, &Vec::from_iter(inputs))?;
    }
    let advice = match (&plan.out, plan.overwrite) {
        (None, _) => "",
        (Some(_), false) => "; the same command resumes them",
        (Some(_), true) => "; the same command without --overwrite resumes them",
    };
    let matches = conditions.matches(players, pairings, &plan, config)?;
    let mut contest = Contest::new(matches, plan, interrupt::watch()?)?;
    let progress = progress_bar(contest.standings().games().into(), contest.games_left() as u64)?;
    let headline = |standings: &Standings| match standings.as_match() {
        Some(summary) => Report::headline(summary, results.sprt),
        None => CrossTable::headline(standings),
    };
    contest.play(|line, standings| show_game(&progress, line, || headline(standings)))?;
    progress.finish_and_clear();

    let printed = results.print(contest.standings());
    match contest.games_left() {
        0 => printed,
        left => bail!("interrupted with {left} games to play{advice}"),
    }
}

fn check_out(path: &Path, inputs: &[&Path]) -> Result<()> {
    if let Some(format) = Format::of_path(path).filter(|&format| format != Format::Jsonl) {
        bail!(
            "{} is named like a {format} file, but --out writes JSON lines; name a .jsonl file, and \
             give --output-dir FOLDER --to {} for {format}",
            path.display(),
            format.extension()
        );
    }
    check_distinct(path, inputs)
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
        let mut names = [&line.black, &line.white].map(|name| name.as_deref().unwrap_or_default());
        if line.winner == Some(Color::White) {
            names.reverse();
        }
        let ([winner, loser], game) = (names, entry.game);
        let opponent = if entry.tournament { format!(" to {winner}") } else { String::new() };
        // The record has it too, so a closed standard error is no reason to stop.
        let _ = progress.suspend(|| {
            writeln!(io::stderr(), "game {game}: {loser} loses{opponent} ({}): {detail}", line.reason)
        });
    }
    if !progress.is_hidden() {
        progress.set_message(headline());
    }
    progress.inc(1);
}
