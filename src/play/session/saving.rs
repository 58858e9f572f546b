//! The questions and messages around saving.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{env, io};

use super::Session;
use crate::language::Language;
use crate::text::quote_word;

impl Session {
    /// Saves to the file named, or else to the game's own file or a new one.
    pub(super) fn save(&mut self, argument: &str) -> io::Result<()> {
        let language = self.console.language;
        let question = |path: &Path| {
            format!(
                "{}{}",
                path.display(),
                language.pick(" exists. Replace it?", " はすでにあります。上書きしますか？")
            )
        };
        let saved = match file_name(argument).or_else(|| self.store.own_file()) {
            None => self.store.save_anew(&self.table, Path::new("")),
            Some(path) => match self.store.would_replace(&path) {
                Ok(true) if !self.console.confirm(question(&path), false)? => {
                    return self.console.tell("Not saved.", "保存していません。");
                }
                checked => checked.and_then(|_| self.store.save(&self.table, &path)).map(|()| path),
            },
        };
        match saved {
            Ok(path) => self.console.say(how_to_resume(language, &path)),
            Err(error) => self
                .console
                .tell(format_args!("Not saved: {error:#}."), format_args!("保存できません: {error:#}")),
        }
    }

    /// Stays in the game if it should be saved and cannot be.
    pub(super) fn quit(&mut self) -> io::Result<ControlFlow<()>> {
        if self.store.has_unsaved_changes(&self.table)
            && self.console.confirm(
                self.console.language.pick("Save the game first?", "終了する前に保存しますか？"),
                true,
            )?
        {
            self.save("")?;
        } else {
            self.store.abandon(&self.table);
        }
        let must_stay = self.store.has_unsaved_changes(&self.table);
        Ok(if must_stay { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    /// For when nobody can be asked: saves any changes to a new file, and tells how to resume from it.
    /// An error holds the game itself.
    pub fn rescue(&mut self) -> anyhow::Result<Option<String>> {
        if !self.store.has_unsaved_changes(&self.table) {
            return Ok(None);
        }
        let mut save_in = |folder: &Path| self.store.save_anew(&self.table, folder);
        match save_in(Path::new("")).or_else(|_| save_in(&env::temp_dir())) {
            Ok(path) => Ok(Some(how_to_resume(self.console.language, &path))),
            Err(error) => anyhow::bail!("the game is not saved ({error:#}):\n{}", self.table.to_json_line()),
        }
    }
}

fn how_to_resume(language: Language, path: &Path) -> String {
    let saved = language.pick("Saved. To go on:", "保存しました。再開するには:");
    format!("{saved} komagumi play --resume {}", quote_word(&path.to_string_lossy()))
}

/// A file name as it would be typed to a shell: perhaps in quotes, or from the home folder.
fn file_name(text: &str) -> Option<PathBuf> {
    let text = text.trim_matches(['"', '\'']);
    let from_home = text.strip_prefix("~/").zip(env::home_dir()).map(|(rest, home)| home.join(rest));
    from_home.or_else(|| (!text.is_empty()).then(|| text.into()))
}
