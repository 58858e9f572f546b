//! Flags that several commands share.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::eval::nnue::Network;
use crate::rules::Variant;
use crate::search::Worker;
use crate::types::Color;

/// Which of the sixteen forms to play.
#[derive(Args, Clone, Copy, Debug)]
pub(super) struct GameArgs {
    /// The game: standard, fuseki, free-layout, free-layout-6x6, knight-choice, hidden, masked-king
    /// or replacement-king
    #[arg(long, default_value_t, value_name = "GAME")]
    pub variant: Variant,
    /// The side that moves first: black or white
    #[arg(long, default_value = "black", value_name = "SIDE", value_parser = parse_color)]
    pub first_mover: Color,
}

pub(super) fn parse_color(text: &str) -> Result<Color, String> {
    Color::from_name(text).ok_or_else(|| "choose black or white".to_owned())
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

pub(super) fn load_network(path: &Path) -> anyhow::Result<Arc<Network>> {
    Network::load(path).map(Arc::new).with_context(|| format!("cannot load the network {}", path.display()))
}

/// A bar on standard error, drawn only if that is a terminal.
pub(super) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}
