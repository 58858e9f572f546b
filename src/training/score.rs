//! The challenger's score in a match.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::played::PlayedGame;
use super::selfplay::challenger_in;
use crate::arena::{Elo, Pentanomial};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchScore {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// How many pairs gave it 0, 1/2, 1, 3/2 and 2 points.
    pairs: [u32; 5],
}

/// What a game gave the challenger.
pub(crate) fn half_points(game: &PlayedGame) -> u32 {
    game.winner.map_or(1, |winner| 2 * u32::from(winner == challenger_in(game.number)))
}

impl MatchScore {
    pub fn of<'a>(games: impl Iterator<Item = &'a PlayedGame>) -> MatchScore {
        let mut score = MatchScore::default();
        let mut first_games = BTreeMap::new();
        for game in games {
            *[&mut score.losses, &mut score.draws, &mut score.wins][half_points(game) as usize] += 1;
            if let Some(first) = first_games.insert(game.number / 2, half_points(game)) {
                score.pairs[(first + half_points(game)) as usize] += 1;
            }
        }
        score
    }

    pub fn elo(&self) -> Option<Elo> {
        Pentanomial(self.pairs).elo()
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.wins, self.draws, self.losses)?;
        self.elo().map_or(Ok(()), |elo| {
            write!(f, ", {:+.0} Elo ({:+.0} to {:+.0})", elo.estimate, elo.low, elo.high)
        })
    }
}
