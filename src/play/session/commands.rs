//! What each typed command does.

use std::io;
use std::ops::ControlFlow;

use super::Session;
use crate::play::command::{self, Word};
use crate::play::{guide, lists};
use crate::table::{Command, Deed, Level, Player, Refusal, View};

impl Session {
    pub(super) fn execute(&mut self, view: &View, word: Word, argument: &str) -> io::Result<ControlFlow<()>> {
        match word {
            _ if !argument.is_empty() && !word.takes_argument() => {
                self.console.say("That command is a single word.")?;
            }
            Word::Moves => self.list_moves(view, argument)?,
            Word::Hint => self.submit(view, Command::Hint)?,
            Word::Undo => self.undo(view)?,
            Word::Finish => self.submit(view, Command::Finish)?,
            Word::History => self.console.say(lists::history(view))?,
            Word::Board | Word::Kanji | Word::Flip => {
                self.screen.kanji ^= word == Word::Kanji;
                self.screen.turned ^= word == Word::Flip;
                self.screen.invalidate();
            }
            Word::Level => self.change_level(view, argument)?,
            Word::Rules => self.console.say(guide::rules(view.position.variant()))?,
            Word::Declare => self.submit(view, Command::Do(Deed::Declare))?,
            Word::Resign => self.submit(view, Command::Do(Deed::Resign))?,
            Word::Save => self.save(argument)?,
            Word::Quit => return self.quit(),
            Word::Help => {
                self.console.say(format_args!("{}\n{}", guide::how_to_move(view), command::help()))?
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn list_moves(&self, view: &View, argument: &str) -> io::Result<()> {
        match crate::notation::typed::origin(argument) {
            _ if view.ending.is_some() => self.refuse(&Refusal::GameOver),
            None if !argument.is_empty() => {
                self.console.say("Name a square, such as 5e, or a letter, such as P.")
            }
            origin => self.console.say(lists::legal_moves(&view.position, origin)),
        }
    }

    fn undo(&mut self, view: &View) -> io::Result<()> {
        match self.table.command(view.side, Command::Undo) {
            Ok(()) => self.console.say(format_args!("Back at move {}.", self.view().position.move_number())),
            Err(refusal) => self.refuse(&refusal),
        }
    }

    fn change_level(&mut self, view: &View, argument: &str) -> io::Result<()> {
        let level = match crate::notation::typed::narrow(argument).parse() {
            Ok(level) => level,
            Err(_) if argument.is_empty() => {
                view.players.into_iter().find_map(Player::level).unwrap_or(Level::DEFAULT)
            }
            Err(advice) => return self.console.say(format_args!("Please {advice}.")),
        };
        match self.table.command(view.side, Command::SetLevel(level)) {
            Ok(()) => self.console.say(format_args!("The engine plays at level {level} of {}.", Level::FULL)),
            Err(refusal) => self.refuse(&refusal),
        }
    }
}
