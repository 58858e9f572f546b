//! Saving files, and keeping two runs from writing to one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;

/// Writes a whole file or none, and waits until the disk has it. A link and the file's mode stay.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = replaced_file(path).and_then(|target| match target {
        Some(target) => system::replace(&target, bytes),
        None if is_stream(path) => File::options().write(true).open(path)?.write_all(bytes),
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
    let trial = replaced_file(path).and_then(|target| target.map(AtomicWriteFile::open).transpose());
    trial.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses an output that is one of the command's `inputs`.
pub(crate) fn check_distinct(path: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    // Only plain files are opened: a pipe would wait for its other end, and has nothing to lose.
    let identity = |path: &Path| is_plain(path).then(|| same_file::Handle::from_path(path).ok())?;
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

/// Whether `path` leads to a file that holds something, as opposed to a folder, a device or nothing.
pub(crate) fn is_plain(path: &Path) -> bool {
    path.is_file() && !is_windows_device(path)
}

/// Whether `path` leads to something that is no plain file, such as a pipe or a device.
pub(crate) fn is_stream(path: &Path) -> bool {
    is_windows_device(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// Such as `NUL`, whose full name is `\\.\NUL`.
fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| {
        let mut components = path.components().filter(|&component| component != Component::RootDir);
        let prefix = components.next().filter(|_| components.next().is_none());
        matches!(prefix, Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_)))
    })
}

/// What `path` leads to, if a new file can take its place. A device, a pipe and a link to nothing are
/// written as they are.
fn replaced_file(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::canonicalize(path) {
        _ if is_stream(path) => Ok(None),
        // Renaming would replace even a file that its owner has made read-only.
        Ok(target) => File::options().write(true).open(&target).map(|_| Some(target)),
        Err(_) if path.is_symlink() => Ok(None),
        Err(_) => Ok(Some(path.to_owned())),
    }
}

/// Takes the file's lock if it is free, until the file is closed. Others can still read the file.
/// Some file systems have no locks; then nothing keeps two runs apart.
pub(crate) fn is_held_elsewhere(file: &File) -> bool {
    matches!(system::try_lock(file), Err(fs::TryLockError::WouldBlock))
}

#[cfg(not(windows))]
mod system {
    use super::*;

    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    pub fn try_lock(file: &File) -> Result<(), fs::TryLockError> {
        file.try_lock()
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;
    use std::thread;
    use std::time::Duration;

    use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::LockFile;

    use super::*;

    /// A file cannot be replaced while another program has it open. A virus scanner soon lets go.
    /// A viewer may not, and then the file is overwritten in place.
    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path::absolute(path)?.with_file_name(""))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        let mut replacement = file.into_temp_path();
        for _ in 0..10 {
            match replacement.persist(path) {
                Ok(()) => return Ok(()),
                Err(refusal) => replacement = refusal.path,
            }
            thread::sleep(Duration::from_millis(20));
        }
        fs::write(path, bytes)
    }

    /// A lock keeps even readers from its bytes, so this one is on a byte far past the file's end.
    pub fn try_lock(file: &File) -> Result<(), fs::TryLockError> {
        // SAFETY: the handle is open for as long as `file` is borrowed, and the call touches no memory.
        if unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) } != 0 {
            return Ok(());
        }
        Err(match io::Error::last_os_error() {
            error if error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) => {
                fs::TryLockError::WouldBlock
            }
            error => fs::TryLockError::Error(error),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_open_elsewhere_is_saved_all_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        fs::write(&path, "the old game").unwrap();
        let _viewer = File::open(&path).unwrap();
        check_output(&path, &[]).unwrap();
        write_whole(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_lock_keeps_out_another_lock_but_no_reader() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(b"games").unwrap();
        assert!(!is_held_elsewhere(file.as_file()));
        assert!(is_held_elsewhere(&file.reopen().unwrap()));
        assert_eq!(fs::read(file.path()).unwrap(), b"games");
    }

    #[cfg(unix)]
    #[test]
    fn saving_follows_links_keeps_the_mode_and_leaves_nothing_else() {
        use std::os::unix::fs::{PermissionsExt, symlink};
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
        let null = Path::new(if cfg!(windows) { "NUL" } else { "/dev/null" });
        check_output(null, &[null]).unwrap();
        write_whole(null, b"gone").unwrap();
        assert!(is_stream(null) && !is_plain(null));
    }

    #[cfg(unix)]
    #[test]
    fn an_input_is_no_output_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let [input, soft, hard, other] = ["in", "soft", "hard", "other"].map(|name| folder.path().join(name));
        fs::write(&input, "game").unwrap();
        fs::write(&other, "game").unwrap();
        std::os::unix::fs::symlink(&input, &soft).unwrap();
        fs::hard_link(&input, &hard).unwrap();
        for output in [&input, &soft, &hard] {
            assert!(check_output(output, &[&input]).unwrap_err().to_string().contains("also an input"));
        }
        check_output(&other, &[&input]).unwrap();
        assert!(check_output(&input.join("below"), &[]).unwrap_err().to_string().contains("no folder"));
    }
}
