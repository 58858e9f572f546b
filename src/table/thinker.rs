//! The engine, on a thread of its own.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::{Course, Deed, Level, Task};
use crate::engine::Engine;
use crate::game::Game;
use crate::search::{Action, Clock, Control, Limits};

/// A set-up has up to twenty moves a side, and a person has little to think about meanwhile.
const SETUP_TIME_DIVISOR: u32 = 10;

/// The thread ends soon after this is dropped.
pub(crate) struct Thinker {
    jobs: Sender<Job>,
    time: Duration,
}

struct Job {
    game: Game,
    task: Task,
    level: Level,
    limits: Limits,
    control: Control,
    answers: Sender<Answer>,
}

/// The engine's deed, and when it was found.
type Answer = (Deed, Instant);

/// A search in progress. Dropping it cancels it.
pub(super) struct Search {
    control: Control,
    answer: Receiver<Answer>,
}

#[derive(Debug, thiserror::Error)]
#[error("the engine has stopped")]
pub(crate) struct EngineStopped;

impl Thinker {
    /// The engine thinks for `time` at most about a move or a hint. `seed` fixes its random choices.
    pub fn new(mut engine: Engine, time: Duration, seed: Option<u64>) -> anyhow::Result<Thinker> {
        engine.prepare()?;
        let mut random = seed.map_or_else(rand::make_rng, StdRng::seed_from_u64);
        let (jobs, queue) = channel::<Job>();
        thread::Builder::new().spawn(move || {
            for job in queue.iter().filter(|job| !job.control.is_stopped()) {
                let deed = job.decide(&mut engine, &mut random);
                // Nobody listens to a search that was cancelled.
                let _ = job.answers.send((deed, Instant::now()));
            }
        })?;
        Ok(Thinker { jobs, time })
    }

    /// Searches for the next deed of `course`, once any earlier search has ended.
    pub(super) fn start(&self, course: &Course, level: Level, clock: Option<Clock>) -> Search {
        let (task, control, (answers, answer)) = (course.task(), Control::new(), channel());
        let time = if task == Task::Play { self.time } else { self.time / SETUP_TIME_DIVISOR };
        let limits = Limits { clock, ..Limits::move_time(time) };
        let job = Job { game: course.game.clone(), task, level, limits, control: control.clone(), answers };
        // If the thread has died, the job is dropped, and waiting for its answer reports that.
        let _ = self.jobs.send(job);
        Search { control, answer }
    }
}

impl Job {
    fn decide(&self, engine: &mut Engine, random: &mut StdRng) -> Deed {
        let (action, score) = self.level.decide(engine, &self.game, &self.limits, &self.control, random);
        let mover = self.game.position().side_to_move();
        match action {
            _ if self.task == Task::ChooseSide => {
                Deed::Choose(if score.winning_chance() >= 0.5 { mover } else { !mover })
            }
            Action::Play(mv) => Deed::Play(mv),
            Action::Declare => Deed::Declare,
            Action::Resign => Deed::Resign,
        }
    }
}

impl Search {
    /// `None` if the search takes longer than `patience`.
    pub fn wait(&self, patience: Duration) -> Result<Option<Answer>, EngineStopped> {
        match self.answer.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => Err(EngineStopped),
            answer => Ok(answer.ok()),
        }
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.control.stop();
    }
}
