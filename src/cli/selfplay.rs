use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Context;
use clap::{Args, value_parser};

use super::args::{AllCores, progress_bar};
use super::source::{SourceArgs, label};
use crate::eval::nnue::Network;
use crate::record;
use crate::rules::Variant;
use crate::shard::Shard;
use crate::training::data::{PlayedGame, Writer};
use crate::training::opening::Setups;
use crate::training::selfplay::{Player, Recipe};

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
    /// The games to play in turn, separated by commas; name one twice to play it twice as often [default: all]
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

#[derive(Default, Clone, Copy)]
struct Tally {
    games: u64,
    positions: u64,
}

impl Tally {
    fn add(&mut self, game: &PlayedGame) {
        self.games += 1;
        self.positions += game.moves.len() as u64;
    }
}

impl Selfplay {
    pub fn run(self) -> anyhow::Result<()> {
        let network = match &self.eval_file {
            Some(path) => Some(Network::load(path)?),
            None => (!self.handwritten).then(Network::built_in),
        };
        // A placer adds no kind of position to those of the same game without one.
        let usual = Variant::built_in().filter(|variant| !variant.rules().has_placer());
        let variants = if self.variant.is_empty() { usual.collect() } else { self.variant.clone() };
        let setups = self.read_setups(&variants)?;
        let recipe = Recipe { seed: self.seed, nodes: self.nodes, variants, setups };
        let (mut stored, mut played) = (Tally::default(), HashSet::new());
        let writer = Writer::open(&self.out, |game| {
            stored.add(game);
            played.extend((game.seed == self.seed).then_some(game.number));
        })?;
        // Whole turns through the variants, so that every shard has the same mix.
        let turn = |number: u32| number / recipe.variants.len() as u32;
        let numbers =
            (0..self.games).filter(|number| self.shard.has(turn(*number)) && !played.contains(number));

        static INTERRUPTED: AtomicBool = AtomicBool::new(false);
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
        let bar = progress_bar(numbers.clone().count() as u64);
        let started = Instant::now();
        let shared = Mutex::new((numbers, writer, Tally::default()));
        let lock = || shared.lock().expect("no thread panics");
        let next_number = || lock().0.next().filter(|_| !INTERRUPTED.load(Ordering::Relaxed));
        let results = self.cores.pool()?.broadcast(|_| -> anyhow::Result<()> {
            let mut player = Player::new(network.clone(), &recipe)?;
            while let Some(number) = next_number() {
                let game = player.play(&recipe, number);
                let (_, writer, tally) = &mut *lock();
                writer.append(&game)?;
                tally.add(&game);
                bar.set_message(format!("{} positions", tally.positions));
                bar.inc(1);
            }
            Ok(())
        });
        bar.finish_and_clear();
        results.into_iter().collect::<anyhow::Result<()>>()?;
        self.print(stored, lock().2, started.elapsed().as_secs_f64())?;
        anyhow::ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted; run the same command to resume");
        Ok(())
    }

    fn read_setups(&self, variants: &[Variant]) -> anyhow::Result<Setups> {
        let mut setups = Setups::default();
        for path in &self.setups {
            let text = record::load(path).with_context(|| label(path))?;
            SourceArgs::default().for_each_game(&text, &label(path), |number, record| {
                setups.add(&record.game).with_context(|| format!("game {number}"))?;
                Ok(record.warnings)
            })?;
        }
        let is_used = self.setups.is_empty() || variants.iter().any(|&variant| setups.has(variant));
        anyhow::ensure!(is_used, "--setups holds no set-up of the games to be played");
        Ok(setups)
    }

    fn print(&self, stored: Tally, new: Tally, seconds: f64) -> io::Result<()> {
        let (games, positions) = (stored.games + new.games, stored.positions + new.positions);
        let speed = (new.positions as f64 * 3600.0 / seconds) as u64;
        let text = if self.json {
            serde_json::json!({ "games": games, "positions": positions, "new_games": new.games, "positions_per_hour": speed }).to_string()
        } else {
            let file = self.out.display();
            format!(
                "Played {} games at {speed} positions an hour. {file} holds {games} games, {positions} positions.",
                new.games
            )
        };
        writeln!(io::stdout(), "{text}")
    }
}
