//! Playing many numbered games into one file, on every thread of the current pool.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::ensure;

use super::data::{Contents, Writer};
use super::played::PlayedGame;
use super::player::Player;
use super::selfplay::Recipe;
use super::watcher::Watcher;
use crate::eval::nnue::Network;

/// A data file, and the run that is adding to it.
pub(crate) struct Batch<'a> {
    recipe: &'a Recipe,
    writer: Writer,
    /// With the games that have been added.
    pub contents: Contents,
}

impl<'a> Batch<'a> {
    pub fn open(path: &Path, recipe: &'a Recipe) -> anyhow::Result<Batch<'a>> {
        let (writer, contents) = Writer::open(path)?;
        let hash = recipe.hash();
        ensure!(
            contents
                .games
                .iter()
                .all(|game| game.seed != recipe.seed || game.recipe.is_none_or(|its| its == hash)),
            "{} holds games of seed {} that were played with other nodes, detours, games, set-ups or network; \
             repeat those to resume, or choose another seed",
            path.display(),
            recipe.seed
        );
        Ok(Batch { recipe, writer, contents })
    }

    /// Plays the games of those `numbers` that the file lacks. `network` plays both sides.
    pub fn play_alone(
        &mut self,
        numbers: impl Iterator<Item = u32> + Clone + Send,
        network: Option<&Arc<Network>>,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<()> {
        let recipe = self.recipe;
        let new_player = || Ok(Player::new(network.cloned(), recipe.nodes)?);
        self.play(numbers, watcher, new_player, |player, number| recipe.play_alone(number, player))
    }

    /// The same for the first `games` of a match between two players: the challenger and the holder.
    pub fn play_match(
        &mut self,
        games: u32,
        new_players: impl Fn() -> anyhow::Result<[Player; 2]> + Sync,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<()> {
        let recipe = self.recipe;
        self.play(0..games, watcher, new_players, |[challenger, holder], number| {
            recipe.play_against(number, challenger, holder)
        })
    }

    fn play<P>(
        &mut self,
        numbers: impl Iterator<Item = u32> + Clone + Send,
        watcher: &dyn Watcher,
        new_players: impl Fn() -> anyhow::Result<P> + Sync,
        play: impl Fn(&mut P, u32) -> PlayedGame + Sync,
    ) -> anyhow::Result<()> {
        let played: HashSet<u32> = self.own_games().map(|game| game.number).collect();
        let numbers = numbers.filter(|number| !played.contains(number));
        let batch = Mutex::new(self);
        share(numbers, watcher, new_players, |players, number| {
            let game = play(players, number);
            batch.lock().expect("no thread panics").add(game)
        })
    }

    pub fn add(&mut self, game: PlayedGame) -> anyhow::Result<()> {
        self.writer.append(&game)?;
        self.contents.games.push(game);
        Ok(())
    }

    /// Those of this run, whenever they were played.
    pub fn own_games(&self) -> impl Iterator<Item = &PlayedGame> {
        self.contents.games.iter().filter(|game| game.seed == self.recipe.seed)
    }
}

/// Does `work` for each number, on every thread with a state of its own.
pub(crate) fn share<S>(
    numbers: impl Iterator<Item = u32> + Clone + Send,
    watcher: &dyn Watcher,
    new_state: impl Fn() -> anyhow::Result<S> + Sync,
    work: impl Fn(&mut S, u32) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let all = numbers.clone().count() as u64;
    let queue = Mutex::new(numbers.zip(0..));
    let next = || queue.lock().expect("no thread panics").next();
    let results = rayon::broadcast(|_| {
        let mut state = new_state()?;
        while let Some((number, done)) = next() {
            watcher.step(done, all)?;
            work(&mut state, number)?;
        }
        Ok(())
    });
    results.into_iter().collect()
}
