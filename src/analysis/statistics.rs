//! How well a player played, in one game or in many.

use std::ops::AddAssign;

use super::review::{Judgement, Review};
use crate::record::Record;
use crate::types::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Statistics {
    pub games: usize,
    /// Those that were judged.
    pub moves: usize,
    /// The moves that were the engine's first choice.
    pub matches: usize,
    total_loss: f64,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    pub missed_mates: usize,
}

impl Statistics {
    /// 一致率, from 0 to 1.
    pub fn match_rate(&self) -> Option<f64> {
        self.per_move(self.matches as f64)
    }

    /// The winning chance that an average move gave away, from 0 to 1.
    pub fn average_loss(&self) -> Option<f64> {
        self.per_move(self.total_loss)
    }

    fn per_move(&self, total: f64) -> Option<f64> {
        (self.moves > 0).then(|| total / self.moves as f64)
    }
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Statistics) {
        self.games += other.games;
        self.moves += other.moves;
        self.matches += other.matches;
        self.total_loss += other.total_loss;
        self.inaccuracies += other.inaccuracies;
        self.mistakes += other.mistakes;
        self.blunders += other.blunders;
        self.missed_mates += other.missed_mates;
    }
}

impl Review {
    pub fn statistics(&self, color: Color) -> Statistics {
        let mut sum = Statistics { games: 1, ..Statistics::default() };
        let own = self.steps().filter(|(before, _)| before.position.side_to_move() == color);
        for (_, verdict) in own.filter(|(_, verdict)| verdict.is_judged()) {
            sum.moves += 1;
            sum.matches += usize::from(verdict.is_first_choice());
            sum.total_loss += verdict.loss();
            sum.missed_mates += usize::from(verdict.misses_mate());
            match verdict.judgement() {
                Some(Judgement::Inaccuracy) => sum.inaccuracies += 1,
                Some(Judgement::Mistake) => sum.mistakes += 1,
                Some(Judgement::Blunder) => sum.blunders += 1,
                None => {}
            }
        }
        sum
    }
}

/// The players of several games, by name. One without a name goes by its side.
#[derive(Debug, Default)]
pub(crate) struct Players(Vec<(String, Statistics)>);

impl Players {
    pub fn add(&mut self, record: &Record, review: &Review) {
        let names =
            Color::ALL.map(|color| record.player(color).map_or_else(|| color.to_string(), str::to_owned));
        for color in Color::ALL {
            let mut statistics = review.statistics(color);
            // A game against oneself is one game.
            statistics.games -= usize::from(color == Color::White && names[0] == names[1]);
            match self.0.iter_mut().find(|(name, _)| *name == names[color]) {
                Some((_, sum)) => *sum += statistics,
                None => self.0.push((names[color].clone(), statistics)),
            }
        }
        self.0.sort_by_key(|(_, statistics)| std::cmp::Reverse(statistics.games));
    }

    /// Those with the most games first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &(String, Statistics)> {
        self.0.iter()
    }
}
