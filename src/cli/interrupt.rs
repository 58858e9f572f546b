//! Lets a long command put its work in order when it is asked to end.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

/// A flag that Ctrl-C, a termination request or a hang-up sets from now on, in place of ending the
/// process. Under `nohup` a hang-up stays ignored.
pub(super) fn watch() -> io::Result<&'static AtomicBool> {
    static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    let register = |signal| signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED));
    register(SIGINT)?;
    register(SIGTERM)?;
    #[cfg(unix)]
    if !is_ignored(libc::SIGHUP) {
        register(libc::SIGHUP)?;
    }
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
