//! Flags that several commands share.

use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::rules::Variant;
use crate::search::Worker;
use crate::types::Color;

/// Which game to play, in which of its two forms.
#[derive(Args, Clone, Copy, Debug)]
pub(super) struct GameArgs {
    /// The game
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

/// A bar on standard error, drawn only if that is a terminal.
pub(super) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}

/// Milliseconds, from a whole number of them or a number with a unit.
pub(super) fn parse_time(text: &str) -> anyhow::Result<u64> {
    const WEEK: f64 = 7.0 * 24.0 * 3_600_000.0;
    let units = [("ms", 1.0), ("s", 1000.0), ("m", 60_000.0), ("h", 3_600_000.0)];
    let time = match units.into_iter().find_map(|(unit, factor)| Some((text.strip_suffix(unit)?, factor))) {
        Some((number, factor)) => number.trim().parse::<f64>().ok().map(|number| number * factor),
        // A bare 0.5 was meant as seconds.
        None => text.parse::<u32>().ok().map(f64::from),
    };
    let time = time.filter(|time| (0.0..=WEEK).contains(time)).map(|time| time.round() as u64);
    time.context("expected whole milliseconds or a time such as 1.5s or 10m, of a week at most")
}

pub(super) fn parse_positive_time(text: &str) -> anyhow::Result<u64> {
    Some(parse_time(text)?).filter(|&time| time > 0).context("the time must be at least a millisecond")
}
