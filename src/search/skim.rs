//! The search of self-play, made for hundreds or a few thousand nodes.

use super::Searcher;
use super::node::Node;
use super::value::{self, INFINITE, MAX_PLY, Value};
use crate::types::Move;

/// The mate solver may add one part in so many to the nodes, for each question put to it.
const SOLVER_PARTS: u64 = 3;
/// After so many best moves have turned out to allow a mate, the next is played unchecked.
const MOST_REFUTATIONS: usize = 6;
/// Half of the window around the last iteration's value.
const WINDOW: Value = 120;

impl Searcher<'_> {
    /// The best move of the game's position, which must have one, and its value. No iteration
    /// starts after `nodes` nodes.
    ///
    /// [`Searcher::deepen`] makes every root move in every iteration, which would be most of the
    /// work here. This prunes the root like any other node.
    pub fn skim(&mut self, nodes: u64) -> (Move, Value) {
        self.seek_mate(nodes / SOLVER_PARTS);
        if let Some(mate) = self.proved_mate() {
            return mate;
        }
        let (enough, mut depth) = (self.nodes + nodes, 1);
        let mut best = self.skim_to(depth, None);
        while self.nodes < enough && value::plies_to_mate(best.1).is_none() && depth + 1 < MAX_PLY as i32 {
            depth += 1;
            best = self.skim_to(depth, Some(best.1));
        }
        // What the solver finds now it keeps for the opponent's turn, so this costs little.
        for _ in 0..MOST_REFUTATIONS {
            if value::is_decisive(best.1) || !self.seek_refutation(best.0, nodes / SOLVER_PARTS) {
                break;
            }
            best = self.skim_to(depth.min(4), None);
        }
        best
    }

    fn skim_to(&mut self, depth: i32, guess: Option<Value>) -> (Move, Value) {
        let position = self.context.game.position();
        self.root_depth = depth;
        let guess = guess.filter(|&guess| depth >= 4 && !value::is_decisive(guess));
        let mut window = guess.map_or((-INFINITE, INFINITE), |guess| (guess - WINDOW, guess + WINDOW));
        loop {
            let entry = self.context.table.probe(position.key(), 0);
            let node = Node { was_pv: true, ..self.node(position, window, depth, 0, entry) };
            match self.search_moves::<true>(&node) {
                value if value <= window.0 => window.0 = -INFINITE,
                value if value >= window.1 => window.1 = INFINITE,
                value => return (self.frames[0].best_line[0], value),
            }
        }
    }
}
