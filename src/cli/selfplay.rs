use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use clap::{Args, value_parser};

use super::args::AllCores;
use super::progress::Progress;
use super::source::{SourceArgs, file_text, label};
use crate::eval::nnue::Network;
use crate::position::Position;
use crate::rules::Variant;
use crate::shard::Shard;
use crate::training::batch::Batch;
use crate::training::data::Contents;
use crate::training::opening::Setups;
use crate::training::selfplay::{Recipe, distinct_games};
use crate::types::Color;

/// Play games against itself and store them as training data
///
/// Each game is stored as it ends. Run the same command again to resume, or to add games.
#[derive(Args)]
#[command(after_help = "Example:\n  komagumi selfplay --games 1000 --seed 1 --out round1.kgd")]
pub(super) struct Selfplay {
    /// The data file to create or continue
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of games, over all shards
    #[arg(long)]
    games: u32,
    /// Decides the games. Use a new one for each round
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A move's search starts no new iteration after this many nodes
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Also search this many of the positions that each move's search evaluates, and store the calm ones
    #[arg(long, default_value_t = 0)]
    detours: u8,
    /// The games to play in turn, separated by commas; name one twice to play it twice as often [default: the built-in ones but tenbin]
    #[arg(long, value_name = "GAMES", value_delimiter = ',')]
    variant: Vec<Variant>,
    /// Begin with set-ups drawn from these recorded games, in each game of which they have any
    #[arg(long, value_name = "FILE", num_args = 1..)]
    setups: Vec<PathBuf>,
    /// Play only part I of N of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// The network that plays [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
    /// Play with the hand-written evaluation
    #[arg(long, conflicts_with = "eval_file")]
    handwritten: bool,
    #[command(flatten)]
    cores: AllCores,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Selfplay {
    pub fn run(self) -> anyhow::Result<()> {
        let network = match &self.eval_file {
            Some(path) => Some(Network::load(path)?),
            None => (!self.handwritten).then(Network::built_in),
        };
        let evaluation = match &network {
            Some(network) if self.eval_file.is_some() => network.fingerprint().to_string(),
            Some(_) => "built-in".into(),
            None => "handwritten".into(),
        };
        let usual = distinct_games(Variant::built_in());
        let variants = if self.variant.is_empty() { usual.collect() } else { self.variant.clone() };
        let setups = self.read_setups(&variants)?;
        let recipe = Recipe {
            seed: self.seed,
            nodes: self.nodes,
            detours: self.detours,
            variants,
            setups,
            evaluation,
        };
        let mut batch = Batch::open(&self.out, &recipe)?;
        for warning in &batch.contents.warnings {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        let stored = (batch.contents.games.len(), batch.contents.positions());
        // Whole turns through the variants, so that every shard has the same mix.
        let numbers = (0..self.games).filter(|number| self.shard.has(number / recipe.variants.len() as u32));
        let (progress, started) = (Progress::new()?, Instant::now());
        let finished = self.cores.pool()?.install(|| batch.play_alone(numbers, network.as_ref(), &progress));
        drop(progress);
        self.print(stored, &batch.contents, started.elapsed().as_secs_f64())?;
        finished
    }

    fn read_setups(&self, variants: &[Variant]) -> anyhow::Result<Setups> {
        let mut setups = Setups::default();
        // Text that does not name its game is taken for one of those to be played.
        let starts: Vec<Position> = variants
            .iter()
            .flat_map(|&variant| Color::ALL.map(|first| Position::start(variant, first)))
            .collect();
        for path in &self.setups {
            let text = file_text(path)?;
            SourceArgs::default().for_each_among(&starts, &text, &label(path), |number, record| {
                setups.add(&record.game).with_context(|| format!("game {number}"))?;
                Ok(record.warnings)
            })?;
        }
        let is_used = self.setups.is_empty() || variants.iter().any(|&variant| setups.has(variant));
        anyhow::ensure!(is_used, "--setups holds no set-up of the games to be played");
        Ok(setups)
    }

    /// `stored` are the games and the positions that the file held before.
    fn print(&self, stored: (usize, u64), contents: &Contents, seconds: f64) -> io::Result<()> {
        let (games, positions) = (contents.games.len(), contents.positions());
        let (new_games, speed) =
            (games - stored.0, ((positions - stored.1) as f64 * 3600.0 / seconds) as u64);
        let text = if self.json {
            serde_json::json!({ "games": games, "positions": positions, "new_games": new_games, "positions_per_hour": speed }).to_string()
        } else {
            let file = self.out.display();
            format!(
                "Played {new_games} games at {speed} positions an hour. {file} holds {games} games, {positions} positions."
            )
        };
        writeln!(io::stdout(), "{text}")
    }
}
