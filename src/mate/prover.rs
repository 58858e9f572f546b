//! The solver as the search of play uses it: called at every move, for a few nodes at a time.

use std::collections::TryReserveError;

use super::line;
use super::node::Node;
use super::search::Search;
use super::value::{UNLIMITED, Value};
use crate::game::Game;
use crate::types::Move;

/// The nodes past its budget that a call may take to write out a mate that it has proved.
const WRITING_NODES: u64 = 2000;

/// Keeps what it has proved from one call to the next, whatever the side, position or game. The same
/// calls give the same answers.
pub(crate) struct Prover(Search);

impl Prover {
    /// Only as much of the memory is touched as the searches fill.
    pub fn new(megabytes: usize) -> Result<Prover, TryReserveError> {
        Search::new(megabytes.saturating_mul(1 << 20)).map(Prover)
    }

    /// Forgets all earlier calls.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The nodes that the last call took.
    pub fn nodes(&self) -> u64 {
        self.0.nodes
    }

    /// A line of checks and defences that ends in mate. No defence lasts longer than it, though other
    /// checks may be quicker. `should_stop` is asked about once in a thousand nodes.
    pub fn prove(
        &mut self,
        game: &Game,
        max_nodes: u64,
        mut should_stop: impl FnMut() -> bool,
    ) -> Option<Vec<Move>> {
        let search = &mut self.0;
        search.begin(game);
        let (Value::Mate { plies, .. }, _) =
            search.run(&Node::new(game.position().clone()), UNLIMITED, max_nodes, &mut |_| should_stop())?
        else {
            return None;
        };
        let last_node = max_nodes.saturating_add(WRITING_NODES);
        let poll = &mut |search: &Search| search.nodes > last_node || should_stop();
        let line = line::find(search, game.position(), plies, 0, poll)?;
        line.is_longest.then_some(line.moves)
    }
}
