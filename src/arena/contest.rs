//! One run of a match or a tournament: the games that are still to play, and what becomes of each.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::thread;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::journal::{Journal, first_settings};
use super::runner::Runner;
use super::schedule::{GameId, game_ids};
use super::{Archive, ListFile, Settings, Sprt, Standings, Summary};
use crate::record::jsonl::GameLine;
use crate::rules::Variant;
use crate::shard::Shard;

/// All that may differ between two runs of one match.
pub(crate) struct Plan {
    /// Of each pairing.
    pub games: u32,
    pub is_tournament: bool,
    pub shard: Option<Shard>,
    /// Ends the match once it is decided.
    pub sprt: Option<Sprt>,
    /// `None` for as many games at once as the processors allow.
    pub concurrency: Option<usize>,
    /// The record file, whose games are not played again unless it is to be overwritten.
    pub out: Option<PathBuf>,
    pub archive: Option<Archive>,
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
    standings: Standings,
    journal: Option<Journal>,
}

impl<'a> Contest<'a> {
    /// Tries the engines and opens the record file. There is a match for each pairing of the players.
    /// Once `stop` is set, games in progress are abandoned.
    pub fn new(matches: Vec<Settings>, plan: Plan, stop: &'a AtomicBool) -> Result<Contest<'a>> {
        let fitting = matches.iter().map(default_concurrency).min();
        let concurrency = plan.concurrency.or(fitting).unwrap_or(1);
        let earlier = plan.earlier_settings().filter(|_| !plan.is_tournament);
        let runner = Runner::new(matches, plan.is_tournament, earlier.as_ref(), stop)?;
        let archive = plan.archive.as_ref();
        archive.iter().try_for_each(|archive| archive.prepare(runner.matches()))?;
        let mut standings = Standings::of(runner.stored_settings().cloned(), plan.is_tournament);
        let journal = plan.out.as_ref().map(|path| {
            Journal::open(path, plan.overwrite, |line| {
                standings.add(line)?;
                archive.iter().try_for_each(|archive| archive.save(line, false))
            })
        });
        let contest = Contest { journal: journal.transpose()?, plan, runner, concurrency, standings };
        contest.check_archive_is_free()?;
        Ok(contest)
    }

    fn check_archive_is_free(&self) -> Result<()> {
        let Some(archive) = self.plan.archive.as_ref().filter(|_| !self.plan.overwrite) else {
            return Ok(());
        };
        for GameId { pairing, number } in self.unplayed() {
            let path = archive.path(self.standings.pairings()[pairing].names(), number);
            ensure!(!path.exists(), "{} exists; name another folder, or add --overwrite", path.display());
        }
        Ok(())
    }

    /// Of the games so far, those of earlier runs included.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// None once the sequential test has decided.
    pub fn games_left(&self) -> usize {
        if is_decided(&self.standings, &self.plan) { 0 } else { self.unplayed().count() }
    }

    fn unplayed(&self) -> impl Iterator<Item = GameId> + use<> {
        let played: Vec<_> = self.standings.pairings().iter().map(Summary::played).collect();
        let all = game_ids(played.len(), self.plan.games, self.plan.shard);
        all.filter(move |game| !played[game.pairing].contains(&game.number))
    }

    /// Plays until no game is left or it is stopped. `on_game` sees each game once it is stored.
    pub fn play(&mut self, mut on_game: impl FnMut(&GameLine, &Standings)) -> Result<()> {
        self.runner.play(self.unplayed(), self.concurrency.min(self.games_left()), |line| {
            self.journal.iter_mut().try_for_each(|journal| journal.append(line))?;
            self.plan.archive.iter().try_for_each(|archive| archive.save(line, true))?;
            self.standings.add(line)?;
            on_game(line, &self.standings);
            let is_decided = is_decided(&self.standings, &self.plan);
            Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.journal.iter().try_for_each(Journal::sync)
    }
}

fn is_decided(standings: &Standings, plan: &Plan) -> bool {
    plan.sprt.zip(standings.as_match()).is_some_and(|(test, summary)| summary.decides(test))
}

/// Players that think in turn need as many processors as the hungrier one.
fn default_concurrency(settings: &Settings) -> usize {
    let [first, second] = settings.players().map(|player| player.engine.threads(&settings.config));
    let think_at_once = settings.players().iter().any(|player| player.ponder);
    let needed = if think_at_once { first + second } else { first.max(second) };
    (thread::available_parallelism().map_or(1, usize::from) / needed).max(1)
}
