//! What each typed command does.

use std::io;
use std::ops::ControlFlow;

use super::Session;
use crate::notation::typed;
use crate::play::command::{self, Word};
use crate::play::{entry, guide, lists};
use crate::table::{Command, Deed, Level, Player, Refusal, View};

impl Session {
    pub(super) fn execute(&mut self, view: &View, word: Word, argument: &str) -> io::Result<ControlFlow<()>> {
        let language = self.console.language;
        match word {
            _ if !argument.is_empty() && !word.takes_argument() => {
                self.console
                    .tell("That command is a single word.", "そのコマンドは、1語だけで入力します。")?;
            }
            Word::Moves => self.list_moves(view, argument)?,
            Word::Hint => self.submit(view, Command::Hint)?,
            Word::Undo => self.undo(view)?,
            Word::Finish => self.submit(view, Command::Finish)?,
            Word::History => self.console.say(lists::history(language, view))?,
            Word::Board | Word::Kanji | Word::Flip => {
                self.screen.kanji ^= word == Word::Kanji;
                self.screen.turned ^= word == Word::Flip;
                self.screen.invalidate();
            }
            Word::Skill if !argument.is_empty() => self.change_level(view, &format!("skill {argument}"))?,
            Word::Level | Word::Skill => self.change_level(view, argument)?,
            Word::Rules => self.console.say(guide::rules(language, view.position.variant()))?,
            Word::Declare => self.submit(view, Command::Do(Deed::Declare))?,
            Word::Resign => self.submit(view, Command::Do(Deed::Resign))?,
            Word::Save => self.save(argument)?,
            Word::Quit => return self.quit(),
            Word::Help => self.console.say(format_args!(
                "{}\n{}",
                guide::how_to_move(language, view),
                command::help(language)
            ))?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn list_moves(&self, view: &View, argument: &str) -> io::Result<()> {
        match typed::origin(argument) {
            _ if view.ending.is_some() => self.refuse(&Refusal::GameOver),
            None if !argument.is_empty() => self.console.tell(
                "Name a square, such as 5e, or a letter, such as P.",
                "55 のようなマスか、歩のような駒を指定してください。",
            ),
            origin => self.console.say(lists::legal_moves(self.console.language, &view.position, origin)),
        }
    }

    fn undo(&mut self, view: &View) -> io::Result<()> {
        if let Err(refusal) = self.table.command(view.side, Command::Undo) {
            return self.refuse(&refusal);
        }
        // The other of two people may have typed ahead, from a position that is now gone.
        self.formations = Default::default();
        let number = self.view().position.move_number();
        self.console.tell(format_args!("Back at move {number}."), format_args!("{number}手目に戻りました。"))
    }

    fn change_level(&mut self, view: &View, argument: &str) -> io::Result<()> {
        let level = match entry::read_level(self.console.language, argument) {
            Ok(level) => level,
            Err(_) if argument.is_empty() => {
                view.players.into_iter().find_map(Player::level).unwrap_or(Level::DEFAULT)
            }
            Err(advice) => {
                return self.console.tell(format_args!("Please {advice}."), format_args!("{advice}。"));
            }
        };
        if let Err(refusal) = self.table.command(view.side, Command::SetLevel(level)) {
            return self.refuse(&refusal);
        }
        let (skill, skills, levels) = (level.skill(), Level::FULL.skill(), Level::FULL);
        match level.number() {
            Some(number) => self.console.tell(
                format_args!(
                    "The engine plays at level {number} of {levels}. That is skill {skill} of {skills}."
                ),
                format_args!("エンジンはレベル {number}/{levels}（棋力 {skill}/{skills}）で指します。"),
            ),
            None => self.console.tell(
                format_args!("The engine plays at skill {skill} of {skills}."),
                format_args!("エンジンは棋力 {skill}/{skills} で指します。"),
            ),
        }
    }
}
