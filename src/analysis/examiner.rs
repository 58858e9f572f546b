//! One engine that searches positions, and the moves made in them, equally hard.

use super::review::{Assessment, Verdict};
use super::stop::Stop;
use crate::engine::Engine;
use crate::game::Game;
use crate::search::{Limits, Report};
use crate::types::Move;

pub(super) struct Examiner {
    pub engine: Engine,
    pub limits: Limits,
}

impl Examiner {
    /// Searches the position that `game` has reached.
    pub fn assess(&mut self, game: &Game, stop: &Stop, on_report: impl FnMut(&Report) + Send) -> Assessment {
        let lines = match game.outcome() {
            Some(_) => Vec::new(),
            None => self.engine.search(game, &self.limits, &stop.control(), on_report).lines,
        };
        Assessment { position: game.position().clone(), previous: game.moves().last().copied(), lines }
    }

    /// A move outside the best `lines` gets a search of its own from the same position. The next
    /// position's score would not do: in a secret set-up, its mover knows other things.
    pub fn judge(&mut self, game: &Game, lines: &[Report], mv: Move, stop: &Stop) -> Verdict {
        let score = lines.iter().find(|line| line.moves.first() == Some(&mv)).map(|line| line.score);
        let score = score.unwrap_or_else(|| {
            let limits = Limits { search_moves: vec![mv], ..self.limits.clone() };
            self.engine.search(game, &limits, &stop.control(), |_| {}).lines[0].score
        });
        // A player who places both kings seeks no advantage, so no higher score is better.
        Verdict::new(mv, score, lines.first().filter(|_| !game.position().is_placers_turn()))
    }
}
