//! Saving, so that no game is lost and no file is replaced unasked.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::Table;
use crate::file::{check_output, write_whole};
use crate::record::Format;

/// Where a table's game was last saved, and how it stood then.
pub(crate) struct Store {
    /// The text that needs no saving: the one last saved or abandoned, or else the first.
    settled: String,
    /// The game's own file, and what was put in it.
    file: Option<(PathBuf, String)>,
}

impl Store {
    /// The file that the game was read from is its own for as long as it holds just the game as it is now.
    pub fn new(table: &Table, read_from: Option<PathBuf>) -> Store {
        let settled = table.to_json_line();
        Store { file: read_from.map(|path| (path, settled.clone())), settled }
    }

    pub fn has_unsaved_changes(&self, table: &Table) -> bool {
        self.settled != table.to_json_line()
    }

    pub fn abandon(&mut self, table: &Table) {
        self.settled = table.to_json_line();
    }

    /// The game's own file, unless something else has been written to it.
    pub fn own_file(&self) -> Option<PathBuf> {
        let (path, text) = self.file.as_ref()?;
        let is_unchanged = fs::metadata(path).is_ok_and(|metadata| metadata.len() == text.len() as u64)
            && fs::read(path).is_ok_and(|found| found == text.as_bytes());
        is_unchanged.then(|| path.clone())
    }

    /// Refuses a path at which a game cannot be saved, and says whether saving would replace another file.
    pub fn would_replace(&self, path: &Path) -> anyhow::Result<bool> {
        if let Some(format) = Format::of_path(path).filter(|&format| format != Format::Jsonl) {
            bail!("name a .jsonl file; 'komagumi convert' makes {format} of it");
        }
        check_output(path, &[])?;
        Ok(path.is_file() && self.own_file().as_deref() != Some(path))
    }

    pub fn save(&mut self, table: &Table, path: &Path) -> anyhow::Result<()> {
        let text = table.to_json_line();
        write_whole(path, text.as_bytes())?;
        (self.file, self.settled) = (Some((path.to_owned(), text.clone())), text);
        Ok(())
    }

    /// Saves under the first free name in `folder`, and returns it.
    pub fn save_anew(&mut self, table: &Table, folder: &Path) -> anyhow::Result<PathBuf> {
        let path = claim_name(folder)?;
        self.save(table, &path).inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    }
}

/// Makes an empty file, so that two games whose terminals close at once do not take the same name.
fn claim_name(folder: &Path) -> anyhow::Result<PathBuf> {
    for number in 1_u64.. {
        let path = folder.join(format!("komagumi-{number}.jsonl"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => {
                return created.with_context(|| format!("cannot write {}", path.display())).map(|_| path);
            }
        }
    }
    unreachable!("the numbers do not run out")
}
