//! How well the engine plays.

use std::fmt;
use std::str::FromStr;

use rand::prelude::*;

use crate::engine::Engine;
use crate::game::Game;
use crate::search::{Action, Control, Limits, Report, Score};

/// From 1, a beginner, to [`Level::FULL`]. It prints as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

/// What holds the engine back below full strength.
struct Restraint {
    depth: u32,
    /// How many of the best moves it chooses among.
    candidates: usize,
    /// A move worse by this many centipawns is chosen e times less often.
    carelessness: u32,
    /// For each set-up move.
    setup_nodes: u64,
}

const RESTRAINTS: [Restraint; 7] = {
    const fn row(depth: u32, candidates: usize, carelessness: u32, setup_nodes: u64) -> Restraint {
        Restraint { depth, candidates, carelessness, setup_nodes }
    }
    [
        row(1, 30, 600, 2_000),
        row(1, 12, 250, 2_000),
        row(2, 8, 120, 5_000),
        row(3, 5, 60, 10_000),
        row(5, 3, 30, 20_000),
        row(7, 2, 15, 50_000),
        row(10, 2, 5, 100_000),
    ]
};

impl Level {
    pub const DEFAULT: Level = Level(3);
    pub const FULL: Level = Level(RESTRAINTS.len() as u8 + 1);

    /// The engine's action at this level, within the time that `limits` give, and its best line's score.
    pub(super) fn decide(
        self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
        rng: &mut StdRng,
    ) -> (Action, Score) {
        let restraint = RESTRAINTS.get(usize::from(self.0) - 1);
        let in_setup = game.position().in_setup();
        let in_play = restraint.filter(|_| !in_setup);
        engine.set_seed(rng.random_range(1..u64::MAX));
        engine.set_multi_pv(in_play.map_or(1, |restraint| restraint.candidates));
        engine.set_setup_variety(restraint.map_or(0, |restraint| restraint.carelessness));
        let limits = Limits {
            depth: in_play.map(|restraint| restraint.depth),
            nodes: restraint.filter(|_| in_setup).map(|restraint| restraint.setup_nodes),
            ..limits.clone()
        };
        let decision = engine.search(game, &limits, control, |_| {});
        let action = match (decision.action, in_play) {
            (Action::Play(best), Some(restraint)) => {
                let line = restraint.choose(&decision.lines, rng);
                Action::Play(line.and_then(|line| line.moves.first().copied()).unwrap_or(best))
            }
            (action, _) => action,
        };
        (action, decision.lines[0].score)
    }
}

impl Restraint {
    /// `None` once a forced result is in sight: even a beginner who sees a mate plays it.
    fn choose<'a>(&self, lines: &'a [Report], rng: &mut StdRng) -> Option<&'a Report> {
        let Score::Centipawns(best) = lines.first()?.score else { return None };
        let weight = |line: &Report| match line.score {
            Score::Centipawns(score) => (f64::from(score - best) / f64::from(self.carelessness)).exp(),
            Score::Win(_) | Score::Loss(_) => 0.0,
        };
        lines.choose_weighted(rng, weight).ok()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        match (text.to_lowercase().as_str(), text.parse()) {
            ("beginner", _) => Ok(Level(1)),
            ("full", _) => Ok(Level::FULL),
            (_, Ok(number)) if (1..=Level::FULL.0).contains(&number) => Ok(Level(number)),
            _ => Err(format!("choose a level from 1 (beginner) to {} (full)", Level::FULL)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::search::Bound;

    fn line(score: Score) -> Report {
        Report {
            depth: 1,
            selective_depth: 1,
            rank: 1,
            score,
            bound: Bound::Exact,
            nodes: 0,
            elapsed: Duration::ZERO,
            hash_permille: 0,
            moves: Vec::new(),
        }
    }

    #[test]
    fn lower_levels_err_more_often_but_never_walk_into_a_mate_that_they_see() {
        let lines = [Score::Centipawns(50), Score::Centipawns(20), Score::Loss(2)].map(line);
        let rng = &mut StdRng::seed_from_u64(1);
        let mut mistakes = |restraint: &Restraint| {
            let chosen: Vec<Score> =
                (0..2000).map(|_| restraint.choose(&lines, rng).unwrap().score).collect();
            assert!(!chosen.contains(&Score::Loss(2)));
            chosen.iter().filter(|&&score| score != lines[0].score).count()
        };
        let counts = [0, 4, 6].map(|index| mistakes(&RESTRAINTS[index]));
        assert!(counts[0] > counts[1] && counts[1] > counts[2], "{counts:?}");
    }
}
