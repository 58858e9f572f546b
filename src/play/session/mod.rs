//! The conversation: when the engine is waited for, when a line is asked for, and what it does.

mod commands;
mod saving;
mod screen;

use std::io;
use std::ops::ControlFlow;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};

use super::command::Word;
use super::console::{PATIENCE, Reply};
use super::{Console, entry, lists};
use crate::table::{Command, Player, Refusal, Store, Table, Task, View};
use crate::types::Color;
use screen::Screen;

pub(crate) struct Session {
    table: Table,
    store: Store,
    console: Console,
    screen: Screen,
    /// Which of two people has their secret set-up on the screen.
    secret_on_screen: Option<Color>,
}

impl Session {
    pub fn new(table: Table, store: Store, console: Console, kanji: bool) -> Session {
        Session { table, store, console, screen: Screen::new(kanji), secret_on_screen: None }
    }

    /// Plays until the person quits or the input ends. [`Session::rescue`] saves what is unsaved then.
    pub fn run(&mut self) -> Result<()> {
        self.console.say(screen::introduction(&self.view()))?;
        while self.hand_over()?.is_continue() && self.take_turn()?.is_continue() {}
        Ok(())
    }

    fn view(&self) -> View {
        self.table.view(self.table.side_at_screen())
    }

    /// Keeps two people from seeing each other's secret set-up.
    fn hand_over(&mut self) -> io::Result<ControlFlow<()>> {
        let view = self.view();
        let next = view.side;
        let is_due = view.players == [Player::Person; 2] && view.position.has_secrets();
        if !is_due || self.secret_on_screen == Some(next) {
            return Ok(ControlFlow::Continue(()));
        }
        if let Some(previous) = self.secret_on_screen.replace(next) {
            self.console.say(self.screen.board(&self.table.view(previous)))?;
            let answer = self.console.ask(format_args!("{previous}, press Enter to hide your set-up."))?;
            self.console.wipe()?;
            if answer.is_none() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.screen.greet_newcomer();
        let answer = self.console.ask(format_args!("{next}, press Enter once {} is not looking.", !next))?;
        Ok(if answer.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn take_turn(&mut self) -> Result<ControlFlow<()>> {
        let view = self.view();
        let is_watched = !view.players.contains(&Player::Person) && view.task == Task::Play;
        if (is_watched || !self.table.is_thinking())
            && let Some(news) = self.screen.refresh(&view)
        {
            self.console.say(news)?;
        }
        if self.table.is_thinking() {
            return self.wait_for_engine(&view);
        }
        self.console.prompt(screen::prompt(&view))?;
        loop {
            match self.console.listen()? {
                Reply::Line(line) => return Ok(self.obey(&view, &line)?),
                Reply::End => return Ok(ControlFlow::Break(())),
                Reply::NotYet if self.table.advance(PATIENCE)? => break,
                Reply::NotYet => {}
            }
        }
        // The time has run out in the middle of a line.
        self.console.say("")?;
        Ok(self.tell_changes(&view).map(ControlFlow::Continue)?)
    }

    /// Reads no line meanwhile, so that a script's lines each meet the position that they are meant for.
    fn wait_for_engine(&mut self, before: &View) -> Result<ControlFlow<()>> {
        // It shows only on a terminal.
        let spinner =
            ProgressBar::new_spinner().with_message("thinking").with_finish(ProgressFinish::AndClear);
        while !self.console.is_interrupted() {
            if self.table.advance(PATIENCE)? {
                drop(spinner);
                return Ok(self.tell_changes(before).map(ControlFlow::Continue)?);
            }
            spinner.tick();
        }
        Ok(ControlFlow::Break(()))
    }

    fn obey(&mut self, view: &View, line: &str) -> io::Result<ControlFlow<()>> {
        match Word::parse(line) {
            Some((word, argument)) => return self.execute(view, word, argument),
            None if line.is_empty() => {}
            None if view.ending.is_some() => self.refuse(&Refusal::GameOver)?,
            None => match entry::read_deed(line, view) {
                Ok(deed) => self.submit(view, Command::Do(deed))?,
                Err(error) => self.console.say(error)?,
            },
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Gives the table a command, and tells what came of it.
    fn submit(&mut self, before: &View, command: Command) -> io::Result<()> {
        match self.table.command(before.side, command) {
            Ok(()) => self.tell_changes(before),
            Err(refusal) => self.refuse(&refusal),
        }
    }

    fn refuse(&self, refusal: &Refusal) -> io::Result<()> {
        match refusal {
            Refusal::GameOver => self.console.say("The game is over. You can undo, save or quit."),
            _ => self.console.say(lists::paragraph(&format!("Sorry, {refusal}."))),
        }
    }

    fn tell_changes(&self, before: &View) -> io::Result<()> {
        let changes = self.screen.changes(before, &self.table.view(before.side));
        changes.into_iter().try_for_each(|line| self.console.say(line))
    }
}
