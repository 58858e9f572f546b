//! Saving files.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Context;

/// Writes a whole file or none: the bytes go to a neighbour, which then takes the name.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let result = if fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        // A link, a device or a pipe must stay what it is.
        fs::write(path, bytes)
    } else {
        let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
        File::create_new(&partial).and_then(|mut file| {
            let written = file.write_all(bytes);
            drop(file);
            written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))
        })
    };
    result.with_context(|| format!("cannot write {}", path.display()))
}
