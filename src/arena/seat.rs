//! One player's engines and clocks, from game to game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::client::{Choice, Client};
use super::dialect::Dialect;
use super::limit::Clock;
use super::process::Failure;
use super::{EngineSpec, Player, Settings, SetupSource};
use crate::game::Game;
use crate::types::Color;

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
        let prepare = |slot: &mut Option<Client<'a>>, spec| {
            let client = match slot {
                Some(client) => client,
                None => {
                    let client = slot.insert(Client::launch(spec, settings, stop)?);
                    client.configure()?;
                    client
                }
            };
            client.begin_game(game, seed)
        };
        self.clock = Clock::new(self.player.limit);
        if let SetupSource::Search { engine, limit } = &self.player.setup {
            self.setup_clock = limit.map(Clock::new);
            if let Some(spec) = engine {
                prepare(&mut self.setup_engine, spec)?;
            }
        }
        prepare(&mut self.engine, &self.player.engine)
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

        let mut go = clock.go_command(match position.side_to_move() {
            // Some versions of Fairy-Stockfish mix up the sides' clocks.
            _ if client.dialect() == Dialect::Fairy => [clock, clock],
            Color::Black => [clock, opponent_clock],
            Color::White => [opponent_clock, clock],
        });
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

    /// `result` is `win`, `lose` or `draw`.
    pub fn end_game(&mut self, result: &str) {
        self.engine.iter_mut().chain(&mut self.setup_engine).for_each(|client| client.end_game(result));
    }

    /// Ends the engines, so that the next game has fresh ones.
    pub fn dismiss(&mut self) {
        (self.engine, self.setup_engine) = (None, None);
    }
}

/// What a match asks of one engine.
#[derive(Clone, Copy)]
pub(super) struct Duties {
    pub sets_up: bool,
    pub plays: bool,
}

/// Starts an engine once before the match, so that a mistake in the settings is an error and not a
/// run of lost games. Returns the engine's name.
pub(super) fn audition(
    spec: &EngineSpec,
    duties: Duties,
    settings: &Settings,
    stop: &AtomicBool,
) -> Result<String> {
    let mut client = Client::launch(spec, settings, stop)?;
    for (name, value) in &spec.options {
        let selects_game =
            ["Variant", "USI_Variant", "UCI_Variant"].iter().any(|it| it.eq_ignore_ascii_case(name));
        ensure!(!selects_game, "gets its option {name} from --variant");
        client.handshake().resolve(name, value)?;
    }
    for &variant in &settings.variants {
        let dialect = Dialect::of(client.handshake(), variant);
        if duties.plays {
            dialect.check_play(variant, settings)?;
        }
        ensure!(
            dialect == Dialect::Native || !duties.sets_up || !settings.has_setup_moves(variant),
            "cannot make a set-up in {variant}, as it has no option Variant with that value; \
             give the player setup=random, setup=standard, formation=... or setup.engine=self"
        );
    }
    let remarks = client.configure()?;
    let mut remarks = remarks.lines().map(|line| line.trim().trim_start_matches("info string "));
    if let Some(complaint) = remarks.find(|remark| is_complaint(remark)) {
        bail!("refused its options: {}", complaint.escape_debug());
    }
    let name = &client.handshake().name;
    Ok(if name.is_empty() { spec.label() } else { name.clone() })
}

/// USI has no way to refuse an option, so this looks for the usual word and for Komagumi's own.
fn is_complaint(remark: &str) -> bool {
    remark.to_ascii_lowercase().starts_with("error") || remark.contains(" is unchanged: ")
}
