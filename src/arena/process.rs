//! A child process that answers requests, and that can neither block its owner nor outlive it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::text::{self, one_line};

/// The most output that one answer may bring. Real engines send a few kilobytes.
const MAX_ANSWER_MEBIBYTES: usize = 8;
/// How soon a wait notices that the match was stopped.
const PATIENCE: Duration = Duration::from_millis(100);
/// How long a process may take to quit when asked.
const GRACE: Duration = Duration::from_secs(1);

/// Why a request got no answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("could not be started: {0}")]
    Launch(io::Error),
    #[error("ended before '{awaited}' ({last_words})")]
    Ended { awaited: &'static str, last_words: String },
    #[error("sent no '{awaited}' within {} ms", .allowed.as_millis())]
    Late { awaited: &'static str, allowed: Duration },
    #[error("sent over {MAX_ANSWER_MEBIBYTES} MiB without '{awaited}'")]
    Flood { awaited: &'static str },
    #[error("was interrupted")]
    Stopped,
}

/// All that a process wrote up to the awaited line, which comes last.
pub(super) struct Answer {
    pub text: String,
    pub elapsed: Duration,
}

struct Request {
    text: String,
    awaited: &'static str,
}

enum Broken {
    Closed,
    Flood,
}

/// Dropping it ends the process and all that it started.
pub(super) struct Process {
    child: Child,
    requests: SyncSender<Request>,
    answers: Receiver<Result<Answer, Broken>>,
    error_output: Receiver<String>,
    killed: bool,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        isolate(&mut command);
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };

        let (requests, request_queue) = sync_channel(1);
        let (answer_queue, answers) = sync_channel(1);
        let (error_queue, error_output) = sync_channel(1);
        let process = Process { child, requests, answers, error_output, killed: false };
        // Pipes have no portable timeout, so the threads that block on them are never waited for.
        thread::Builder::new().spawn(move || converse(stdin, stdout, &request_queue, &answer_queue))?;
        thread::Builder::new().spawn(move || error_queue.send(tail(stderr)))?;
        Ok(process)
    }

    /// Sends `text` and waits for a line that starts with the word `awaited`. A failure kills the process.
    pub fn ask(
        &mut self,
        text: String,
        awaited: &'static str,
        allowed: Duration,
        stop: &AtomicBool,
    ) -> Result<Answer, Failure> {
        let started = Instant::now();
        // The queue is closed only after a failure, which the wait below then reports.
        let _ = self.requests.send(Request { text, awaited });
        let mut exited = false;
        let failure = loop {
            match self.answers.recv_timeout(PATIENCE) {
                Ok(Ok(answer)) if answer.elapsed <= allowed => return Ok(answer),
                Ok(Ok(_)) => break Failure::Late { awaited, allowed },
                Ok(Err(Broken::Flood)) => break Failure::Flood { awaited },
                Err(RecvTimeoutError::Timeout) if !exited => {}
                _ => break Failure::Ended { awaited, last_words: self.last_words() },
            }
            if stop.load(Ordering::Relaxed) {
                break Failure::Stopped;
            }
            if started.elapsed() > allowed + PATIENCE {
                break Failure::Late { awaited, allowed };
            }
            // The pipe stays open after a crash if a helper process has inherited it.
            exited = matches!(self.child.try_wait(), Ok(Some(_)));
        };
        self.kill();
        Err(failure)
    }

    /// Sends a last `text`, and gives the process a moment to end by itself.
    pub fn dismiss(&mut self, text: String) {
        // No line starts with a blank word, so the answer comes when the output ends.
        if !self.killed && self.requests.send(Request { text, awaited: " " }).is_ok() {
            let _ = self.answers.recv_timeout(GRACE);
        }
    }

    /// How the process ended, with the end of its standard error.
    fn last_words(&mut self) -> String {
        self.kill();
        let status = self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        match self.error_output.recv_timeout(PATIENCE) {
            Ok(words) if !words.is_empty() => format!("{status}; {words}"),
            _ => status,
        }
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.killed, true) {
            kill_descendants(&self.child);
            // These fail only if the process is gone already.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Reads only while an answer is due, so a process that babbles out of turn just blocks.
fn converse(
    mut stdin: ChildStdin,
    stdout: ChildStdout,
    requests: &Receiver<Request>,
    answers: &SyncSender<Result<Answer, Broken>>,
) {
    let mut stdout = BufReader::new(stdout);
    for Request { text, awaited } in requests {
        let started = Instant::now();
        let sent = stdin.write_all(text.as_bytes()).map_err(|_| Broken::Closed);
        let text = sent.and_then(|()| read_through(&mut stdout, awaited));
        if answers.send(text.map(|text| Answer { text, elapsed: started.elapsed() })).is_err() {
            return;
        }
    }
}

fn read_through(output: &mut impl BufRead, awaited: &str) -> Result<String, Broken> {
    let mut output = output.take((MAX_ANSWER_MEBIBYTES << 20) as u64);
    let mut bytes = Vec::with_capacity(512);
    loop {
        let line_start = bytes.len();
        if output.read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
            return Err(if output.limit() == 0 { Broken::Flood } else { Broken::Closed });
        }
        let first_word = bytes[line_start..].trim_ascii_start().split(u8::is_ascii_whitespace).next();
        if first_word == Some(awaited.as_bytes()) {
            return Ok(text::decode(&bytes, None).text.into_owned());
        }
    }
}

/// Drains standard error, and returns its last few words on one line.
fn tail(mut stderr: ChildStderr) -> String {
    const KEPT_BYTES: usize = 300;
    let (mut kept, mut buffer) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        kept.extend_from_slice(&buffer[..count]);
        kept.drain(..kept.len().saturating_sub(KEPT_BYTES));
    }
    let text = one_line(&text::decode(&kept, None).text);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Gives the process a group of its own. Ctrl-C then passes it by, and is not mistaken for its crash.
#[cfg(unix)]
fn isolate(command: &mut Command) {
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
}

#[cfg(unix)]
fn kill_descendants(child: &Child) {
    // SAFETY: the call touches no memory, and the group is the one that `isolate` made for this child.
    unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
}

#[cfg(windows)]
fn isolate(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

#[cfg(windows)]
fn kill_descendants(child: &Child) {
    // It fails if the process is gone already.
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
}
