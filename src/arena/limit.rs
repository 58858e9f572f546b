//! What a player may spend on its moves, and the clock that counts it.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;

/// The limits of one player. Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Limit {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movetime: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub increment: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub byoyomi: Option<u64>,
}

/// Milliseconds, from a whole number of them or a number with a unit.
pub(crate) fn parse_time(text: &str) -> anyhow::Result<u64> {
    const WEEK: f64 = 7.0 * 24.0 * 3_600_000.0;
    let units = [("ms", 1.0), ("s", 1000.0), ("m", 60_000.0), ("h", 3_600_000.0)];
    let time = match units.into_iter().find_map(|(unit, factor)| Some((text.strip_suffix(unit)?, factor))) {
        Some((number, factor)) => number.trim().parse::<f64>().ok().map(|number| number * factor),
        // A bare 0.5 was meant as seconds.
        None => text.parse::<u32>().ok().map(f64::from),
    };
    let time = time.filter(|time| (0.0..=WEEK).contains(time)).map(|time| time.round() as u64);
    time.context("expected whole milliseconds or a time such as 1.5s or 10m, of a week at most")
}

/// A limit during one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    limit: Limit,
    /// The main time, without the coming move's increment.
    remaining: Duration,
}

fn duration(milliseconds: Option<u64>) -> Duration {
    Duration::from_millis(milliseconds.unwrap_or(0))
}

impl Clock {
    pub fn new(limit: Limit) -> Clock {
        Clock { limit, remaining: duration(limit.time) }
    }

    fn is_running(&self) -> bool {
        self.limit.time.or(self.limit.increment).or(self.limit.byoyomi).is_some()
    }

    /// The longest that the next move may take, if its time is limited.
    pub fn allowance(&self) -> Option<Duration> {
        let on_clock = self.remaining + duration(self.limit.increment) + duration(self.limit.byoyomi);
        let fixed = self.limit.movetime.map(Duration::from_millis);
        self.is_running().then_some(on_clock).into_iter().chain(fixed).min()
    }

    /// How long even a slow engine needs for the node limit.
    pub fn time_for_nodes(&self) -> Duration {
        const SLOWEST_NODES_PER_MILLISECOND: u64 = 10;
        duration(self.limit.nodes.map(|nodes| nodes / SLOWEST_NODES_PER_MILLISECOND))
    }

    pub fn charge(&mut self, elapsed: Duration) {
        self.remaining = (self.remaining + duration(self.limit.increment)).saturating_sub(elapsed);
    }

    /// What follows `go`, each word behind a blank, for this clock's owner, who is one of the two `sides`, Black first.
    pub fn go_arguments(&self, sides: [&Clock; 2]) -> String {
        let mut command = String::new();
        let mut add = |name: &str, value: Option<u64>| {
            if let Some(value) = value {
                write!(command, " {name} {value}").expect("writing to a string cannot fail");
            }
        };
        if self.is_running() {
            // USI cannot say that one side has no clock.
            let [black, white] = sides.map(|side| if side.is_running() { side } else { self });
            add("btime", Some(black.remaining.as_millis() as u64));
            add("wtime", Some(white.remaining.as_millis() as u64));
            if self.limit.increment.is_some() {
                add("binc", black.limit.increment.or(Some(0)));
                add("winc", white.limit.increment.or(Some(0)));
            } else {
                add("byoyomi", self.limit.byoyomi.or(Some(0)));
            }
        }
        add("movetime", self.limit.movetime);
        add("nodes", self.limit.nodes);
        add("depth", self.limit.depth);
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_increment_may_be_spent_on_the_move_that_earns_it() {
        let mut black = Clock::new(Limit { time: Some(1000), increment: Some(100), ..Limit::default() });
        let white = black;
        assert_eq!(black.allowance(), Some(Duration::from_millis(1100)));
        black.charge(Duration::from_millis(400));
        assert_eq!(white.go_arguments([&black, &white]), " btime 700 wtime 1000 binc 100 winc 100");
    }

    #[test]
    fn byoyomi_follows_the_main_time_and_is_never_saved() {
        let mut clock = Clock::new(Limit { time: Some(300), byoyomi: Some(200), ..Limit::default() });
        assert_eq!(clock.allowance(), Some(Duration::from_millis(500)));
        clock.charge(Duration::from_millis(350));
        clock.charge(Duration::from_millis(1));
        assert_eq!(clock.allowance(), Some(Duration::from_millis(200)));
        assert_eq!(clock.go_arguments([&clock; 2]), " btime 0 wtime 0 byoyomi 200");
    }

    #[test]
    fn a_node_limit_has_no_time_limit() {
        let nodes = Clock::new(Limit { nodes: Some(2000), ..Limit::default() });
        let timed = Clock::new(Limit { time: Some(50), ..Limit::default() });
        assert_eq!(nodes.allowance(), None);
        assert_eq!(nodes.go_arguments([&nodes, &timed]), " nodes 2000");
        assert_eq!(timed.go_arguments([&nodes, &timed]), " btime 50 wtime 50 byoyomi 0");
    }
}
