use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::Clock;

/// A handle by which another thread steers one search. Clones share their state.
///
/// Time limits run from the moment the handle is made, so make a new one for each search.
#[derive(Clone, Debug)]
pub struct Control(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    stopped: AtomicBool,
    /// When our time began to run, and the clock if it was only told then. Unset while pondering.
    turn: OnceLock<(Instant, Option<Clock>)>,
}

impl Control {
    /// For a search on the engine's own time.
    pub fn new() -> Control {
        let control = Control::pondering();
        control.ponder_hit(None);
        control
    }

    /// For a search on the opponent's time: time limits wait for [`Control::ponder_hit`].
    pub fn pondering() -> Control {
        Control(Arc::new(Shared { stopped: AtomicBool::new(false), turn: OnceLock::new() }))
    }

    /// The opponent made the expected move. A `clock` replaces that of the search's limits.
    pub fn ponder_hit(&self, clock: Option<Clock>) {
        self.0.turn.get_or_init(|| (Instant::now(), clock));
    }

    /// Makes the search return its best move so far.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn turn(&self) -> Option<(Instant, Option<Clock>)> {
        self.0.turn.get().copied()
    }
}

impl Default for Control {
    fn default() -> Control {
        Control::new()
    }
}
