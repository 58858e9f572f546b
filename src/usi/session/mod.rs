//! The engine's side of a conversation: its state, and what each command does to it.

mod answer;

use super::command::Command;
use super::input::Inbox;
use super::line_error::LineError;
use super::options;
use super::output::Output;
use crate::config::{Config, Entry, Setting, SettingError, Settings, ordinary_file};
use crate::engine::Engine;
use crate::game::{Game, PositionLineError};
use crate::notation::board::{self, Style};
use crate::position::Position;
use crate::rules::Variant;
use crate::types::Color;

pub(super) struct Session {
    engine: Engine,
    inbox: Inbox,
    output: Output,
    config: Config,
    /// Slow defaults, which wait for the first `isready` or `go` and which `setoption` may replace.
    postponed: Vec<Entry>,
    settings: Settings,
    /// The last `position`. Without one, the selected game is at its start.
    position: Option<Result<Game, BadPosition>>,
    /// Whether `gameover` has come since the last search.
    game_over: bool,
}

#[derive(Clone, Debug, thiserror::Error)]
enum BadPosition {
    #[error("bad position: {0}")]
    Line(#[from] LineError),
    #[error("bad position: {0}")]
    Game(#[from] PositionLineError),
}

impl Session {
    pub fn new(config: Config, inbox: Inbox) -> Session {
        let (postponed, prompt): (Vec<_>, Vec<_>) =
            config.entries().cloned().partition(|(_, setting)| options::is_slow(setting));
        let mut session = Session {
            engine: Engine::new(),
            inbox,
            output: Output::default(),
            config,
            postponed,
            settings: Config::default().settings(),
            position: None,
            game_over: false,
        };
        prompt.iter().for_each(|entry| session.apply(entry));
        session
    }

    pub fn run(mut self) {
        while !self.output.is_closed() {
            match self.inbox.next_command(&self.output) {
                Command::Usi => self.identify(),
                Command::IsReady => self.get_ready(),
                Command::SetOption { name, value } => self.set_option(&name, &value),
                Command::NewGame => self.engine.new_game(),
                Command::Position(text) => self.set_position(text),
                Command::Go(go) => self.go(&go),
                Command::GameOver => self.game_over = true,
                Command::Stop | Command::PonderHit(_) => {}
                Command::Draw => self.draw(),
                Command::Malformed(error) => self.output.note(error),
                Command::Quit => break,
            }
        }
    }

    fn identify(&mut self) {
        self.output.send(concat!("id name Komagumi ", env!("CARGO_PKG_VERSION")));
        self.output.send("id author the Komagumi developers");
        for entry in self.config.entries() {
            self.output.send(options::declaration(entry));
        }
        self.output.send("usiok");
    }

    fn get_ready(&mut self) {
        self.prepare();
        // Clearing the hash table is slow, and at `usinewgame` the clock may already run.
        if self.game_over {
            self.engine.new_game();
        }
        self.output.send("readyok");
    }

    fn apply_postponed(&mut self) {
        for entry in std::mem::take(&mut self.postponed) {
            self.apply(&entry);
        }
    }

    fn prepare(&mut self) {
        self.apply_postponed();
        if let Err(error) = self.engine.prepare() {
            self.output.note(error);
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        match options::read(&self.config, name, value) {
            Ok(entry) => self.apply(&entry),
            Err(error) => self.output.note(error),
        }
    }

    fn apply(&mut self, (option, setting): &Entry) {
        let form = (self.settings.variant, self.settings.first_mover);
        match self.put_into_force(setting) {
            Ok(()) => self.postponed.retain(|(other, _)| other.name != option.name),
            Err(error) => self.output.note(format_args!("{} is unchanged: {error}", option.name)),
        }
        if form != (self.settings.variant, self.settings.first_mover) {
            // A refused position stays refused until a good one comes.
            self.position.take_if(|position| position.is_ok());
        }
    }

    fn put_into_force(&mut self, setting: &Setting) -> Result<(), SettingError> {
        if let Setting::LogFile(path) = setting {
            let opened = self.output.set_log_file(ordinary_file(path.as_deref())?);
            opened.map_err(|error| SettingError::Log(path.clone().unwrap_or_default(), error))?;
        }
        setting.apply_to(&mut self.engine)?;
        self.settings.set(setting);
        Ok(())
    }

    fn set_position(&mut self, text: Result<String, LineError>) {
        let game = text.map_err(BadPosition::from).and_then(|text| Ok(self.read_position(&text)?));
        if let Err(error) = &game {
            self.output.note(error);
        }
        self.position = Some(game);
    }

    fn read_position(&self, text: &str) -> Result<Game, PositionLineError> {
        // The fuseki GUI never sets `Variant`, and follows `position fuseki` with plain SFENs.
        let in_fuseki = matches!(&self.position, Some(Ok(game)) if game.start().variant() == Variant::Fuseki);
        if in_fuseki
            && text.starts_with("sfen")
            && let Ok(game) = Game::from_position_line(text, Variant::Fuseki, Color::Black)
        {
            return Ok(game);
        }
        Game::from_position_line(text, self.settings.variant, self.settings.first_mover)
    }

    /// The game to think about, under the host's rules. If the last `position` was bad, repeats why.
    fn game(&mut self) -> Option<Game> {
        let start = || Ok(Game::new(Position::start(self.settings.variant, self.settings.first_mover)));
        let mut game =
            self.position.clone().unwrap_or_else(start).map_err(|error| self.output.note(error)).ok()?;
        self.settings.govern(&mut game);
        Some(game)
    }

    fn draw(&mut self) {
        if let Some(game) = self.game() {
            board::draw(game.position(), &Style::default()).lines().for_each(|line| self.output.send(line));
            self.output.send(format_args!("Sfen: {}", game.position()));
        }
    }
}
