//! The review of a game, on a thread of its own.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::Findings;
use crate::analysis::{Analyst, Effort, Progress, Stop, Subject};
use crate::config::Config;
use crate::game::Game;

/// Each report is saved and sent to the page, so they are not made more often than this.
const REPORT_INTERVAL: Duration = Duration::from_millis(400);

/// Dropping it stops the review.
pub(super) struct Reviewer {
    stop: Stop,
    reports: Receiver<(Findings, [usize; 2])>,
    progress: [usize; 2],
}

impl Reviewer {
    pub fn start(config: &Config, time: Duration, game: &Game) -> anyhow::Result<Reviewer> {
        let mut analyst =
            Analyst::new(config, &Effort { time: Some(time), ..Effort::default() }, Subject::Game)?;
        let (game, stop, (sender, reports)) = (analyst.governed(game), Stop::default(), channel());
        let reviewer = Reviewer { stop: stop.clone(), reports, progress: [0, game.moves().len()] };
        thread::Builder::new().spawn(move || {
            let mut reported = Instant::now();
            // Nobody listens to a review that was stopped.
            let review = analyst.review_until(&game, &stop, |Progress { done, total, review }| {
                if reported.elapsed() >= REPORT_INTERVAL {
                    let _ = sender.send((Findings::of(review, false), [done, total]));
                    reported = Instant::now();
                }
            });
            let _ = review.map(|review| sender.send((Findings::of(&review, true), [1, 1])));
        })?;
        Ok(reviewer)
    }

    /// How many searches are done, and of how many.
    pub fn progress(&self) -> [usize; 2] {
        self.progress
    }

    /// The latest findings if there are new ones, and whether the review has ended.
    pub fn collect(&mut self) -> (Option<Findings>, bool) {
        let mut latest = None;
        loop {
            match self.reports.try_recv() {
                Ok((findings, progress)) => (latest, self.progress) = (Some(findings), progress),
                Err(error) => return (latest, error == TryRecvError::Disconnected),
            }
        }
    }
}

impl Drop for Reviewer {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
