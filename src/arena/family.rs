//! An engine's processes: kept apart from Ctrl-C, and ended together, even if the runner is killed.

use std::io;
use std::process::{Child, Command};

/// A child and all that it starts.
pub(super) struct Family {
    #[cfg(unix)]
    group: libc::pid_t,
    /// Windows ends its processes when the handle closes, however that comes about.
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

#[cfg(unix)]
impl Family {
    /// Gives the process a group of its own. Ctrl-C then passes it by, and is not mistaken for its crash.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
        use std::os::unix::process::CommandExt;
        command.process_group(0);
        // Even a runner that is killed outright takes its engines with it.
        #[cfg(target_os = "linux")]
        // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                Ok(())
            });
        }
        let child = command.spawn()?;
        let group = child.id() as libc::pid_t;
        Ok((child, Family { group }))
    }

    pub fn kill(&mut self) {
        // SAFETY: the call touches no memory, and the group is the one that `spawn` made for this child.
        unsafe { libc::killpg(self.group, libc::SIGKILL) };
    }
}

#[cfg(windows)]
impl Family {
    /// Gives the process a group of its own, which Ctrl-C passes by, and a job object.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // It fails for a process that has ended already, which its first request finds out.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, Family { job: Some(job) }))
    }

    pub fn kill(&mut self) {
        self.job = None;
    }
}
