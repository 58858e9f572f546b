//! Plays the games of a match or a tournament in parallel.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use anyhow::Result;
use serde_json::Value;

use super::schedule::{Fixture, GameId};
use super::seat::Seat;
use super::{Settings, lineup, referee};
use crate::record::jsonl::{GameLine, MatchEntry};
use crate::types::Color;

pub(super) struct Runner<'a> {
    /// One for each pairing.
    matches: Vec<Settings>,
    stored_settings: Vec<Value>,
    is_tournament: bool,
    /// Once set, games in progress are abandoned.
    stop: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    /// Checks that the engines start and can play these matches, and learns their names. `earlier` are
    /// the stored settings of the match that is resumed.
    pub fn new(
        mut matches: Vec<Settings>,
        is_tournament: bool,
        earlier: Option<&Value>,
        stop: &'a AtomicBool,
    ) -> Result<Runner<'a>> {
        lineup::prepare(&mut matches, stop)?;
        let stored_settings = matches.iter().map(|it| it.stored(earlier)).collect::<Result<_, _>>()?;
        Ok(Runner { matches, stored_settings, is_tournament, stop })
    }

    pub fn matches(&self) -> impl Iterator<Item = &Settings> {
        self.matches.iter()
    }

    /// The settings as each record holds them.
    pub fn stored_settings(&self) -> impl Iterator<Item = &Value> {
        self.stored_settings.iter()
    }

    /// Plays these games, and hands each to `on_game` as soon as it ends.
    /// When this returns, no engine is running.
    pub fn play(
        &self,
        games: impl Iterator<Item = GameId> + Send,
        concurrency: usize,
        mut on_game: impl FnMut(&GameLine) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let games = &Mutex::new(games);
        thread::scope(|scope| {
            let (sender, finished) = sync_channel(concurrency);
            let supervise = move || {
                for sender in vec![sender; concurrency] {
                    thread::Builder::new().spawn_scoped(scope, move || self.work(games, &sender))?;
                }
                for line in finished {
                    if on_game(&line)?.is_break() {
                        break;
                    }
                }
                Ok(())
            };
            let result = supervise();
            self.stop.store(true, Ordering::Relaxed);
            result
        })
    }

    fn work(&self, games: &Mutex<impl Iterator<Item = GameId>>, finished: &SyncSender<GameLine>) {
        let stopped = || self.stop.load(Ordering::Relaxed);
        let next_game = || games.lock().ok()?.next().filter(|_| !stopped());
        // Engines stay running for as long as the worker's games are of one pairing.
        let mut seated = None;
        while let Some(game) = next_game() {
            let settings = &self.matches[game.pairing];
            seated.take_if(|(pairing, _)| *pairing != game.pairing);
            let new_seats = || settings.players().map(|player| Seat::new(player, settings, self.stop));
            let (_, seats) = seated.get_or_insert_with(|| (game.pairing, new_seats()));
            let Some(line) = self.play_game(game, seats) else { return };
            // The signal that stopped the match may have hit the engines too, which is not their fault.
            if (stopped() && line.detail.is_some()) || finished.send(line).is_err() {
                return;
            }
        }
    }

    fn play_game<'s>(&'s self, game: GameId, seats: &mut [Seat<'s>; 2]) -> Option<GameLine> {
        let settings = &self.matches[game.pairing];
        let (mut fixture, mut seats) = (Fixture::new(settings, game.number), seats.each_mut());
        if fixture.player1 == Color::White {
            seats.reverse();
        }
        let mut line = referee::play(settings, &mut fixture, seats)?;
        // A choice of sides may have moved the first player.
        let player1 = fixture.player1;
        let name = |side: Color| Some(settings.players()[usize::from(side != player1)].name.clone());
        [line.black, line.white] = Color::ALL.map(name);
        line.match_entry = Some(MatchEntry {
            game: game.number,
            player1,
            tournament: self.is_tournament,
            settings: self.stored_settings[game.pairing].clone(),
        });
        Some(line)
    }
}
