//! The engine's side of a conversation: its state, and what each command does to it.

mod answer;
mod position;

use self::position::HostPosition;
use super::command::Command;
use super::input::Inbox;
use super::line_error::LineError;
use super::options;
use super::output::Output;
use crate::config::{Config, Entry, Setting, SettingError, Settings, ordinary_file};
use crate::engine::Engine;
use crate::game::HostedGame;
use crate::notation::board::{self, Style};
use crate::rules::Variant;

pub(super) struct Session {
    engine: Engine,
    inbox: Inbox,
    output: Output,
    config: Config,
    /// Slow defaults, which wait for the first `isready` or `go` and which `setoption` may replace.
    postponed: Vec<Entry>,
    settings: Settings,
    position: HostPosition,
    /// The game of which the host was last told that the network has not learned it.
    unlearned: Option<Variant>,
    /// Whether `gameover` has come since the last search.
    game_over: bool,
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
            position: HostPosition::default(),
            unlearned: None,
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
                Command::NewGame => self.new_game(),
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
            self.position.restart();
        } else if matches!(setting, Setting::Variant(_) | Setting::FusekiMode(_)) {
            self.position.leave_fuseki_game();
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

    fn new_game(&mut self) {
        self.engine.new_game();
        self.position.leave_fuseki_game();
    }

    fn set_position(&mut self, text: Result<String, LineError>) {
        if let Some(news) = self.position.set(text, &self.settings) {
            self.output.note(news);
        }
    }

    /// The game to think about. If the last `position` was bad, repeats why.
    fn game(&mut self) -> Option<HostedGame> {
        self.position.game(&self.settings).map_err(|error| self.output.note(error)).ok()
    }

    fn draw(&mut self) {
        if let Some(HostedGame { game, .. }) = self.game() {
            board::draw(game.position(), &Style::default()).lines().for_each(|line| self.output.send(line));
            self.output.send(format_args!("Sfen: {}", game.position()));
        }
    }
}
