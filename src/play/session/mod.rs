//! The conversation: whose turn it is, what is shown, and what a typed line does.

mod commands;

use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use rand::prelude::*;

use super::command::Command;
use super::table::Player;
use super::{Console, Level, Seat, Store, Table, entry, guide, lists};
use crate::engine::Engine;
use crate::notation::board::{self, Style};
use crate::record::Ending;
use crate::record::jsonl::reason;
use crate::search::Action;
use crate::types::{Color, Move};

pub(crate) struct Session {
    table: Table,
    console: Console,
    store: Store,
    engine: Engine,
    /// The longest that the engine thinks about a move.
    time: Duration,
    rng: StdRng,
    kanji: bool,
    flipped: bool,
    /// The sides whose set-up the engine finishes for them.
    delegated: [bool; 2],
    /// Whether the board has changed since it was drawn.
    is_stale: bool,
    /// Whether the last advice on typing moves was for the set-up, if any was given.
    advised_in_setup: Option<bool>,
    /// Which of two people has their secret set-up on the screen.
    secret_on_screen: Option<Color>,
}

impl Session {
    pub fn new(table: Table, console: Console, store: Store, engine: Engine, time: Duration) -> Session {
        store.update(table.to_json_line());
        Session {
            flipped: table.seat == Seat::One(Color::White),
            table,
            console,
            store,
            engine,
            time,
            rng: rand::make_rng(),
            kanji: false,
            delegated: [false; 2],
            is_stale: true,
            advised_in_setup: None,
            secret_on_screen: None,
        }
    }

    pub fn set_kanji(&mut self, kanji: bool) {
        self.kanji = kanji;
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.rng = StdRng::seed_from_u64(seed);
    }

    /// Plays until the person quits or the input ends. What is unsaved then is left in the store.
    pub fn run(&mut self) -> io::Result<()> {
        self.introduce()?;
        while self.hand_over()?.is_continue() && self.take_turn()?.is_continue() {
            self.store.update(self.table.to_json_line());
        }
        Ok(())
    }

    fn introduce(&self) -> io::Result<()> {
        let variant = self.table.position().variant();
        let [black, white] = Color::ALL.map(|color| self.table.player(color));
        self.console.say(format_args!("{variant}: {black} (Black) against {white} (White)"))?;
        self.console.say(guide::rules(variant))?;
        self.console.say("Black's pieces are in capitals. In kanji, White's have a 'v'.")?;
        self.console.say("'rules' tells how the pieces move; 'help' lists hint, undo, save and the rest.")
    }

    /// Keeps two people from seeing each other's secret set-up.
    fn hand_over(&mut self) -> io::Result<ControlFlow<()>> {
        let next = self.table.mover();
        if self.table.seat != Seat::Both || !self.table.has_secrets() || self.secret_on_screen == Some(next) {
            return Ok(ControlFlow::Continue(()));
        }
        if let Some(previous) = self.secret_on_screen.replace(next) {
            self.draw(previous)?;
            let answer = self.console.ask(format_args!("{previous}, press Enter to hide your set-up."))?;
            self.console.wipe()?;
            if answer.is_none() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.advised_in_setup = None;
        let answer = self.console.ask(format_args!("{next}, press Enter once {} is not looking.", !next))?;
        Ok(if answer.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn take_turn(&mut self) -> io::Result<ControlFlow<()>> {
        let mover = self.table.mover();
        let engine_level = match self.table.player(mover) {
            Player::Engine(level) => Some(level),
            Player::Person => {
                (self.delegated[mover] && self.table.position().in_setup()).then_some(Level::FULL)
            }
        };
        if let Some(level) = engine_level.filter(|_| self.table.ending.is_none()) {
            let action = self.think(level);
            return self.act(action).map(ControlFlow::Continue);
        }
        if std::mem::take(&mut self.is_stale) {
            self.draw(self.table.viewer())?;
            self.tell_state()?;
        }
        let prompt = if self.table.ending.is_some() { "Game over>".to_owned() } else { format!("{mover}>") };
        match self.console.ask(prompt)? {
            Some(line) => self.obey(&line),
            None => Ok(ControlFlow::Break(())),
        }
    }

    fn think(&mut self, level: Level) -> Action {
        // It shows only on a terminal, and clears itself.
        let spinner = indicatif::ProgressBar::new_spinner().with_message("thinking");
        spinner.enable_steady_tick(Duration::from_millis(100));
        let action = level.decide(&mut self.engine, &self.table.game, self.time, &mut self.rng);
        spinner.finish_and_clear();
        action
    }

    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        match Command::parse(line) {
            Some((command, argument)) => return self.execute(command, argument),
            None if line.is_empty() => {}
            None if self.table.ending.is_some() => self.console.say(commands::GAME_IS_OVER)?,
            None => match entry::read_move(line, self.table.position(), self.table.last_move()) {
                Ok(mv) => self.act(Action::Play(mv))?,
                Err(error) => self.console.say(error)?,
            },
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Carries out a legal action of the side to move.
    fn act(&mut self, action: Action) -> io::Result<()> {
        let mover = self.table.mover();
        self.is_stale = true;
        match action {
            Action::Play(mv) => return self.play(mv),
            Action::Declare => self.table.ending = Some(Ending::new(Some(mover), reason::DECLARATION)),
            Action::Resign => self.table.ending = Some(Ending::new(Some(!mover), reason::RESIGNATION)),
        }
        Ok(())
    }

    fn play(&mut self, mv: Move) -> io::Result<()> {
        let (mover, was_in_setup) = (self.table.mover(), self.table.position().in_setup());
        let description = (!self.table.conceals(mover)).then(|| self.describe(mv));
        let number = self.table.position().move_number();
        self.table.play(mv);
        // Before any output, which can fail.
        self.store.update(self.table.to_json_line());
        match description {
            Some(description) => self.console.say(format_args!("{number}. {mover}: {description}"))?,
            None if self.table.position().setup_moves_left(mover) > 0 => {}
            None => self.console.say(format_args!("{mover} has made its set-up in secret."))?,
        }
        if was_in_setup && !self.table.position().in_setup() {
            self.console.say("The set-up is complete, and play begins.")?;
        }
        Ok(())
    }

    fn describe(&self, mv: Move) -> String {
        lists::describe(self.table.position(), mv, self.table.last_move(), self.kanji)
    }

    fn draw(&self, viewer: Color) -> io::Result<()> {
        let style = Style {
            kanji: self.kanji,
            viewer: Some(viewer),
            colour: true,
            last_move: self.table.last_move(),
            flipped: self.flipped,
        };
        self.console.say(format_args!("\n{}", board::draw(self.table.position(), &style).trim_end()))
    }

    fn tell_state(&mut self) -> io::Result<()> {
        let (position, mover) = (self.table.position(), self.table.mover());
        if let Some(ending) = &self.table.ending {
            let mate = if position.in_check() && !position.has_legal_move() { "Checkmate. " } else { "" };
            let result = crate::record::one_line(&ending.to_string());
            return self.console.say(format_args!("{mate}{result}. You can undo, save or quit."));
        }
        if self.advised_in_setup.replace(position.in_setup()) != Some(position.in_setup()) {
            self.console.say(guide::how_to_move(position))?;
        }
        if position.in_check() {
            self.console.say(format_args!("{mover} is in check."))?;
        }
        if self.table.game.can_declare() {
            self.console.say("Your king has entered with enough pieces: type 'declare' to win.")?;
        }
        Ok(())
    }
}
