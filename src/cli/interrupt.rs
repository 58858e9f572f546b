//! Lets a long command put its work in order when it is asked to end.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A flag that Ctrl-C, a termination request or a hang-up sets from now on, in place of ending the
/// process. Under `nohup` a hang-up stays ignored. On Windows, closing the console counts as a hang-up.
pub(super) fn watch() -> io::Result<&'static AtomicBool> {
    let register = |signal| signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED));
    register(SIGINT)?;
    register(SIGTERM)?;
    #[cfg(unix)]
    if !is_ignored(libc::SIGHUP) {
        register(libc::SIGHUP)?;
    }
    #[cfg(windows)]
    watch_console()?;
    Ok(&INTERRUPTED)
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn watch_console() -> io::Result<()> {
    use std::sync::atomic::Ordering;

    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

    /// Runs on a thread of its own. Once the console is closed, Windows ends the process as soon as
    /// this returns, or after five seconds. So it waits for the command to end by itself.
    extern "system" fn handle(event: u32) -> i32 {
        INTERRUPTED.store(true, Ordering::SeqCst);
        if event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT {
            loop {
                std::thread::park();
            }
        }
        1
    }

    // SAFETY: the handler has the signature that Windows calls, and touches only an atomic flag.
    if unsafe { SetConsoleCtrlHandler(Some(handle), 1) } == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}
