//! Positions that a game's searches evaluated but its moves never reached.
//!
//! Nearly every position that the engine evaluates follows some poor move, and hardly one of a game does.
//! A network that knows only games is asked about positions of a kind that it has never seen.

use rand::prelude::*;

use super::played::{apply_if_legal, read_move};
use super::player::Player;
use crate::game::Game;
use crate::position::Position;
use crate::search::value::{self, Value};
use crate::search::{Route, Sighting};
use crate::setup::Random;

/// An error in a position that looks this much better or worse than the root changes no choice.
const NEAR: Value = 300;
/// With more, a game might not fit the 65,535 bytes that a data file has for it.
const MOST_IN_A_GAME: usize = 1500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Detour {
    /// The number of searched moves before the position at which it leaves the game.
    pub ply: u16,
    pub route: Route,
    /// For the side to move at its end.
    pub score: i16,
}

/// Collects the detours of one game.
pub(super) struct Explorer {
    /// The positions to try for each move, and the nodes for each.
    pub count: usize,
    pub nodes: u64,
    pub random: Random,
    pub found: Vec<Detour>,
}

impl Explorer {
    /// Scores some of the positions seen by the search of the game's move number `ply`, and keeps the calm ones.
    pub fn explore(&mut self, game: &Game, ply: u16, mut sightings: Vec<Sighting>, player: &mut Player) {
        let count = self.count.min(MOST_IN_A_GAME - self.found.len());
        sightings.retain(|sighting| sighting.lead.abs() < NEAR);
        sightings.shuffle(&mut self.random);
        for Sighting { route, .. } in sightings.into_iter().take(count) {
            let mut game = game.clone();
            route.iter().for_each(|&mv| game.play_legal(mv));
            let value = calm_value(&game, self.nodes, player);
            self.found.extend(value.map(|value| Detour { ply, route, score: value as i16 }));
        }
    }
}

impl Detour {
    /// Where it ends, if it is legal from `start`.
    pub(super) fn end(&self, start: &Position) -> Option<Position> {
        let mut position = start.clone();
        self.route.iter().all(|&mv| apply_if_legal(&mut position, mv)).then_some(position)
    }

    pub(super) fn encode(&self, body: &mut Vec<u8>) {
        body.extend([self.ply.to_le_bytes(), self.score.to_le_bytes()].concat());
        body.push(self.route.len() as u8);
        body.extend(self.route.iter().flat_map(|mv| mv.bits().to_le_bytes()));
    }

    /// Takes one off the front of `body`.
    pub(super) fn decode(body: &mut &[u8]) -> Option<Detour> {
        let &[a, b, c, d, length] = body.split_off(..5)? else { return None };
        let mut route = Route::new();
        for &bytes in body.split_off(..2 * usize::from(length))?.as_chunks().0 {
            route.try_push(read_move(bytes)?).ok()?;
        }
        Some(Detour { ply: u16::from_le_bytes([a, b]), route, score: i16::from_le_bytes([c, d]) })
    }
}

/// `None` if the game is decided or its best move is a capture. One iteration mostly shows that.
fn calm_value(game: &Game, nodes: u64, player: &mut Player) -> Option<Value> {
    if game.outcome().is_some() || game.can_declare() {
        return None;
    }
    player.with_searcher(game, None, |searcher| {
        let mut calm = |nodes| {
            let (mv, value) = searcher.skim(nodes);
            (game.position().piece_at(mv.to()).is_none() && !value::is_decisive(value)).then_some(value)
        };
        calm(0).and_then(|_| calm(nodes))
    })
}

#[cfg(test)]
impl Detour {
    pub(super) fn of_moves(ply: u16, route: &[&str], score: i16) -> Detour {
        Detour { ply, route: route.iter().map(|mv| mv.parse().unwrap()).collect(), score }
    }
}
