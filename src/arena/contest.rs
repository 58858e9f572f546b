//! One run of a match: the games that are still to play, and what becomes of each.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::thread;

use anyhow::Result;
use serde_json::Value;

use super::journal::{Journal, first_settings};
use super::runner::Runner;
use super::schedule::game_numbers;
use super::{ListFile, Settings, Sprt, Summary};
use crate::record::jsonl::GameLine;
use crate::rules::Variant;
use crate::shard::Shard;

/// All that may differ between two runs of one match.
pub(crate) struct Plan {
    pub games: u32,
    pub shard: Option<Shard>,
    /// Ends the match once it is decided.
    pub sprt: Option<Sprt>,
    /// `None` for as many games at once as the processors allow.
    pub concurrency: Option<usize>,
    /// The record file, whose games are not played again unless it is to be overwritten.
    pub out: Option<PathBuf>,
    pub overwrite: bool,
}

impl Plan {
    /// The games that `all` stands for: every game, or every one that the `positions` have a line for.
    /// A match that began when there were fewer keeps to those.
    pub fn all_games(&self, positions: Option<&ListFile>) -> Vec<Variant> {
        const FEWEST_EVER: usize = 8;
        let mut games: Vec<Variant> = Variant::all().collect();
        if let Some(list) = positions.filter(|list| games.iter().any(|&game| list.has_entry(game))) {
            games.retain(|&game| list.has_entry(game));
        }
        let earlier =
            self.earlier_settings().and_then(|it| serde_json::from_value(it["variants"].clone()).ok());
        earlier
            .filter(|earlier: &Vec<_>| earlier.len() >= FEWEST_EVER && games.starts_with(earlier))
            .unwrap_or(games)
    }

    /// Those of the match that is resumed, if any.
    fn earlier_settings(&self) -> Option<Value> {
        first_settings(self.out.as_deref().filter(|_| !self.overwrite)?)
    }
}

pub(crate) struct Contest<'a> {
    plan: Plan,
    runner: Runner<'a>,
    concurrency: usize,
    summary: Summary,
    journal: Option<Journal>,
}

impl<'a> Contest<'a> {
    /// Tries the engines and opens the record file. Once `stop` is set, games in progress are abandoned.
    pub fn new(settings: Settings, plan: Plan, stop: &'a AtomicBool) -> Result<Contest<'a>> {
        let concurrency = plan.concurrency.unwrap_or_else(|| default_concurrency(&settings));
        let runner = Runner::new(settings, plan.earlier_settings().as_ref(), stop)?;
        let mut summary = Summary::of_match(runner.stored_settings().clone());
        let journal = plan.out.as_ref().map(|path| Journal::open(path, plan.overwrite, &mut summary));
        Ok(Contest { journal: journal.transpose()?, plan, runner, concurrency, summary })
    }

    /// Of the games so far, those of earlier runs included.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// None once the sequential test has decided.
    pub fn games_left(&self) -> usize {
        if is_decided(&self.summary, &self.plan) { 0 } else { self.unplayed().count() }
    }

    fn unplayed(&self) -> impl Iterator<Item = u32> + use<> {
        let played = self.summary.played();
        game_numbers(self.plan.games, self.plan.shard).filter(move |game| !played.contains(game))
    }

    /// Plays until no game is left or the match is stopped. `on_game` sees each game once it is stored.
    pub fn play(&mut self, mut on_game: impl FnMut(&GameLine, &Summary)) -> Result<()> {
        self.runner.play(self.unplayed(), self.concurrency.min(self.games_left()), |line| {
            self.journal.iter_mut().try_for_each(|journal| journal.append(line))?;
            self.summary.add(line)?;
            on_game(line, &self.summary);
            let is_decided = is_decided(&self.summary, &self.plan);
            Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.journal.iter().try_for_each(Journal::sync)
    }
}

fn is_decided(summary: &Summary, plan: &Plan) -> bool {
    plan.sprt.is_some_and(|test| summary.decides(test))
}

/// The players of a game think in turn, so a game needs as many processors as the hungrier one.
fn default_concurrency(settings: &Settings) -> usize {
    let threads = settings.players().map(|player| player.engine.threads(&settings.config));
    (thread::available_parallelism().map_or(1, usize::from) / threads[0].max(threads[1])).max(1)
}
