use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::args::AllCores;
use super::progress::Progress;
use super::train::{parse_fraction, parse_width};
use crate::config::Config;
use crate::eval::nnue::{Network, identity};
use crate::learning::{Event, Learner, Plan, Row, Stage};
use crate::rules::Variant;
use crate::training::selfplay::usual_mix;

/// Improve a network unattended: round after round of self-play, training and a match
///
/// The best network so far is DIR/best.nnue. Stop at any time, and run the same command to resume.
/// Files that `selfplay` has written elsewhere are taken in from DIR/inbox.
#[derive(Args)]
#[command(after_help = "Examples:\n  komagumi learn lessons\n  komagumi learn lessons --table\n  \
                        komagumi learn small --variant free-layout-6x6 --rounds 5")]
pub(super) struct Learn {
    /// The folder for the games, the networks and the table of rounds
    dir: PathBuf,
    /// Show the table of rounds, and learn nothing
    #[arg(long)]
    table: bool,
    /// Stop when the folder has this many rounds [default: never]
    #[arg(long)]
    rounds: Option<u32>,
    /// The games to play in turn, separated by commas [default: all, and standard most]
    #[arg(long, value_name = "GAMES", value_delimiter = ',')]
    variant: Vec<Variant>,
    /// The network to begin with, if the folder has none yet [default: the engine's]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The most that the folder may take, in megabytes; the oldest games are deleted first
    #[arg(long, value_name = "MB", default_value_t = 2000)]
    disk_limit: u32,
    /// The games of self-play in a round
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(2..=100_000_000), help_heading = "Recipe")]
    games: u32,
    /// A move's search starts no new iteration after this many nodes
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u64).range(1..), help_heading = "Recipe")]
    nodes: u64,
    /// Also search this many of the positions that each move's search evaluates, and learn the calm ones
    #[arg(long, default_value_t = 4, help_heading = "Recipe")]
    detours: u8,
    /// Widen the network to this many neurons a side, a multiple of 64
    #[arg(long, value_parser = parse_width, help_heading = "Recipe")]
    width: Option<usize>,
    /// The passes over a round's data
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..=10_000), help_heading = "Recipe")]
    epochs: u32,
    /// The peak learning rate
    #[arg(long, default_value_t = 0.0005, value_parser = parse_fraction, help_heading = "Recipe")]
    rate: f32,
    /// The pull of weights towards zero, relative to the learning rate
    #[arg(long, default_value_t = 0.02, value_parser = parse_fraction, help_heading = "Recipe")]
    weight_decay: f32,
    /// The weight of the following moves' scores in a position's target, beside its own score
    #[arg(long, default_value_t = 0.8, value_parser = parse_fraction, help_heading = "Recipe")]
    lookahead: f32,
    /// The share of a round's games that stays in training each time a network is kept
    #[arg(long, default_value_t = 0.4, value_parser = parse_fraction, help_heading = "Recipe")]
    memory: f32,
    /// The games of the match that a new network must win
    #[arg(long, default_value_t = 160, value_parser = value_parser!(u32).range(2..=1_000_000), help_heading = "Recipe")]
    match_games: u32,
    /// The nodes a move in that match
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u64).range(1..), help_heading = "Recipe")]
    match_nodes: u64,
    /// Decides the games of a new folder [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    cores: AllCores,
    /// Print one JSON line for each round
    #[arg(long)]
    json: bool,
}

impl Learn {
    pub fn run(self, config: &Config) -> anyhow::Result<()> {
        if self.table {
            return Ok(self.print(&Learner::peek(&self.dir)?.rows, true)?);
        }
        let first = self.from.clone().or(config.settings().eval_file);
        let first = first.as_deref().map_or_else(|| Ok(Network::built_in()), Network::load)?;
        let seed = self.seed.unwrap_or_else(rand::random);
        let mut learner = Learner::open(&self.dir, &first, seed, u64::from(self.disk_limit) << 20)?;
        let (plan, pool, progress) = (self.plan(), self.cores.pool()?, Progress::new()?);
        let tell = |event| match event {
            Event::Begins { round, stage } => progress.bar.set_message(match stage {
                Stage::Playing => format!("round {round}: self-play"),
                Stage::Training => format!("round {round}: training"),
                Stage::Reviewing { .. } => format!("round {round}: far-sighted training"),
                Stage::Judging { .. } => format!("round {round}: match"),
            }),
            // The learning matters more than whether anyone reads this.
            Event::Note(text) => drop(progress.bar.suspend(|| writeln!(io::stderr(), "{text}"))),
        };
        self.print(learner.rows(), true)?;
        while self.rounds.is_none_or(|rounds| learner.rows().len() < rounds as usize) {
            pool.install(|| learner.run_round(&plan, &progress, &tell))?;
            progress.bar.suspend(|| self.print(&learner.rows()[learner.rows().len() - 1..], false))?;
        }
        Ok(())
    }

    fn plan(&self) -> Plan {
        let variants = if self.variant.is_empty() { usual_mix() } else { self.variant.clone() };
        Plan {
            variants: variants.into_iter().map(|variant| identity(variant).to_owned()).collect(),
            games: self.games,
            nodes: self.nodes,
            detours: self.detours,
            width: self.width.unwrap_or(0),
            epochs: self.epochs,
            rate: self.rate,
            weight_decay: self.weight_decay,
            lookahead: self.lookahead,
            memory: self.memory,
            match_games: self.match_games.next_multiple_of(2),
            match_nodes: self.match_nodes,
        }
    }

    fn print(&self, rows: &[Row], with_heading: bool) -> io::Result<()> {
        let mut out = io::stdout();
        if with_heading && !self.json {
            writeln!(out, "Round  Nodes  Positions      Loss  Kept  Against the best before it (95%)")?;
        }
        for Row { round, nodes, positions, loss, score, kept } in rows {
            if self.json {
                let row = serde_json::json!({
                    "round": round, "nodes": nodes, "positions": positions, "held_out_loss": loss, "kept": kept,
                    "wins": score.wins, "draws": score.draws, "losses": score.losses, "elo": score.elo(),
                });
                writeln!(out, "{row}")?;
            } else {
                let kept = if *kept { "yes" } else { "no" };
                writeln!(out, "{round:>5} {nodes:>6} {positions:>10} {loss:>9.6} {kept:>5}  {score}")?;
            }
        }
        Ok(())
    }
}
