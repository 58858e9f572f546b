//! How to start an engine.

use std::collections::BTreeMap;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use serde::Serialize;

use crate::config::Config;
use crate::text::quote_word;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct EngineSpec {
    /// The program and its arguments. Empty for this program, wherever it is installed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dir: Option<PathBuf>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    /// Its `id name`, which the runner fills in.
    pub id: String,
}

impl EngineSpec {
    pub(super) fn is_this_program(&self) -> bool {
        self.command.is_empty()
    }

    /// As far as it is known.
    pub(super) fn threads(&self, config: &Config) -> usize {
        let given = self.options.iter().find(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        let default = if self.is_this_program() { config.settings().threads } else { 1 };
        given.and_then(|(_, value)| value.parse().ok()).unwrap_or(default).max(1)
    }

    /// This program is given `config`, so that it has the same options and knows the same games.
    pub(super) fn to_command(&self, config: &Config) -> io::Result<Command> {
        let program = match self.command.first().map(Path::new) {
            None => own_program()?,
            // A path is relative to the user's directory, not to the engine's.
            Some(program) if program.components().count() > 1 || is_found_here(program) => {
                path::absolute(program)?
            }
            Some(program) => program.to_owned(),
        };
        let mut command = Command::new(program);
        command.args(self.command.iter().skip(1));
        if let Some(file) = config.path().filter(|_| self.is_this_program()) {
            command.arg("--config").arg(path::absolute(file)?);
        }
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        Ok(command)
    }

    /// For messages.
    pub(super) fn label(&self) -> String {
        let words: Vec<_> = self.command.iter().map(|word| quote_word(word)).collect();
        if self.is_this_program() { "komagumi".to_owned() } else { words.join(" ") }
    }
}

/// Windows looks for a program in the current folder first, and adds `.exe`.
fn is_found_here(program: &Path) -> bool {
    cfg!(windows) && (program.is_file() || program.with_added_extension("exe").is_file())
}

fn own_program() -> io::Result<PathBuf> {
    let installed = std::env::current_exe()?;
    // Once a rebuild has replaced the file, Linux still offers the program that is running.
    Ok(if cfg!(target_os = "linux") && !installed.exists() { "/proc/self/exe".into() } else { installed })
}
