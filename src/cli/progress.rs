//! A progress bar that also passes on an interruption.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;

use super::args::progress_bar;
use super::interrupt;
use crate::training::watcher::{Interrupted, Watcher};

pub(super) struct Progress {
    pub bar: ProgressBar,
    interrupted: &'static AtomicBool,
}

impl Progress {
    pub fn new() -> io::Result<Progress> {
        Ok(Progress { bar: progress_bar(0), interrupted: interrupt::watch()? })
    }
}

impl Watcher for Progress {
    fn step(&self, done: u64, all: u64) -> Result<(), Interrupted> {
        if done == 0 {
            self.bar.reset();
        }
        self.bar.set_length(all);
        self.bar.set_position(done);
        if self.interrupted.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
