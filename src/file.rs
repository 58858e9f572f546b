//! Saving files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;

/// Writes a whole file or none, and waits until the disk has it. A link and the file's mode stay.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = replacement(path).and_then(|replacement| match replacement {
        Some(mut file) => file.write_all(bytes).and_then(|()| file.commit()),
        None => fs::write(path, bytes),
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses an output that [`write_whole`] could not write, or that is one of the command's `inputs`
/// under any name. An input named `-` is standard input. Nothing is changed.
pub(crate) fn check_output(path: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    check_distinct(path, inputs)?;
    ensure!(!path.is_dir(), "{} is a folder", path.display());
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    }
    replacement(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses an output that is one of the command's `inputs`.
pub(crate) fn check_distinct(path: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    // Only plain files are opened: a pipe would wait for its other end, and has nothing to lose.
    let identity = |path: &Path| path.is_file().then(|| same_file::Handle::from_path(path).ok())?;
    let Some(output) = identity(path) else { return Ok(()) };
    for &input in inputs {
        let input = if input == Path::new("-") { same_file::Handle::stdin().ok() } else { identity(input) };
        ensure!(
            input.as_ref() != Some(&output),
            "{} is also an input; write to another file",
            path.display()
        );
    }
    Ok(())
}

/// The file that will take the place of what `path` leads to. A device, a pipe or a link to nothing
/// has none, and is written as it is.
fn replacement(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    match fs::canonicalize(path) {
        Ok(target) if target.is_file() => {
            // Renaming would replace even a file that its owner has made read-only.
            File::options().write(true).open(&target)?;
            AtomicWriteFile::open(target).map(Some)
        }
        Err(_) if !path.is_symlink() => AtomicWriteFile::open(path).map(Some),
        _ => Ok(None),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn saving_follows_links_keeps_the_mode_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        write_whole(&link, b"old").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        check_output(&folder.path().join("unwritten"), &[]).unwrap();
        write_whole(&link, b"new").unwrap();

        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_device_stays_a_device() {
        let null = Path::new("/dev/null");
        check_output(null, &[null]).unwrap();
        write_whole(null, b"gone").unwrap();
        assert!(!null.is_file());
    }

    #[test]
    fn an_input_is_no_output_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let [input, soft, hard, other] = ["in", "soft", "hard", "other"].map(|name| folder.path().join(name));
        fs::write(&input, "game").unwrap();
        fs::write(&other, "game").unwrap();
        symlink(&input, &soft).unwrap();
        fs::hard_link(&input, &hard).unwrap();
        for output in [&input, &soft, &hard] {
            assert!(check_output(output, &[&input]).unwrap_err().to_string().contains("also an input"));
        }
        check_output(&other, &[&input]).unwrap();
        assert!(check_output(&input.join("below"), &[]).unwrap_err().to_string().contains("no folder"));
    }
}
