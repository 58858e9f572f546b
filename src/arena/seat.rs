//! One player's engines and clocks, from game to game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::client::{Choice, Client};
use super::dialect::Dialect;
use super::limit::Clock;
use super::process::Failure;
use super::{Player, Settings, SetupSource};
use crate::game::Game;
use crate::types::{Color, Move};

pub(super) struct Seat<'a> {
    player: &'a Player,
    settings: &'a Settings,
    stop: &'a AtomicBool,
    /// `None` until the first game, and after a fault.
    engine: Option<Client<'a>>,
    /// Also `None` unless the set-up has an engine of its own.
    setup_engine: Option<Client<'a>>,
    clock: Clock,
    /// `None` unless the set-up has a limit of its own.
    setup_clock: Option<Clock>,
}

impl<'a> Seat<'a> {
    pub fn new(player: &'a Player, settings: &'a Settings, stop: &'a AtomicBool) -> Seat<'a> {
        let clock = Clock::new(player.limit);
        Seat { player, settings, stop, engine: None, setup_engine: None, clock, setup_clock: None }
    }

    /// Winds the clocks, and starts whichever engines are not running.
    pub fn begin_game(&mut self, game: &Game, seed: u64) -> Result<(), Failure> {
        let (settings, stop) = (self.settings, self.stop);
        let prepare = |slot: &mut Option<Client<'a>>, spec, ponders| {
            let client = match slot {
                Some(client) => client,
                None => {
                    let client = slot.insert(Client::launch(spec, settings, stop)?);
                    client.configure(ponders)?;
                    client
                }
            };
            client.begin_game(game, seed)
        };
        self.clock = Clock::new(self.player.limit);
        if let SetupSource::Search { engine, limit } = &self.player.setup {
            self.setup_clock = limit.map(Clock::new);
            if let Some(spec) = engine {
                prepare(&mut self.setup_engine, spec, false)?;
            }
        }
        prepare(&mut self.engine, &self.player.engine, self.player.ponder)
    }

    /// The clock that runs at this stage of `game`.
    pub fn clock(&self, game: &Game) -> Clock {
        self.setup_clock.filter(|_| game.position().in_setup()).unwrap_or(self.clock)
    }

    /// Asks for a move, and charges its time.
    pub fn choose(&mut self, game: &Game, opponent_clock: &Clock) -> Result<Choice, Failure> {
        let (position, settings) = (game.position(), self.settings);
        let clock = self.setup_clock.as_mut().filter(|_| position.in_setup()).unwrap_or(&mut self.clock);
        let client = self.setup_engine.as_mut().filter(|_| position.in_setup()).or(self.engine.as_mut());
        let client = client.expect("the game has begun");

        let mut go = go_arguments(client, position.side_to_move(), clock, opponent_clock);
        if position.in_setup() && position.move_list().iter().any(|&mv| settings.bans(mv)) {
            go += " searchmoves";
            go.extend(settings.allowed_moves(position).iter().map(|mv| format!(" {mv}")));
        }
        let allowed = match clock.allowance() {
            Some(time) => time + Duration::from_millis(settings.time_margin_ms),
            None => settings.timeout + clock.time_for_nodes(),
        };
        let choice = client.choose(game, &go, allowed)?;
        clock.charge(choice.elapsed);
        Ok(choice)
    }

    /// Has a player that ponders think about the `reply` that it expects in `game`, if there is
    /// anything to think about after that.
    pub fn ponder(&mut self, game: &Game, reply: Move, opponent_clock: &Clock) {
        let Some(client) = self.engine.as_mut().filter(|_| self.player.ponder) else { return };
        let mut expected = game.clone();
        if game.outcome().is_none() && expected.play(reply).is_ok() && expected.outcome().is_none() {
            let go = go_arguments(client, expected.position().side_to_move(), &self.clock, opponent_clock);
            client.ponder(&expected, &go);
        }
    }

    /// `result` is `win`, `lose` or `draw`.
    pub fn end_game(&mut self, result: &str) {
        // The game is decided, so an engine that will not stop only makes way for a fresh one.
        self.engine.take_if(|client| client.stop_pondering().is_err());
        self.engine.iter_mut().chain(&mut self.setup_engine).for_each(|client| client.end_game(result));
    }

    /// Ends the engines, so that the next game has fresh ones.
    pub fn dismiss(&mut self) {
        (self.engine, self.setup_engine) = (None, None);
    }
}

fn go_arguments(client: &Client<'_>, side: Color, own: &Clock, opponents: &Clock) -> String {
    own.go_arguments(match side {
        // Some versions of Fairy-Stockfish mix up the sides' clocks.
        _ if client.dialect() == Dialect::Fairy => [own, own],
        Color::Black => [own, opponents],
        Color::White => [opponents, own],
    })
}
