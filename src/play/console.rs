//! Lines in and out. It works the same on a terminal and through pipes.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;
use std::{iter, thread};

use crate::text;

/// Far more than any move, command or file name.
const MAX_LINE_BYTES: u64 = 4096;

/// Homes the cursor, then erases the screen and the lines that have scrolled off it.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";

/// How soon a wait notices an interrupt or a clock that has run out.
pub(super) const PATIENCE: Duration = Duration::from_millis(50);

pub(crate) struct Console {
    lines: Receiver<io::Result<String>>,
    /// Once set, the input counts as ended.
    interrupted: &'static AtomicBool,
    /// Whether what is typed shows up in the output by itself.
    echoes: bool,
}

/// What a wait for a line came to.
pub(super) enum Reply {
    /// Without the blanks around it.
    Line(String),
    NotYet,
    End,
}

impl Console {
    pub fn new(interrupted: &'static AtomicBool) -> io::Result<Console> {
        let (sender, lines) = sync_channel(0);
        // Reading has no portable timeout, so the thread that blocks on it is never waited for.
        let read = move || iter::from_fn(|| read_line().transpose()).try_for_each(|line| sender.send(line));
        thread::Builder::new().spawn(read)?;
        Ok(Console { lines, interrupted, echoes: io::stdin().is_terminal() && io::stdout().is_terminal() })
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Colours are dropped where the terminal or `NO_COLOR` asks for that.
    pub(super) fn say(&self, text: impl Display) -> io::Result<()> {
        writeln!(anstream::stdout(), "{text}")
    }

    pub(super) fn prompt(&self, prompt: impl Display) -> io::Result<()> {
        write!(io::stdout(), "{prompt} ")?;
        io::stdout().flush()
    }

    /// Waits a moment for the answer to a prompt.
    pub(super) fn listen(&self) -> io::Result<Reply> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) if !self.is_interrupted() => {
                if !self.echoes {
                    self.say("")?;
                }
                line.map(Reply::Line)
            }
            Err(RecvTimeoutError::Timeout) if !self.is_interrupted() => Ok(Reply::NotYet),
            _ => self.say("").map(|()| Reply::End),
        }
    }

    /// The answer to `prompt`, or `None` at the end of the input.
    pub(super) fn ask(&self, prompt: impl Display) -> io::Result<Option<String>> {
        self.prompt(prompt)?;
        loop {
            match self.listen()? {
                Reply::Line(line) => return Ok(Some(line)),
                Reply::NotYet => {}
                Reply::End => return Ok(None),
            }
        }
    }

    /// Asks until the answer is yes or no. An empty line, or none, means `default`.
    pub(super) fn confirm(&self, question: impl Display, default: bool) -> io::Result<bool> {
        loop {
            let answer = self.ask(format_args!("{question} [{}]", if default { "Y/n" } else { "y/N" }))?;
            match crate::notation::typed::narrow(&answer.unwrap_or_default()).to_lowercase().as_str() {
                "" => return Ok(default),
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                _ => {}
            }
        }
    }

    /// Removes a secret from the screen. This is no colour, so `NO_COLOR` does not prevent it.
    pub(super) fn wipe(&self) -> io::Result<()> {
        if io::stdout().is_terminal() { write!(io::stdout(), "{WIPE}") } else { Ok(()) }
    }
}

fn read_line() -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
    if length as u64 > MAX_LINE_BYTES {
        return Err(io::Error::other(format!("a line is longer than the limit of {MAX_LINE_BYTES} bytes")));
    }
    Ok((length > 0).then(|| text::decode(&bytes, None).text.trim().to_owned()))
}
