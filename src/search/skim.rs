//! The search of self-play, made for a few hundred nodes.

use super::Searcher;
use super::node::Node;
use super::value::{self, INFINITE, MAX_PLY, Value};
use crate::types::Move;

impl Searcher<'_> {
    /// The best move of the game's position, which must have one, and its value. No iteration
    /// starts after `nodes` nodes.
    ///
    /// [`Searcher::deepen`] makes every root move in every iteration, which would be most of the
    /// work here. This prunes the root like any other node.
    pub fn skim(&mut self, nodes: u64) -> (Move, Value) {
        let position = self.context.game.position();
        let mut best = None;
        for depth in 1..MAX_PLY as i32 {
            self.root_depth = depth;
            let entry = self.context.table.probe(position.key(), 0);
            let node = Node { was_pv: true, ..self.node(position, (-INFINITE, INFINITE), depth, 0, entry) };
            let value = self.search_moves::<true>(&node);
            best = Some((self.frames[0].best_line[0], value));
            if self.nodes >= nodes || value::plies_to_mate(value).is_some() {
                break;
            }
        }
        best.expect("there was an iteration")
    }
}
