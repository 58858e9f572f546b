//! The `info` lines of a search.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

use super::output::Output;
use crate::search::{Bound, Report, Score};

/// Prints as an `info` line.
pub(super) struct Info<'a>(pub &'a Report);

impl fmt::Display for Info<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Info(report) = self;
        write!(f, "info depth {} seldepth {} multipv {}", report.depth, report.selective_depth, report.rank)?;
        match report.score {
            Score::Centipawns(value) => write!(f, " score cp {value}")?,
            Score::Win(plies) => write!(f, " score mate {plies}")?,
            // The sign stays on a zero, since hosts read `mate 0` as a win.
            Score::Loss(plies) => write!(f, " score mate -{plies}")?,
        }
        f.write_str(match report.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        })?;
        let speed = u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
        write!(f, " nodes {} nps {speed} hashfull {}", report.nodes, report.hash_permille)?;
        write!(f, " time {}", report.elapsed.as_millis())?;
        for (index, mv) in report.moves.iter().enumerate() {
            write!(f, "{} {mv}", if index == 0 { " pv" } else { "" })?;
        }
        Ok(())
    }
}

/// Spaces out `info` lines. A report that comes too soon is kept until a newer one of its rank
/// replaces it, so a GUI is never left with an old line during a long iteration.
pub(super) struct Throttle {
    interval: Duration,
    next_update: Instant,
    waiting: BTreeMap<usize, Report>,
}

impl Throttle {
    pub fn new(interval: Duration) -> Throttle {
        Throttle { interval, next_update: Instant::now(), waiting: BTreeMap::new() }
    }

    pub fn add(&mut self, report: Report) {
        self.waiting.insert(report.rank, report);
    }

    /// When the waiting reports are to be sent, if there are any.
    pub fn due(&self) -> Option<Instant> {
        (!self.waiting.is_empty()).then_some(self.next_update)
    }

    pub fn send_if_due(&mut self, output: &mut Output) {
        let now = Instant::now();
        if self.due().is_some_and(|due| due <= now) {
            std::mem::take(&mut self.waiting).values().for_each(|report| output.send(Info(report)));
            self.next_update = now + self.interval;
        }
    }
}
