//! Putting an option's value into force.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::options::Setting;
use super::output::Output;
use crate::engine::{Engine, EngineError};
use crate::rules::{DeclarationRule, Variant};
use crate::types::Color;

/// The values that the protocol layer itself acts on. The engine keeps the others.
#[derive(Debug)]
pub(super) struct Settings {
    pub variant: Variant,
    pub first_mover: Color,
    pub ponder: bool,
    pub threads: usize,
    pub move_limit: Option<u32>,
    pub declaration_rule: DeclarationRule,
    pub resign_value: u64,
    pub nodes_limit: Option<u64>,
    pub pv_interval: Duration,
}

/// Why a well-formed value could not be put into force. The former one stays.
#[derive(Debug, thiserror::Error)]
pub(super) enum SettingError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("{} is not a file", .0.display())]
    NotAFile(PathBuf),
    #[error("cannot write to {}: {}", .0.display(), .1)]
    Log(PathBuf, std::io::Error),
}

impl Settings {
    /// Values that stand only until the defaults have been applied.
    pub const BLANK: Settings = Settings {
        variant: Variant::Standard,
        first_mover: Color::Black,
        ponder: false,
        threads: 1,
        move_limit: None,
        declaration_rule: DeclarationRule::Off,
        resign_value: 0,
        nodes_limit: None,
        pv_interval: Duration::ZERO,
    };

    /// The casts are lossless within the ranges of the table of options.
    pub fn apply(
        &mut self,
        setting: &Setting,
        engine: &mut Engine,
        output: &mut Output,
    ) -> Result<(), SettingError> {
        match *setting {
            Setting::Variant(variant) => self.variant = variant,
            Setting::FirstMover(color) => self.first_mover = color,
            Setting::Seed(seed) => engine.set_seed(seed),
            Setting::Hash(megabytes) => engine.set_hash_size(megabytes as usize)?,
            Setting::Ponder(on) => self.ponder = on,
            Setting::Threads(count) => {
                engine.set_threads(count as usize)?;
                self.threads = count as usize;
            }
            Setting::MultiPv(count) => engine.set_multi_pv(count as usize),
            Setting::NetworkDelay(ms) => engine.set_move_overhead(Duration::from_millis(ms)),
            Setting::MaxMovesToDraw(moves) => self.move_limit = (moves > 0).then_some(moves as u32),
            Setting::EnteringKingRule(rule) => self.declaration_rule = rule,
            Setting::ResignValue(centipawns) => self.resign_value = centipawns,
            Setting::NodesLimit(nodes) => self.nodes_limit = (nodes > 0).then_some(nodes),
            Setting::SetupVariety(centipawns) => engine.set_setup_variety(centipawns as u32),
            Setting::Evaluation(evaluation) => engine.set_evaluation(evaluation),
            Setting::EvalFile(ref path) => engine.load_network(ordinary_file(path.as_deref())?)?,
            Setting::PvInterval(ms) => self.pv_interval = Duration::from_millis(ms),
            Setting::LogFile(ref path) => output
                .set_log_file(ordinary_file(path.as_deref())?)
                .map_err(|error| SettingError::Log(path.clone().unwrap_or_default(), error))?,
        }
        Ok(())
    }
}

/// Refuses a folder, and a pipe or a device, on which the session could wait for ever.
fn ordinary_file(path: Option<&Path>) -> Result<Option<&Path>, SettingError> {
    match path {
        Some(path) if path.exists() && !path.is_file() => Err(SettingError::NotAFile(path.to_owned())),
        _ => Ok(path),
    }
}
