//! The players' clocks. They follow from the time that each move took, so a take-back restores them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::search::Clock;

/// What each side has for the play. The set-up is off the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TimeControl {
    pub main_ms: u32,
    /// Added for each move, and may be spent on it.
    pub increment_ms: u32,
    /// For each move once the main time is spent.
    pub byoyomi_ms: u32,
}

impl TimeControl {
    /// A side's clock after moves that took these times.
    pub(super) fn clock_after(self, times: impl Iterator<Item = Duration>) -> Clock {
        let increment_ms = i64::from(self.increment_ms);
        let charge = |remaining: i64, time| (remaining + increment_ms - milliseconds(time)).max(0);
        let remaining_ms = times.fold(self.main_ms.into(), charge);
        Clock { remaining_ms, increment_ms, byoyomi_ms: self.byoyomi_ms.into() }
    }
}

/// The clock once its owner has thought for `elapsed`. The main time goes first, then the increment.
pub(super) fn during(mut clock: Clock, elapsed: Duration) -> Clock {
    let mut owed = milliseconds(elapsed);
    for part in [&mut clock.remaining_ms, &mut clock.increment_ms, &mut clock.byoyomi_ms] {
        let paid = owed.min(*part);
        (*part, owed) = (*part - paid, owed - paid);
    }
    clock
}

pub(super) fn has_run_out(clock: Clock, elapsed: Duration) -> bool {
    milliseconds(elapsed) > clock.remaining_ms + clock.increment_ms + clock.byoyomi_ms
}

fn milliseconds(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_increment_is_saved_and_byoyomi_is_not() {
        let after =
            |control: TimeControl| control.clock_after([400, 10].map(Duration::from_millis).into_iter());
        let fischer = after(TimeControl { main_ms: 1000, increment_ms: 100, byoyomi_ms: 0 });
        assert_eq!(fischer.remaining_ms, 790);
        assert_eq!([890, 891].map(|ms| has_run_out(fischer, Duration::from_millis(ms))), [false, true]);

        let byoyomi = after(TimeControl { main_ms: 300, increment_ms: 0, byoyomi_ms: 200 });
        assert_eq!((byoyomi.remaining_ms, byoyomi.byoyomi_ms), (0, 200));
        assert_eq!(during(byoyomi, Duration::from_millis(50)).byoyomi_ms, 150);
    }
}
