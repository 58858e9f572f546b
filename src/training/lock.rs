//! Keeping two runs from writing the same files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::file::is_held_elsewhere;

/// A claim on a file that is saved by replacing it, and so cannot hold a lock itself.
pub(crate) struct Claim {
    path: PathBuf,
    _file: File,
}

impl Claim {
    pub fn new(claimed: &Path) -> anyhow::Result<Claim> {
        // Whichever link a run knows the file by.
        let path = fs::canonicalize(claimed).unwrap_or(claimed.into()).with_added_extension("lock");
        // Windows locks no file that is open only for appending.
        let file = File::options().read(true).append(true).create(true).open(&path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        ensure!(!is_held_elsewhere(&file), "another run is writing to {}", claimed.display());
        Ok(Claim { path, _file: file })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // One that stays behind is harmless: the lock went with its process.
        let _ = fs::remove_file(&self.path);
    }
}
