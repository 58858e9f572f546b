//! The engine, on a thread of its own.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::{Course, Deed, Level, Task};
use crate::engine::Engine;
use crate::game::Game;
use crate::search::{Action, Clock, Control, Limits};
use crate::types::Color;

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

/// What the thread keeps from one job to the next.
struct Mind {
    engine: Engine,
    random: StdRng,
    last_mover: Option<Color>,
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
        let random = seed.map_or_else(rand::make_rng, StdRng::seed_from_u64);
        let mut mind = Mind { engine, random, last_mover: None };
        let (jobs, queue) = channel::<Job>();
        thread::Builder::new().spawn(move || {
            for job in queue.iter().filter(|job| !job.control.is_stopped()) {
                let deed = mind.decide(&job);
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

impl Mind {
    fn decide(&mut self, Job { game, task, level, limits, control, .. }: &Job) -> Deed {
        let mover = game.position().side_to_move();
        if self.last_mover.replace(mover) != Some(mover) && game.position().has_secrets() {
            // Its plans hold the formation that it made for the other side, which a hint would betray.
            self.engine.new_game();
        }
        let (action, score) = level.decide(&mut self.engine, game, limits, control, &mut self.random);
        match action {
            _ if *task == Task::ChooseSide => {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Position;
    use crate::rules::Variant;

    #[test]
    fn help_in_a_secret_set_up_owes_nothing_to_the_formation_that_the_engine_made() {
        let finish_side = |mind: &mut Mind, game: &mut Game| {
            let side = game.position().side_to_move();
            while game.position().placements_left(side) > 0 {
                let (limits, control, answers) = (Limits::nodes(20_000), Control::new(), channel().0);
                let job = Job {
                    game: game.clone(),
                    task: Task::SetUp,
                    level: Level::FULL,
                    limits,
                    control,
                    answers,
                };
                let Deed::Play(mv) = mind.decide(&job) else { panic!("no placement") };
                game.play_legal(mv);
            }
        };
        let formations = |seed| {
            let mut mind =
                Mind { engine: Engine::new(), random: StdRng::seed_from_u64(seed), last_mover: None };
            let mut game = Game::new(Position::start(Variant::Hidden, Color::Black));
            mind.engine.set_hash_size(1).unwrap();
            // The repertoire, which needs no plans, has no formation that begins so.
            game.play_legal("L*5i".parse().unwrap());
            finish_side(&mut mind, &mut game);
            ["K*8b", "L*9a"].iter().for_each(|mv| game.play_legal(mv.parse().unwrap()));
            mind.random = StdRng::seed_from_u64(0);
            finish_side(&mut mind, &mut game);
            (game.moves()[..11].to_vec(), game.moves()[11..].to_vec())
        };
        let ((black, white), (other_black, other_white)) = (formations(1), formations(2));
        assert_ne!(black, other_black);
        assert_eq!(white, other_white);
    }
}
