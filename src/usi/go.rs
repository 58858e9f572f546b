//! The arguments of `go`, and the limits that they come to.

use std::iter::{self, Peekable};
use std::str::SplitWhitespace;
use std::time::Duration;

use super::line_error::LineError;
use crate::search::{Clock, Limits};
use crate::types::{Color, Move, excerpt};

/// The clock of a `go` that names no limit, whose host still expects an answer.
const DEFAULT_CLOCK: Clock = Clock { remaining_ms: 0, increment_ms: 0, byoyomi_ms: 1000 };

/// Thirty years: longer times are cut to it, so that no sum of them overflows.
const LONGEST_MS: i64 = 1_000_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Task {
    #[default]
    Search,
    /// With its time, unless that is `infinite`.
    Mate(Option<Duration>),
    /// With its depth, which is 0 if it was unreadable.
    Perft(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    pub task: Task,
    pub ponder: bool,
    pub infinite: bool,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    pub remaining_ms: [Option<i64>; 2],
    pub increment_ms: [Option<i64>; 2],
    pub byoyomi_ms: Option<i64>,
    pub search_moves: Vec<Move>,
    /// The first thing that could not be read. The rest of the line still counts.
    pub fault: Option<LineError>,
}

type Words<'a> = Peekable<SplitWhitespace<'a>>;

impl Go {
    pub fn parse(text: &str) -> Go {
        let mut go = Go::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            if let Err(fault) = go.read(word, &mut words) {
                go.fault.get_or_insert(fault);
            }
        }
        go
    }

    fn read(&mut self, word: &str, words: &mut Words) -> Result<(), LineError> {
        match word {
            "ponder" => self.ponder = true,
            "infinite" => self.infinite = true,
            "btime" => self.remaining_ms[Color::Black] = Some(milliseconds("btime", words)?),
            "wtime" => self.remaining_ms[Color::White] = Some(milliseconds("wtime", words)?),
            "binc" => self.increment_ms[Color::Black] = Some(milliseconds("binc", words)?.max(0)),
            "winc" => self.increment_ms[Color::White] = Some(milliseconds("winc", words)?.max(0)),
            "byoyomi" => self.byoyomi_ms = Some(milliseconds("byoyomi", words)?.max(0)),
            "movetime" => self.move_time = Some(duration("movetime", words)?),
            "depth" => self.depth = Some((number("depth", words)? as u32).max(1)),
            "nodes" => self.nodes = Some((number("nodes", words)? as u64).max(1)),
            "searchmoves" => self.search_moves.extend(iter::from_fn(|| next_parsed::<Move>(words))),
            "mate" if words.peek().is_none_or(|&word| word == "infinite") => self.task = Task::Mate(None),
            "mate" => {
                let time = duration("mate", words);
                // An unreadable time must not become an endless one.
                self.task = Task::Mate(Some(time.clone().unwrap_or_default()));
                time?;
            }
            "perft" => {
                let depth = number("perft", words).map(|depth| depth as u32);
                self.task = Task::Perft(depth.clone().unwrap_or_default());
                depth?;
            }
            _ => return Err(LineError::UnknownWord(excerpt(word))),
        }
        Ok(())
    }

    /// The clock of `side`, if the line says anything of it.
    pub fn clock(&self, side: Color) -> Option<Clock> {
        let (remaining, increment) = (self.remaining_ms[side], self.increment_ms[side]);
        remaining.or(increment).or(self.byoyomi_ms).map(|_| Clock {
            remaining_ms: remaining.unwrap_or(0),
            increment_ms: increment.unwrap_or(0),
            byoyomi_ms: self.byoyomi_ms.unwrap_or(0),
        })
    }

    /// The limits of a search for `side`. `default_nodes` stands in for a missing `nodes`.
    pub fn limits(&self, side: Color, default_nodes: Option<u64>) -> Limits {
        let mut limits =
            Limits { depth: self.depth, nodes: self.nodes.or(default_nodes), ..Limits::default() };
        if !self.infinite {
            limits.move_time = self.move_time;
            limits.clock = self.clock(side);
            if limits == Limits::default() {
                limits.clock = Some(DEFAULT_CLOCK);
            }
        }
        Limits { search_moves: self.search_moves.clone(), ..limits }
    }
}

/// Takes the next word only if it parses, so that a missing value does not swallow a keyword.
fn next_parsed<T: std::str::FromStr>(words: &mut Words) -> Option<T> {
    let value = words.peek()?.parse().ok()?;
    words.next();
    Some(value)
}

/// Read as a float, which takes a script's `1500.0` and whose casts saturate.
fn number(keyword: &'static str, words: &mut Words) -> Result<f64, LineError> {
    let found = words.peek().copied().unwrap_or_default();
    let number = next_parsed::<f64>(words).filter(|number| number.is_finite());
    number.ok_or_else(|| LineError::Number(keyword, excerpt(found)))
}

fn milliseconds(keyword: &'static str, words: &mut Words) -> Result<i64, LineError> {
    Ok((number(keyword, words)? as i64).clamp(-LONGEST_MS, LONGEST_MS))
}

fn duration(keyword: &'static str, words: &mut Words) -> Result<Duration, LineError> {
    Ok(Duration::from_millis(milliseconds(keyword, words)?.max(0).unsigned_abs()))
}
