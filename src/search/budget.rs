//! The time and nodes that one search may spend, shared by its threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::value::MAX_PLY;
use super::{Clock, Control, Limits};
use crate::game::Game;

/// A thread looks at the clock this often: several times a millisecond.
const NODES_BETWEEN_POLLS: u64 = 256;
/// The number of our own moves over which the main time is spread.
const HORIZON: u32 = 36;
/// Longer times are cut to this, a year, so that no sum overflows.
const LONGEST_MS: i64 = 365 * 24 * 3600 * 1000;

pub(crate) struct Budget {
    limits: Limits,
    control: Control,
    overhead: Duration,
    /// No iteration starts after so many nodes.
    pub enough_nodes: u64,
    /// The share of the main time that an average move of this kind gets.
    share: f64,
    started: Instant,
    nodes: AtomicU64,
    finished: AtomicBool,
}

/// How long one move should take, and how long it may.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Allowance {
    /// Time that is lost unless it is used on this move.
    free: Duration,
    target: Duration,
    maximum: Duration,
}

impl Allowance {
    fn from_clock(clock: Clock, share: f64, overhead: Duration) -> Allowance {
        let seconds = |ms: i64| ms.clamp(-LONGEST_MS, LONGEST_MS) as f64 / 1000.0;
        let (increment, byoyomi) = (seconds(clock.increment_ms).max(0.0), seconds(clock.byoyomi_ms).max(0.0));
        let (remaining, overhead) = (seconds(clock.remaining_ms), overhead.as_secs_f64());
        // Where nothing replaces the overhead of the moves to come, keep it back for them.
        let reserve = (overhead - increment - byoyomi).max(0.0) * f64::from(HORIZON);
        let spare = (remaining - reserve).max(remaining / 4.0).max(0.0);
        let available = remaining + increment + byoyomi;
        // An overhead that would take all the time still leaves a tenth of it for thinking.
        let available = (available - overhead).max(available / 10.0).max(0.0);

        let target = spare * share + 0.8 * increment + byoyomi;
        let maximum = (4.0 * target).min(0.5 * spare + 0.9 * increment + byoyomi).min(available);
        let duration = |seconds: f64| Duration::from_secs_f64(seconds.min(maximum));
        Allowance { free: duration(byoyomi), target: duration(target), maximum: duration(maximum) }
    }
}

impl Budget {
    /// `overhead` is kept back from a clock for the move to reach the host.
    pub fn new(game: &Game, limits: &Limits, control: &Control, overhead: Duration) -> Budget {
        let position = game.position();
        let plies_left =
            game.move_limit().map_or(u32::MAX, |limit| limit.saturating_sub(position.move_number()));
        let moves_left = HORIZON.min(plies_left / 2 + 2);
        // However many moves a set-up has, together they get at most what eight of play do.
        let setup_moves = if position.in_setup() { position.rules().setup_moves_per_side() } else { 1 };
        Budget {
            limits: limits.clone(),
            control: control.clone(),
            overhead,
            enough_nodes: u64::MAX,
            share: (8.0 / f64::from(setup_moves)).min(1.0) / f64::from(moves_left),
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Tells every thread to stop.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes()))
    }

    pub(super) fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// How many nodes a thread may search before it asks again: none once the budget is spent.
    pub(super) fn nodes_until_poll(&self) -> u64 {
        let out_of_time = self.timing().is_some_and(|(used, allowance)| used >= allowance.maximum);
        if out_of_time || self.finished.load(Relaxed) || self.control.is_stopped() {
            return 0;
        }
        self.nodes_left().min(NODES_BETWEEN_POLLS)
    }

    /// Whether to go on after the iteration of `depth`. `effort` scales the time that the move
    /// deserves: below 1 when the choice is clear.
    pub fn allows_iteration_after(&self, depth: u32, effort: f64) -> bool {
        let enough_time =
            self.timing().is_some_and(|(used, time)| used >= time.target.mul_f64(effort).max(time.free));
        !(enough_time
            || self.nodes() >= self.enough_nodes
            || depth >= self.limits.depth.unwrap_or(u32::MAX).min(MAX_PLY as u32 - 1)
            || self.nodes_until_poll() == 0)
    }

    /// Whether a game clock is running, so that a forced move should be made at once.
    pub fn is_on_the_clock(&self) -> bool {
        self.control.turn().is_some_and(|(_, clock)| clock.or(self.limits.clock).is_some())
    }

    /// The time used and allowed, once our time is running and if it is limited.
    fn timing(&self) -> Option<(Duration, Allowance)> {
        let (since, told_late) = self.control.turn()?;
        let by_clock = told_late
            .or(self.limits.clock)
            .map(|clock| Allowance::from_clock(clock, self.share, self.overhead));
        let allowance = match (self.limits.move_time, by_clock) {
            (Some(time), _) => {
                let longest =
                    by_clock.map_or(Duration::from_millis(LONGEST_MS as u64), |clock| clock.maximum);
                let time = time.min(longest);
                Allowance { free: time, target: time, maximum: time }
            }
            (None, by_clock) => by_clock?,
        };
        Some((since.elapsed(), allowance))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(20);

    fn allowance(remaining_ms: i64, increment_ms: i64, byoyomi_ms: i64) -> Allowance {
        Allowance::from_clock(Clock { remaining_ms, increment_ms, byoyomi_ms }, 1.0 / 36.0, OVERHEAD)
    }

    #[test]
    fn byoyomi_is_used_up_to_the_overhead() {
        let allowance = allowance(0, 0, 1000);
        assert_eq!((allowance.free.as_millis(), allowance.maximum.as_millis()), (980, 980));
    }

    #[test]
    fn a_negative_main_time_is_taken_from_the_increment() {
        assert!(allowance(-400, 1000, 0).maximum <= Duration::from_millis(580));
        assert_eq!(allowance(i64::MIN, 1000, 0).maximum, Duration::ZERO);
    }

    #[test]
    fn taking_the_maximum_on_every_move_never_loses_on_time() {
        for (mut remaining, increment) in [(1000, 50), (0, 100), (600_000, 10_000), (i64::MAX / 2, 0)] {
            for _ in 0..300 {
                remaining +=
                    increment - (allowance(remaining, increment, 0).maximum + OVERHEAD).as_millis() as i64;
                assert!(remaining >= 0);
            }
        }
    }
}
