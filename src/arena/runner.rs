//! Plays a match's games in parallel.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use anyhow::{Result, anyhow};

use super::schedule::Fixture;
use super::seat::{Duties, Seat, audition};
use super::{Settings, SetupSource, referee};
use crate::record::jsonl::{GameLine, MatchEntry};
use crate::types::Color;

pub(crate) struct Runner<'a> {
    settings: Settings,
    stored_settings: serde_json::Value,
    /// Once set, games in progress are abandoned.
    stop: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    /// Checks that the engines start and can play this match, and learns their names. `earlier` are the
    /// stored settings of the match that is resumed.
    pub fn new(
        mut settings: Settings,
        earlier: Option<&serde_json::Value>,
        stop: &'a AtomicBool,
    ) -> Result<Runner<'a>> {
        settings.check()?;
        let ids = [identify(&settings, 0, stop)?, identify(&settings, 1, stop)?];
        for (player, (id, setup_id)) in [&mut settings.player1, &mut settings.player2].into_iter().zip(ids) {
            if player.name.is_empty() {
                player.name.clone_from(&id);
            }
            player.engine.id = id;
            if let SetupSource::Search { engine: Some(engine), .. } = &mut player.setup {
                engine.id = setup_id;
            }
        }
        if settings.player1.name == settings.player2.name {
            settings.player1.name += " (1)";
            settings.player2.name += " (2)";
        }
        Ok(Runner { stored_settings: settings.stored(earlier)?, settings, stop })
    }

    /// The settings as each record holds them.
    pub fn stored_settings(&self) -> &serde_json::Value {
        &self.stored_settings
    }

    /// Plays the games with these numbers, and hands each to `on_game` as soon as it ends.
    /// When this returns, no engine is running.
    pub fn play(
        &self,
        games: impl Iterator<Item = u32> + Send,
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

    fn work(&self, games: &Mutex<impl Iterator<Item = u32>>, finished: &SyncSender<GameLine>) {
        let settings = &self.settings;
        let stopped = || self.stop.load(Ordering::Relaxed);
        let next_game = || games.lock().ok()?.next().filter(|_| !stopped());
        let mut seats = settings.players().map(|player| Seat::new(player, settings, self.stop));
        while let Some(number) = next_game() {
            let Some(line) = self.play_game(Fixture::new(settings, number), &mut seats) else { return };
            // The signal that stopped the match may have hit the engines too, which is not their fault.
            if (stopped() && line.detail.is_some()) || finished.send(line).is_err() {
                return;
            }
        }
    }

    fn play_game<'s>(&'s self, mut fixture: Fixture, seats: &mut [Seat<'s>; 2]) -> Option<GameLine> {
        let mut seats = seats.each_mut();
        if fixture.player1 == Color::White {
            seats.reverse();
        }
        let mut line = referee::play(&self.settings, &mut fixture, seats)?;
        // A choice of sides may have moved the first player.
        let Fixture { number: game, player1, .. } = fixture;
        let name = |side: Color| Some(self.settings.players()[usize::from(side != player1)].name.clone());
        [line.black, line.white] = Color::ALL.map(name);
        line.match_entry = Some(MatchEntry { game, player1, settings: self.stored_settings.clone() });
        Some(line)
    }
}

/// The names of a player's engine and, if it has one, of its set-up engine.
fn identify(settings: &Settings, index: usize, stop: &AtomicBool) -> Result<(String, String)> {
    let player = settings.players()[index];
    let name_of = |spec, duties| {
        audition(spec, duties, settings, stop)
            .map_err(|error| anyhow!("player {}: `{}` {error:#}", index + 1, spec.label()))
    };
    let sets_up = matches!(player.setup, SetupSource::Search { engine: None, .. });
    let id = name_of(&player.engine, Duties { sets_up, plays: true })?;
    match &player.setup {
        SetupSource::Search { engine: Some(spec), .. } => {
            Ok((id, name_of(spec, Duties { sets_up: true, plays: false })?))
        }
        _ => Ok((id, String::new())),
    }
}
