//! A training run: epochs, the schedule of the learning rate, and what is saved when.

use std::f32::consts::PI;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use rand::prelude::*;
use rayon::prelude::*;

use super::checkpoint;
use super::model::{Parameters, loss};
use super::optimiser::Optimiser;
use super::samples::{Blend, Corpus, Sample};
use crate::eval::nnue::{BLOCK_WIDTH, Network};
use crate::file::write_whole;
use crate::setup::Random;

const BATCH_SIZE: usize = 4096;
/// The slices of games whose positions are shuffled together: about 200 MB of samples.
const SLICES_IN_MEMORY: usize = 32_768;
/// The learning rate falls to this part of its peak.
const FINAL_RATE: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub width: usize,
    pub epochs: u32,
    pub rate: f32,
    pub weight_decay: f32,
    pub blend: Blend,
    pub seed: u64,
}

/// Mean squared errors of the expected share of the points.
pub(crate) struct Losses {
    pub training: f64,
    pub held_out: f64,
}

pub(crate) struct Trainer {
    corpus: Corpus,
    settings: Settings,
    out: PathBuf,
    run_hash: u32,
    optimiser: Optimiser,
    epochs_done: u32,
}

impl Trainer {
    pub fn checkpoint_path(out: &Path) -> PathBuf {
        out.with_added_extension("checkpoint")
    }

    /// A run that writes its network to `out`. It goes on from its checkpoint, if there is one.
    pub fn new(
        corpus: Corpus,
        settings: Settings,
        base: Option<Arc<Network>>,
        out: &Path,
    ) -> anyhow::Result<Trainer> {
        ensure!(
            !corpus.training.is_empty() && !corpus.held_out.is_empty(),
            "too few games to train on and hold some out"
        );
        let Settings { width, epochs, rate, weight_decay, blend: Blend { lookahead, result }, seed } =
            settings;
        let base_hash = base.as_ref().map(|base| crc32fast::hash(bytemuck::cast_slice(&base.output_weights)));
        let run = format!(
            "{width} {epochs} {rate} {weight_decay} {lookahead} {result} {seed} {} {}",
            corpus.positions,
            base_hash.unwrap_or(0)
        );
        let (run_hash, blocks) = (crc32fast::hash(run.as_bytes()), width / BLOCK_WIDTH);
        let (epochs_done, optimiser) = checkpoint::load(&Trainer::checkpoint_path(out), run_hash, blocks)?
            .unwrap_or_else(|| {
                (
                    0,
                    Optimiser::new(Parameters::initial(
                        blocks,
                        base.as_deref(),
                        &mut Random::seed_from_u64(seed),
                    )),
                )
            });
        Ok(Trainer { corpus, settings, out: out.into(), run_hash, optimiser, epochs_done })
    }

    pub fn epochs_done(&self) -> u32 {
        self.epochs_done
    }

    /// Runs the next epoch, telling `on_progress` what part of it is done, then saves the network.
    /// Until the last epoch, it also saves a checkpoint.
    pub fn run_epoch(&mut self, on_progress: impl Fn(f32)) -> anyhow::Result<Losses> {
        let mut random = Random::seed_from_u64(self.settings.seed ^ u64::from(self.epochs_done + 1) << 32);
        let mut places = self.corpus.training.clone();
        places.shuffle(&mut random);
        let mut gradients =
            vec![Parameters::zeroed(self.optimiser.weights.blocks); rayon::current_num_threads()];
        let (mut total, mut count) = (0.0, 0);
        // Equal parts, so that no few slices left over get batches of their own.
        let parts = places.len().div_ceil(SLICES_IN_MEMORY);
        for (part, places) in places.chunks(places.len().div_ceil(parts)).enumerate() {
            let games = self.corpus.load(places, self.settings.blend)?;
            let mut samples: Vec<&Sample> = games.iter().flatten().collect();
            samples.shuffle(&mut random);
            let batches = samples.len().div_ceil(BATCH_SIZE).max(1);
            for (index, batch) in samples.chunks(samples.len().div_ceil(batches).max(1)).enumerate() {
                let done = (part as f32 + index as f32 / batches as f32) / parts as f32;
                let rate = self.rate(done);
                total += self.optimiser.step(batch, &mut gradients, rate, self.settings.weight_decay);
                on_progress(done);
            }
            count += samples.len();
        }
        self.epochs_done += 1;
        self.save()?;
        Ok(Losses { training: total / count.max(1) as f64, held_out: self.held_out_loss()? })
    }

    pub fn held_out_loss(&mut self) -> anyhow::Result<f64> {
        let (mut total, mut count) = (0.0, 0);
        for places in self.corpus.held_out.clone().chunks(SLICES_IN_MEMORY) {
            let games = self.corpus.load(places, self.settings.blend)?;
            let weights = &self.optimiser.weights;
            total +=
                games.par_iter().map(|samples| loss(weights, &Vec::from_iter(samples), None)).sum::<f64>();
            count += games.iter().map(Vec::len).sum::<usize>();
        }
        Ok(total / count.max(1) as f64)
    }

    /// Half a cosine over the whole run, after a short rise while Adam's averages fill.
    fn rate(&self, part_of_epoch: f32) -> f32 {
        let progress = (self.epochs_done as f32 + part_of_epoch) / self.settings.epochs as f32;
        let warmth = ((self.optimiser.steps + 1) as f32 / 20.0).min(1.0);
        self.settings.rate * warmth * (FINAL_RATE + (1.0 - FINAL_RATE) * (1.0 + (PI * progress).cos()) / 2.0)
    }

    fn save(&self) -> anyhow::Result<()> {
        let path = Trainer::checkpoint_path(&self.out);
        write_whole(&self.out, &self.optimiser.weights.quantised().to_bytes())?;
        if self.epochs_done < self.settings.epochs {
            checkpoint::save(&path, self.run_hash, self.epochs_done, &self.optimiser)?;
        } else if path.exists() {
            std::fs::remove_file(path)?;
        }
        Ok(())
    }
}
