//! Flags that several commands share.

use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::source::warn;
pub(super) use crate::arena::parse_time;
use crate::config::Config;
use crate::engine::Engine;
use crate::position::Position;
use crate::rules::{DeclarationRule, Handicap, Variant};
use crate::search::Worker;
use crate::types::Color;

/// The game of a command that measures, when it is given none. Old scripts and matches that are resumed
/// rely on its being standard shogi, whatever the configuration says.
pub(super) fn unconfigured_variant(config: &Config) -> Variant {
    let (configured, variant) = (config.settings().variant, Variant::default());
    if configured != variant {
        warn(&format!("the game is {variant}, not the configured {configured}; choose one with --variant"));
    }
    variant
}

pub(super) fn parse_color(text: &str) -> Result<Color, String> {
    Color::from_name(text).ok_or_else(|| "choose black or white".to_owned())
}

/// Pieces that one side goes without.
#[derive(Args, Clone, Copy, Debug)]
pub(super) struct HandicapArg {
    #[arg(long, value_name = "NAME", conflicts_with = "first_mover", help = handicap_help())]
    pub handicap: Option<Handicap>,
}

impl HandicapArg {
    pub fn start(self, variant: Variant) -> anyhow::Result<Option<Position>> {
        Ok(self.handicap.map(|handicap| Position::with_handicap(variant, handicap)).transpose()?)
    }

    pub fn first_mover(self) -> Option<Color> {
        self.handicap.map(|_| Color::White)
    }
}

fn handicap_help() -> String {
    let names: Vec<&str> = Handicap::all().map(Handicap::name).collect();
    format!("White gives this handicap, and moves first [in Japanese, or: {}]", names.join(", "))
}

pub(super) fn parse_declaration_rule(text: &str) -> Result<DeclarationRule, String> {
    let advice = || format!("choose from {}", DeclarationRule::ALL.map(DeclarationRule::name).join(", "));
    DeclarationRule::from_name(text).ok_or_else(advice)
}

pub(super) fn warn_if_unlearned(engine: &Engine, variant: Variant) {
    if !engine.knows(variant) {
        warn(&format!(
            "the network has not learned {variant}, so the engine is weaker at it; 'komagumi learn' teaches it"
        ));
    }
}

/// For work that takes every core unless told otherwise.
#[derive(Args, Clone, Copy, Debug)]
pub(super) struct AllCores {
    /// The number of threads [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl AllCores {
    pub fn pool(self) -> Result<ThreadPool, ThreadPoolBuildError> {
        ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .stack_size(Worker::STACK_BYTES)
            .build()
    }
}

/// A bar on standard error, drawn only if that is a terminal.
pub(super) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}

pub(super) fn parse_positive_time(text: &str) -> anyhow::Result<u64> {
    Some(parse_time(text)?).filter(|&time| time > 0).context("the time must be at least a millisecond")
}
