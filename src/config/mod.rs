//! The one configuration of every command: `engine.toml`, with its options and games.

mod file;
mod options;
mod settings;
#[cfg(test)]
mod tests;

use std::env;
use std::path::{Path, PathBuf};

use file::Fault;
pub(crate) use options::{Domain, NEVER_RESIGN, OptionError, Setting, UsiOption};
pub(crate) use settings::{SettingError, Settings, ordinary_file};

use crate::engine::Engine;

const FILE_NAME: &str = "engine.toml";
const BUILT_IN: &str = include_str!("../../engine.toml");

/// Every option with its value, in the table's order. Flags and `setoption` override these.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    entries: Vec<Entry>,
    /// Those that the file has set.
    chosen: Vec<Entry>,
    path: Option<PathBuf>,
}

pub(crate) type Entry = (&'static UsiOption, Setting);

/// Why a file was refused.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub(crate) struct ConfigError {
    path: PathBuf,
    fault: Fault,
}

impl Config {
    /// The built-in values, overridden by the file `named` or else by one beside the executable.
    /// The games that the file defines become known by name.
    pub fn load(named: Option<&Path>) -> Result<Config, ConfigError> {
        let beside =
            || env::current_exe().ok().map(|exe| exe.with_file_name(FILE_NAME)).filter(|path| path.exists());
        match named.map(Path::to_owned).or_else(beside) {
            Some(path) => match file::read(&path) {
                Ok(entries) => Ok(Config { path: Some(path), ..Config::with(entries) }),
                Err(fault) => Err(ConfigError { path, fault }),
            },
            None => Ok(Config::default()),
        }
    }

    fn with(chosen: Vec<Entry>) -> Config {
        let entries = [chosen.clone(), file::parse(BUILT_IN).expect("the built-in file is valid")].concat();
        let first_for =
            |option: &UsiOption| entries.iter().find(|entry| entry.0.name == option.name).cloned();
        let complete = options::OPTIONS.iter().map(first_for).collect::<Option<_>>();
        Config { entries: complete.expect("the built-in file is complete"), chosen, path: None }
    }

    /// The file that was read, if any.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    /// `USI_Hash`, if the file sets it.
    pub fn chosen_hash_megabytes(&self) -> Option<usize> {
        let is_chosen = self.chosen.iter().any(|(_, setting)| matches!(setting, Setting::Hash(_)));
        is_chosen.then(|| self.settings().hash_megabytes)
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings::BLANK;
        self.entries().for_each(|(_, setting)| settings.set(setting));
        settings
    }

    /// An engine that seeks the truth: with every option but those that weaken or vary its play, and
    /// `MultiPV`, since how many lines are wanted is the caller's to say.
    pub fn engine(&self) -> Result<Engine, SettingError> {
        self.engine_without(|setting| matches!(setting, Setting::OpeningVariety(_) | Setting::BookFile(_)))
    }

    /// The same with the opening book and variety, to play at a table, which has a level of its own.
    pub fn opponent(&self) -> Result<Engine, SettingError> {
        self.engine_without(|_| false)
    }

    fn engine_without(&self, is_unwanted: fn(&Setting) -> bool) -> Result<Engine, SettingError> {
        let mut engine = Engine::new();
        let is_callers = |setting: &Setting| matches!(setting, Setting::MultiPv(_) | Setting::SkillLevel(_));
        for (_, setting) in
            self.entries().filter(|(_, setting)| !is_callers(setting) && !is_unwanted(setting))
        {
            setting.apply_to(&mut engine)?;
        }
        Ok(engine)
    }
}

/// The built-in values alone.
impl Default for Config {
    fn default() -> Config {
        Config::with(Vec::new())
    }
}
