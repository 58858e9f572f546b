use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::player::{EntrantArgs, keys_help};
use super::{ConditionArgs, RunArgs};
use crate::arena::Plan;
use crate::cli::summary::ResultArgs;
use crate::config::Config;

const EXAMPLES: &str = "\
Examples:
  komagumi tournament --player name=network --player name=handwritten option.Evaluation=handwritten \\
      --player engine=fairy-stockfish --random-moves 4 --out games.jsonl
  komagumi tournament --gauntlet --player engine=self --player engine=./a --player engine=./b \\
      --time 1m --byoyomi 1s --ponder --positions openings --output-dir games";

/// Play a round robin or a gauntlet among USI engines
///
/// Each pairing is a match, from the same starts. The results are a cross table with ratings.
#[derive(Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", keys_help("--player and --each")))]
pub(in crate::cli) struct Tournament {
    /// The number of games of each pairing, in pairs with the sides swapped
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The first player meets each of the others, who do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    players: EntrantArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
}

impl Tournament {
    pub fn run(self, config: &Config) -> Result<()> {
        let players = self.players.described();
        let count = players.own.len();
        ensure!(count >= 2, "a tournament needs two players or more; give --player for each");
        let hosts = if self.gauntlet { 1 } else { count };
        let pairings = (0..hosts).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        let plan = Plan { is_tournament: true, ..self.run.plan(self.games)? };
        let results = ResultArgs { sprt: None, json: self.json };
        super::hold(plan, &players, &Vec::from_iter(pairings), &self.conditions, &results, config)
    }
}
