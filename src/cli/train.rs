use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::{Args, value_parser};

use super::args::AllCores;
use super::progress::Progress;
use crate::eval::nnue::{BLOCK_WIDTH, MAX_WIDTH, Network};
use crate::file::{check_distinct, check_output, is_stream};
use crate::training::lock::Claim;
use crate::training::samples::{Blend, Corpus};
use crate::training::settings::Settings;
use crate::training::trainer::{Epoch, Trainer};

/// Train a network on self-play data
///
/// The network is saved after each epoch. Run the same command again to resume an interrupted run.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  komagumi train round1.kgd --from-built-in --temper --out draft.nnue\n  \
                        komagumi train round1.kgd --from draft.nnue --far-sighted --out next.nnue"
)]
pub(super) struct Train {
    /// Files written by `komagumi selfplay`
    #[arg(required = true, value_name = "DATA")]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// Continue from this network, not from random weights
    #[arg(long, value_name = "FILE", group = "base")]
    from: Option<PathBuf>,
    /// Continue from the built-in network
    #[arg(long, group = "base")]
    from_built_in: bool,
    /// Save only as much of the change to that network as does best on the held-out games
    #[arg(long, requires = "base")]
    temper: bool,
    /// Learn how the games turned out in the long run, in one pass at a sixteenth of the rate
    #[arg(long, requires = "base")]
    #[arg(conflicts_with_all = ["temper", "epochs", "weight_decay", "lookahead", "result_weight"])]
    far_sighted: bool,
    /// The neurons for each side, a multiple of 64 [default: as the network continued from, or 64]
    #[arg(long, value_parser = parse_width)]
    width: Option<usize>,
    /// The passes over the data
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The peak learning rate
    #[arg(long, default_value_t = 0.0012, value_parser = parse_fraction)]
    rate: f32,
    /// The pull of weights towards zero, relative to the learning rate
    #[arg(long, default_value_t = 0.2, value_parser = parse_fraction)]
    weight_decay: f32,
    /// The weight of the following moves' scores in a position's target, beside its own score
    #[arg(long, default_value_t = 0.7, value_parser = parse_fraction)]
    lookahead: f32,
    /// The weight of the game's result in a position's target
    #[arg(long, default_value_t = 0.05, value_parser = parse_fraction)]
    result_weight: f32,
    /// Decides the first weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    cores: AllCores,
    /// Print one JSON line for each epoch
    #[arg(long)]
    json: bool,
}

pub(super) fn parse_fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("expected a number from 0 to 1")
}

pub(super) fn parse_width(text: &str) -> Result<usize, String> {
    let width = text
        .parse()
        .ok()
        .filter(|width: &usize| (1..=MAX_WIDTH).contains(width) && width.is_multiple_of(BLOCK_WIDTH));
    width.ok_or(format!("expected a multiple of {BLOCK_WIDTH} up to {MAX_WIDTH}"))
}

impl Train {
    pub fn run(self) -> anyhow::Result<()> {
        let inputs: Vec<&Path> = self.data.iter().chain(&self.from).map(PathBuf::as_path).collect();
        check_output(&self.out, &inputs)?;
        check_distinct(&Trainer::checkpoint_path(&self.out), &inputs)?;
        // A device or a pipe has nothing to lose.
        let _claim = (!is_stream(&self.out)).then(|| Claim::new(&self.out)).transpose()?;
        let may_write = self.force || !self.out.exists() || Trainer::checkpoint_path(&self.out).exists();
        ensure!(may_write, "{} exists; choose another --out, or pass --force", self.out.display());
        let base = self
            .from
            .as_deref()
            .map(Network::load)
            .transpose()?
            .or_else(|| self.from_built_in.then(Network::built_in));
        let least = base.as_ref().map_or(BLOCK_WIDTH, |base| base.width());
        let width = self.width.unwrap_or(least);
        ensure!(width >= least, "--width must be at least {least}, that of the network continued from");
        let blend = Blend { lookahead: self.lookahead, result: self.result_weight };
        let settings = Settings {
            width,
            epochs: self.epochs,
            rate: self.rate,
            weight_decay: self.weight_decay,
            blend,
            temper: self.temper,
            is_far_sighted: false,
            seed: self.seed,
        };
        let settings = if self.far_sighted { settings.far_sighted() } else { settings };
        let corpus = Corpus::open(&self.data)?;
        for warning in &corpus.0.warnings {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        writeln!(io::stderr(), "{} games, {} positions", corpus.0.games.len(), corpus.0.positions())?;
        let mut trainer = Trainer::new(corpus, settings, base, &self.out)?;
        self.cores.pool()?.install(|| self.run_epochs(&mut trainer, settings.epochs))
    }

    fn run_epochs(&self, trainer: &mut Trainer, epochs: u32) -> anyhow::Result<()> {
        self.print(trainer.epochs_done(), None, trainer.held_out_loss(), None)?;
        while trainer.epochs_done() < epochs {
            let progress = Progress::new()?;
            progress.bar.set_message(format!("epoch {} of {epochs}", trainer.epochs_done() + 1));
            let Epoch { training_loss, held_out_loss, percent_saved } = trainer.run_epoch(&progress)?;
            drop(progress);
            self.print(trainer.epochs_done(), Some(training_loss), held_out_loss, percent_saved)?;
        }
        Ok(())
    }

    fn print(&self, epoch: u32, training: Option<f64>, held_out: f64, percent: Option<u8>) -> io::Result<()> {
        let text = if self.json {
            let mut line =
                serde_json::json!({ "epoch": epoch, "training_loss": training, "held_out_loss": held_out });
            if let Some(percent) = percent {
                line["percent_saved"] = percent.into();
            }
            line.to_string()
        } else {
            let training = training.map(|loss| format!(", training loss {loss:.6}")).unwrap_or_default();
            let saved =
                percent.map(|percent| format!(", {percent}% of the change saved")).unwrap_or_default();
            format!("Epoch {epoch}: held-out loss {held_out:.6}{training}{saved}")
        };
        writeln!(io::stdout(), "{text}")
    }
}
