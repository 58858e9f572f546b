//! Saving, so that no game is lost and no file is replaced unasked.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, fs};

/// Writes a whole file or nothing. It replaces one only if the flag says so.
pub(crate) type WriteFile = fn(&Path, &[u8], bool) -> anyhow::Result<()>;

/// The game's text and where it was last saved. Clones share them, so that a signal handler can
/// save the game whatever the session is doing.
#[derive(Clone)]
pub(crate) struct Store {
    write_file: WriteFile,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    current: String,
    /// The text that needs no saving: the one last saved or abandoned, or else the first.
    settled: Option<String>,
    /// The game's own file, and what was put in it.
    file: Option<(PathBuf, String)>,
}

impl Store {
    pub fn new(write_file: WriteFile) -> Store {
        Store { write_file, state: Arc::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn update(&self, text: String) {
        let mut state = self.state();
        state.settled.get_or_insert_with(|| text.clone());
        state.current = text;
    }

    /// Makes `path` the game's own file, for as long as it holds just the game as it is now.
    pub fn adopt(&self, path: PathBuf) {
        let mut state = self.state();
        state.file = Some((path, state.current.clone()));
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        let state = self.state();
        state.settled.as_ref().is_some_and(|settled| *settled != state.current)
    }

    pub(super) fn abandon(&self) {
        let mut state = self.state();
        state.settled = Some(state.current.clone());
    }

    /// The game's own file, unless something else has been written to it.
    pub(super) fn own_file(&self) -> Option<PathBuf> {
        let (path, text) = self.state().file.clone()?;
        let is_unchanged = fs::metadata(&path).is_ok_and(|metadata| metadata.len() == text.len() as u64)
            && fs::read_to_string(&path).is_ok_and(|found| found == text);
        is_unchanged.then_some(path)
    }

    /// Returns a sentence that tells how to resume.
    pub(super) fn save(&self, path: &Path, replace: bool) -> anyhow::Result<String> {
        let mut state = self.state();
        (self.write_file)(path, state.current.as_bytes(), replace)?;
        state.settled = Some(state.current.clone());
        state.file = Some((path.to_owned(), state.current.clone()));
        Ok(format!("Saved. To go on: komagumi play --resume {}", shell_words::quote(&path.to_string_lossy())))
    }

    /// For when nobody can be asked: saves any changes to a new file, and says what became of them.
    pub fn rescue(&self) -> Option<String> {
        self.has_unsaved_changes().then(|| {
            self.save(&free_name(Path::new("")), false)
                .or_else(|_| self.save(&free_name(&env::temp_dir()), false))
                .unwrap_or_else(|error| {
                    format!("The game is not saved ({error:#}):\n{}", self.state().current)
                })
        })
    }
}

pub(super) fn free_name(folder: &Path) -> PathBuf {
    let mut names = (1..).map(|number: u64| folder.join(format!("komagumi-{number}.jsonl")));
    names.find(|path| fs::symlink_metadata(path).is_err()).expect("the numbers do not run out")
}
