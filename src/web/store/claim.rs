//! One board to a folder: two would overwrite each other's games.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{FORMAT, read_versioned};

/// The folder is this process's for as long as it has this.
pub(in crate::web) struct Claim {
    _lock: File,
    path: PathBuf,
    secret: String,
}

/// The secret is kept, so that the address on a phone outlives the server.
#[derive(Serialize, Deserialize)]
struct Announcement {
    format: u64,
    secret: String,
    address: String,
}

impl Claim {
    /// Gives the address of the board that has the folder, if there is one.
    pub fn take(folder: &Path) -> Result<Result<Claim, String>> {
        let unusable = || format!("cannot use the folder {}; name another with --folder", folder.display());
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::create(folder.join("lock")))
            .with_context(unusable)?;
        let path = folder.join("server.json");
        let earlier = || read_versioned::<Announcement>(&serde_json::from_slice(&fs::read(&path)?)?);
        match lock.try_lock() {
            Ok(()) => {
                let kept = earlier().ok().and_then(|it| u128::from_str_radix(&it.secret, 16).ok());
                let secret = format!("{:032x}", kept.unwrap_or_else(rand::random));
                Ok(Ok(Claim { _lock: lock, path, secret }))
            }
            Err(TryLockError::WouldBlock) => {
                let running =
                    earlier().with_context(|| format!("another board is using {}", folder.display()))?;
                Ok(Err(running.address))
            }
            Err(TryLockError::Error(error)) => Err(error).with_context(unusable),
        }
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    pub fn announce(&mut self, address: &str) -> Result<()> {
        let announcement =
            Announcement { format: FORMAT, secret: self.secret.clone(), address: address.to_owned() };
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let text = serde_json::to_string(&announcement)?;
        let file = options.write(true).create(true).truncate(true).open(&self.path);
        file.and_then(|mut file| writeln!(file, "{text}"))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
