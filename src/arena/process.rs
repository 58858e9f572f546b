//! A child process that answers requests, and that can neither block its owner nor outlive it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::family::Family;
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

/// An answer's text, and when its last line came.
type Heard = Result<(String, Instant), Broken>;

enum Broken {
    Closed,
    Flood,
}

/// Dropping it ends the process and all that it started.
pub(super) struct Process {
    child: Child,
    family: Family,
    /// Text to write.
    input: Sender<String>,
    /// The first words of the lines to read up to.
    awaited: Sender<&'static str>,
    answers: Receiver<Heard>,
    error_output: Receiver<String>,
    killed: bool,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, family) = Family::spawn(&mut command)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };

        let ((input, input_queue), (awaited, awaited_queue)) = (channel(), channel());
        let ((answer_queue, answers), (error_queue, error_output)) = (channel(), channel());
        let process = Process { child, family, input, awaited, answers, error_output, killed: false };
        // Pipes have no portable timeout, so the threads that block on them are never waited for.
        let complaints = answer_queue.clone();
        thread::Builder::new().spawn(move || speak(stdin, &input_queue, &complaints))?;
        thread::Builder::new().spawn(move || listen(stdout, &awaited_queue, &answer_queue))?;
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
        self.listen_for(awaited);
        self.conclude(text, awaited, allowed, stop)
    }

    /// Sends `text`, and reads on until a line starts with `awaited`. [`Process::conclude`] must follow.
    pub fn begin(&mut self, text: String, awaited: &'static str) {
        self.listen_for(awaited);
        self.send(text);
    }

    // The queues are closed only after a failure, which the next wait reports.
    fn listen_for(&self, awaited: &'static str) {
        let _ = self.awaited.send(awaited);
    }

    fn send(&self, text: String) {
        let _ = self.input.send(text);
    }

    /// As [`Process::ask`], for the answer to a request that has begun. Its time runs from now.
    pub fn conclude(
        &mut self,
        text: String,
        awaited: &'static str,
        allowed: Duration,
        stop: &AtomicBool,
    ) -> Result<Answer, Failure> {
        let started = Instant::now();
        self.send(text);
        let mut exited = false;
        let failure = loop {
            match self.answers.recv_timeout(PATIENCE) {
                Ok(Ok((text, time))) if time <= started + allowed => {
                    return Ok(Answer { text, elapsed: time.saturating_duration_since(started) });
                }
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
        if !self.killed {
            // No line starts with a blank word, so the answers end when the output does.
            self.begin(text, " ");
            while let Ok(Ok(_)) = self.answers.recv_timeout(GRACE) {}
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
            self.family.kill();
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

fn speak(mut stdin: ChildStdin, texts: &Receiver<String>, complaints: &Sender<Heard>) {
    if texts.iter().any(|text| stdin.write_all(text.as_bytes()).is_err()) {
        // Nobody listens if the process was dropped.
        let _ = complaints.send(Err(Broken::Closed));
    }
}

/// Reads only while an answer is due, so a process that babbles out of turn just blocks.
fn listen(stdout: ChildStdout, awaited: &Receiver<&'static str>, answers: &Sender<Heard>) {
    let mut stdout = BufReader::new(stdout);
    for word in awaited {
        if answers.send(read_through(&mut stdout, word).map(|text| (text, Instant::now()))).is_err() {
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
