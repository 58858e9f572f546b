//! Everything that the session waits for: the host's lines, and word from the running job.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use super::command::Command;
use super::line_error::MAX_LINE_BYTES;
use super::output::Output;
use crate::text::decode;

/// A long script is read only this many lines ahead of an idle session.
const CHANNEL_CAPACITY: usize = 64;

pub(super) enum Event {
    /// A line, and the command in it.
    Line(String, Option<Command>),
    /// An `info` line, and the rank of the moves that it tells of.
    Info(usize, String),
    JobFinished,
}

pub(super) struct Inbox {
    receiver: Receiver<Event>,
    sender: SyncSender<Event>,
    /// Commands that came during a job and wait for its end.
    pub backlog: VecDeque<Command>,
}

impl Inbox {
    pub fn from_stdin() -> io::Result<Inbox> {
        let (sender, receiver) = mpsc::sync_channel(CHANNEL_CAPACITY);
        let lines = sender.clone();
        thread::Builder::new().name("input".to_owned()).spawn(move || {
            // Whatever ends the reading, an error included, ends the session.
            let _ = read_lines(io::stdin().lock(), |line, command| {
                // Sending fails only once the session is over.
                let _ = lines.send(Event::Line(line.to_owned(), command));
            });
            let _ = lines.send(Event::Line("(end of input)".to_owned(), Some(Command::Quit)));
        })?;
        Ok(Inbox { receiver, sender, backlog: VecDeque::new() })
    }

    pub fn sender(&self) -> SyncSender<Event> {
        self.sender.clone()
    }

    /// The next event, or `None` at the deadline.
    pub fn wait(&self, deadline: Option<Instant>, output: &Output) -> Option<Event> {
        let event = match deadline {
            Some(deadline) => {
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        };
        if let Some(Event::Line(line, _)) = &event {
            output.log('>', line);
        }
        event
    }

    /// The next command, while no job runs.
    pub fn next_command(&mut self, output: &Output) -> Command {
        self.backlog.pop_front().unwrap_or_else(|| {
            loop {
                if let Some(Event::Line(_, Some(command))) = self.wait(None, output) {
                    break command;
                }
            }
        })
    }
}

/// Passes on each line that is not blank, holding no more than the longest allowed in memory.
pub(super) fn read_lines(
    mut input: impl BufRead,
    mut on_line: impl FnMut(&str, Option<Command>),
) -> io::Result<()> {
    let mut bytes = Vec::new();
    while input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? > 0 {
        let text = decode(&bytes, None).text;
        if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            on_line("(a line past the limit)", Some(Command::overlong(&text)));
            input.skip_until(b'\n')?;
        } else {
            for line in text.split('\r').map(str::trim).filter(|line| !line.is_empty()) {
                on_line(line, Command::parse(line));
            }
        }
        bytes.clear();
    }
    Ok(())
}
