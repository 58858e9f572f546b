//! What each command does.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::Session;
use crate::play::command::{self, Command};
use crate::play::store::free_name;
use crate::play::{Level, Seat, entry, guide, lists};
use crate::search::Action;

pub(super) const GAME_IS_OVER: &str = "The game is over. You can undo, save or quit.";

impl Session {
    pub(super) fn execute(&mut self, command: Command, argument: &str) -> io::Result<ControlFlow<()>> {
        let variant = self.table.position().variant();
        match command {
            _ if !argument.is_empty() && !command.takes_argument() => {
                self.console.say("That command is a single word.")?;
            }
            _ if command.needs_unfinished_game() && self.table.ending.is_some() => {
                self.console.say(GAME_IS_OVER)?
            }
            Command::Moves => self.list_moves(argument)?,
            Command::Hint => self.hint()?,
            Command::Undo => self.undo()?,
            Command::Finish if self.table.position().in_setup() => self.delegated[self.table.mover()] = true,
            Command::Finish => self.console.say("There is no set-up to finish.")?,
            Command::History => self.console.say(lists::history(&self.table))?,
            Command::Board => self.is_stale = true,
            Command::Kanji => (self.kanji, self.is_stale) = (!self.kanji, true),
            Command::Flip => (self.flipped, self.is_stale) = (!self.flipped, true),
            Command::Level => self.change_level(argument)?,
            Command::Rules => {
                self.console.say(format_args!("{}\n\n{}", guide::rules(variant), guide::SHOGI))?
            }
            Command::Declare => self.declare()?,
            Command::Resign => self.act(Action::Resign)?,
            Command::Save => self.save(argument)?,
            Command::Quit => return self.quit(),
            Command::Help => {
                let advice = guide::how_to_move(self.table.position());
                self.console.say(format_args!("{advice}\n{}", command::help()))?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn list_moves(&self, argument: &str) -> io::Result<()> {
        match entry::read_origin(argument) {
            None if !argument.is_empty() => {
                self.console.say("Name a square, such as 5e, or a letter, such as P.")
            }
            origin => self.console.say(lists::legal_moves(self.table.position(), origin)),
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        let advice = match self.think(Level::FULL) {
            Action::Play(mv) => self.describe(mv),
            Action::Declare => "declare".to_owned(),
            Action::Resign => "resign".to_owned(),
        };
        self.console.say(format_args!("Hint: {advice}"))
    }

    fn undo(&mut self) -> io::Result<()> {
        if let Err(error) = self.table.undo() {
            return self.console.say(error);
        }
        (self.delegated, self.is_stale) = ([false; 2], true);
        self.console.say(format_args!("Back at move {}.", self.table.position().move_number()))
    }

    fn change_level(&mut self, argument: &str) -> io::Result<()> {
        match entry::narrow(argument).parse() {
            _ if self.table.seat == Seat::Both => return self.console.say("The engine is not playing."),
            Ok(level) => self.table.level = level,
            Err(_) if argument.is_empty() => {}
            Err(advice) => return self.console.say(format_args!("Please {advice}.")),
        }
        self.console.say(format_args!("The engine plays at level {} of {}.", self.table.level, Level::FULL))
    }

    fn declare(&mut self) -> io::Result<()> {
        let points = self.table.game.declaration_rule().points_needed(self.table.mover());
        match points.filter(|_| self.table.position().rules().has_declaration()) {
            Some(_) if self.table.game.can_declare() => self.act(Action::Declare),
            Some(points) => self.console.say(format_args!(
                "To declare, your king and ten other pieces must be in the far zone, with no\n\
                 check, and those and your hand must make {points} points (rook and bishop 5, others 1)."
            )),
            None => self.console.say("This game has no declaration."),
        }
    }

    /// Saves to the file named, or else to the game's own file or a new one.
    fn save(&self, argument: &str) -> io::Result<()> {
        let own_file = self.store.own_file();
        let path = match file_name(argument) {
            Some(path) => path,
            None => own_file.clone().unwrap_or_else(|| free_name(Path::new(""))),
        };
        let is_other_format =
            |extension| ["kif", "kifu", "ki2", "csa", "jkf"].map(Into::into).contains(&extension);
        if path.extension().map(|extension| extension.to_ascii_lowercase()).is_some_and(is_other_format) {
            return self
                .console
                .say("Not saved: name a .jsonl file. 'komagumi convert' makes KIF or CSA of it.");
        }
        let replaces = path.is_file();
        if replaces
            && own_file.as_ref() != Some(&path)
            && !self.console.confirm(format_args!("{} exists. Replace it?", path.display()), false)?
        {
            return self.console.say("Not saved.");
        }
        self.console
            .say(self.store.save(&path, replaces).unwrap_or_else(|error| format!("Not saved: {error:#}.")))
    }

    /// Stays in the game if it should be saved and cannot be.
    fn quit(&self) -> io::Result<ControlFlow<()>> {
        if self.store.has_unsaved_changes() && self.console.confirm("Save the game first?", true)? {
            self.save("")?;
        } else {
            self.store.abandon();
        }
        Ok(if self.store.has_unsaved_changes() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }
}

/// A file name as it would be typed to a shell: perhaps in quotes, or from the home folder.
fn file_name(text: &str) -> Option<PathBuf> {
    let text = text.trim_matches(['"', '\'']);
    let from_home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    from_home.or_else(|| (!text.is_empty()).then(|| text.into()))
}
