//! How long work shows its progress and is told to stop.

/// The work is saved as far as it got.
#[derive(Debug, thiserror::Error)]
#[error("interrupted; run the same command to resume")]
pub(crate) struct Interrupted;

pub(crate) trait Watcher: Sync {
    /// Called between the steps of some work, of which `done` of `all` are behind it.
    fn step(&self, done: u64, all: u64) -> Result<(), Interrupted>;
}
