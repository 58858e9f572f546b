//! The questions and messages around saving.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{env, io};

use super::Session;

impl Session {
    /// Saves to the file named, or else to the game's own file or a new one.
    pub(super) fn save(&mut self, argument: &str) -> io::Result<()> {
        let saved = match file_name(argument).or_else(|| self.store.own_file()) {
            None => self.store.save_anew(&self.table, Path::new("")),
            Some(path) => match self.store.would_replace(&path) {
                Ok(true)
                    if !self.console.confirm(format!("{} exists. Replace it?", path.display()), false)? =>
                {
                    return self.console.say("Not saved.");
                }
                checked => checked.and_then(|_| self.store.save(&self.table, &path)).map(|()| path),
            },
        };
        self.console.say(saved.map_or_else(|error| format!("Not saved: {error:#}."), how_to_resume))
    }

    /// Stays in the game if it should be saved and cannot be.
    pub(super) fn quit(&mut self) -> io::Result<ControlFlow<()>> {
        if self.store.has_unsaved_changes(&self.table)
            && self.console.confirm("Save the game first?", true)?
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
            Ok(path) => Ok(Some(how_to_resume(path))),
            Err(error) => anyhow::bail!("the game is not saved ({error:#}):\n{}", self.table.to_json_line()),
        }
    }
}

fn how_to_resume(path: PathBuf) -> String {
    format!("Saved. To go on: komagumi play --resume {}", shell_words::quote(&path.to_string_lossy()))
}

/// A file name as it would be typed to a shell: perhaps in quotes, or from the home folder.
fn file_name(text: &str) -> Option<PathBuf> {
    let text = text.trim_matches(['"', '\'']);
    let from_home = text.strip_prefix("~/").zip(env::home_dir()).map(|(rest, home)| home.join(rest));
    from_home.or_else(|| (!text.is_empty()).then(|| text.into()))
}
