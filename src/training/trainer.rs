//! A training run: epochs, the schedule of the learning rate, and what is saved when.

use std::borrow::Borrow;
use std::convert::identity;
use std::f32::consts::PI;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::ensure;
use rand::prelude::*;
use rayon::prelude::*;

use super::checkpoint::{self, Progress, Run};
use super::loss::loss;
use super::model::Parameters;
use super::optimiser::{Optimiser, Pace};
use super::ordering;
use super::samples::{Blend, Corpus, Sample, Slice};
use super::settings::Settings;
use super::watcher::Watcher;
use crate::eval::nnue::Network;
use crate::eval::policy::Policy;
use crate::file::write_whole;
use crate::setup::Random;

const BATCH_SIZE: usize = 4096;
/// The slices of games whose positions are shuffled together: about 300 MB of samples.
const SLICES_IN_A_PART: usize = 16_384;
/// The learning rate falls to this part of its peak.
const FINAL_RATE: f32 = 0.02;
/// How much of its change a tempered run may save.
const PERCENTS_TO_TRY: [u8; 10] = [10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(30);
/// A network has learned a game of which it was trained on so many.
const GAMES_TO_KNOW: usize = 100;

/// The losses are mean squared errors of the expected share of the points.
pub(crate) struct Epoch {
    pub training_loss: f64,
    /// That of the saved network.
    pub held_out_loss: f64,
    /// How much of the change was saved, if the run tempers it.
    pub percent_saved: Option<u8>,
}

pub(crate) struct Trainer {
    corpus: Corpus,
    training: Vec<Slice>,
    held_out: Vec<Slice>,
    settings: Settings,
    base: Option<Arc<Network>>,
    out: PathBuf,
    run_hash: u32,
    optimiser: Optimiser,
    progress: Progress,
    /// Fitted when first needed.
    policy: Option<Policy>,
}

impl Trainer {
    pub fn checkpoint_path(out: &Path) -> PathBuf {
        out.with_added_extension("checkpoint")
    }

    /// A run that writes its network to `out`. It goes on from its checkpoint, if there is one.
    pub fn new(
        mut corpus: Corpus,
        settings: Settings,
        base: Option<Arc<Network>>,
        out: &Path,
    ) -> anyhow::Result<Trainer> {
        if settings.is_far_sighted {
            corpus.drop_detours();
        }
        let (training, held_out) = corpus.split();
        ensure!(!training.is_empty() && !held_out.is_empty(), "too few games to train on and hold some out");
        let Settings { epochs, rate, weight_decay, blend: Blend { lookahead, result }, seed, .. } = settings;
        let flags =
            format!("{epochs} {rate} {weight_decay} {lookahead} {result} {seed} {}", corpus.0.positions());
        let run = Run { width: settings.width, flags, base: base.as_deref() };
        let (progress, optimiser) = checkpoint::load(&Trainer::checkpoint_path(out), &run)?
            .unwrap_or_else(|| (Progress::default(), Optimiser::new(settings.first_weights(run.base))));
        let (run_hash, out) = (run.hash(), out.into());
        Ok(Trainer {
            corpus,
            training,
            held_out,
            settings,
            base,
            out,
            run_hash,
            optimiser,
            progress,
            policy: None,
        })
    }

    pub fn epochs_done(&self) -> u32 {
        self.progress.epochs
    }

    /// Runs what is left of the next epoch, then saves the network. Until the last epoch ends, it
    /// also saves checkpoints.
    pub fn run_epoch(&mut self, watcher: &dyn Watcher) -> anyhow::Result<Epoch> {
        let training_loss = self.pass(watcher)?;
        let (weights, held_out_loss, percent_saved) = if self.settings.temper {
            let (weights, loss, percent) = self.tempered();
            (weights, loss, Some(percent))
        } else {
            (self.optimiser.weights.clone(), self.held_out_loss(), None)
        };
        self.save(&weights)?;
        Ok(Epoch { training_loss, held_out_loss, percent_saved })
    }

    /// Runs all the epochs that are left, and saves only the last one's network.
    pub fn finish(mut self, watcher: &dyn Watcher) -> anyhow::Result<Epoch> {
        while self.progress.epochs + 1 < self.settings.epochs {
            self.pass(watcher)?;
            self.save_checkpoint()?;
        }
        self.run_epoch(watcher)
    }

    /// Learns from the games that are left of the next epoch. Returns the loss on them.
    fn pass(&mut self, watcher: &dyn Watcher) -> anyhow::Result<f64> {
        let seed = self.settings.seed ^ u64::from(self.progress.epochs + 1) << 32;
        let mut slices = self.training.clone();
        slices.shuffle(&mut Random::seed_from_u64(seed));
        let mut gradients =
            vec![Parameters::zeroed(self.optimiser.weights.blocks); rayon::current_num_threads()];
        let (mut total, mut count, mut saved) = (0.0, 0, Instant::now());
        // Equal parts, so that no few slices left over get batches of their own.
        let parts = slices.len().div_ceil(SLICES_IN_A_PART);
        for (part, slices) in
            slices.chunks(slices.len().div_ceil(parts)).enumerate().skip(self.progress.parts as usize)
        {
            let going_on = watcher.step(part as u64, parts as u64);
            if going_on.is_err() || saved.elapsed() >= BETWEEN_CHECKPOINTS {
                self.save_checkpoint()?;
                saved = Instant::now();
            }
            going_on?;
            let games = self.corpus.load(slices, self.settings.blend);
            let mut samples: Vec<&Sample> = games.iter().flatten().collect();
            samples.shuffle(&mut Random::seed_from_u64(seed.wrapping_add(1 + part as u64)));
            let batches = samples.len().div_ceil(BATCH_SIZE).max(1);
            for (index, batch) in samples.chunks(samples.len().div_ceil(batches).max(1)).enumerate() {
                let pace = self.pace((part as f32 + index as f32 / batches as f32) / parts as f32);
                total += self.optimiser.step(batch, &mut gradients, pace);
            }
            count += samples.len();
            self.progress.parts += 1;
        }
        self.progress = Progress { epochs: self.progress.epochs + 1, parts: 0 };
        Ok(total / count.max(1) as f64)
    }

    /// The trained weights know the new games, noise and all, and the first ones know all games before.
    /// A point between the two does better than either. Returns it, its loss, and how far along it is in percent.
    fn tempered(&self) -> (Parameters, f64, u8) {
        let first = self.settings.first_weights(self.base.as_deref());
        let at = |percent: u8| first.towards(&self.optimiser.weights, f32::from(percent) / 100.0);
        let losses = self.held_out_losses(PERCENTS_TO_TRY, at).into_iter().zip(PERCENTS_TO_TRY);
        let (loss, best) = losses.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are points to try");
        (at(best), loss, best)
    }

    pub fn held_out_loss(&self) -> f64 {
        self.held_out_losses([&self.optimiser.weights], identity)[0]
    }

    /// One for the weights of each candidate. The games are replayed once for all of them.
    fn held_out_losses<C: Copy, W: Borrow<Parameters> + Sync, const N: usize>(
        &self,
        candidates: [C; N],
        weights_of: impl Fn(C) -> W,
    ) -> [f64; N] {
        let (mut totals, mut count) = ([0.0; N], 0);
        for slices in self.held_out.chunks(SLICES_IN_A_PART) {
            let games = self.corpus.load(slices, self.settings.blend);
            for (total, weights) in totals.iter_mut().zip(candidates.into_iter().map(&weights_of)) {
                let loss = |samples| loss(weights.borrow(), &Vec::from_iter(samples), None);
                *total += games.par_iter().map(loss).sum::<f64>();
            }
            count += games.iter().map(Vec::len).sum::<usize>();
        }
        totals.map(|total| total / count.max(1) as f64)
    }

    /// The rate follows half a cosine over the whole run, after a short rise while Adam's averages fill.
    fn pace(&self, part_of_epoch: f32) -> Pace {
        let Settings { epochs, rate, weight_decay, .. } = self.settings;
        let progress = (self.progress.epochs as f32 + part_of_epoch) / epochs as f32;
        let warmth = ((self.optimiser.steps + 1) as f32 / 20.0).min(1.0);
        let rate = rate * warmth * (FINAL_RATE + (1.0 - FINAL_RATE) * (1.0 + (PI * progress).cos()) / 2.0);
        Pace { rate, weight_decay, largest_error: self.settings.largest_error() }
    }

    fn save_checkpoint(&self) -> anyhow::Result<()> {
        checkpoint::save(&Trainer::checkpoint_path(&self.out), self.run_hash, self.progress, &self.optimiser)
    }

    fn save(&mut self, weights: &Parameters) -> anyhow::Result<()> {
        let (games, base) = (&self.corpus.0.games, self.base.as_deref());
        let (known, random) =
            (Network::with_policy(self.base.as_ref()), &mut Random::seed_from_u64(self.settings.seed));
        let mut network = if self.settings.is_far_sighted {
            weights.dithered(random).quantised(known.policy.clone())
        } else {
            weights.quantised(
                self.policy.get_or_insert_with(|| ordering::fit(&known.policy, games, random)).clone(),
            )
        };
        network.games = base.map_or_else(Vec::new, |base| base.games.clone());
        let mut variants: Vec<_> = games.iter().map(|game| game.variant).collect();
        variants.sort();
        for same in variants.chunk_by(PartialEq::eq).filter(|same| same.len() >= GAMES_TO_KNOW) {
            network.mark_learned(same[0]);
        }
        write_whole(&self.out, &network.to_bytes())?;

        let path = Trainer::checkpoint_path(&self.out);
        if self.progress.epochs < self.settings.epochs {
            self.save_checkpoint()?;
        } else if path.exists() {
            std::fs::remove_file(path)?;
        }
        Ok(())
    }
}
