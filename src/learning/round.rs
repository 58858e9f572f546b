//! One round: self-play, training, and a match against the best network so far.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use rand::prelude::*;

use super::folder::Folder;
use super::ledger::{Ledger, Plan, Row, Stage};
use crate::eval::nnue::{Network, identified};
use crate::file::write_whole;
use crate::setup::Random;
use crate::training::batch::Batch;
use crate::training::data::Contents;
use crate::training::lock::Claim;
use crate::training::opening::Setups;
use crate::training::player::Player;
use crate::training::samples::{Blend, Corpus};
use crate::training::score::MatchScore;
use crate::training::selfplay::Recipe;
use crate::training::settings::Settings;
use crate::training::trainer::Trainer;
use crate::training::watcher::Watcher;

/// Older rounds, of whose games less than this share would be drawn, are not read.
const LEAST_SHARE: f32 = 0.02;
const RESULT_WEIGHT: f32 = 0.05;
/// More than a game takes in a file, on average. Each of `--detours` adds less than as much again.
const BYTES_PER_GAME: u64 = 800;
/// The best network, the draft, the candidate, a checkpoint, and a second while it is replaced, in networks.
const NETWORKS_ON_DISK: u64 = 1 + 1 + 1 + 6 + 6;

fn self_play_bytes(plan: &Plan) -> u64 {
    u64::from(plan.games) * (1 + u64::from(plan.detours)) * BYTES_PER_GAME
}

/// What a round has to tell as it goes.
pub(crate) enum Event {
    Begins { round: u32, stage: Stage },
    Note(String),
}

pub(crate) struct Learner {
    folder: Folder,
    ledger: Ledger,
    disk_bytes: u64,
    _claim: Claim,
}

impl Learner {
    /// The ledger of a folder, which may be in use.
    pub fn peek(path: &Path) -> anyhow::Result<Ledger> {
        Ledger::load(&Folder::new(path).ledger())?
            .with_context(|| format!("nothing has been learned in {}", path.display()))
    }

    /// Resumes the learning in a folder, or begins it there from the network `first`.
    pub fn open(path: &Path, first: &Network, seed: u64, disk_bytes: u64) -> anyhow::Result<Learner> {
        let folder = Folder::new(path);
        folder.create()?;
        let _claim = Claim::new(&folder.ledger())?;
        let ledger = Ledger::load(&folder.ledger())?.unwrap_or_else(|| Ledger::new(seed));
        if !folder.best().exists() {
            ensure!(ledger.rows.is_empty(), "{} is missing", folder.best().display());
            write_whole(&folder.best(), &first.to_bytes())?;
        }
        Ok(Learner { folder, ledger, disk_bytes, _claim })
    }

    pub fn rows(&self) -> &[Row] {
        &self.ledger.rows
    }

    /// Finishes the round in progress, or plays a new one by `plan`.
    pub fn run_round(
        &mut self,
        plan: &Plan,
        watcher: &dyn Watcher,
        tell: &dyn Fn(Event),
    ) -> anyhow::Result<()> {
        let (round, best) = (self.ledger.round(), Network::load(&self.folder.best())?);
        let (plan, mut stage) = match self.ledger.current.clone() {
            Some((begun, stage)) => {
                if begun != *plan {
                    tell(Event::Note(format!(
                        "round {round} ends as it began; the changed flags hold from the next"
                    )));
                }
                (begun, stage)
            }
            None => (plan.clone(), Stage::Playing),
        };
        let room = self.room_for_old_games(&plan, &best)?;
        loop {
            self.ledger.current = Some((plan.clone(), stage));
            self.ledger.save(&self.folder.ledger())?;
            tell(Event::Begins { round, stage });
            stage = match stage {
                Stage::Playing => {
                    self.folder.make_room(round, room)?;
                    let recipe = Recipe { detours: plan.detours, ..self.recipe(&plan, plan.nodes, 0)? };
                    Batch::open(&self.folder.data(round, "self-play"), &recipe)?.play_alone(
                        0..plan.games,
                        Some(&best),
                        watcher,
                    )?;
                    self.folder.take_shards(round)?.into_iter().map(Event::Note).for_each(tell);
                    self.folder.make_room(round, room + self_play_bytes(&plan))?;
                    Stage::Training
                }
                Stage::Training => self.train(&plan, &best, watcher, tell)?,
                Stage::Reviewing { positions, loss } => {
                    self.review(&plan, watcher)?;
                    Stage::Judging { positions, loss }
                }
                Stage::Judging { positions, loss } => {
                    let score = self.judge(&plan, &best, watcher)?;
                    return self.finish(Row {
                        round,
                        nodes: plan.nodes,
                        positions,
                        loss,
                        score,
                        kept: score.wins > score.losses,
                    });
                }
            };
        }
    }

    /// What the disk limit leaves beside the networks and one round's games.
    fn room_for_old_games(&self, plan: &Plan, best: &Network) -> anyhow::Result<u64> {
        let network = best.to_bytes().len() * plan.width.max(best.width()) / best.width();
        let needed = NETWORKS_ON_DISK * network as u64
            + self_play_bytes(plan)
            + u64::from(plan.match_games) * BYTES_PER_GAME;
        self.disk_bytes.checked_sub(needed).with_context(|| {
            format!("one round needs {} MB, which is more than the disk limit", needed.div_ceil(1 << 20))
        })
    }

    /// `purpose` gives self-play and the match different seeds.
    fn recipe(&self, plan: &Plan, nodes: u64, purpose: u64) -> anyhow::Result<Recipe> {
        let variants =
            plan.variants.iter().map(|text| identified(text).context("the ledger names an unknown game"));
        let (variants, setups) = (variants.collect::<anyhow::Result<_>>()?, Setups::default());
        Ok(Recipe {
            seed: self.seed().wrapping_add(purpose),
            nodes,
            detours: 0,
            variants,
            setups,
            evaluation: "best".into(),
        })
    }

    fn seed(&self) -> u64 {
        Random::seed_from_u64(self.ledger.seed).next_u64().wrapping_add(2 * u64::from(self.ledger.round()))
    }

    /// The games to train on, and how many of their positions are new.
    fn corpus(&self, plan: &Plan) -> anyhow::Result<(Corpus, u64)> {
        let (mut corpus, mut positions, mut random) =
            (Corpus::default(), 0, Random::seed_from_u64(self.seed()));
        // A rejected round's games have not been learned, so they do not age until one is kept.
        let age = |round: u32| self.ledger.rows.iter().filter(|row| row.kept && row.round >= round).count();
        for (round, path) in self.folder.all_data()? {
            let share = plan.memory.powi(age(round) as i32);
            if share >= LEAST_SHARE {
                let mut contents = Contents::read(&path)?;
                positions += if round == self.ledger.round() { contents.positions() } else { 0 };
                contents.games.retain(|_| random.random::<f32>() < share);
                corpus.add(contents);
            }
        }
        Ok((corpus, positions))
    }

    fn settings(&self, plan: &Plan, base: &Network) -> Settings {
        Settings {
            width: plan.width.max(base.width()),
            epochs: plan.epochs,
            rate: plan.rate,
            weight_decay: plan.weight_decay,
            blend: Blend { lookahead: plan.lookahead, result: RESULT_WEIGHT },
            temper: true,
            is_far_sighted: false,
            seed: self.seed(),
        }
    }

    fn train(
        &self,
        plan: &Plan,
        best: &Arc<Network>,
        watcher: &dyn Watcher,
        tell: &dyn Fn(Event),
    ) -> anyhow::Result<Stage> {
        let (mut corpus, positions) = self.corpus(plan)?;
        corpus.0.warnings.drain(..).map(Event::Note).for_each(tell);
        let trainer =
            Trainer::new(corpus, self.settings(plan, best), Some(best.clone()), &self.folder.draft())?;
        Ok(Stage::Reviewing { positions, loss: trainer.finish(watcher)?.held_out_loss })
    }

    /// Makes the candidate, by teaching the draft how the same games turned out.
    fn review(&self, plan: &Plan, watcher: &dyn Watcher) -> anyhow::Result<()> {
        let (draft, (corpus, _)) = (Network::load(&self.folder.draft())?, self.corpus(plan)?);
        let settings = self.settings(plan, &draft).far_sighted();
        Trainer::new(corpus, settings, Some(draft), &self.folder.candidate())?.finish(watcher).map(drop)
    }

    /// The match's games are searched more deeply than any others, and the next round learns from them.
    fn judge(&self, plan: &Plan, best: &Arc<Network>, watcher: &dyn Watcher) -> anyhow::Result<MatchScore> {
        let (candidate, recipe) =
            (Network::load(&self.folder.candidate())?, self.recipe(plan, plan.match_nodes, 1)?);
        let player = |network: &Arc<Network>| Player::new(Some(network.clone()), recipe.nodes);
        let mut batch = Batch::open(&self.folder.data(self.ledger.round() + 1, "match"), &recipe)?;
        batch.play_match(plan.match_games, || Ok([player(&candidate)?, player(best)?]), watcher)?;
        Ok(MatchScore::of(batch.own_games()))
    }

    /// Until the ledger is saved this can be done again, with the same result.
    fn finish(&mut self, row: Row) -> anyhow::Result<()> {
        if row.kept {
            write_whole(&self.folder.best(), &fs::read(self.folder.candidate())?)?;
        }
        self.ledger.rows.push(row);
        self.ledger.current = None;
        self.ledger.save(&self.folder.ledger())?;
        Ok(fs::remove_file(self.folder.candidate())?)
    }
}
