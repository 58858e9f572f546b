//! The conversation: when the engine is waited for, when a line is asked for, and what it does.

mod commands;
mod saving;
mod screen;
mod wording;

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};

use super::command::Word;
use super::console::{PATIENCE, Reply};
use super::entry::{self, Entered};
use super::{Console, lists};
use crate::table::{Command, Deed, Player, Refusal, Store, Table, Task, View};
use crate::types::{Color, Move};
use screen::Screen;

pub(crate) struct Session {
    table: Table,
    store: Store,
    console: Console,
    screen: Screen,
    /// Which of two people has their secret set-up on the screen.
    secret_on_screen: Option<Color>,
    /// For each side, the placements that have been typed ahead of their turn.
    formations: [VecDeque<Move>; 2],
}

impl Session {
    pub fn new(table: Table, store: Store, console: Console, kanji: bool) -> Session {
        let screen = Screen::new(console.language, kanji);
        Session { table, store, console, screen, secret_on_screen: None, formations: Default::default() }
    }

    /// Plays until the person quits or the input ends. [`Session::rescue`] saves what is unsaved then.
    pub fn run(&mut self) -> Result<()> {
        self.console.say(wording::introduction(self.console.language, &self.view()))?;
        while self.hand_over()?.is_continue() && self.take_turn()?.is_continue() {}
        Ok(())
    }

    fn view(&self) -> View {
        self.table.view(self.table.side_at_screen())
    }

    /// Keeps two people from seeing each other's secret set-up.
    fn hand_over(&mut self) -> io::Result<ControlFlow<()>> {
        let view = self.view();
        let (next, language) = (view.side, self.console.language);
        let is_due = view.players == [Player::Person; 2] && view.position.has_secrets();
        if !is_due || self.secret_on_screen == Some(next) {
            return Ok(ControlFlow::Continue(()));
        }
        if let Some(previous) = self.secret_on_screen.replace(next) {
            self.console.say(self.screen.board(&self.table.view(previous)))?;
            let answer = self.console.ask(language.pick(
                format!("{previous}, press Enter to hide your set-up."),
                format!("{}の方は、Enter を押して配置を隠してください。", language.side(previous)),
            ))?;
            self.console.wipe()?;
            if answer.is_none() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.screen.greet_newcomer();
        let [own, other] = [next, !next].map(|side| language.side(side));
        let answer = self.console.ask(language.pick(
            format!("{own}, press Enter once {other} is not looking."),
            format!("{own}の方は、{other}が見ていないことを確かめて Enter を押してください。"),
        ))?;
        Ok(if answer.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn take_turn(&mut self) -> Result<ControlFlow<()>> {
        let view = self.view();
        if self.place_next(&view)? {
            return Ok(ControlFlow::Continue(()));
        }
        let is_watched = !view.players.contains(&Player::Person) && view.task == Task::Play;
        if (is_watched || !self.table.is_thinking())
            && let Some(news) = self.screen.refresh(&view)
        {
            self.console.say(news)?;
        }
        if self.table.is_thinking() {
            return self.wait_for_engine(&view);
        }
        self.console.prompt(wording::prompt(self.console.language, &view))?;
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

    /// Makes the next placement of a formation if its turn has come, and says whether it had.
    fn place_next(&mut self, view: &View) -> io::Result<bool> {
        let is_due = view.turn == view.side && view.ending.is_none() && !self.table.is_thinking();
        let Some(mv) = self.formations[view.side].pop_front_if(|_| is_due) else { return Ok(false) };
        // Only a set-up's last placement can be refused, so nothing else of the formation is left then.
        self.submit(view, Command::Do(Deed::Play(mv))).map(|()| true)
    }

    /// Reads no line meanwhile, so that a script's lines each meet the position that they are meant for.
    fn wait_for_engine(&mut self, before: &View) -> Result<ControlFlow<()>> {
        // It shows only on a terminal.
        let message = self.console.language.pick("thinking", "考え中");
        let spinner = ProgressBar::new_spinner().with_message(message).with_finish(ProgressFinish::AndClear);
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
            None => match entry::read(line, view) {
                Ok(Entered::Deed(deed)) => self.submit(view, Command::Do(deed))?,
                Ok(Entered::Formation(moves)) => self.formations[view.side] = moves.into(),
                Err(error) => self.console.say(error.told_in(self.console.language))?,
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
        let language = self.console.language;
        let reason = language.refusal(refusal);
        self.console.say(match refusal {
            Refusal::GameOver => language.sentence(reason) + wording::what_is_left(language),
            _ => lists::paragraph(&entry::apology(language, &reason)),
        })
    }

    fn tell_changes(&self, before: &View) -> io::Result<()> {
        let changes = self.screen.changes(before, &self.table.view(before.side));
        changes.into_iter().try_for_each(|line| self.console.say(line))
    }
}
