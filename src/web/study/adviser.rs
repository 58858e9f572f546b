//! The live best lines of one position, from an engine on a thread of its own.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::analysis::{Analyst, Effort, Stop, Subject};
use crate::config::Config;
use crate::game::Game;
use crate::search::{Bound, Report};
use crate::web::shown::Line;

/// A search about which no page has asked for so long is stopped.
const PATIENCE: Duration = Duration::from_secs(3);

pub(in crate::web) struct Adviser {
    jobs: Sender<(Game, Stop, Sender<Report>)>,
    search: Option<Search>,
}

/// Dropping it stops it.
struct Search {
    game: Game,
    stop: Stop,
    reports: Receiver<Report>,
    lines: Vec<Report>,
    asked: Instant,
}

#[derive(Serialize)]
pub(in crate::web) struct Advice {
    lines: Vec<Line>,
    done: bool,
}

impl Adviser {
    /// It searches a position for `time` at most.
    pub fn new(config: &Config, time: Duration) -> anyhow::Result<Adviser> {
        let mut analyst =
            Analyst::new(config, &Effort { time: Some(time), ..Effort::default() }, Subject::Position)?;
        let (jobs, queue) = channel::<(Game, Stop, Sender<Report>)>();
        thread::Builder::new().spawn(move || {
            for (game, stop, reports) in queue.iter().filter(|(_, stop, _)| !stop.is_stopped()) {
                // Nobody listens to a search that was stopped.
                let report = |report: &Report| drop(reports.send(report.clone()));
                analyst.assess_until(&analyst.governed(&game), &stop, report).lines.iter().for_each(report);
            }
        })?;
        Ok(Adviser { jobs, search: None })
    }

    /// The lines so far. `None` while another position is searched, unless one `insists`.
    pub fn advice(&mut self, game: Game, insists: bool) -> Option<Advice> {
        let is_same =
            |search: &Search| (search.game.start(), search.game.moves()) == (game.start(), game.moves());
        self.search.take_if(|search| insists && !is_same(search));
        let search = match &mut self.search {
            Some(search) => Some(search).filter(|search| is_same(search))?,
            none => {
                let (stop, (sender, reports)) = (Stop::default(), channel());
                // If the thread has died, the job is dropped and the search reads as done.
                let _ = self.jobs.send((game.clone(), stop.clone(), sender));
                none.insert(Search { game, stop, reports, lines: Vec::new(), asked: Instant::now() })
            }
        };
        search.asked = Instant::now();
        let done = search.collect();
        let (position, previous) = (search.game.position(), search.game.moves().last().copied());
        Some(Advice {
            lines: search.lines.iter().map(|line| Line::of(line, position, previous)).collect(),
            done,
        })
    }

    pub fn tick(&mut self) {
        self.search.take_if(|search| search.asked.elapsed() > PATIENCE);
    }
}

impl Search {
    /// Takes in the new reports, and says whether the search has ended.
    fn collect(&mut self) -> bool {
        loop {
            match self.reports.try_recv() {
                Ok(report) if report.bound != Bound::Exact => {}
                Ok(report) => {
                    // Lines change places from one depth to the next, and none may be shown twice.
                    let index = (report.rank - 1).min(self.lines.len());
                    let same = self.lines.iter().position(|line| line.moves.first() == report.moves.first());
                    match same {
                        Some(old) if index < self.lines.len() => self.lines.swap(old, index),
                        Some(_) => continue,
                        None => {}
                    }
                    self.lines.splice(index..self.lines.len().min(index + 1), [report]);
                }
                Err(error) => return error == TryRecvError::Disconnected,
            }
        }
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
