//! Running one `go` on its own thread while the host is still heard.

use std::fmt::Display;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::command::Command;
use super::info::Throttle;
use super::input::{Event, Inbox};
use super::output::Output;
use crate::search::Control;
use crate::types::Color;

/// A main thread's stack on Linux. Other threads get far less by default.
const STACK_BYTES: usize = 8 << 20;

/// How long a job is expected to run, which decides how it meets the commands behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Length {
    /// Until it is stopped. The next `go` does that, rather than wait for ever.
    Endless,
    /// As long as a clock allows.
    Timed,
    /// For a fixed amount of work, such as a piped script asks for with `quit` right behind it.
    Counted,
    /// For a few seconds at most, with output that is useless unless whole.
    Brief,
}

impl Length {
    /// How long the job may go on after `quit` or the end of the input.
    fn grace(self) -> Duration {
        match self {
            Length::Endless | Length::Timed => Duration::ZERO,
            Length::Counted => Duration::from_millis(500),
            Length::Brief => Duration::from_secs(20),
        }
    }
}

/// The state of one `go` between its start and its answer.
pub(super) struct Job {
    control: Control,
    length: Length,
    /// The side whose clock a `ponderhit` tells.
    side: Color,
    /// Either of these holds the answer back, even once the work is done.
    infinite: bool,
    pondering: bool,
    throttle: Throttle,
    /// When to stop, once the host has quit.
    deadline: Option<Instant>,
    /// Whether another `go` waits, which any later `ponderhit` is meant for.
    superseded: bool,
}

impl Job {
    pub fn new(length: Length, side: Color, pv_interval: Duration) -> Job {
        Job {
            control: Control::new(),
            length,
            side,
            infinite: false,
            pondering: false,
            throttle: Throttle::new(pv_interval),
            deadline: None,
            superseded: false,
        }
    }

    /// Holds the answer until `stop`, or for a `ponder` alone until `ponderhit`.
    pub fn held(self, infinite: bool, ponder: bool) -> Job {
        let control = if ponder { Control::pondering() } else { self.control };
        Job { control, infinite, pondering: ponder, ..self }
    }

    /// Runs `work`, and returns its result when the answer is due, or tells the host why there is
    /// none. Commands that concern the job take effect at once; the others wait in the backlog.
    pub fn run<T: Send>(
        mut self,
        inbox: &mut Inbox,
        output: &mut Output,
        work: impl FnOnce(&Control, &Reporter) -> anyhow::Result<T> + Send,
    ) -> Option<T> {
        let (control, reporter) = (self.control.clone(), Reporter(inbox.sender()));
        let result = thread::scope(|scope| {
            let builder = thread::Builder::new().name("go".to_owned()).stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || {
                let _finished = FinishGuard(&reporter);
                work(&control, &reporter)
            });
            let worker = worker.context("cannot start a thread")?;
            inbox.backlog.retain(|command| self.must_wait(command, output));
            self.watch(inbox, output);
            worker.join().map_err(|_| anyhow!("the search failed, which is a bug in Komagumi"))?
        });
        result.map_err(|error| output.note(format_args!("{error:#}"))).ok()
    }

    fn watch(&mut self, inbox: &mut Inbox, output: &mut Output) {
        let mut finished = false;
        while !finished || self.is_held() {
            match inbox.wait(self.deadline.into_iter().chain(self.throttle.due()).min(), output) {
                Some(Event::Line(_, Some(command))) if self.must_wait(&command, output) => {
                    inbox.backlog.push_back(command);
                }
                Some(Event::Info(rank, line)) => self.throttle.add(rank, line),
                Some(Event::JobFinished) => finished = true,
                Some(Event::Line(..)) | None => {}
            }
            self.throttle.send_if_due(output);
            if self.deadline.take_if(|deadline| *deadline <= Instant::now()).is_some() || output.is_closed() {
                self.control.stop();
            }
        }
    }

    fn is_held(&self) -> bool {
        (self.infinite || self.pondering) && !self.control.is_stopped()
    }

    /// Acts on a command that came after this job's `go`, and tells whether the session must still
    /// see it afterwards.
    fn must_wait(&mut self, command: &Command, output: &mut Output) -> bool {
        let length = if self.is_held() { Length::Endless } else { self.length };
        match command {
            // An answer that is about to come must not arrive after `readyok`, where it would be
            // taken for the next game's.
            Command::IsReady if length != Length::Brief && !self.control.is_stopped() => {
                output.send("readyok");
                return false;
            }
            Command::PonderHit(clocks) if !self.superseded => {
                self.pondering = false;
                self.control.ponder_hit(clocks.clock(self.side).filter(|_| !self.infinite));
                return false;
            }
            Command::Stop | Command::GameOver => self.control.stop(),
            Command::Go(_) => {
                self.superseded = true;
                if length == Length::Endless {
                    self.control.stop();
                }
            }
            Command::Quit => self.deadline = self.deadline.or(Some(Instant::now() + length.grace())),
            _ => {}
        }
        true
    }
}

/// A job's line to the session, which listens until the job has finished.
pub(super) struct Reporter(SyncSender<Event>);

impl Reporter {
    pub fn report(&self, rank: usize, info: impl Display) {
        self.send(Event::Info(rank, info.to_string()));
    }

    fn send(&self, event: Event) {
        self.0.send(event).expect("the inbox outlives the job");
    }
}

/// Tells of a job's end even if it panics.
struct FinishGuard<'a>(&'a Reporter);

impl Drop for FinishGuard<'_> {
    fn drop(&mut self) {
        self.0.send(Event::JobFinished);
    }
}
