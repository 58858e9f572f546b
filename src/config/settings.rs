//! Putting an option's value into force.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::options::Setting;
use crate::engine::{Engine, EngineError, Evaluation, Skill};
use crate::game::Game;
use crate::rules::{DeclarationRule, Variant};
use crate::types::Color;

/// The options' values, by name and in the types that their users need.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub variant: Variant,
    pub first_mover: Color,
    pub fuseki_mode: Variant,
    pub seed: u64,
    pub hash_megabytes: usize,
    pub ponder: bool,
    pub threads: usize,
    pub move_limit: Option<u32>,
    pub declaration_rule: DeclarationRule,
    pub resign_value: u64,
    pub nodes_limit: Option<u64>,
    pub evaluation: Evaluation,
    pub eval_file: Option<PathBuf>,
    pub mate_convention: bool,
    pub pv_interval: Duration,
}

/// Why a well-formed value could not be put into force. The former one stays.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("{} is not a file", .0.display())]
    NotAFile(PathBuf),
    #[error("cannot write to {}: {}", .0.display(), .1)]
    Log(PathBuf, std::io::Error),
}

// The casts in this file are lossless within the ranges of the table of options.
impl Settings {
    /// Values that stand only until those of a configuration have been set.
    pub(super) const BLANK: Settings = Settings {
        variant: Variant::Standard,
        first_mover: Color::Black,
        fuseki_mode: Variant::Fuseki,
        seed: 0,
        hash_megabytes: 1,
        ponder: false,
        threads: 1,
        move_limit: None,
        declaration_rule: DeclarationRule::Off,
        resign_value: 0,
        nodes_limit: None,
        evaluation: Evaluation::Network,
        eval_file: None,
        mate_convention: false,
        pv_interval: Duration::ZERO,
    };

    pub fn set(&mut self, setting: &Setting) {
        match *setting {
            Setting::Variant(variant) => self.variant = variant,
            Setting::FirstMover(color) => self.first_mover = color,
            Setting::FusekiMode(variant) => self.fuseki_mode = variant,
            Setting::Seed(seed) => self.seed = seed,
            Setting::Hash(megabytes) => self.hash_megabytes = megabytes as usize,
            Setting::Ponder(on) => self.ponder = on,
            Setting::Threads(count) => self.threads = count as usize,
            Setting::MaxMovesToDraw(moves) => self.move_limit = (moves > 0).then_some(moves as u32),
            Setting::EnteringKingRule(rule) => self.declaration_rule = rule,
            Setting::ResignValue(centipawns) => self.resign_value = centipawns,
            Setting::NodesLimit(nodes) => self.nodes_limit = (nodes > 0).then_some(nodes),
            Setting::Evaluation(evaluation) => self.evaluation = evaluation,
            Setting::EvalFile(ref path) => self.eval_file.clone_from(path),
            Setting::MateConvention(on) => self.mate_convention = on,
            Setting::PvInterval(ms) => self.pv_interval = Duration::from_millis(ms),
            Setting::MultiPv(_)
            | Setting::NetworkDelay(_)
            | Setting::SkillLevel(_)
            | Setting::SetupVariety(_)
            | Setting::OpeningVariety(_)
            | Setting::BookFile(_)
            | Setting::LogFile(_) => {}
        }
    }

    /// Puts a game under the configured move limit and declaration rule.
    pub fn govern(&self, game: &mut Game) {
        game.set_move_limit(self.move_limit);
        game.set_declaration_rule(self.declaration_rule);
    }
}

impl Setting {
    /// Does nothing if the engine has no use for this option.
    pub fn apply_to(&self, engine: &mut Engine) -> Result<(), SettingError> {
        match *self {
            Setting::Seed(seed) => engine.set_seed(seed),
            Setting::Hash(megabytes) => engine.set_hash_size(megabytes as usize)?,
            Setting::Threads(count) => engine.set_threads(count as usize)?,
            Setting::MultiPv(count) => engine.set_multi_pv(count as usize),
            Setting::NetworkDelay(ms) => engine.set_move_overhead(Duration::from_millis(ms)),
            Setting::SetupVariety(centipawns) => engine.set_setup_variety(centipawns as u32),
            Setting::SkillLevel(number) => engine.set_skill(Skill::new(number as u8).unwrap_or(Skill::FULL)),
            Setting::OpeningVariety(centipawns) => engine.set_opening_variety(centipawns as u32),
            Setting::BookFile(ref path) => engine.load_book(ordinary_file(path.as_deref())?)?,
            Setting::Evaluation(evaluation) => engine.set_evaluation(evaluation),
            Setting::EvalFile(ref path) => engine.load_network(ordinary_file(path.as_deref())?)?,
            _ => {}
        }
        Ok(())
    }
}

/// Refuses a folder, and a pipe or a device, on which the program could wait for ever.
pub(crate) fn ordinary_file(path: Option<&Path>) -> Result<Option<&Path>, SettingError> {
    match path {
        Some(path) if path.exists() && !path.is_file() => Err(SettingError::NotAFile(path.to_owned())),
        _ => Ok(path),
    }
}
