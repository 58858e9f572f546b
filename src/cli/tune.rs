use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::{Args, value_parser};

use super::args::AllCores;
use super::progress::Progress;
use crate::eval::nnue::Network;
use crate::rules::Variant;
use crate::search::Tuning;
use crate::training::batch::Batch;
use crate::training::opening::Setups;
use crate::training::player::Player;
use crate::training::score::MatchScore;
use crate::training::selfplay::Recipe;
use crate::training::tuner::Tuner;
use crate::training::watcher::Interrupted;

/// Tune the search's parameters together, by self-play
///
/// It prints the values that it has reached, also when it is interrupted. Pass them to --set to go on
/// or to check them. The parameters are those of src/search/tuning.rs, and change with the search.
#[derive(Args)]
#[command(after_help = "Examples:\n  komagumi tune --games 20000 --out tuning.kgd\n  \
                        komagumi tune --check --set razor_base=700,window=30 --games 1000 --out check.kgd")]
pub(super) struct Tune {
    /// The file to which the games are added, as training data
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of games
    #[arg(long, value_parser = value_parser!(u32).range(2..))]
    games: u32,
    /// The nodes a move
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Begin with these values in place of the built-in ones
    #[arg(long, value_name = "NAME=VALUE,...")]
    set: Option<Tuning>,
    /// Do not tune: play those values against the built-in ones
    #[arg(long, requires = "set")]
    check: bool,
    /// The games to play in turn, separated by commas
    #[arg(long, value_name = "GAMES", value_delimiter = ',', default_value = "standard")]
    variant: Vec<Variant>,
    /// The network that plays [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
    /// Decides the openings [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    cores: AllCores,
}

impl Tune {
    pub fn run(self) -> anyhow::Result<()> {
        let network = self.eval_file.as_deref().map_or_else(|| Ok(Network::built_in()), Network::load)?;
        let (start, seed) = (self.set.unwrap_or(Tuning::DEFAULT), self.seed.unwrap_or_else(rand::random));
        let evaluation = format!("{} {start}", network.fingerprint());
        let recipe = Recipe {
            seed,
            nodes: self.nodes,
            detours: 0,
            variants: self.variant,
            setups: Setups::default(),
            evaluation,
        };
        let (mut batch, progress) = (Batch::open(&self.out, &recipe)?, Progress::new()?);
        let (finished, text) = if self.check {
            let new_players = || {
                let player = || Player::new(Some(network.clone()), self.nodes);
                let mut challenger = player()?;
                challenger.set_tuning(start);
                Ok([challenger, player()?])
            };
            let finished =
                self.cores.pool()?.install(|| batch.play_match(self.games, new_players, &progress));
            (finished, MatchScore::of(batch.own_games()).to_string())
        } else {
            ensure!(batch.own_games().next().is_none(), "{} holds games of this seed", self.out.display());
            let tuner = Tuner::new(start);
            let finished = self
                .cores
                .pool()?
                .install(|| tuner.run(self.games / 2, &network, &recipe, &mut batch, &progress));
            let advice = |_| anyhow!("interrupted; pass these values to --set to go on");
            (
                finished.map_err(|error| error.downcast::<Interrupted>().map_or_else(|other| other, advice)),
                tuner.current().to_string(),
            )
        };
        drop(progress);
        writeln!(io::stdout(), "{text}")?;
        finished
    }
}
